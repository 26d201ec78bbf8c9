"""What a table's header says: which columns are the subject, the predicate and the object."""

import re
from collections import Counter
from collections.abc import Sequence

from .delimited import Row

#: The names of each role, without case, spaces or underscores. An earlier one wins.
ROLES = (
    [
        "subject",
        "subj",
        "s",
        "head",
        "source",
        "from",
        "entity",
        "startid",
        "start",
        "src",
        "sourceid",
        "sourcenode",
        "sourcename",
        "fromid",
        "fromnode",
        "startnode",
        "node1",
        "entity1",
        "headentity",
        "h",
        "xname",
    ],
    [
        "predicate",
        "pred",
        "p",
        "relation",
        "relationship",
        "rel",
        "property",
        "attribute",
        "edge",
        "label",
        "relationtype",
        "relationshiptype",
        "reltype",
        "edgetype",
        "edgelabel",
        "type",
        "interaction",
        "verb",
        "r",
    ],
    [
        "object",
        "obj",
        "o",
        "tail",
        "target",
        "to",
        "value",
        "endid",
        "end",
        "dst",
        "dest",
        "destination",
        "targetid",
        "targetnode",
        "targetname",
        "toid",
        "tonode",
        "endnode",
        "node2",
        "entity2",
        "tailentity",
        "t",
        "yname",
    ],
)
_COLUMN_WORD = re.compile(
    r"(?i)(\w+[ _])?(name|title|id|label|key|node|entity|item)|(col(umn)?|field|var)[ _]?\w?|who|what|person|company"
)


def plain(name: str) -> str:
    """
    >>> [plain(name) for name in (":START_ID(Person)", "Graph ID", "?s", "~from")]
    ['startid', 'graphid', 's', 'from']
    """
    return re.sub(r"^\w*:(?=(start|end)_id|(id|type|label)\b)|(?<=id)\(\w*\)$|[\s_?#~-]", "", name.casefold())


def column(header: Row, names: Sequence[str]) -> int | None:
    """The first of these names that the header has, as it is written if it can be."""
    found = [plain(cell) for cell in header.cells]
    for name in names:
        if name in header.cells or plain(name) in found:
            return header.cells.index(name) if name in header.cells else found.index(plain(name))
    return None


def roles_of(header: Row) -> list[int | None]:
    return [column(header, names) for names in ROLES]


def without_type(name: str) -> str:
    """Neo4j's headers give a type: since:int."""
    return re.sub(
        r"(?i)(?<=\w):(int|long|float|double|boolean|byte|short|char|string|date|(local)?(date)?time)(\[])?$", "", name
    )


def looks_like_header(first: Row, rest: Sequence[Row]) -> bool:
    """Whether a first row that names no known columns is still unlike the facts below it."""
    seen = {cell for row in rest for cell in row.cells}
    if not rest or seen.intersection(first.cells):
        return False
    if any(_COLUMN_WORD.fullmatch(first.cell(end)) for end in (0, 2)):
        return True
    styles = [Counter(_style(row.cell(place)) for row in rest) for place in range(3)]
    is_odd = [_style(first.cell(place)) not in own for place, own in enumerate(styles)]
    is_uniform = len(set(map(_style, first.cells))) == 1 and not any(cell[:1].isdigit() for cell in first.cells)
    # Neo4j's types, in whichever column they stand.
    is_odd[1] |= any(
        odd and set(own) == {"capitals"} and "_" in rest[0].cell(n)
        for n, (odd, own) in enumerate(zip(is_odd, styles, strict=True))
    )
    named = sum(place is not None for place in roles_of(first))
    return named > 1 or (is_uniform and (is_odd[1] or (is_odd[0] and is_odd[2]) or (named == 1 and is_odd[0])))


def _style(cell: str) -> str:
    return (
        "capitals"
        if cell.isupper() and len(cell) > 1
        else "title"
        if cell[:1].isupper()
        else "lower"
        if cell[:1].islower()
        else "other"
    )
