"""A table of counts or probabilities, in a file or typed in the spec."""

import re
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from .. import limits
from ..cells.numbers import explain_ambiguous_number, explain_percentage, is_ambiguous, read_number, read_share
from ..cells.spelling import is_total, trim
from ..errors import Errors, InputError, Place, Problem
from ..storage.encoding import decode
from .csv.dialect import Record, detect_dialect, find_usual_width, take_sep_line
from .formats import check_format
from .sources import WORKBOOKS, Source

_NUMBERS_HINT = "give a number for every outcome, 0 included"


class TableRow(NamedTuple):
    """One attribute, with a number for each outcome."""

    predictor: str | None  # None in a table with one label column.
    attribute: str
    numbers: list[float]
    at: Place


class StatedTable(NamedTuple):
    """A table as its author wrote it. `at` is the row that names the outcomes."""

    outcomes: list[str]
    rows: list[TableRow]
    at: Place


class TableText:
    """The records of a table, without its margins, and the lines that they came from."""

    def __init__(self, source: Source) -> None:
        with source.open() as opened:
            content = opened.stream.read(10 * limits.SPEC_BYTES.most + 1)
        stated = opened.stated
        check_format(content, source.format, source.name)
        limits.NUMBERS.check(len(content) / 10, "the table is too large", Place(source.name))
        text, sep_delimiter = take_sep_line(decode(content, Place(source.name), stated.encoding))
        text = re.sub("\r+\n?", "\n", text).rstrip("\x1a")
        dialect = detect_dialect(text[: 2**17], stated.delimiter or sep_delimiter)
        self._source = source
        self._lines = text.split("\n")
        self.delimiter = dialect.delimiter
        self.notices = list(opened.notices)
        records = dialect.read_sample(text, len(self._lines), source.first_line)
        if opened.hidden_columns:
            records = self._blank_columns(records, opened.hidden_columns)
        self.records = _strip_margins(records)

    def _blank_columns(self, records: list[Record], hidden: Collection[int]) -> list[Record]:
        """Empty the columns that a workbook hides, with a notice if they held anything."""
        shown = []
        for line, cells in records:
            shown.append(Record(line, ["" if column in hidden else cell for column, cell in enumerate(cells)]))
        if shown != records:
            hint = "show them to use them, or delete them"
            self.notices.append(Problem("left out the columns that the workbook hides", self.locate(None), hint))
        return shown

    def locate(self, record: Record | None) -> Place:
        """Return where the record stands, or with None, where the table does."""
        source = self._source
        if record is None:
            return Place(source.name, 0 if source.text is None else source.first_line)
        return Place(source.name, record.line, source=self._lines[record.line - source.first_line])

    def measure_indent(self, record: Record) -> int:
        """Return the number of spaces that start the record's line."""
        line = self.locate(record).source
        return len(line) - len(line.lstrip())


def read_table(source: Source, of_counts: bool, notices: list[Problem]) -> StatedTable:
    """Read a table whose header names the outcomes, and whose rows hold one or two labels and then numbers."""
    text = TableText(source)
    notices += text.notices
    header, body = _find_header_and_body(text)
    if text.delimiter == " ":
        body = [_restore_indented_cell(record, body[0], text) for record in body]
    labels = _count_label_columns(header, body)
    width = max(len(body[0].cells), len(header.cells))
    outcomes = header.cells[-(width - labels) :]
    if len(outcomes) != width - labels or not all(outcomes):
        raise InputError(f"the first row must name the {width - labels} outcomes", text.locate(header))

    number_cells = [cell.rstrip("% ") for record in body for cell in record.cells[labels:]]
    dots_may_group = (of_counts or text.delimiter == ";") and source.format not in WORKBOOKS
    decimal = source.stated.decimal or _find_decimal(number_cells, dots_may_group, text.locate(body[0]))

    errors = Errors()
    rows = []
    predictor = None
    for record in body:
        at = text.locate(record)
        cells = record.cells
        if labels == 2:
            cells = _align_labels(cells, width, text.delimiter)
            predictor = cells[0] or predictor
        with errors.catch():
            _check_width(cells, width, text.delimiter, at)
            if of_counts and any("%" in cell for cell in cells[labels:]):
                raise explain_percentage(at)
            attribute = cells[labels - 1]
            if not attribute or (labels == 2 and not predictor):
                raise InputError("this row has no label", at)
            numbers = [_read_entry(cell, decimal, at) for cell in cells[labels:]]
            rows.append(TableRow(predictor, attribute, numbers, at))
    errors.raise_any()
    return StatedTable(outcomes, rows, text.locate(header))


def _strip_margins(records: list[Record]) -> list[Record]:
    """Trim the cells. Drop empty rows, empty columns, and empty cells at the end of a row."""
    rows = [Record(record.line, list(map(trim, record.cells))) for record in records if record.is_filled]
    used_columns: set[int] = set()
    for row in rows:
        if row.filled > 1:
            used_columns.update(column for column, cell in enumerate(row.cells) if cell)
    stripped = []
    for row in rows:
        cells = [cell for column, cell in enumerate(row.cells) if cell or column in used_columns]
        while not cells[-1]:
            cells.pop()
        stripped.append(Record(row.line, cells))
    return stripped


