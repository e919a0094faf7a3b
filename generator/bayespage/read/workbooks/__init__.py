"""A workbook's sheet as CSV, so that one reader and one set of rules serve both."""

import csv
import io
import struct
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from itertools import compress
from pathlib import Path
from typing import cast

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ...cells.spelling import Matcher
from ...errors import InputError, Place, Problem, join_names, suggestion
from ...spec.data_files import DataFile
from ...spec.values import place
from ..files import OpenText, open_file
from ..formats import check_format
from .formatting import CellRange, Formatting
from .ods import read_ods_formatting
from .xlsb import read_xlsb_formatting
from .xlsx import XlsxSheet

_WORKBOOK_STARTS = (b"PK", b"\xd0\xcf\x11\xe0")


def open_sheet(path: Path, stated: DataFile) -> OpenText:
    """Return the stated sheet, or the only one with data, as UTF-8 with commas.

    Hidden rows become empty lines, so that the others keep their numbers.
    """
    at = Place(str(path))
    decimal = stated.decimal or "."
    rows, formatting = _read_sheet(path, stated.sheet)
    if stated.percent != "fraction":
        _spell_percentages(rows, formatting.percentages, decimal)
    _fill_merged(rows, formatting.merges)
    hidden_rows = sorted(
        row for row in formatting.hidden_rows if row < len(rows) and any(cell != "" for cell in rows[row])
    )
    for row in hidden_rows:
        rows[row] = []
    notices = []
    if hidden_rows:
        subject = "this row" if len(hidden_rows) == 1 else f"{len(hidden_rows):,} rows, from this one"
        hint = "clear the filter or show the rows to use them, or delete them"
        first = at._replace(line=hidden_rows[0] + 1)
        notices.append(Problem(f"left out {subject}, which the workbook hides", first, hint))
    text = io.StringIO()
    writer = csv.writer(text)  # With CRLF as its line end, it quotes a cell that holds either character.
    for cells in rows:
        writer.writerow([cell if type(cell) is str else _spell_cell(cell, decimal) for cell in cells])
    as_csv = replace(stated, delimiter=",", encoding="utf-8")
    return OpenText(io.BytesIO(text.getvalue().encode()), as_csv, formatting.hidden_columns, notices)


def _read_sheet(path: Path, wanted: str | None) -> tuple[list[list[object]], Formatting]:
    """Return the sheet's cells, row by row, and how it shows them."""
    at = Place(str(path))
    with open_file(path) as stream:
        content = stream.read()
    if not content.startswith(_WORKBOOK_STARTS):
        check_format(content.lstrip(), "", at.file)
    try:
        workbook = _Workbook(content, at)
        sheet = _find_only_table(workbook, at) if wanted is None else _find_sheet(workbook, wanted, at)
        formatting = workbook.read_formatting(sheet)
    except (CalamineError, zipfile.BadZipFile, zlib.error, struct.error, KeyError, OSError, ValueError) as error:
        raise InputError(f"this is not a readable workbook: {error}", at) from None
    if sheet.name in workbook.with_merges:
        formatting.merges.extend(sheet.merged_cell_ranges or [])
    return cast(list[list[object]], sheet.to_python(skip_empty_area=False)), formatting


class _Workbook:
    """A workbook. Calamine reads its cells, and the module of its format reads the rest."""

    def __init__(self, content: bytes, at: Place) -> None:
        self.calamine = CalamineWorkbook.from_filelike(io.BytesIO(content))
        self.with_merges: set[str] = set()  # The sheets whose merged cells were loaded, which takes a second parse.
        self._content = content
        self._at = at
        self._archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
        self._xlsx_sheets: dict[str, XlsxSheet] = {}

    def load(self, name: str) -> CalamineSheet:
        """Return a sheet. Refuse one that a stray cell makes too large."""
        xml = None
        if self._archive and "xl/workbook.xml" in self._archive.namelist():
            xml = self._xlsx_sheets[name] = XlsxSheet(self._archive, name, self._at)
            xml.check_extent()
        is_xls = self._archive is None  # Calamine reads no merged cells of ODS or XLSB.
        if is_xls or (xml and xml.has_merges):
            self.with_merges.add(name)
        return self.calamine.get_sheet_by_name(name, load_merged_cells=name in self.with_merges)

    def read_formatting(self, sheet: CalamineSheet) -> Formatting:
        """Return the formatting of a sheet that was loaded. Refuse a formula that has no saved value."""
        xml = self._xlsx_sheets.get(sheet.name)
        if xml:
            formatting = xml.read_formatting()
            xml.check_formulas(formatting)
            return formatting
        if self._archive is None:
            from .xls import read_xls_formatting  # Only this format waits for xlrd's import.

            return read_xls_formatting(self._content, sheet.name, self._at)
        if "content.xml" in self._archive.namelist():
            last_row, last_column = sheet.end or (0, 0)
            return read_ods_formatting(self._archive, sheet.name, last_row + 1, last_column + 1)
        return read_xlsb_formatting(self._archive, sheet.name)


def _find_sheet(workbook: _Workbook, wanted: str, at: Place) -> CalamineSheet:
    """Return the sheet that has this name, or else this number, counted from 1."""
    names = workbook.calamine.sheet_names
    index = Matcher(names).find(wanted)
    if index is None and wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        index = int(wanted) - 1
    if index is None:
        raise InputError(f"{at.file} has no sheet `{wanted}`", place(wanted) or at, suggestion(wanted, names))
    return workbook.load(names[index])


def _find_only_table(workbook: _Workbook, at: Place) -> CalamineSheet:
    """Return the one visible sheet that holds data. Beside a table, a sheet of one row or column does not count."""
    visible = [
        workbook.load(each.name)
        for each in workbook.calamine.sheets_metadata
        if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
    ]
    tables = [sheet for sheet in visible if sheet.height > 1 and sheet.width > 1]
    tables = tables or [sheet for sheet in visible if sheet.height]
    if len(tables) > 1:
        hint = f"name one: `{{file: {Path(at.file).name}, sheet: {tables[0].name}}}`"
        raise InputError(f"the sheets {join_names(sheet.name for sheet in tables)} all hold data", at, hint)
    if not tables:
        raise InputError("the workbook is empty", at)
    return tables[0]


def _spell_percentages(rows: list[list[object]], percentages: Iterable[tuple[int, int, int]], decimal: str) -> None:
    """Replace each number that is shown as a percentage by a text such as `12.5%`, with all its digits."""
    for row, column, factor in percentages:
        with suppress(IndexError):  # Empty cells beyond the table may have the style too.
            cell = rows[row][column]
            if isinstance(cell, int | float) and not isinstance(cell, bool):
                rows[row][column] = _spell_cell(cell * factor, decimal) + "%"


def _fill_merged(rows: list[list[object]], ranges: Iterable[CellRange]) -> None:
    """Copy each cell that is merged downwards into the rows that it covers. An otherwise empty row stays empty."""
    is_filled = [any(cell != "" for cell in row) for row in rows]
    for (top, column), (bottom, _) in ranges:
        below = slice(top + 1, bottom + 1)
        for row in compress(rows[below], is_filled[below]):
            row[column : column + 1] = rows[top][column : column + 1]


def _spell_cell(cell: object, decimal: str) -> str:
    """Return a number, a boolean or a date as text. A duration is in seconds, as in a data frame."""
    if isinstance(cell, timedelta):
        cell = cell.total_seconds()
    if type(cell) is float:
        return f"{cell:.15g}".replace(".", decimal)  # A spreadsheet shows 15 digits; the rest is noise.
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
