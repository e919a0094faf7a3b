"""What calamine does not tell of a sheet: what it hides, what it merges, and which numbers it shows as percentages."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

CellRange = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of the top left cell, and those of the bottom right."""

LAST_COLUMN = 2**14

_BUILT_IN_FORMATS = {9: "0%", 10: "0.00%"}  # Excel's other built-in formats show no percentage.
_LAYOUT = re.compile(r"\[[^\]]*\]|[_*].")  # A colour, a condition or padding.
_LITERAL = re.compile(r'"[^"]*"|\\.')


@dataclass(frozen=True)
class Formatting:
    """How a sheet shows its cells. Rows and columns are counted from 0."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merges: list[CellRange] = field(default_factory=list)
    percentages: list[tuple[int, int, int]] = field(default_factory=list)
    """The row and column of each cell that is shown with `%`, and what its value is multiplied by for that."""


def find_percent_styles(format_of_style: Sequence[int], own_formats: Mapping[int, str]) -> dict[int, int]:
    """Return each of Excel's styles that shows `%`, with what it multiplies a value by.

    `format_of_style` gives the number of each style's format, and `own_formats` the codes that the workbook defines.
    The code `0%` multiplies by 100. In `0"%"` the sign is only a text after the number.
    """
    codes = {**_BUILT_IN_FORMATS, **own_formats}
    factors = {}
    for style, number in enumerate(format_of_style):
        code = _LAYOUT.sub("", codes.get(number, ""))
        if "%" in code:
            factors[style] = 100 if "%" in _LITERAL.sub("", code) else 1
    return factors
