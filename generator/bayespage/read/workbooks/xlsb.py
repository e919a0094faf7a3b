"""The formatting of a sheet of an XLSB workbook. Its parts are lists of binary records, which [MS-XLSB] specifies."""

from collections.abc import Iterator
from struct import unpack_from
from zipfile import ZipFile

from .formatting import LAST_COLUMN, Formatting, find_percent_styles
from .parts import read_linked_part, read_optional_part

_ROW = 0  # BrtRowHdr
_CELLS = range(1, 12)  # BrtCellBlank to BrtFmlaError
_NEXT_CELLS = range(12, 19)  # BrtShortBlank to BrtShortIsst, which state no column.
_FORMAT = 44  # BrtFmt
_STYLE = 47  # BrtXF
_COLUMNS = 60  # BrtColInfo
_SHEET = 156  # BrtBundleSh
_MERGE = 176  # BrtMergeCell
_START_OF_CELL_STYLES = 617  # BrtBeginCellXFs


def read_xlsb_formatting(archive: ZipFile, name: str) -> Formatting:
    """Return a sheet's formatting. Raises struct.error or KeyError if the workbook is damaged."""
    sheet = read_linked_part(archive, "workbook.bin", _list_sheets(archive.read("xl/workbook.bin"))[name])
    factors = _read_percent_styles(read_optional_part(archive, "xl/styles.bin"))
    formatting = Formatting()
    row = 0
    column = 0
    for kind, data in _read_records(sheet):
        if kind in _CELLS or kind in _NEXT_CELLS:
            if kind in _CELLS:
                column, style = unpack_from("<IH", data)
            else:
                column += 1
                [style] = unpack_from("<H", data)
            if style in factors:
                formatting.percentages.append((row, column, factors[style]))
        elif kind == _ROW:
            row, flags = unpack_from("<I7xB", data)
            if flags & 0x10:  # fDyZero
                formatting.hidden_rows.add(row)
        elif kind == _COLUMNS:
            first, last, flags = unpack_from("<II8xB", data)
            if flags & 1:  # fHidden
                formatting.hidden_columns.update(range(first, min(last + 1, LAST_COLUMN)))
        elif kind == _MERGE:
            top, bottom, left, right = unpack_from("<4I", data)
            formatting.merges.append(((top, left), (bottom, right)))
    return formatting


def _list_sheets(workbook: bytes) -> dict[str, str]:
    """Return the link to each sheet, by the sheet's name."""
    links = {}
    for kind, data in _read_records(workbook):
        if kind == _SHEET:
            link, end = _read_text(data, 8)
            name, _ = _read_text(data, end)
            links[name] = link
    return links


def _read_percent_styles(styles: bytes) -> dict[int, int]:
    """Return each cell style that shows `%`, with what it multiplies a value by."""
    codes = {}
    format_of_style: list[int] = []
    for kind, data in _read_records(styles):
        if kind == _FORMAT:
            [number] = unpack_from("<H", data)
            codes[number], _ = _read_text(data, 2)
        elif kind == _STYLE:
            format_of_style += unpack_from("<2xH", data)
        elif kind == _START_OF_CELL_STYLES:
            format_of_style.clear()  # The styles before it are the named ones, to which no cell points.
    return find_percent_styles(format_of_style, codes)


def _read_records(part: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield the kind and the data of each record."""
    position = 0
    while position < len(part):
        kind, position = _read_number(part, position)
        size, position = _read_number(part, position)
        yield kind, part[position : position + size]
        position += size


def _read_number(part: bytes, start: int) -> tuple[int, int]:
    """Return a number of up to four bytes, and where it ends. Each byte holds seven bits, and says if more follow."""
    number = 0
    end = start
    for byte in part[start : start + 4]:
        number |= (byte & 0x7F) << 7 * (end - start)
        end += 1
        if byte < 0x80:
            break
    return number, end


def _read_text(data: bytes, start: int) -> tuple[str, int]:
    """Return a text that follows its length, and where it ends."""
    [length] = unpack_from("<I", data, start)
    end = start + 4 + 2 * length
    return data[start + 4 : end].decode("utf-16-le"), end
