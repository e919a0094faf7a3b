"""A number, put into one of a few ranges."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated, Any, Self

import numpy as np

from ..rules.arrays import Floats, Ints, shares
from ..rules.column import Column
from ..rules.numbers import Units, spelled
from ..rules.problems import InputError, Problem
from ..rules.spelling import trimmed
from ..rules.values import Measure, place
from ._base import Cases, Fitting, Options
from ._discrete import BLANK, UNREAD, Discrete, fit_located, tally_located
from ._extent import Extent, around, rounded_out
from ._tally import Table


@dataclass(frozen=True, kw_only=True)
class BinnedOptions(Options):
    cuts: Annotated[list[Measure] | None, "Where one range ends and the next begins. Learned if absent."] = None

    def __post_init__(self) -> None:
        if any(low >= high for low, high in pairwise(self.cuts or [])):
            raise InputError("`cuts` must rise", place(self.cuts), f"write {sorted(set(self.cuts or []))}")

    def counted(self) -> dict[str, Any]:
        return {"cuts": self.cuts}


@dataclass(frozen=True, kw_only=True, eq=False)
class Binned(Discrete):
    Keys = BinnedOptions
    scripts = ("discrete", "numbers")
    is_numeric = True

    cuts: tuple[float, ...]
    extent: Extent | None = None

    @classmethod
    def needs_sample(cls, options: Any) -> bool:
        return options.cuts is None

    @classmethod
    def prepared(cls, column: Column, cases: Cases, options: Any) -> BinnedOptions:
        values = column.numbers(options.data_units).values
        filled = ~np.isnan(values)
        learned: BinnedOptions = replace(options, cuts=learn_cuts(values[filled], cases.take(filled)))
        return learned

    @classmethod
    def tally(cls, column: Column, cases: Cases, options: BinnedOptions) -> Table:
        cuts = tuple(options.cuts or ())
        return tally_located(_ranges(cuts), _located(column, cuts, options.data_units), column, cases, "a number")

    @classmethod
    def fit(cls, name: str, tally: Table, options: BinnedOptions, fitting: Fitting) -> Self:
        cuts = tuple(map(float, options.cuts or ()))
        if cuts and np.count_nonzero(tally.totals()) == 1:
            fitting.notices.append(
                Problem(
                    f"every case of `{name}` falls in one range",
                    place(options.cuts),
                    "are the `cuts` in the data's unit?",
                )
            )
        return cls(name=name, options=options, cuts=cuts, **fit_located(_ranges(cuts), tally, fitting))

    def having_seen(self, sample: Column) -> Self:
        values = sample.numbers(self.options.data_units).values
        seen = values[~np.isnan(values)].tolist()
        return replace(self, extent=rounded_out(min([*seen, *self.cuts]), max([*seen, *self.cuts]))) if seen else self

    @property
    def usual(self) -> Extent | None:
        """Past these, a number is far from anything that was counted."""
        if self.extent is None:
            return None
        low, high = self.extent
        return around(self.extent, low - (high - low) / 2, high + (high - low) / 2)

    def locate(self, column: Column) -> Ints:
        return _located(column, self.cuts, self.options.answer_units)

    def parameters(self) -> dict[str, Any]:
        return {"cuts": self.cuts, **self.options.units_compiled(), **super().parameters()}


def _ranges(cuts: tuple[float, ...]) -> list[str]:
    ends = [spelled(cut) for cut in cuts]
    inner = [f"{low} ≤ x < {high}" for low, high in pairwise(ends)]
    return [f"< {ends[0]}", *inner, f"≥ {ends[-1]}"] if ends else ["−∞ … ∞"]


def _located(column: Column, cuts: tuple[float, ...], units: Units) -> Ints:
    """A cell is a number or the name of a range. A number on a cut goes up."""
    values, unread = column.numbers(units)
    found = np.where(np.isnan(values), BLANK, np.searchsorted(cuts, values, side="right"))
    if unread.any():
        named = {name: index for index, name in enumerate(_ranges(cuts))}
        found[unread] = (
            column.take(np.flatnonzero(unread)).labels().mapped(lambda cell: named.get(trimmed(cell), UNREAD))
        )
    return found


def learn_cuts(values: Floats, cases: Cases) -> list[float]:
    """Split where the outcomes' entropy falls most, while that pays for itself (Fayyad and Irani, 1993)."""
    distinct, codes = np.unique(values, return_inverse=True)
    width = int(cases.outcomes.max(initial=0)) + 1
    counts = np.bincount(codes * width + cases.outcomes, cases.weights, len(distinct) * width).reshape(-1, width)
    cuts, spans = [], [(0, len(distinct))]
    while spans:
        start, stop = spans.pop()
        if split := _best_split(counts[start:stop].astype(np.float64)):
            cuts.append(_between(distinct[start + split - 1], distinct[start + split]))
            spans += [(start, start + split), (start + split, stop)]
    return sorted(cuts)


def _between(low: float, high: float) -> float:
    middle = float(spelled((low + high) / 2))
    return middle if low < middle <= high else float(high)


def _best_split(counts: Floats) -> int:
    """How many of these distinct values go below the best cut; 0 if no cut is worth its description."""
    total = counts.sum(axis=0)
    cases = total.sum()
    if len(counts) < 2 or cases <= 1:
        return 0
    below = counts.cumsum(axis=0)[:-1]
    above = np.maximum(total - below, 0)
    after = (below.sum(axis=1) * _entropy(below) + above.sum(axis=1) * _entropy(above)) / cases
    best = int(after.argmin())
    whole, *halves = (np.count_nonzero(part) * _entropy(part) for part in (total, below[best], above[best]))
    price = math.log2(cases - 1) + math.log2(3 ** int(np.count_nonzero(total)) - 2) - whole + sum(halves)
    return best + 1 if _entropy(total) - after[best] > price / cases else 0


def _entropy(counts: Floats) -> Floats:
    share = shares(counts)
    bits: Floats = -(share * np.log2(share, out=np.zeros_like(share), where=share > 0)).sum(axis=-1)
    return bits
