"""Tables whose cells have types: Parquet files, data frames and datasets."""

import io
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from ..errors import Graph2TextError, GraphError
from .delimited import Row
from .facts import cell_text
from .input_file import Entry, InputFile, Options, Place
from .rows import graph_from_row, holds_graph
from .tables import graphs_of

_BATCH_ROWS = 1024


def graphs_of_records(records: Iterable[Mapping], source: Place, options: Options) -> Iterator[Entry]:
    """A row is a thing, a whole graph or one fact. Rows are counted from 1."""
    remaining = iter(records)
    if not (first := next(remaining, None)):
        return
    numbered = enumerate(chain([first], remaining), 1)
    if not options.subject_column and not holds_graph(first):
        rows = (Row.of(number, list(map(cell_text, record.values()))) for number, record in numbered)
        header = Row(0, list(map(str, first)))
        yield from graphs_of(chain([header], (row for row in rows if row.cells)), source, options, has_header=True)
        return
    for number, record in numbered:
        try:
            yield graph_from_row(record, options, source.place(number), number, quoted=False)
        except GraphError as error:
            yield error


def read_parquet(source: InputFile, options: Options) -> Iterator[Entry]:
    import pyarrow as arrow
    from pyarrow import parquet

    def records() -> Iterator[dict[str, Any]]:
        file = parquet.ParquetFile(source.stream if source.stream.seekable() else io.BytesIO(source.stream.read()))
        # pandas saves an index that has no name as a column.
        columns = [name for name in file.schema_arrow.names if not name.startswith("__index_level_")]
        for batch in file.iter_batches(_BATCH_ROWS, columns=columns):
            # Widened as it is, a float32's 19.99 would be 19.989999771118164.
            own = [
                c.cast(arrow.string()).cast(arrow.float64()) if c.type == arrow.float32() else c for c in batch.columns
            ]
            yield from arrow.record_batch(own, names=batch.schema.names).to_pylist()

    try:
        yield from graphs_of_records(records(), Place(source.name, "row"), options)
    except (arrow.ArrowException, OSError, OverflowError, UnicodeError) as error:
        raise source.error(f"not a whole Parquet file: {str(error).splitlines()[0][:200]}") from None


def from_data_frame(frame: Any, options: Options) -> Iterator[Entry]:
    frame = frame.reset_index() if any(frame.index.names) and not set(frame.index.names) & set(frame.columns) else frame
    names, columns = list(frame.columns), [frame.iloc[:, place].array for place in range(frame.shape[1])]
    if frame.columns.has_duplicates:
        raise Graph2TextError(f"the data frame has two columns named {frame.columns[frame.columns.duplicated()][0]!r}")
    place, cells = Place("the data frame", "row"), zip(*columns, strict=True)
    if names == list(range(len(names))) and not options.subject_column:
        return graphs_of((Row.of(n, list(map(cell_text, row))) for n, row in enumerate(cells, 1)), place, options)
    return graphs_of_records((dict(zip(names, row, strict=True)) for row in cells), place, options)
