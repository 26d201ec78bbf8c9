"""Make the folder that the models for anyone's triples are trained on: the written corpus and Rel2Text.

python training/build_triples_corpus.py rel2text data/triples
"""

import argparse
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from written_corpus import Example, Triple, examples, faithful_files, faults

from hf_graph2text.language import align, date_words, enumeration

HELD_OUT_EVERY = 50
_KINDS_OF_THING = {"film", "movie", "book", "song", "city", "game"}


def written(held_out: bool) -> list[Example]:
    return [
        with_dates_as_read(example)
        for path in faithful_files()
        for number, example in enumerate(examples(path), 1)
        if (number % HELD_OUT_EVERY == 0) == held_out and _is_usable(example)
    ]


def rel2text(path: Path) -> list[Example]:
    """Its writers often added what they knew, and those sentences are left out."""
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    found = (Example(list(map(tuple, row["triples"])), row["text"], "rel2text") for row in rows)
    return [with_dates_as_read(example) for example in found if _is_usable(example) and _adds_nothing(example)]


def with_dates_as_read(example: Example) -> Example:
    """A model that copies a date has one thing less to get wrong than one that turns it round."""
    dates = [date for s, _, o in example.triples for date in map(date_words, (s, o)) if date]
    text = example.text
    for node, start, end, sort in reversed(align(dates, text)):
        text = text[:start] + dates[node] + text[end:] if sort == "whole" else text
    return example._replace(text=text)


def _is_usable(example: Example) -> bool:
    return not faults(example) and all(subject != value for subject, _, value in example.triples)


def _adds_nothing(example: Example) -> bool:
    facts = " ".join(" ".join(triple) for triple in example.triples).lower()
    extra = [word for word in re.findall(r"\w{4,}", example.text) if word.lower()[:5] not in facts]
    return len(extra) <= 1 and not any(word[0].isupper() or word in _KINDS_OF_THING for word in extra)


def _as_met_in_use(example: Example, rng: random.Random) -> Iterator[Example]:
    """The example, and the same with its objects gathered as the splitting of a large graph gathers them."""
    # The RDF reader says rdf:type so.
    triples = [(s, "is a" if p == "type" and rng.random() < 0.5 else p, o) for s, p, o in example.triples]
    yield example._replace(triples=triples)
    objects: dict[tuple[str, str], list[str]] = defaultdict(list)
    for subject, predicate, value in triples:
        objects[subject, predicate].append(value)
    gathered: list[Triple] = [(*pair, enumeration(values)) for pair, values in objects.items()]
    if len(gathered) < len(triples) and all(triple in triples or triple[2] in example.text for triple in gathered):
        yield example._replace(triples=gathered)


def _write(path: Path, rows: Iterable[Example]) -> None:
    lines = [json.dumps({"triples": row.triples, "text": row.text}, ensure_ascii=False) + "\n" for row in rows]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(lines), encoding="utf-8")
    print(f"{path}: {len(lines)} examples")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rel2text", type=Path, help="a folder with Rel2Text's train.jsonl")
    parser.add_argument("output", type=Path)
    arguments, rng = parser.parse_args(), random.Random(0)
    training = written(held_out=False) + rel2text(arguments.rel2text / "train.jsonl")
    _write(arguments.output / "train.jsonl", (form for example in training for form in _as_met_in_use(example, rng)))
    _write(arguments.output / "dev.jsonl", written(held_out=True))
