"""Answers in another unit than a predictor's own. templates/runtime/numbers.js converts them by the same rules."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from .column import Column, Labels
from .numbers import SPACES, Units, read_cell

Factors = Mapping[str, tuple[float, float]]
"""For each other unit, what a number is multiplied by and what is then added."""

_LEADING_SIGN = re.compile(r"(<=|>=|[<>≤≥]?)(.*)", re.DOTALL)
_STAND_INS = (
    (re.compile("°"), ("", "º", "˚", "° ", "deg ")),
    (re.compile("°C"), ("℃",)),
    (re.compile("°F"), ("℉",)),
    (re.compile("[µμ]"), ("µ", "μ", "u", "mc")),  # The micro sign, and the Greek letter.
    (re.compile("²"), ("2",)),
    (re.compile(r"(?:\b|(?<=\b[mdµμu]))[lL]\b"), ("l", "L")),  # Litres.
)
"""What people type in place of a part of a unit."""


def list_spellings(units: Sequence[str]) -> dict[str, list[str]]:
    """Return the ways to type each of one question's units, as `C` for `°C`. The unit itself is the first.

    A way that could mean two of the units means neither.
    """
    typed = {unit: _spell_unit(unit) for unit in units}
    uses = Counter(spelling for spellings in typed.values() for spelling in spellings)
    return {unit: [unit, *sorted(each for each in typed[unit] - {unit, ""} if uses[each] == 1)] for unit in typed}


def _spell_unit(unit: str) -> set[str]:
    spellings = {unit}
    for part, stand_ins in _STAND_INS:
        spellings |= {part.sub(stand_in, each).strip() for each in spellings for stand_in in stand_ins}
    capitals = {each.upper() for each in spellings if each.isascii()}  # The capital of `µg` looks like `MG`.
    return spellings | capitals | {each.lower() for each in spellings}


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
