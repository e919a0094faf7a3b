"""Numbers such as 999 and -1, which a file may use for "not known"."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats

_FAR = 1.5  # How many times the other numbers' spread, and their size.
_THIN_TAIL = 2.5  # Standard deviations. A column that is cut off at 0, as amounts are, ends nearer to its mean.
_NINES = [10**digits - 1 for digits in range(2, 10)]
_USUAL_CODES = frozenset([-1, -9, 99.9, 99.99, 999.9, 999.99, 9999.9, -99.9, -99.99, -999.9, -9999.9]).union(
    _NINES, [-nines for nines in _NINES], [777, 888, 7777, 8888, -77, -88, -777, -888]
)
# These stand for "refused" or "does not apply" beside a usual code, so they must not pass for the other values.
_COMPANIONS = [code for nines in _NINES for code in (nines - 1, nines - 2, nines // 9 * 8, nines // 9 * 7)]
_CODES = _USUAL_CODES.union([-2, -7, -8], _COMPANIONS, [-code for code in _COMPANIONS])


class NumberSpan(NamedTuple):
    """The lowest and highest of a column's ordinary numbers, and the codes that may lie beyond. Two of these add."""

    low: float = math.inf
    high: float = -math.inf
    codes: frozenset[float] = frozenset()

    @classmethod
    def of(cls, values: Floats) -> "NumberSpan":
        """Measure the values that are not NaN."""
        return cls.between(*_find_ends(values), values)

    @classmethod
    def between(cls, low: float, high: float, values: Floats) -> "NumberSpan":
        """Measure values whose lowest and highest are known."""
        if low not in _CODES and high not in _CODES:
            return cls(low, high)
        is_code = np.isin(values, list(_CODES))
        return cls(*_find_ends(values[~is_code]), frozenset(np.unique(values[is_code]).tolist()))

    def plus(self, other: "NumberSpan") -> "NumberSpan":
        """Return the span that covers both, with the codes of both."""
        return NumberSpan(min(self.low, other.low), max(self.high, other.high), self.codes | other.codes)

    def find_far_codes(self) -> list[float]:
        """Return the codes that lie far from the other numbers, if a usual one such as 999 is among them."""
        if not self.codes or self.low >= self.high:
            return []
        far = set(filter(self._is_far, self.codes))
        return sorted(far, key=abs, reverse=True) if far & _USUAL_CODES else []

    def _is_far(self, code: float) -> bool:
        """Say whether a code lies over 1 below a column that has no minus, or well clear of any other column."""
        gap = max(self.low - code, code - self.high)
        if code < 0 <= self.low and gap > 1:
            return True
        return gap > _FAR * (self.high - self.low) and abs(code) > _FAR * max(-self.low, self.high)


def continues_tail(code: float, values: Floats) -> bool:
    """Say whether a suspected missing-value code is an ordinary low value, as -1 is beside 2, 7, 8 and many 40s.

    It must occur once, lie within half a standard deviation of the next number, and be in a thin lower tail.
    """
    others = values[values > code]
    if np.count_nonzero(values <= code) != 1 or not len(others):
        return False
    spread = others.std()
    return bool(others.min() - code < spread / 2 and others.mean() - others.min() > _THIN_TAIL * spread)


def _find_ends(values: Floats) -> tuple[float, float]:
    """Return the lowest and the highest value, passing over NaN."""
    return float(np.fmin.reduce(values, initial=np.inf)), float(np.fmax.reduce(values, initial=-np.inf))
