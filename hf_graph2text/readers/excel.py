"""Excel workbooks."""

import datetime
import io
import logging
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from ..errors import Graph2TextError
from .delimited import Row
from .facts import cell_text
from .input_file import Entry, InputFile, Options, Place
from .tables import graphs_of

logger = logging.getLogger(__name__)

_MOST_UNZIPPED, _MOST_EXPANSION = 20_000_000, 100


def read(source: InputFile, options: Options) -> Iterator[Entry]:
    """Every visible sheet. One that is no table of the kind asked for is passed over, if another is."""
    refusals, found = [], False
    for place, rows in sheets(source):
        began = False
        try:
            for entry in graphs_of(rows, place, options):
                began = found = True
                yield entry
        except Graph2TextError as error:
            if began:
                raise
            refusals.append(error)
    if refusals and not found:
        raise refusals[0]
    for refusal in refusals:
        logger.warning("passed over %s", refusal)


def sheets(source: InputFile) -> Iterator[tuple[Place, Iterator[Row]]]:
    try:
        import openpyxl
    except ImportError:
        raise source.error("reading Excel needs openpyxl; run pip install 'hf_graph2text[excel]'") from None
    content = source.stream.read()
    try:
        size = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist())
        if size > max(_MOST_UNZIPPED, _MOST_EXPANSION * len(content)):
            raise source.error(f"it unzips to more than the limit of {_MOST_EXPANSION} times its size")
        with warnings.catch_warnings(action="ignore"):
            books = [openpyxl.load_workbook(io.BytesIO(content), True, data_only=saved) for saved in (True, False)]
    except Graph2TextError:
        raise
    except Exception as error:  # Damaged input brings many kinds of exception out of openpyxl.
        raise source.error(f"not a whole .xlsx workbook ({str(error)[:100]}); save it as one, or as CSV") from None
    for sheet, formulas in zip(*(book.worksheets for book in books), strict=True):
        place = Place(f"{source.name}, sheet {sheet.title}", "row")
        if sheet.sheet_state == "visible":
            yield place, _rows(sheet, formulas, place)
        else:
            logger.warning("%s: passed over, since it is hidden", place.name)


def _rows(sheet: Any, formulas: Any, place: Place) -> Iterator[Row]:
    # Some programs write a wrong size, and the rows past it would be lost.
    sheet.reset_dimensions(), formulas.reset_dimensions()
    try:
        for number, (cells, written) in enumerate(zip(sheet.iter_rows(), formulas.iter_rows(), strict=True), 1):
            faults = [
                f"the cell {own.coordinate} has {cell.value or 'a formula whose result is not saved'}"
                for cell, own in zip(cells, written, strict=True)
                if (cell.data_type == "e" and cell.value != "#N/A")
                or (cell.value is None and own.data_type == "f" and cell.data_type == "n")
            ]
            row = Row.of(number, list(map(_as_shown, cells)), next(iter(faults), None))
            if row.cells or row.fault:
                yield row
    except (SyntaxError, ValueError, KeyError, IndexError, zipfile.BadZipFile) as error:
        raise place.error(f"the sheet is damaged ({str(error)[:100]})") from None


def _as_shown(cell: Any) -> str:
    """A number keeps what its format means: a percentage, a currency, or zeros that belong to it."""
    value, shape = cell.value, (cell.number_format or "").split(";")[0]
    if isinstance(value, datetime.time):
        return value.isoformat("auto" if value.second else "minutes")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return cell_text(value)
    if "%" in re.sub(r'".*?"', "", shape):
        return f"{cell_text(value * 100.0)}%"
    text, places = cell_text(value), re.search(r"\.(0+)", shape)
    if places and len(text.partition(".")[2]) < len(places[1]):
        text = f"{value:.{len(places[1])}f}"
    if sign := re.search(r"[€£¥₹]|(?<!\[)\$|(?<=\[\$)[^]-]+", shape):
        return f"{text} {sign[0]}" if sign[0].isalpha() else f"{'-' * (value < 0)}{sign[0]}{text.lstrip('-')}"
    unit = re.search(r'0\\? ?" ?([^\W\d][^"]*)"', shape)
    return text.zfill(len(shape)) if re.fullmatch("0+", shape) else f"{text} {unit[1]}" if unit else text
