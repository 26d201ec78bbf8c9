"""The small tables that options name: labels for ids, and verbs with their prepositions."""

import logging
import re
from collections.abc import Iterator
from unicodedata import normalize

from ..errors import excerpt
from .delimited import Row, rows_of
from .headers import column, without_type
from .input_file import InputFile, Place

logger = logging.getLogger(__name__)

_IDS = ("id", "nodeid", "node", "key", "uri", "iri", "item")
_NAMES = ("name", "title", "displayname", "fullname", "itemlabel", "label")


def labels_of(rows: Iterator[Row], source: Place) -> dict[str, str]:
    """Two columns, or a nodes file whose header names an id and a name."""
    first = next(rows, Row(0, []))
    # In Neo4j's files, :LABEL is a node's type.
    header = first._replace(cells=["" if name == ":LABEL" else without_type(name) for name in first.cells])
    key, name = column(header, _IDS), column(header, _NAMES)
    if key is None and len(ids := [i for i, cell in enumerate(header.cells) if re.search(r"(_id|Id)$", cell)]) == 1:
        key = ids[0]
    labels: dict[str, str] = {}
    if key is None or name is None:
        for row in (first, *rows):
            if len(row.cells) > 2:
                cause = (
                    f"{len(row.cells)} columns; a labels file has two, an id and its name, or a header with id and name"
                )
                raise source.error(cause, row.line)
            if len(row.cells) == 2:
                labels.setdefault(*row.cells)
        return labels
    if others := [cell for place, cell in enumerate(first.cells) if place not in (key, name)]:
        logger.warning("%s: only names are read, not %s; as an input it is described", source.name, excerpt(others))
    space = re.search(r":ID\((\w+)\)$", header.cell(key))
    for row in rows:
        for written in (row.cell(key), *([f"{space[1]}/{row.cell(key)}"] if space else [])) if row.cell(name) else ():
            labels.setdefault(written, row.cell(name))
    return labels


def verb_lexicon(source: InputFile) -> dict[str, frozenset[str]]:
    """A verb and its prepositions, on one row or several. The verb comes first, unless a header puts it elsewhere."""
    verbs: dict[str, frozenset[str]] = {}
    column = 0
    for row in rows_of(source):
        cells = [normalize("NFC", cell).lower().replace("’", "'") for cell in row.cells]
        if not verbs and (headers := {"verb", "verbs", "verbe", "verbes", "lemma"}.intersection(cells)):
            column = min(map(cells.index, headers))
            continue
        verb = cells.pop(column) if column < len(cells) else ""
        if not verb:
            raise source.error("the row has no verb", row.line)
        if " " in verb and not cells:
            raise source.error("a tab or a comma has to separate a verb from each of its prepositions", row.line)
        verbs[verb] = verbs.get(verb, frozenset()).union(filter(None, cells))
    if not any(verbs.values()):
        raise source.error("it holds no verb with a preposition")
    return verbs
