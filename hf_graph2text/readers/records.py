"""Records with nested keys, one thing each: those of JSON, Parquet, a data frame or a dataset."""

from collections.abc import Mapping
from typing import Any

from ..errors import GraphError, excerpt
from ..graphs import Graph
from ..graphs.limits import MAX_NESTING
from ..language.english import ordinal
from ..language.wording import split_words
from .facts import Facts, Quoted, cell_text, distinct_names
from .headers import plain
from .input_file import Options

_NAMES = ("name", "title")


def graph_of_record(record: Mapping, options: Options, origin: str | None, line: int | None, quoted: bool) -> Graph:
    """If its strings are `quoted`, as in JSON, none is a marker for a missing value."""
    keys = [_key(record, name, origin) for name in (options.subject_column, options.id_column, options.text_column)]
    for key in keys[:2]:
        if key is not None and (_is_nested(record[key]) or not cell_text(record[key])):
            raise GraphError(
                f"its {key!r} is {'no single value' if _is_nested(record[key]) else 'empty'}", None, origin
            )
    name, graph_id, text = (None if key is None else record[key] for key in keys)
    facts = Facts(options, cell_text(name if graph_id is None else graph_id), origin)
    try:
        flattener = _Flattener(facts, line, quoted, cell_text(name))
        flattener.add(cell_text(name), "", (), {key: value for key, value in record.items() if key not in keys})
        return facts.graph(map(cell_text, text if isinstance(text, list) else [text]))
    except GraphError as error:
        raise GraphError(error.cause, facts.id, origin) from None


def _key(record: Mapping, name: str | None, origin: str | None) -> Any:
    if name is None or name in record:
        return name
    for key in record:
        if plain(str(key)) == plain(name):
            return key
    raise GraphError(f"no column or key is named {name!r}; it has {excerpt(list(record), 200)}", None, origin)


def _is_nested(value: Any) -> bool:
    return isinstance(value, Mapping | list | tuple | set) or getattr(value, "ndim", 0) > 0


class _Flattener:
    """A nested key joins the predicate ("size height"), unless its object has a name and so is a thing of its own."""

    def __init__(self, facts: Facts, line: int | None, quoted: bool, subject: str) -> None:
        self.facts, self.line, self.quoted, self.subject = facts, line, quoted, subject

    def add(self, subject: str, predicate: str, path: tuple[str, ...], value: Any, depth: int = 0) -> None:
        if depth > MAX_NESTING:
            raise GraphError(f"it is nested deeper than the limit of {MAX_NESTING}")
        if not _is_nested(value):
            is_dropped = isinstance(value, bytes) and self.facts.options.chooser.drops(*path)
            text = "(bytes)" if is_dropped else cell_text(value)
            self.facts.add(subject, predicate, Quoted(text) if self.quoted else text, self.line, ".".join(path))
        elif isinstance(value, Mapping):
            self._add_object(subject, predicate, path, value, depth)
        else:
            items = list(value)
            names = distinct_names({n: _name(item)[1] for n, item in enumerate(items) if _name(item)[1]})
            is_numbered = sum(isinstance(item, Mapping) for item in items) - len(names) > 1
            for number, item in enumerate(items):
                if number in names:
                    item = {**item, _name(item)[0]: names[number]}
                own = ordinal(number + 1, split_words(predicate)) if is_numbered and number not in names else predicate
                self.add(subject, own, path, item, depth + 1)

    def _add_object(self, subject: str, predicate: str, path: tuple[str, ...], value: Mapping, depth: int) -> None:
        key, name = _name(value) if path else (None, "")
        if name:
            name = f"{name} (2)" if name in (subject, self.subject) else name
            self.facts.add(subject, predicate, Quoted(name), self.line, ".".join((*path, str(key))))
            subject, predicate = name, ""
        amount, unit = (
            next((k for k in value if str(k).lower() in own), None)
            for own in (("value", "amount"), ("unit", "currency"))
        )
        if (
            predicate
            and None not in (amount, unit)
            and all(cell_text(value[k]) and not _is_nested(value[k]) for k in (amount, unit))
        ):
            value = {**value, amount: f"{cell_text(value[amount])} {value[unit]}"}
            key = unit
        for own, item in value.items():
            if own != key:
                words = (
                    predicate if predicate and own == amount else f"{split_words(predicate)} {split_words(str(own))}"
                )
                self.add(subject, words if predicate else str(own), (*path, str(own)), item, depth + 1)


def _name(value: Any) -> tuple[Any, str]:
    for key in value if isinstance(value, Mapping) else ():
        if str(key).lower() in _NAMES and isinstance(value[key], str) and value[key].strip():
            return key, value[key].strip()
    return None, ""
