"""The looks of a sheet of an XLS workbook, through xlrd."""

import io

import xlrd

from ...errors import InputError, Place
from .looks import Looks, find_percent_styles


def read_xls_looks(content: bytes, name: str, at: Place) -> Looks:
    """Return a sheet's looks, but for the merged cells, which calamine reads."""
    try:
        book = xlrd.open_workbook(file_contents=content, formatting_info=True, on_demand=True, logfile=io.StringIO())
        sheet = book.sheet_by_name(name)
    except Exception as error:  # xlrd raises errors of many types for a damaged file.
        raise InputError(f"this is not a readable workbook: {error}", at, "save it as XLSX") from None
    looks = Looks()
    looks.hidden_rows.update(row for row, info in sheet.rowinfo_map.items() if info.hidden)
    looks.hidden_columns.update(column for column, info in sheet.colinfo_map.items() if info.hidden)
    codes = {number: each.format_str or "" for number, each in book.format_map.items()}
    factors = find_percent_styles([style.format_key for style in book.xf_list], codes)
    for row in range(sheet.nrows) if factors else ():
        for column, cell in enumerate(sheet.row(row)):
            if cell.xf_index in factors:
                looks.percentages.append((row, column, factors[cell.xf_index]))
    return looks
