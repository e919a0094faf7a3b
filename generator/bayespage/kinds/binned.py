"""A number, put into one of a few ranges."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated, Any, Self

import numpy as np

from ..rules.arrays import Ints
from ..rules.column import Column, Numbers
from ..rules.numbers import spelled
from ..rules.problems import InputError, Problem
from ..rules.spelling import trimmed
from ..rules.values import Measure, place
from ._base import Cases, Fitting, Options
from ._cuts import learn_cuts
from ._discrete import BLANK, UNREAD, Discrete, fit_located, tally_located
from ._extent import Extent, around, rounded_out
from ._tally import Table, Tally


@dataclass(frozen=True, kw_only=True)
class BinnedOptions(Options):
    cuts: Annotated[list[Measure] | None, "Where one range ends and the next begins. Learned if absent."] = None

    def __post_init__(self) -> None:
        if any(low >= high for low, high in pairwise(self.cuts or [])):
            raise InputError("`cuts` must rise", place(self.cuts), f"write {sorted(set(self.cuts or []))}")

    def counted(self) -> dict[str, Any]:
        return {"cuts": self.cuts}


@dataclass(frozen=True)
class Bins(Tally):
    """The cases in each range, and the lowest and highest number."""

    table: Table
    low: float
    high: float

    def plus(self, other: Self) -> Self:
        return type(self)(self.table.plus(other.table), min(self.low, other.low), max(self.high, other.high))

    def minus(self, other: Self) -> Self:
        return replace(self, table=self.table.minus(other.table))

    def regrouped(self, outcomes: Ints) -> Self:
        return replace(self, table=self.table.regrouped(outcomes))

    def saved(self) -> dict[str, Any]:
        return self.table.saved() | {"range": [self.low, self.high] if self.low <= self.high else None}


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
    def tally(cls, column: Column, cases: Cases, options: BinnedOptions) -> Bins:
        cuts, numbers = tuple(options.cuts or ()), column.numbers(options.data_units)
        table = tally_located(_ranges(cuts), _located(column, numbers, cuts), column, cases, "a number")
        return Bins(table, np.nanmin(numbers.values, initial=np.inf), np.nanmax(numbers.values, initial=-np.inf))

    @classmethod
    def restored(cls, saved: dict[str, Any], outcomes: int) -> Bins:
        low, high = saved.get("range") or (np.inf, -np.inf)
        return Bins(Table.restored(saved, outcomes), float(low), float(high))

    @classmethod
    def fit(cls, name: str, tally: Bins, options: BinnedOptions, fitting: Fitting) -> Self:
        cuts, extent = tuple(map(float, options.cuts or ())), rounded_out(tally.low, tally.high)
        if cuts and np.count_nonzero(tally.table.totals()) == 1:
            hint = "are the `cuts` in the data's unit?"
            fitting.notices.append(Problem(f"every case of `{name}` falls in one range", place(options.cuts), hint))
        counted = fit_located(_ranges(cuts), tally.table, fitting)
        return cls(name=name, options=options, cuts=cuts, extent=extent, **counted)

    @property
    def usual(self) -> Extent | None:
        """Past these, a number is far from anything that was counted."""
        if self.extent is None:
            return None
        low, high = self.extent
        return around(self.extent, low - (high - low) / 2, high + (high - low) / 2)

    def locate(self, column: Column) -> Ints:
        return _located(column, column.numbers(self.options.answer_units), self.cuts)

    def parameters(self) -> dict[str, Any]:
        return {"cuts": self.cuts, **self.options.units_compiled(), **super().parameters()}


def _ranges(cuts: tuple[float, ...]) -> list[str]:
    ends = [spelled(cut) for cut in cuts]
    inner = [f"{low} ≤ x < {high}" for low, high in pairwise(ends)]
    return [f"< {ends[0]}", *inner, f"≥ {ends[-1]}"] if ends else ["−∞ … ∞"]


def _located(column: Column, numbers: Numbers, cuts: tuple[float, ...]) -> Ints:
    """A cell is a number or the name of a range. A number on a cut goes up."""
    values, unread = numbers
    found = np.where(np.isnan(values), BLANK, np.searchsorted(cuts, values, side="right"))
    if unread.any():
        named = {name: index for index, name in enumerate(_ranges(cuts))}
        found[unread] = (
            column.take(np.flatnonzero(unread)).labels().mapped(lambda cell: named.get(trimmed(cell), UNREAD))
        )
    return found
