"""Saved results as Markdown tables."""

import re
from statistics import fmean, stdev

from hf_graph2text.hub import markdown_table

from .measures import MEASURES
from .plan import System, Table
from .results import Results, baseline_of, timing_name

NOT_RUN = "not run"


def scores(system: System, key: str, results: Results) -> list[float]:
    """One for each seed that has been run."""
    return [found[key] for found in (results.read(run.name) for run in system.runs) if key in found]


def tabulate(table: Table, results: Results) -> str:
    papers = any(system.paper for system in table.systems.values())
    rows = [
        [name, *(_cell(column, system, table, results) for column in table.columns), *[system.paper] * papers]
        for name, system in table.systems.items()
    ]
    return markdown_table([table.plot or "System", *table.columns, *["The paper"] * papers], rows)


def filled(page: str, tables: dict[str, str]) -> str:
    """The page with each table after its mark, `<!-- NAME -->`, in place of the one that stood there."""

    def replacement(found: re.Match[str]) -> str:
        return f"<!-- {found[1]} -->\n{tables[found[1]]}\n" if found[1] in tables else found[0]

    return re.sub(r"^<!-- (\S+) -->\n(?:\|.*\n)*", replacement, page, flags=re.M)


def _cell(column: str, system: System, table: Table, results: Results) -> str:
    if column == "Seeds":
        return str(len(scores(system, "bleu", results)))
    if column == "Step time":
        seconds = dict(zip(table.systems, results.read(timing_name(table)).get("seconds", ()), strict=False))
        return f"{seconds[system.name] / seconds[table.baseline or next(iter(seconds))]:.2f}×" if seconds else NOT_RUN
    if column == "p":
        pairs = [(run, baseline) for run in system.runs if (baseline := baseline_of(run, table))]
        found = (results.read(run.name).get(f"p against {baseline.name}") for run, baseline in pairs)
        return ", ".join(f"{p:.3f}" for p in found if p is not None)
    key, form, _ = MEASURES[column]
    if not (values := scores(system, key, results)):
        return NOT_RUN
    return f"{fmean(values):{form}}" + (f" ± {stdev(values):{form}}" if len(values) > 1 else "")
