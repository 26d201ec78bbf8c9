"""Read and check the written corpus, whose format `written/GUIDE.md` gives.

python training/written_corpus.py training/written/tables.txt
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent / "written"
DEV = FOLDER / "dev.txt"

_NEED_NO_MENTION = re.compile(r"true|false|yes|no|y|n|0|1|male|female|-?\d{4}-\d\d(-\d\d.*)?|P[T\d][\dYMWDTHS.]+", re.I)
_GENDERED = re.compile(r"\b(he|she|his|her|him)\b", re.I)
_GIVES_GENDER = re.compile(
    r"gender|sex|mother|father|wife|husband|sister|brother|daughter|son\b|actress|queen|king\b|aunt|uncle", re.I
)
_GIVES_UNIT = {
    "$": r"\$|usd|dollar",
    "£": "£|gbp|pound",
    "€": "€|eur",
    " metres": r"met(re|er)|(\b|_|\d)m\b|[a-z]M\b",
    " kg": "kg|kilo",
}
_SHAPES = {
    "year": r"1\d{3}|20\d\d",
    "date": r".*\b\d\d?,? (\w+ )?\d{4}",
    "number": r"-?[\d.,]+",
    "quantity": r"\W?[\d.,]+ ?\D*",
    "person": r"[A-ZÀ-Ž][a-zà-ž]+ [A-ZÀ-Ž][a-zà-ž]+",
    "name": r"[A-ZÀ-Ž].*",
    "term": r"[a-z][a-z -]*",
}

Triple = tuple[str, str, str]


class Example(NamedTuple):
    """`unsaid` are the numbers of the facts that the text lacks or gets wrong, and `unsupported` its added spans."""

    triples: list[Triple]
    text: str
    origin: str = ""
    unsaid: tuple[int, ...] = ()
    unsupported: tuple[tuple[int, int], ...] = ()


def shape(value: str) -> str:
    return next((name for name, pattern in _SHAPES.items() if re.fullmatch(pattern, value)), "code")


def faithful_files() -> list[Path]:
    return [path for path in sorted(FOLDER.glob("*.txt")) if not path.stem.startswith(("amr", "judged", "dev"))]


def examples(path: Path) -> Iterator[Example]:
    triples: list[Triple] = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.startswith("= "):
            yield _example(triples, line[2:].strip(), f"{path.name}:{number}")
            triples = []
        elif line.strip():
            parts = [part.strip() for part in re.split(r"(?:^| )\| ", line)]
            if len(parts) != 3 or not all(parts[1:]) or not (parts[0] or triples):
                raise ValueError(f"{path}, line {number}: neither a triple nor a text")
            triples.append((parts[0] or triples[-1][0], parts[1], parts[2]))


def _example(triples: list[Triple], marked: str, origin: str) -> Example:
    text, spans = "", []
    for number, piece in enumerate(re.split(r"\[\[|\]\]", marked)):
        spans += [(len(text), len(text) + len(piece))] * (number % 2)
        text += piece
    unsaid = tuple(number for number, (_, predicate, _) in enumerate(triples) if predicate.startswith("!"))
    return Example([(s, p.lstrip("! "), o) for s, p, o in triples], text, origin, unsaid, tuple(spans))


def faults(example: Example) -> list[str]:
    """Where a text that should be faithful plainly breaks the guide."""
    facts, text = " ".join(" ".join(triple) for triple in example.triples), example.text
    names = dict.fromkeys(name for subject, _, value in example.triples for name in (subject, value))
    found = [f"unsaid: {n}" for n in names if n.lower() not in text.lower() and not _NEED_NO_MENTION.fullmatch(n)]
    found += [f"added unit: {u}" for u, given in _GIVES_UNIT.items() if u in text and not re.search(given, facts, re.I)]
    return found + ["added gender"] * bool(_GENDERED.search(text) and not _GIVES_GENDER.search(facts))


if __name__ == "__main__":
    report = [f"{e.origin}: {fault}" for name in sys.argv[1:] for e in examples(Path(name)) for fault in faults(e)]
    sys.exit("\n".join(report) or None)
