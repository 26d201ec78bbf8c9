"""Train and score whatever a table still lacks."""

import json
import sys
import tempfile
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.steps import step_times
from transformers import pipeline

from hf_graph2text import load
from hf_graph2text.training import record_of, train, trainer_for

from .measures import MEASURES, Output, bootstrap
from .plan import Run, Table
from .results import Results, baseline_of, timing_name

_TIMED_STEPS = 30


@dataclass(frozen=True)
class Work:
    data: Path
    output: Path
    results: Results

    def complete(self, table: Table) -> None:
        # Every system once before any is repeated, so that a partial table says something.
        for run in sorted((run for system in table.systems.values() for run in system.runs), key=lambda run: run.seed):
            self._score(run, table)
        if "Step time" in table.columns and not self.results.read(timing_name(table)):
            self._time(table)

    def _score(self, run: Run, table: Table) -> None:
        for measure in (MEASURES[column] for column in table.columns if column in MEASURES):
            if measure.key not in self.results.read(run.name):
                self.results.add(run.name, measure.score(self._output(run)))
        baseline = baseline_of(run, table)
        if "p" in table.columns and baseline and f"p against {baseline.name}" not in self.results.read(run.name):
            p = bootstrap(self._output(run), self._output(baseline).texts)
            self.results.add(run.name, {f"p against {baseline.name}": p})

    def _output(self, run: Run) -> Output:
        graphs, texts = run.system.graphs(self.data), self.results.texts(run)
        if texts is None:
            model, processor = load(str(self._checkpoint(run)))
            verbalise = pipeline("graph-to-text", model=model, processor=processor, verify=False)
            written = verbalise(graphs, on_error="skip", **run.system.search)
            texts = [result["generated_text"] for result in written]
            # A graph that the model cannot take counts as an empty text.
            counts = {"graphs": len(graphs), "refused": sum("error" in result for result in written)}
            self.results.add(run.name, {"system": run.system.name, **run.system.scoring, **counts})
            self.results.add_texts(run, texts)
        return Output(texts, graphs, run.system, partial(self._checkpoint, run))

    def _checkpoint(self, run: Run) -> Path:
        folder = self.output / run.model_name
        # The state is the last thing that a run writes beside its checkpoints.
        if not (state := folder / "trainer_state.json").exists():
            print(f"Training {run.system.name}, seed {run.seed}", file=sys.stderr)
            with redirect_stdout(sys.stderr):
                trainer = train(run.recipe(self.data), str(folder))
            log = json.loads(state.read_bytes())["log_history"]
            self.results.add(
                run.model_name, {"recipe": run.recipe(), "run": record_of(trainer).settings, "log": log[-2:]}
            )
        return folder

    def _time(self, table: Table) -> None:
        with tempfile.TemporaryDirectory() as folder:
            trainers = [trainer_for(system.runs[0].recipe(self.data), folder) for system in table.systems.values()]
        seconds = step_times(trainers, _TIMED_STEPS)
        hardware = record_of(trainers[0]).settings["Hardware"]
        self.results.add(timing_name(table), {"seconds": seconds, "hardware": hardware})
