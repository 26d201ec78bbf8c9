"""A loss and a path encoder from outside the package, and the experiments that compare them."""

import json
import re
import runpy
import shutil
from itertools import permutations

import experiment
import pytest
import torch
import yaml
from experimenting.plan import read_plan
from experimenting.results import Results
from experimenting.tables import NOT_RUN, filled, tabulate
from transformers import AutoModel, TrainingArguments

from hf_graph2text import AuxiliaryLoss, Graph2TextConfig, Graph2TextError, Graph2TextTrainer, read_graphs
from hf_graph2text.auxiliary import AUXILIARY_LOSSES
from hf_graph2text.kinds import KINDS, Kind, Part, Worded
from hf_graph2text.language.alignment import align
from hf_graph2text.metrics import Bleu

from .support import EXAMPLES, ROOT, TOY, first_references, tiny_model

RESEARCH = EXAMPLES / "research"
OWN = {"extra_losses": {"bag": 0.5}, "triple_loss_weight": 0.0, "graph_loss_weight": 0.0}
EXPERIMENTS = sorted((ROOT / "training" / "experiments").glob("*.yaml"))


@pytest.fixture(autouse=True)
def own_idea():
    runpy.run_path(str(RESEARCH / "own_idea.py"))


@pytest.mark.parametrize("name", ["own_idea.py", "own_idea.yaml"])
def test_the_page_shows_the_example(name):
    assert (RESEARCH / name).read_text() in (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")


def test_an_own_loss_is_weighted_saved_and_dropped(processor, graphs, tmp_path, monkeypatch):
    model, batch = tiny_model(processor, **OWN), processor(graphs, text=first_references(graphs), return_tensors="pt")
    output = model(**batch)
    assert output.extra_losses["bag_loss"] > 0
    torch.testing.assert_close(output.loss, output.lm_loss + 0.5 * output.extra_losses["bag_loss"])
    model.save_pretrained(tmp_path / "with")
    assert AutoModel.from_pretrained(tmp_path / "with")(**batch).loss == output.loss
    model.drop_heads()
    model.save_pretrained(tmp_path / "without")
    monkeypatch.delitem(AUXILIARY_LOSSES, "bag")
    assert AutoModel.from_pretrained(tmp_path / "without")(**batch).loss == output.lm_loss
    with pytest.raises(Graph2TextError, match="import its module"):
        AutoModel.from_pretrained(tmp_path / "with")


def test_an_own_loss_accumulates_as_one_batch(processor, graphs, tmp_path):
    def logged(size):
        steps = {"per_device_train_batch_size": size, "gradient_accumulation_steps": 4 // size, "max_steps": 1}
        arguments = TrainingArguments(tmp_path, **steps, logging_steps=1, save_strategy="no", use_cpu=True)
        trainer = Graph2TextTrainer(tiny_model(processor, **OWN), arguments, None, graphs, graphs, processor)
        before = trainer.evaluate(max_new_tokens=2)["eval_bag_loss"]
        trainer.train()
        return [before, *(trainer.state.log_history[0][key] for key in ("bag_loss", "grad_norm"))]

    whole = logged(4)
    assert logged(1) == pytest.approx(whole, rel=1e-4) and whole[0] == pytest.approx(whole[1], rel=1e-4)


@pytest.mark.parametrize("losses", [{"absent": 1}, {"bag": -1}, {"bag": "much"}])
def test_wrong_extra_losses_are_refused(losses):
    with pytest.raises(Graph2TextError):
        Graph2TextConfig(extra_losses=losses)


def test_a_loss_cannot_take_the_name_of_ours():
    with pytest.raises(Graph2TextError, match="cannot name"):
        type("Mine", (AuxiliaryLoss,), {}, name="graph")


def test_an_experiment_trains_once_and_takes_more_rows(tmp_path, capsys, monkeypatch):
    shutil.copy(TOY, tmp_path / "toy.jsonl")
    shutil.copy(RESEARCH / "own_idea.py", tmp_path)
    (tmp_path / "short.yaml").write_text(
        "extends: toy\ntraining: {max_steps: 30, eval_strategy: no, save_strategy: no}"
    )
    shared = {"recipe": "short.yaml", "train": "toy.jsonl", "test": "toy.jsonl", "every": 9, "baseline": "Base"}
    shared |= {"search": {"coverage": False, "num_beams": 1, "max_new_tokens": 20}, "plot": "triple_loss_weight"}
    columns = ["Seeds", "BLEU", "p", "METEOR", "Relation recall", "Text loss", "Unknown paths", "Step time"]
    table = {"columns": columns, "systems": {"Base": {"seeds": [1, 2], "paper": 1.5}}}
    (tmp_path / "first.yaml").write_text(
        yaml.safe_dump(shared | {"options": {"triple_loss_weight": 0.0}, "tables": {"main": table}})
    )
    own = {"Own": {"options": {"extra_losses": {"bag": 0.1}, "path_encoder": "recurrent"}}}
    second = {"extends": "first.yaml", "imports": ["own_idea.py"], "tables": {"main": {"systems": own}}}
    (tmp_path / "second.yaml").write_text(yaml.safe_dump(second))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("experimenting.work._TIMED_STEPS", 1)

    def rows(*words):
        experiment.main([*words, "--results", "results"])
        return [line.strip("| ").split(" | ") for line in capsys.readouterr().out.splitlines()[4:] if line]

    assert rows("first.yaml")[0][:3] == ["Base", "0", NOT_RUN]
    [base] = rows("first.yaml", "--data", ".")
    assert base[1] == "2" and "±" in base[2] and base[-2:] == ["1.00×", "1.5"]
    shutil.rmtree("runs")
    again, added = rows("second.yaml", "--data", ".", "--plot", "plot.png")
    [folder] = (tmp_path / "runs").iterdir()
    assert again == base and 0 < float(added[3]) <= 1 and (tmp_path / "plot.png").stat().st_size
    assert "bag_loss" in str(json.loads((folder / "trainer_state.json").read_bytes())["log_history"])
    texts = Results(tmp_path / "results").texts(read_plan(tmp_path / "second.yaml")[0].systems["Own"].runs[0])
    references = [list(graph.references) for graph in read_graphs(TOY)][::9]
    assert added[2] == f"{Bleu().compute(predictions=texts, references=references)['bleu']:.2f}"
    assert rows("second.yaml") == [again, added]


@pytest.mark.parametrize("file", [*EXPERIMENTS, RESEARCH / "own_idea.yaml"], ids=lambda file: file.stem)
@pytest.mark.parametrize("paper_size", [False, True])
def test_the_systems_of_a_table_differ(file, paper_size):
    for table in read_plan(file, paper_size):
        assert len({system.runs[0].name for system in table.systems.values()}) == len(table.systems)


def test_one_command_gives_the_tables_of_the_licensed_corpora(amr_release, tmp_path, capsys):
    for name in ("LDC2015E86", "LDC2017T10"):
        shutil.copytree(amr_release, tmp_path / name)
    small = {"d_model": 16, "encoder_layers": 1, "decoder_layers": 1, "label_size": 4, "graph_decoder_layers": 1}
    small |= {"max_steps": 1, "eval_strategy": "no", "max_new_tokens": 3}
    plan = {"extends": str(ROOT / "training/experiments/ldc.yaml"), "options": small}
    (tmp_path / "small.yaml").write_text(yaml.safe_dump(plan))
    experiment.main([str(tmp_path / "small.yaml"), "--data", str(tmp_path), "--output", str(tmp_path / "runs")])
    rows = [line for line in capsys.readouterr().out.splitlines() if re.search("Loss|Both|baseline", line)]
    assert len(rows) == 8 and NOT_RUN not in "".join(rows)


def test_the_docs_tables_are_those_of_the_saved_results():
    results = Results(ROOT / "training" / "results")
    tables = {table.name: tabulate(table, results) for file in EXPERIMENTS for table in read_plan(file)}
    pages = "\n".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    assert filled(pages, tables) == pages != filled(pages, dict.fromkeys(tables, "| other |"))


class Steps(Kind):
    """A fourth kind: the steps of a recipe."""

    name, reified, anonymised = "steps", False, True

    def example(self, language):
        return "# ::kind steps\n(a / chop :then (b / fry))"

    def word(self, graph, lexicon):
        return Worded(graph, tuple((node,) for node in graph.nodes))

    def values(self, worded):
        return range(len(worded.nodes))

    def linear_layout(self, worded):
        return self.node_layout(worded)

    def align(self, worded, text, lexicon):
        return align(worded.nodes, text, {})

    def expressed(self, worded, text, lexicon):
        return {mention.node for mention in self.align(worded, text, lexicon)}

    def split(self, graph, max_edges):
        return [Part(graph, graph)]


def test_a_new_kind_is_one_class(command, monkeypatch, tmp_path):
    monkeypatch.setitem(KINDS, Steps.name, Steps())
    block = "# ::kind steps\n# ::snt First {0}, then {1}.\n(a / {0} :then (b / {1}))\n\n"
    verbs = ["chop", "fry", "boil", "stir", "peel"]
    (tmp_path / "train.amr").write_text("".join(block.format(*pair) for pair in permutations(verbs, 2)))
    (tmp_path / "new.amr").write_text(block.format("knead", "bake"))
    status, _, error = command(
        "train", "toy", "--data", tmp_path / "train.amr", "--output", tmp_path / "run", "--max_steps", 60
    )
    assert status == 0, error
    assert command("generate", tmp_path / "new.amr", "--model", tmp_path / "run")[1] == "First knead, then bake.\n"
