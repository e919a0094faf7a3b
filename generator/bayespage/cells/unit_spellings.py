"""The ways in which people type a unit."""

import re
from collections import Counter
from collections.abc import Sequence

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
