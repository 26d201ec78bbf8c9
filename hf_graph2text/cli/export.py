"""`hf-graph2text export`"""

import argparse
import logging
from pathlib import Path

from ..atomic import atomically
from ..errors import Graph2TextError
from ..exported.choosing import export

logger = logging.getLogger(__name__)


def run(arguments: argparse.Namespace) -> None:
    output = Path(arguments.output).resolve()
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise Graph2TextError(f"{arguments.output} holds other files; choose an empty or new folder as --output")
    with atomically(output) as draft:
        draft.mkdir()
        export(arguments.model, draft, arguments.int8)
    logger.info("The export is in %s", arguments.output)
