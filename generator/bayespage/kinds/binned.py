"""A number, put into one of a few ranges. The cuts between them are stated, or learned from the outcomes."""

import math
from dataclasses import dataclass, field, fields, replace
from itertools import pairwise
from typing import Any, Self

import numpy as np

from ..arrays import Floats, Ints, n_log_n
from ..cells.column import Column
from ..cells.numbers import Units, format_number, read_bound
from ..cells.spelling import trim
from ..cells.units import convert_column
from ..errors import Problem
from ..spec.predictors import BinnedOptions
from ..spec.values import place
from .common.discrete import BLANK, UNREAD, Discrete
from .common.numbers import Extent, read_extent, round_extent, widen_extent
from .common.predictor import Cases, Fitting, Unreadable
from .common.tallies import RESIDUE, Tally

_MOST_FINE_COUNTS = 400_000  # The most points × outcomes that are counted to learn one column's cuts.


@dataclass(frozen=True, kw_only=True)
class SampledOptions(BinnedOptions):
    """The options of a column whose cuts are to be learned. Every row is counted with the nearest of `points`."""

    points: Floats = field(compare=False)

    def tally_keys(self) -> dict[str, object]:
        return {"points": self.points}


@dataclass(frozen=True)
class Bins(Tally):
    """The cases in each range of a number."""

    edges: Floats  # [ranges - 1], rising.
    counts: Floats  # [ranges, outcomes]
    low: float  # The lowest value of any outcome.
    high: float

    @classmethod
    def of(cls, edges: Floats, found: Ints, values: Floats, cases: Cases) -> Self:
        """Count a batch of rows. `found` is the range of each row's value, or below 0 if it has none."""
        filled = found >= 0
        outcomes, weights = cases.take(filled)
        width = int(cases.outcomes.max(initial=0)) + 1
        counts = np.bincount(found[filled] * width + outcomes, weights, (len(edges) + 1) * width)
        low = np.fmin.reduce(values, initial=np.inf)
        high = np.fmax.reduce(values, initial=-np.inf)
        return cls(edges, counts.reshape(-1, width).astype(np.float64), low, high)

    def pad_counts(self, outcomes: int) -> Floats:
        """Return the counts [ranges, outcomes] with at least so many outcomes. Those that are added have no cases."""
        ranges, width = self.counts.shape
        counts = np.zeros((ranges, max(outcomes, width)))
        counts[:, :width] = self.counts
        return counts

    def plus(self, other: Self) -> Self:
        counts = self.pad_counts(other.counts.shape[1]) + other.pad_counts(self.counts.shape[1])
        return type(self)(self.edges, counts, min(self.low, other.low), max(self.high, other.high))

    def minus(self, other: Self) -> Self:
        rest = self.counts - other.pad_counts(self.counts.shape[1])
        return replace(self, counts=rest * (rest > RESIDUE * self.counts))

    def regroup(self, outcomes: Ints) -> Self:
        counts = np.zeros((len(self.counts), int(outcomes.max(initial=0)) + 2))  # The last takes what is dropped.
        np.add.at(counts.T, outcomes, self.pad_counts(len(outcomes)).T[: len(outcomes)])
        return replace(self, counts=counts[:, :-1])

    def scale(self, factor: float) -> Self:
        return replace(self, counts=self.counts * factor)

    def to_json(self) -> dict[str, Any]:
        extent = [self.low, self.high] if self.low <= self.high else None
        return {"cuts": self.edges, "counts": self.counts, "range": extent}

    @classmethod
    def from_json(cls, saved: dict[str, Any], outcomes: int) -> Self:
        """Read what `to_json` wrote. Raises ValueError, KeyError or TypeError if it is damaged."""
        edges = np.array(saved["cuts"], dtype=np.float64)
        counts = np.array(saved["counts"], dtype=np.float64)
        is_shaped = edges.ndim == 1 and counts.ndim == 2 and len(counts) == len(edges) + 1
        if not (is_shaped and counts.shape[1] <= outcomes and (counts >= 0).all() and (np.diff(edges) > 0).all()):
            raise ValueError("its counts do not fit its cuts and outcomes")
        return cls(edges, counts, *read_extent(saved))


