"""BLEU against a setting, with one panel for each table and one point for each seed."""

from pathlib import Path
from statistics import fmean

from hf_graph2text import Graph2TextError

from .plan import Table
from .results import Results
from .tables import scores


def plot(tables: list[Table], results: Results, file: Path) -> None:
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise Graph2TextError("plotting needs matplotlib; run: pip install 'hf_graph2text[plots]'") from None
    figure = Figure(figsize=(4 * len(tables), 3), layout="constrained")
    panels = figure.subplots(1, len(tables), sharey=True, squeeze=False)[0]
    for table, panel in zip(tables, panels, strict=True):
        found = {system.options[table.plot]: scores(system, "bleu", results) for system in table.systems.values()}
        found = {setting: values for setting, values in sorted(found.items()) if values}
        panel.plot(list(found), list(map(fmean, found.values())), color="C0")
        for setting, values in found.items():
            panel.scatter([setting] * len(values), values, color="C0")
        panel.set_xlabel(table.plot)
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("BLEU")
    figure.savefig(file, dpi=110)
