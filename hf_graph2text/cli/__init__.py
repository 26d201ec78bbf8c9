"""`hf-graph2text`: the only code that prints or exits. Each command imports what it needs when it runs."""

import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence

from ..errors import Graph2TextError
from .arguments import parse

_INTERRUPTED, _CLOSED_PIPE = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parse(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    logger = logging.getLogger("hf_graph2text")
    handler = logging.StreamHandler()
    logger.addHandler(handler)
    # Under accelerate launch every process reads the input, and one speaks.
    logger.setLevel(logging.INFO if os.environ.get("RANK", "0") == "0" else logging.ERROR)
    try:
        status = importlib.import_module(f".{arguments.command.replace('-', '_')}", __name__).run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Or Python complains when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _CLOSED_PIPE
    except (Graph2TextError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return _INTERRUPTED
    finally:
        logger.removeHandler(handler)
    return status or 0
