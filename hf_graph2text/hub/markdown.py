"""Users' text in a Markdown card, where it has to stay text."""

import html
import re
from collections.abc import Iterable, Sequence


def as_text(value: object) -> str:
    """
    >>> print(as_text("<b>|a_b\\n[x](y)"))
    &lt;b&gt;\\|a\\_b \\[x\\](y)
    """
    return re.sub(r"[\\`*_\[\]|#!~${}]", r"\\\g<0>", html.escape(" ".join(str(value).split()), quote=False))


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *([as_text(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
