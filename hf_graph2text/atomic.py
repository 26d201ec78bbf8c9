"""Write beside a place and then rename, so that a killed or concurrent run leaves nothing half made."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def atomically(target: Path) -> Iterator[Path]:
    """A path at which to make a file or a folder, which then becomes `target`.

    A file replaces an earlier one. A folder that another process has made meanwhile is kept.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(dir=target.parent, prefix=".draft-"))
    draft = scratch / target.name
    try:
        yield draft
        try:
            draft.replace(target)
        except OSError:
            if not (draft.is_dir() and target.is_dir()):
                raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