def _looks_numeric(cell: str) -> bool:
    """Say whether a cell is a number or a percentage, even one whose decimal mark is in doubt."""
    return read_share(cell) is not None or is_ambiguous(cell)


def _find_header_and_body(text: TableText) -> tuple[Record, list[Record]]:
    """Return the row that names the outcomes, and the rows below it. Titles and copies of the header are left out."""
    records = text.records
    numeric = [record for record in records if record.filled > 2 and any(map(_looks_numeric, record.cells[-2:]))]
    width = find_usual_width(numeric)
    # A header may lack both label cells. Anything narrower is a title.
    wide = [record for record in records if record.filled > 1 and len(record.cells) >= width - 2]
    first = next((record for record in wide[1:] if record in numeric[:40] and len(record.cells) >= width - 1), None)
    if first is None:
        hint = "name two or more outcomes in the first row, then give each row its labels and, last, its numbers"
        raise InputError("there is no row of numbers here", text.locate(records[1] if len(records) > 1 else None), hint)
    *titles, header = wide[: wide.index(first)]
    if titles and titles[-1].line + 1 == header.line and titles[-1].filled >= header.filled:
        hint = "keep one row of outcomes, and put an empty line between it and any title"
        raise InputError("this row, or the one above, could name the outcomes", text.locate(header), hint)
    body = [record for record in records[records.index(first) :] if record.cells != header.cells]
    if not body:
        raise InputError("the table has no rows below its header", text.locate(header))
    return header, body


def _restore_indented_cell(record: Record, first: Record, text: TableText) -> Record:
    """Return the row with an empty predictor cell in front, if it is indented and one cell short."""
    is_indented = text.measure_indent(record) > text.measure_indent(first)
    if is_indented and len(record.cells) == len(first.cells) - 1:
        return Record(record.line, ["", *record.cells])
    return record


def _count_label_columns(header: Record, body: list[Record]) -> int:
    """Return 2 if rows start with a predictor and an attribute, or 1 if they have a single label."""
    width = len(body[0].cells)
    if len(header.cells) == width - 2:
        return 2
    second_cells = [record.cells[1] for record in body if len(record.cells) == width]
    if 2 * sum(map(_looks_numeric, second_cells)) < len(second_cells):
        return 2
    # The second column is numeric, but its numbers may be the names of attributes.
    if len(header.cells) == width > 3 and (not header.cells[1] or _first_column_names_predictors(body)):
        return 2
    return 1


def _first_column_names_predictors(body: list[Record]) -> bool:
    """Say whether the first column names predictors: it is blank, or the same, from one row to the next."""
    labels = [record.cells[0] for record in body]
    return any(not label or label == above for above, label in pairwise(labels))


def _align_labels(cells: list[str], width: int, delimiter: str) -> list[str]:
    """Return a row of a table with two label columns, with its attribute in the second."""
    if delimiter == " " and len(cells) == width - 1 and _looks_numeric(cells[1]):
        return ["", *cells]  # Spaces cannot show an empty predictor cell.
    if cells[1:2] == [""] and is_total(cells[0]):
        return ["", cells[0], *cells[2:]]
    return cells


def _check_width(cells: list[str], width: int, delimiter: str, at: Place) -> None:
    """Raise an error unless the row has as many cells as the table."""
    if len(cells) != width:
        hint = f"{_NUMBERS_HINT}, and put quotes around a label with a space" if delimiter == " " else _NUMBERS_HINT
        raise InputError(f"this row has {len(cells)} cells where the table has {width}", at, hint)


def _find_decimal(cells: list[str], dots_may_group: bool, at: Place) -> str | None:
    """Return the decimal mark that the cells show, or None if they show neither or both.

    Where dots may stand between thousands, and no cell shows a mark, a cell with a dot is an error.
    """
    marks = set()
    for cell in cells:
        fitting = [mark for mark in ".," if read_number(cell, mark) is not None]
        if len(fitting) == 1:
            marks.update(fitting)
    if not marks and dots_may_group:
        for cell in cells:
            if "." in cell:
                raise explain_ambiguous_number(cell, at)
    return marks.pop() if len(marks) == 1 else None


def _read_entry(cell: str, decimal: str | None, at: Place) -> float:
    """Return a cell's count or probability. Raise an error if it is not a number of 0 or more."""
    number = read_share(cell, decimal)
    if number is None and is_ambiguous(cell):
        raise explain_ambiguous_number(cell, at)
    if number is None or number < 0:
        subject = f"`{cell}`" if cell else "an empty cell"
        raise InputError(f"{subject} is not a number of 0 or more", at, _NUMBERS_HINT)
    return number