@dataclass(frozen=True, kw_only=True, eq=False)
class Binned(Discrete[Bins, BinnedOptions]):
    """A predictor whose attributes are the ranges between its cuts."""

    is_numeric = True
    is_measure = True

    cuts: tuple[float, ...]
    extent: Extent | None = None  # Of the training values, rounded outwards.

    @classmethod
    def needs_sample(cls, options: BinnedOptions) -> bool:
        return options.cuts is None and not isinstance(options, SampledOptions)

    @classmethod
    def prepare(cls, column: Column, cases: Cases, options: BinnedOptions) -> SampledOptions:
        """Choose the points that cuts may fall between: the sample's distinct values, thinned if there are many."""
        points = np.unique(_read_numbers_and_limits(column, options.data_units))
        outcomes = int(cases.outcomes.max(initial=0)) + 1
        step = len(points) * outcomes // _MOST_FINE_COUNTS + 1
        stated = {each.name: getattr(options, each.name) for each in fields(BinnedOptions)}
        return SampledOptions(**stated, points=points[step // 2 :: step])

    @classmethod
    def tally(cls, column: Column, cases: Cases, options: BinnedOptions) -> Bins:
        numbers = column.numbers(options.data_units)
        edges = _find_edges(options)
        found = _find_ranges(column, options.data_units, edges)
        Unreadable.raise_first(column, found == UNREAD, "a number, or a limit such as `<0.5` within one range")
        return Bins.of(edges, found, numbers.values, cases)

    @classmethod
    def from_json(cls, saved: dict[str, Any], outcomes: int) -> Bins:
        return Bins.from_json(saved, outcomes)

    @classmethod
    def fit(cls, name: str, tally: Bins, options: BinnedOptions, fitting: Fitting) -> Self:
        edges = tally.edges
        counts = tally.pad_counts(fitting.outcomes)
        if isinstance(options, SampledOptions):
            edges, counts = _learn_cuts(options.points, counts)
        elif len(edges) and np.count_nonzero(counts.any(axis=1)) == 1:
            hint = "are the `cuts` in the data's unit?"
            fitting.notices.append(Problem(f"every case of `{name}` falls in one range", place(options.cuts), hint))
        return cls(
            name=name,
            options=options,
            cuts=tuple(edges.tolist()),
            attributes=tuple(name_ranges(edges)),
            counts=counts,
            probabilities=fitting.smoothing.shares(counts),
            extent=round_extent(tally.low, tally.high),
        )

    @property
    def usual(self) -> Extent | None:
        """The numbers that are not far from the training values: within half of their extent on either side."""
        if self.extent is None:
            return None
        low, high = self.extent
        margin = (high - low) / 2
        return widen_extent(self.extent, low - margin, high + margin)

    def locate(self, column: Column) -> Ints:
        units = self.options.answer_units
        if self.options.units:  # The rules convert whole answers, but not the parts of an uncertain one.
            column = convert_column(column, units, self.options.factors)
        return _find_ranges(column, units, np.array(self.cuts))

    def parameters(self) -> dict[str, object]:
        return {"cuts": self.cuts, **self.options.export_units(), **super().parameters()}


def _find_edges(options: BinnedOptions) -> Floats:
    """Return the edges of the ranges that rows are counted in."""
    if isinstance(options, SampledOptions):
        return _cut_between(options.points[:-1], options.points[1:])
    return np.array(options.cuts, np.float64)


def name_ranges(cuts: Floats) -> list[str]:
    """Name the ranges that the cuts make, such as `< 2`, `2 ≤ x < 5` and `≥ 5`."""
    ends = [format_number(cut) for cut in cuts.tolist()]
    if not ends:
        return ["−∞ … ∞"]
    if len(set(ends)) < len(ends):  # They differ only past the 15th digit.
        ends = list(map(repr, cuts.tolist()))
    inner = [f"{low} ≤ x < {high}" for low, high in pairwise(ends)]
    return [f"< {ends[0]}", *inner, f"≥ {ends[-1]}"]


def _read_numbers_and_limits(column: Column, units: Units) -> Floats:
    """Return a column's numbers and its limits, such as `<0.5`. All that a limit covers takes the limit's value.

    No cut can then be learned inside what a limit covers.
    """
    values, unread = column.numbers(units)
    spellings, codes = column.take(np.flatnonzero(unread)).labels()
    bounds = list(filter(None, (read_bound(spellings[code], units) for code in np.unique(codes))))
    below = [high for _, high in bounds if high < math.inf]
    above = [low for low, _ in bounds if low > -math.inf]
    known = np.concatenate([values[~np.isnan(values)], below, above])
    return known.clip(max(below, default=-math.inf), min(above, default=math.inf))


def _find_ranges(column: Column, units: Units, cuts: Floats) -> Ints:
    """Return the range of each cell, or BLANK or UNREAD.

    A cell holds a number, the name of a range, or a limit such as `<0.5` that lies within one range. A number that
    equals a cut belongs to the range above it.
    """
    values, unread = column.numbers(units)
    found = np.where(np.isnan(values), BLANK, np.searchsorted(cuts, values, side="right"))
    if unread.any():
        by_name = {name: index for index, name in enumerate(name_ranges(cuts))}
        spellings = column.take(np.flatnonzero(unread)).labels()
        found[unread] = spellings.map(lambda cell: by_name.get(trim(cell), _locate_limit(cell, units, cuts)))
    return found


def _locate_limit(cell: str, units: Units, cuts: Floats) -> int:
    """Return the one range that holds every number which a cell such as `<0.5` allows, or else UNREAD."""
    bound = read_bound(cell, units)
    if bound is None:
        return UNREAD
    first, last = np.searchsorted(cuts, bound, side="right").tolist()
    return int(first) if first == last else UNREAD


def _cut_between(low: Floats, high: Floats) -> Floats:
    """Return a cut near the middle of each pair of numbers.

    A range's name shows its cuts. So each is rounded to as few as 6 digits, if it stays in the middle half of its gap.
    """
    middle = low / 2 + high / 2
    cuts = np.where(low < middle, middle, high)
    with np.errstate(all="ignore"):
        power = np.floor(np.log10(np.abs(middle)))
        for digits in (15, 12, 9, 6):
            scale = 10.0 ** (digits - 1 - power.clip(digits - 23, digits - 1))  # Powers of ten are exact up to 1e22.
            rounded = np.rint(middle * scale) / scale
            is_near = np.abs(rounded - middle) < high / 4 - low / 4
            cuts = np.where((low < rounded) & is_near, rounded, cuts)
    return cuts


def _learn_cuts(points: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """Turn the counts [points, outcomes] into the cuts, and the counts [ranges, outcomes] between them.

    A range is split where the outcomes' entropy falls most, for as long as the fall is worth more than it costs to
    describe the cut (Fayyad and Irani, 1993).
    """
    seen = np.flatnonzero(counts[: len(points)].any(axis=1))
    running = np.concatenate([np.zeros((1, counts.shape[1])), counts[seen].cumsum(axis=0)])
    starts = []
    spans = [(0, len(seen))]
    while spans:
        start, stop = spans.pop()
        split = _find_split(running[start : stop + 1] - running[start])
        if split:
            starts.append(start + split)
            spans += [(start, start + split), (start + split, stop)]
    above = np.array(sorted(starts), dtype=np.intp)
    cuts = _cut_between(points[seen[above - 1]], points[seen[above]])
    return cuts, np.add.reduceat(counts, [0, *seen[above]])


def _find_split(running: Floats) -> int:
    """Return how many points go below the best cut, or 0 if no cut is worth its cost.

    `running` is [points + 1, outcomes]: the cases among the first 0, 1, 2… points.
    """
    total = running[-1]
    below = running[1:-1]
    cases = total.sum()
    if not len(below) or cases <= 1:
        return 0
    above = np.maximum(total - below, 0)
    remaining = _total_entropy(below) + _total_entropy(above)
    best = int(remaining.argmin())
    parts = total, below[best], above[best]
    whole, lower, upper = (np.count_nonzero(part) * _total_entropy(part) / part.sum() for part in parts)
    cost = math.log(cases - 1) + math.log(3 ** int(np.count_nonzero(total)) - 2) - whole + (lower + upper)
    gain = _total_entropy(total) - remaining[best]
    return best + 1 if gain > cost else 0


def _total_entropy(counts: Floats) -> Floats:
    """Return the cases times the entropy of their outcomes, in nats. The outcomes are the last axis."""
    ones = np.ones(counts.shape[-1])  # A product sums short rows many times faster than `sum` does.
    nats: Floats = n_log_n(counts @ ones) - n_log_n(counts) @ ones
    return nats
