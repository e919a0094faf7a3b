"""The formatting of a sheet of an ODS workbook, in whose XML one element may stand for many rows or columns."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from zipfile import ZipFile

from .formatting import Formatting
from .parts import find_tags

Attributes = dict[str, str]


def read_ods_formatting(archive: ZipFile, name: str, height: int, width: int) -> Formatting:
    """Return the formatting of a sheet whose values fill so many rows and columns."""
    formatting = Formatting()
    for table in re.split(rb"(?=<table:table )", archive.read("content.xml"))[1:]:
        if next(find_tags(table, b"table"))["name"] == name:
            if b"table:visibility" in table:
                formatting.hidden_rows.update(_find_hidden(table, "row", height))
                formatting.hidden_columns.update(_find_hidden(table, "column", width))
            if b"percentage" in table or b"rows-spanned" in table:
                _add_cells(formatting, table, height, width)
    return formatting


def _find_hidden(table: bytes, axis: str, size: int) -> Iterator[int]:
    """Yield the hidden rows or columns."""
    for span, attributes in _number_elements(find_tags(table, f"table-{axis}".encode()), axis, size):
        if attributes.get("visibility", "visible") != "visible":
            yield from span


def _add_cells(formatting: Formatting, table: bytes, height: int, width: int) -> None:
    """Add the percentages, and the cells that are merged downwards."""
    row_texts = re.split(rb"(?=<table:table-row[\s/>])", table)[1:]
    row_spans = _number_elements(find_tags(table, b"table-row"), "row", height)
    for text, (rows, _) in zip(row_texts, row_spans, strict=True):
        for columns, cell in _number_elements(find_tags(text, b"(?:covered-)?table-cell"), "column", width):
            if cell.get("value-type") == "percentage":
                formatting.percentages.extend(product(rows, columns, [100]))
            if "number-rows-spanned" in cell:
                bottom = rows.start + int(cell["number-rows-spanned"]) - 1
                formatting.merges.append(((rows.start, columns.start), (bottom, columns.start)))


def _number_elements(elements: Iterable[Attributes], axis: str, size: int) -> Iterator[tuple[range, Attributes]]:
    """Yield each element after the rows or columns that it stands for, as far as they are below `size`."""
    start = 0
    for attributes in elements:
        end = start + int(attributes.get(f"number-{axis}s-repeated", 1))
        yield range(start, min(end, size)), attributes
        start = end
