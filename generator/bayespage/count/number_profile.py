"""What a column looks like when it is read as numbers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Ints
from ..cells.codes import NumberSpan
from ..cells.column import Column
from ..cells.numbers import DATA_UNITS
from ..kinds import Cases, Moments, Table

MOST_STRAYS = 10
"""With more distinct words than this among its numbers, a column is text."""

_MOST_STRAY_SPELLINGS = 10 * MOST_STRAYS


class NumberProfile(NamedTuple):
    """A summary of a column's numbers. The defaults are those of a column with no cell."""

    moments: Moments = Moments.of(np.zeros(0), np.zeros(0, np.intp), None)
    span: NumberSpan = NumberSpan()
    signs: frozenset[str] = frozenset()  # The units that its numbers carry. "" stands for a bare number.
    strays: Mapping[str, float] = {}  # The spellings that are no numbers, with their cases.
    is_whole: bool = True
    has_leading_zeros: bool = False  # As codes such as `007` have.


NO_NUMBERS = NumberProfile()


def profile_numbers(cells: Column, cases: Cases, sizes: Sequence[int]) -> list[NumberProfile | None]:
    """Profile columns that lie end to end in `cells`. `sizes` says how many rows each has, which is one or more.

    A column gets None if too many of its spellings are no numbers.
    """
    values, unread = cells.numbers(DATA_UNITS)
    bounds = np.cumsum([0, *sizes])
    owners = np.arange(len(sizes)).repeat(sizes)  # Each row's column.
    moments = Moments.of_columns(values, np.diff(bounds), *cases)
    strays = _count_strays(cells, cases, unread, owners)
    are_whole = ~np.logical_or.reduceat(values > np.floor(values), bounds[:-1])
    zero_led = set(owners[cells.find_leading_zeros()].tolist()) if are_whole.any() else set()
    all_signs = frozenset(cells.find_units(DATA_UNITS))
    has_units = bool(all_signs - {""})

    profiles: list[NumberProfile | None] = []
    for column, (start, end) in enumerate(pairwise(bounds.tolist())):
        own = moments[column]
        own_strays = strays.get(column, {})
        if len(own_strays) > _MOST_STRAY_SPELLINGS:
            profiles.append(None)
            continue
        if has_units and len(sizes) > 1:  # Then the units may be a neighbour's.
            signs = frozenset(cells.take(np.arange(start, end)).find_units(DATA_UNITS))
        else:
            signs = all_signs if own.low < 0 or own.high > 0 else all_signs - {""}  # A bare 0 suits any unit.
        span = NumberSpan.between(own.low, own.high, values[start:end])
        is_whole = bool(are_whole[column])
        profiles.append(NumberProfile(own, span, signs, own_strays, is_whole, is_whole and column in zero_led))
    return profiles


def add_numbers(first: NumberProfile | None, second: NumberProfile | None) -> NumberProfile | None:
    """Return the profile of two parts of a column together, or None if either part or the whole is text."""
    if first is None or second is None:
        return None
    if first is NO_NUMBERS:
        return second
    strays = Counter(first.strays) + Counter(second.strays) if second.strays else first.strays
    if len(strays) > _MOST_STRAY_SPELLINGS:
        return None
    return NumberProfile(
        moments=first.moments.plus(second.moments),
        span=first.span.plus(second.span),
        signs=first.signs | second.signs,
        strays=strays,
        is_whole=first.is_whole and second.is_whole,
        has_leading_zeros=first.has_leading_zeros or second.has_leading_zeros,
    )


def _count_strays(cells: Column, cases: Cases, unread: Flags, owners: Ints) -> dict[int, dict[str, float]]:
    """Return the cases of each unread spelling, for each column that has any. `owners` holds each row's column."""
    strays: dict[int, dict[str, float]] = {}
    if unread.any():
        spellings, codes = cells.take(np.flatnonzero(unread)).labels()
        keys, columns, sums = Table.count(spellings, codes, owners[unread], cases.take(unread).weights).cells.pool()
        for key, column, total in zip(keys.tolist(), columns.tolist(), sums[:, 0].tolist(), strict=True):
            strays.setdefault(column, {})[spellings[key]] = total
    return strays
