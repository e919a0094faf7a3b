"""What is kept of a column of numbers: its moments for each outcome, and the extent of its values."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ...arrays import Floats, Ints
from .tallies import RESIDUE, Tally

Extent = tuple[float, float]
"""A lowest and a highest value."""

_EPSILON = np.finfo(np.float64).eps


@dataclass(frozen=True)
class Moments(Tally):
    """The tally of a number. It merges as in Chan, Golub and LeVeque (1979), so a large offset costs no precision."""

    cases: Floats  # [outcomes]
    mean: Floats  # [outcomes]
    squares: Floats  # [outcomes]: the sum of the squared distances from the mean.
    low: float  # The lowest value of any outcome.
    high: float

    @classmethod
    def of(cls, values: Floats, outcomes: Ints, weights: Floats | None) -> Self:
        """Measure the values that are not NaN. Each argument has one entry for each row."""
        blank = np.isnan(values)
        if blank.any():
            values = values[~blank]
            outcomes = outcomes[~blank]
            weights = None if weights is None else weights[~blank]
        cases, mean, squares = _measure_groups(outcomes, weights, values)
        return cls(cases, mean, squares, values.min(initial=np.inf), values.max(initial=-np.inf))

    @classmethod
    def of_columns(cls, values: Floats, sizes: Ints, outcomes: Ints, weights: Floats | None) -> list[Self]:
        """Measure columns that lie end to end. `sizes` says how many rows each has, which is one or more."""
        width = int(outcomes.max()) + 1
        groups = outcomes + np.arange(0, len(sizes) * width, width).repeat(sizes)
        whole = cls.of(values, groups, weights).pad(len(sizes) * width)
        arrays = (each.reshape(-1, width) for each in (whole.cases, whole.mean, whole.squares))
        starts = sizes.cumsum() - sizes
        lows = np.fmin(np.fmin.reduceat(values, starts), np.inf)
        highs = np.fmax(np.fmax.reduceat(values, starts), -np.inf)
        return list(map(cls, *arrays, lows.tolist(), highs.tolist()))

    @property
    def tolerance(self) -> float:
        """How far apart rounding alone can leave two means."""
        return float(16 * _EPSILON * max(-self.low, self.high, 0))

    def plus(self, other: Self) -> Self:
        both = type(self)(
            np.concatenate([other.cases, self.cases]),
            np.concatenate([other.mean, self.mean]),
            np.concatenate([other.squares, self.squares]),
            min(self.low, other.low),
            max(self.high, other.high),
        )
        return both._merge_entries(np.concatenate([np.arange(len(other.cases)), np.arange(len(self.cases))]))

    def minus(self, other: Self) -> Self:
        return self.plus(replace(other, cases=-other.cases, squares=-other.squares))

    def regroup(self, outcomes: Ints) -> Self:
        groups = outcomes[: len(self.cases)]
        only_reorders = sorted(groups.tolist()) == list(range(len(groups)))
        if only_reorders:
            order = groups.argsort()
            return type(self)(self.cases[order], self.mean[order], self.squares[order], self.low, self.high)
        return replace(self, cases=self.cases * (groups >= 0))._merge_entries(groups)

    def scale(self, factor: float) -> Self:
        return replace(self, cases=self.cases * factor, squares=self.squares * factor)

    def pad(self, outcomes: int) -> Self:
        """Return the moments of so many outcomes. Those that are added have no cases."""
        if outcomes == len(self.cases):
            return self
        zeros = np.zeros(outcomes - len(self.cases))
        return self._map_arrays(lambda values: np.concatenate([values, zeros]))

    @classmethod
    def tile(cls, parts: Sequence[Self], times: int) -> Self:
        """Lay equally long moments end to end, with so many copies of each before the next."""
        arrays = np.array([(part.cases, part.mean, part.squares) for part in parts])  # [parts, 3, outcomes]
        cases, mean, squares = np.tile(arrays, times).swapaxes(0, 1).reshape(3, -1)
        return cls(cases, mean, squares, min(part.low for part in parts), max(part.high for part in parts))

    def _map_arrays(self, change: Callable[[Floats], Floats]) -> Self:
        """Return these moments with `change` applied to each of the three arrays."""
        return type(self)(change(self.cases), change(self.mean), change(self.squares), self.low, self.high)

    def _merge_entries(self, groups: Ints) -> Self:
        """Return the moments in which entry `i` is part of outcome `groups[i]`. Negative cases are subtracted."""
        used = self.cases != 0
        groups = groups[used]
        own_squares = self.squares[used]
        cases, mean, between = _measure_groups(groups, self.cases[used], self.mean[used])
        squares = between + np.bincount(groups, own_squares, len(cases))
        # The rounding error of a subtraction grows with the sums, and with how far the means lie from 0.
        magnitudes = np.bincount(groups, np.abs(own_squares), len(cases))
        with np.errstate(over="ignore", invalid="ignore"):
            residue = RESIDUE * magnitudes + 8 * _EPSILON * np.abs(mean) * np.sqrt(magnitudes * cases)
        has_spread = (cases > 0) & ((squares > residue) | ~np.isfinite(squares))
        return type(self)(cases, mean, np.where(has_spread, squares, 0.0), self.low, self.high)

    def to_json(self) -> dict[str, Any]:
        extent = [self.low, self.high] if self.cases.any() else None
        return {"cases": self.cases, "mean": self.mean, "squares": self.squares, "range": extent}

    @classmethod
    def from_json(cls, saved: dict[str, Any], outcomes: int) -> Self:
        """Read what `to_json` wrote. Raises ValueError, KeyError or TypeError if it is damaged."""
        cases, mean, squares = np.array([saved["cases"], saved["mean"], saved["squares"]], dtype=np.float64)
        is_shaped = cases.ndim == 1 and len(cases) <= outcomes
        if not (is_shaped and ((cases >= 0) & (squares >= 0) & np.isfinite(mean)).all()):
            raise ValueError("its moments do not fit its outcomes")
        return cls(cases, mean, squares, *read_extent(saved))


def _measure_groups(groups: Ints, weights: Floats | None, values: Floats) -> tuple[Floats, Floats, Floats]:
    """Return each group's cases, mean, and sum of squared distances from that mean, in two passes."""
    cases = np.bincount(groups, weights).astype(np.float64)
    if weights is not None:
        cases[cases <= RESIDUE * np.bincount(groups, np.abs(weights))] = 0
    # Measuring from one of the group's own values makes the spread of equal values exactly 0.
    origin = np.zeros(len(cases))
    origin[groups] = values
    with np.errstate(over="ignore", invalid="ignore"):
        offsets = values - origin.take(groups)
        drift = np.bincount(groups, offsets if weights is None else offsets * weights)
        shift = np.divide(drift, cases, out=np.zeros(len(cases)), where=cases > 0)
        offsets -= shift.take(groups)
        offsets *= offsets
        squares = np.bincount(groups, offsets if weights is None else offsets * weights)
    return cases, origin + shift, squares.astype(np.float64)


def read_extent(saved: dict[str, Any]) -> Extent:
    """Read the extent of a saved tally. With no values it runs from inf to -inf, so any value will widen it."""
    low, high = saved["range"] or (np.inf, -np.inf)
    return float(low), float(high)


def round_extent(low: float, high: float) -> Extent | None:
    """Round outwards, so that a page does not publish anyone's own value. Returns None if there is no spread."""
    quarter = (high - low) / 4
    if not 0 < quarter < math.inf:
        return None
    digits = -math.floor(math.log10(quarter))
    step = 10.0**-digits
    below = math.floor(low / step + 1e-9) * step
    above = math.ceil(high / step - 1e-9) * step
    return round(below, digits), round(above, digits)


def widen_extent(extent: Extent, low: float, high: float) -> Extent:
    """Widen the extent to reach `low` and `high`. One with no negative values, such as ages, stops at 0."""
    lowest, highest = extent
    floor = 0 if lowest >= 0 else -math.inf
    return max(min(low, lowest), floor), max(high, highest)
