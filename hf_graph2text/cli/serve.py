"""`hf-graph2text serve`"""

import argparse

from ..errors import Graph2TextError


def run(arguments: argparse.Namespace) -> None:
    try:
        import fastapi  # noqa: F401
        import uvicorn
    except ImportError:
        raise Graph2TextError("serving needs FastAPI and Uvicorn; run pip install 'hf_graph2text[serve]'") from None
    from ..serving.app import create_app
    from ..serving.models import Models

    app = create_app(Models(arguments.model, arguments.device, arguments.runtime), arguments.host)
    uvicorn.run(app, host=arguments.host, port=arguments.port, access_log=False)
