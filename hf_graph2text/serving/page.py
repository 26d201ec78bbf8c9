"""The server's page, which is the report's with a form above it, and the two routes that only the page uses."""

import tempfile
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from ..errors import GraphError
from ..faithfulness.report import Report, page_of
from ..generation.segments import Result
from ..graphs import Graph
from ..graphs.notation import to_penman
from ..kinds import kind_named
from ..language.lexicon import Lexicon
from ..readers import read_graphs
from ..readers.formats import extension, is_known
from ..readers.input_file import Entry
from .bodies import Checking
from .service import Service, entries_of, within_limits


def page_routes(service: Service) -> APIRouter:
    router = APIRouter()
    form, script = (files(__package__).joinpath(name).read_text(encoding="utf-8") for name in ("form.html", "form.js"))

    @router.get("/")
    async def page() -> HTMLResponse:
        return HTMLResponse(page_of([], form, script))

    @router.post("/page/describe")
    async def describe(request: Request, name: str = "", subject_column: str = "", drop: str = "") -> list[Any]:
        """The body is a file."""
        entries = await run_in_threadpool(_read, await request.body(), name, subject_column, drop)
        return await run_in_threadpool(_cards, entries, await service.generate(entries, {}))

    @router.post("/page/check")
    async def check(body: Checking) -> list[Any]:
        entries = await run_in_threadpool(entries_of, body.inputs, body.parameters)
        verdicts = await service.check(entries, body.texts)
        outcomes = [
            verdict if isinstance(verdict, GraphError) else [verdict | {"generated_text": text, "segments": []}]
            for verdict, text in zip(verdicts, body.texts, strict=True)
        ]
        return await run_in_threadpool(_cards, entries, outcomes)

    return router


def _read(content: bytes, name: str, subject_column: str, drop: str) -> list[Entry]:
    """Of the name, only a known extension is used."""
    ending = extension(Path(name)) + ".gz" * name.endswith(".gz") if is_known(Path(name)) else ".txt"
    dropped = [pattern.strip() for pattern in drop.split(",") if pattern.strip()]
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, f"input{ending}")).write_bytes(content)
        found = within_limits(read_graphs(file, subject_column=subject_column or None, drop=dropped, on_error="skip"))
    return [
        GraphError(str(e).replace(str(file), name or "the text")) if isinstance(e, GraphError) else e for e in found
    ]


def _cards(entries: Sequence[Entry], outcomes: Sequence[list[Result] | GraphError]) -> list[dict[str, Any]]:
    report = Report()
    for graph, outcome in zip(entries, outcomes, strict=True):
        if isinstance(outcome, GraphError):
            report.add_error(outcome)
        elif isinstance(graph, Graph):
            [result], kind = outcome, kind_named(graph.kind)
            report.add(graph, result["generated_text"], {"score": float(result["faithful"])} | result, kind, Lexicon())
            numbers = {triple: number for number, triple in enumerate(graph.written or graph.triples)}
            report.entries[-1] |= {
                "input": {"id": graph.id, "triples": graph.triples} if kind.holds_facts else to_penman(graph),
                "segments": [
                    segment | {"edges": [numbers[t] for t in map(tuple, segment["triples"]) if t in numbers]}
                    for segment in result["segments"]
                ],
                "left_out": len(graph.left_out),
            }
    return report.entries
