"""The formatting of a sheet of an XLS workbook, through xlrd."""

import io

import xlrd

from ...errors import InputError, Place
from .formatting import Formatting, find_percent_styles


def read_xls_formatting(content: bytes, name: str, at: Place) -> Formatting:
    """Return a sheet's formatting, except the merged cells, which calamine reads."""
    try:
        book = xlrd.open_workbook(file_contents=content, formatting_info=True, on_demand=True, logfile=io.StringIO())
        sheet = book.sheet_by_name(name)
    except Exception as error:  # xlrd raises errors of many types for a damaged file.
        raise InputError(f"this is not a readable workbook: {error}", at, "save it as XLSX") from None
    formatting = Formatting()
    formatting.hidden_rows.update(row for row, info in sheet.rowinfo_map.items() if info.hidden)
    formatting.hidden_columns.update(column for column, info in sheet.colinfo_map.items() if info.hidden)
    codes = {number: each.format_str or "" for number, each in book.format_map.items()}
    factors = find_percent_styles([style.format_key for style in book.xf_list], codes)
    if not factors:
        return formatting
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            if cell.xf_index in factors:
                formatting.percentages.append((row, column, factors[cell.xf_index]))
    return formatting
