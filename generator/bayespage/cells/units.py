"""Answers in another unit than a predictor's own. templates/runtime/numbers.js converts them by the same rules."""

import re
from collections.abc import Mapping

from .column import Column, Labels
from .numbers import SPACES, Units, read_cell

Factors = Mapping[str, tuple[float, float]]
"""For each other unit, what a number is multiplied by and what is then added."""

_LEADING_SIGN = re.compile(r"(<=|>=|[<>≤≥]?)(.*)", re.DOTALL)


def convert_text(text: str, own_units: Units, factors: Factors) -> str:
    """Return a number, or a limit such as `<30 pmol/L`, in the predictor's own unit. Other texts stay as they are.

    The number keeps 12 digits, so that rounding cannot put it on the wrong side of a cut.
    """
    _, sign, rest, _ = _LEADING_SIGN.split(text.strip(SPACES), maxsplit=1)
    if read_cell(rest, own_units) is not None:
        return text
    for unit, (times, plus) in factors.items():
        number = read_cell(rest, (unit,))
        if number is not None:
            return f"{sign}{number * times + plus:.12g}"
    return text


def convert_column(column: Column, own_units: Units, factors: Factors) -> Column:
    """Return the column with every number in the predictor's own unit."""
    if not column.numbers(own_units).unread.any():
        return column
    spellings, codes = column.labels()
    converted = [convert_text(spelling, own_units, factors) for spelling in spellings]
    return Column(Labels(converted, codes), column.missing)
