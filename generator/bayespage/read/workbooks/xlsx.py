"""What calamine does not tell of a sheet of an XLSX workbook.

That is its formatting, whether a formula lacks its value, and whether a stray cell makes the sheet too large to load.
"""

import math
import re
from collections.abc import Iterator
from functools import cache
from zipfile import ZipFile

from ...errors import InputError, Place
from .formatting import LAST_COLUMN, Formatting, find_percent_styles
from .parts import PREFIX, find_tags, read_linked_part, read_optional_part

_MOST_EMPTY_CELLS = 2_000_000  # Loading a sheet takes memory for every cell of the rectangle that holds its values.
_MOST_EMPTY_PER_VALUE = 50
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})([0-9]+)"[^>]*(?<!/)><' + PREFIX + rb"(?:v|f|is)\b")
_PLACE = re.compile(rb' r="[A-Z]*([0-9]+)"')
_BEYOND_COLUMN_Z = re.compile(rb' r="[A-Z]{2}')
_NO_VALUE = re.compile(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f\b[^>]*/>)\s*(?:<(?:\w+:)?v ?/>|<(?:\w+:)?v></(?:\w+:)?v>)?\s*</")
_HIDDEN = re.compile(rb"""hidden=["'](?:1|true)["']""")
_ROW_OR_CELL = re.compile(
    rb"<" + PREFIX + rb"""(row|c)(?=[\s/>])(?=(?:[^>]*?\sr=["']([A-Z]*)([0-9]+))?)(?:[^>]*?\ss=["']([0-9]+))?"""
)
"""Gives an element's name, the letters and digits of its place, and its style. All but the name may be empty."""


class XlsxSheet:
    """The XML of one sheet of an XLSX workbook."""

    def __init__(self, archive: ZipFile, name: str, at: Place) -> None:
        links = {sheet["name"]: sheet["id"] for sheet in find_tags(archive.read("xl/workbook.xml"), b"sheet")}
        self._xml = read_linked_part(archive, "workbook.xml", links[name])
        self._archive = archive
        self._name = name
        self._at = at

    @property
    def has_merges(self) -> bool:
        return self._xml.find(b"mergeCell", self._xml.rfind(b"sheetData")) >= 0  # They are listed after the cells.

    def check_extent(self) -> None:
        """Refuse a sheet that is nearly all empty because one cell lies far from the others, and name that cell."""
        if self._estimate_area() <= max(_MOST_EMPTY_CELLS, len(self._xml) // 10):
            return
        cells = _FILLED_CELL.findall(self._xml)
        if not cells:
            return
        numbers = {letters: _number_column(letters) for letters in {letters for letters, _ in cells}}
        lowest = cells[-1]
        rightmost = max(cells, key=lambda cell: numbers[cell[0]])
        height = int(lowest[1])
        width = numbers[rightmost[0]]
        if height * width > max(_MOST_EMPTY_CELLS, _MOST_EMPTY_PER_VALUE * len(cells)):
            middle_row = int(cells[len(cells) // 2][1])
            stray = b"".join(lowest if height / middle_row > width / len(numbers) else rightmost).decode()
            raise InputError(f"cell {stray} of `{self._name}` lies far from the table", self._at, "delete it")

    def _estimate_area(self) -> float:
        """Return how many cells the sheet spans at most, from a quick look. It is infinite if that cannot tell."""
        stated = re.search(rb'dimension ref="\w+:([A-Z]{1,3})([0-9]+)"', self._xml[:4096])
        if stated:
            return _number_column(stated[1]) * int(stated[2])
        last = _PLACE.match(self._xml, max(self._xml.rfind(b' r="'), 0))
        if last is None or _BEYOND_COLUMN_Z.search(self._xml):
            return math.inf
        return _number_column(b"Z") * int(last[1])

    def check_formulas(self, formatting: Formatting) -> None:
        """Refuse a visible formula that has no saved value. One whose value is the empty text has the type `str`."""
        if not any(opening in self._xml for opening in (b"f>", b"<f ", b":f ")):
            return
        for found in _NO_VALUE.finditer(self._xml):
            start = self._xml.rfind(b' r="', 0, found.start())
            tag = self._xml[self._xml.rfind(b"<", 0, start) : self._xml.find(b">", start)]
            cell = re.search(rb' r="([A-Z]+)([0-9]+)"', tag)
            if not cell or (b't="str"' in tag and b"v" in found[0]):
                continue
            if (
                int(cell[2]) - 1 not in formatting.hidden_rows
                and _number_column(cell[1]) - 1 not in formatting.hidden_columns
            ):
                fault = f"the formula in cell {cell[1].decode()}{cell[2].decode()} has no saved value"
                hint = "open the workbook in a spreadsheet program, and save it again"
                raise InputError(fault, self._at._replace(line=int(cell[2])), hint)

    def read_formatting(self) -> Formatting:
        """Return the sheet's formatting, except the merged cells, which calamine reads."""
        formatting = Formatting(percentages=list(self._find_percentages()))
        for found in _HIDDEN.finditer(self._xml):
            tag = self._xml[self._xml.rfind(b"<", 0, found.start()) : self._xml.find(b">", found.end()) + 1]
            formatting.hidden_rows.update(int(row["r"]) - 1 for row in find_tags(tag, b"row") if "r" in row)
            for span in find_tags(tag, b"col"):
                formatting.hidden_columns.update(range(int(span["min"]) - 1, min(int(span["max"]), LAST_COLUMN)))
        return formatting

    def _find_percentages(self) -> Iterator[tuple[int, int, int]]:
        """Yield what `Formatting.percentages` holds. A row or a cell that states no place follows the one before it."""
        factors = _read_percent_styles(read_optional_part(self._archive, "xl/styles.xml"))
        if not factors:
            return
        row = 0
        column = 0
        for found in _ROW_OR_CELL.finditer(self._xml):
            name, letters, digits, style = found.groups()
            if name == b"row":
                row = int(digits or row + 1)
                column = 0
                continue
            column = _number_column(letters) if letters else column + 1
            factor = factors.get(int(style or 0))
            if factor:
                yield row - 1, column - 1, factor


def _read_percent_styles(styles: bytes) -> dict[int, int]:
    """Return each cell style that shows `%`, with what it multiplies a value by. Named styles are passed over."""
    before, _, rest = styles.partition(b"cellXfs")
    cell_styles, _, _ = rest.partition(b"cellXfs")
    codes = {int(each["numFmtId"]): each["formatCode"] for each in find_tags(before, b"numFmt")}
    return find_percent_styles([int(style.get("numFmtId", 0)) for style in find_tags(cell_styles, b"xf")], codes)


@cache
def _number_column(letters: bytes) -> int:
    """Return a column's number, counted from 1."""
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
