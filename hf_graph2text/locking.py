"""One run at a time may write to an output."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from .errors import Graph2TextError


@contextmanager
def exclusively(output: Path, lock: Path) -> Iterator[None]:
    try:
        held = FileLock(lock, timeout=0).acquire()
    except Timeout:
        raise Graph2TextError(f"{output}: another run is writing to it") from None
    with held:
        try:
            yield
        finally:
            lock.unlink(missing_ok=True)
