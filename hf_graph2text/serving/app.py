"""The routes."""

from typing import Any

from fastapi import FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from .. import __version__
from ..errors import Graph2TextError, GraphError, excerpt
from ..generation.calling import result_of
from ..generation.segments import unjudged
from .batching import QueueFull
from .bodies import MOST_BYTES, MOST_WAITING_GRAPHS, Checking, Generation, Reading
from .models import TRIPLES, Models
from .page import page_routes
from .service import Service, entries_of, unless_skipped

_LOCAL = ["127.0.0.1", "localhost"]


def create_app(models: Models, host: str) -> FastAPI:
    app, service = FastAPI(title="hf_graph2text", version=__version__, redoc_url=None), Service(models)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MOST_BYTES)
    if host in _LOCAL:
        # Or a page elsewhere could reach it through a name that it points at this machine.
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=_LOCAL)
    app.include_router(page_routes(service), include_in_schema=False)

    @app.get("/health")
    async def health() -> dict[str, Any]:
        return {"status": "ok", "model": models.name_for(TRIPLES), "waiting": service.batcher.items}

    @app.post("/generate")
    async def generate(body: Generation) -> list[Any]:
        """A result for each graph, as the pipeline gives it."""
        entries = await run_in_threadpool(entries_of, body.inputs, body.parameters)
        options = body.parameters.model_dump(exclude=set(Reading.model_fields), exclude_none=True)
        outcomes = unless_skipped(await service.generate(entries, options), body.parameters)
        return [result_of(outcome, on_error="skip") for outcome in outcomes]

    @app.post("/check")
    async def check(body: Checking) -> list[Any]:
        """A verdict on each graph's text."""
        entries = await run_in_threadpool(entries_of, body.inputs, body.parameters)
        verdicts = unless_skipped(await service.check(entries, body.texts), body.parameters)
        return [unjudged(one) if isinstance(one, GraphError) else one for one in verdicts]

    @app.exception_handler(Graph2TextError)
    async def refuse(request: Request, error: Exception) -> JSONResponse:
        return JSONResponse({"detail": str(error).encode(errors="backslashreplace").decode()}, 422)

    @app.exception_handler(RequestValidationError)
    async def refuse_shape(request: Request, error: Any) -> JSONResponse:
        # FastAPI's own reply would repeat the whole input.
        first = error.errors()[0]
        return await refuse(request, Graph2TextError(f"{excerpt('.'.join(map(str, first['loc'])))}: {first['msg']}"))

    @app.exception_handler(QueueFull)
    async def put_off(request: Request, error: Exception) -> JSONResponse:
        detail = f"the queue is at its limit of {MOST_WAITING_GRAPHS:,} graphs; try again shortly"
        return JSONResponse({"detail": detail}, 429, {"Retry-After": "5"})

    return app
