"""A number with a normal density for each outcome."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from ..rules.arrays import Floats
from ..rules.column import Column, Numbers
from ..rules.problems import InputError
from ._base import Cases, Fitting, Folds, Options, Predictor, Scored, Smoothing, Unreadable
from ._extent import Extent, around, rounded_out
from ._tally import Moments


@dataclass(frozen=True, kw_only=True, eq=False)
class Gaussian(Predictor):
    scripts: ClassVar[tuple[str, ...]] = ("numbers",)
    is_numeric = True
    family = "normal"
    expected: ClassVar[str] = "a number"

    mean: Floats
    sd: Floats
    cases: Floats | None = None
    extent: Extent | None = None

    @classmethod
    def scaled(cls, numbers: Numbers) -> Numbers:
        """The numbers on the scale where they are normal."""
        return numbers

    @classmethod
    def unscaled(cls, value: float) -> float:
        return value

    @classmethod
    def tally(cls, column: Column, cases: Cases, options: Options) -> Moments:
        values, unread = cls.scaled(column.numbers(options.data_units))
        Unreadable.raise_first(column, unread, cls.expected)
        return Moments.of(values, *cases)

    @classmethod
    def restored(cls, saved: dict[str, Any], outcomes: int) -> Moments:
        return Moments.restored(saved, outcomes)

    @classmethod
    def fit(cls, name: str, tally: Moments, options: Options, fitting: Fitting) -> Self:
        width = fitting.outcomes
        each = tally if len(tally.cases) == width else tally.regrouped(np.arange(width), width)
        lost = 0 if fitting.population_variance else 1
        mean, variance = each.mean, _variance(each.squares, each.cases, lost)
        if not variance.all():
            whole = tally.regrouped(np.zeros(fitting.outcomes, dtype=np.intp), 1)
            overall = _variance(whole.squares, whole.cases, lost)[0] or 1.0  # A constant column tells nothing.
            freedom = np.maximum(each.cases - lost, 0).sum()
            pooled = each.squares.sum() / freedom if freedom else 0.0
            mean = np.where(each.cases > 0, mean, whole.mean[0])
            borrowed = np.where(each.cases > 0, (pooled or overall) / np.maximum(each.cases, 1), overall)
            variance = np.where(variance > 0, variance, borrowed if whole.squares[0] else 1.0)
        if not (np.isfinite(mean).all() and np.isfinite(variance).all()):
            raise InputError(f"`{name}` holds numbers too large to square", options.at, "use a larger unit")
        extent = rounded_out(cls.unscaled(tally.low), cls.unscaled(tally.high)) if tally.low < tally.high else None
        return cls(name=name, options=options, mean=mean, sd=np.sqrt(variance), cases=each.cases, extent=extent)

    def score(self, column: Column) -> Scored:
        values, unread = self.scaled(column.numbers(self.options.answer_units))
        return Scored(self._densities(values), unread)

    def held_out(self, tally: Moments, column: Column, folds: Folds, fitting: Fitting) -> Floats:
        """With the numbers read once, and not twice for every fold."""
        values, logs = self.scaled(column.numbers(self.options.data_units)).values, []
        for rows, cases in folds.parts:
            left = tally.minus(Moments.of(values[rows], *cases))
            logs.append(self.fit(self.name, left, self.options, fitting)._densities(values[rows]))
        return np.concatenate(logs)

    def reach(self, deviations: float) -> Extent:
        """So far either side of every outcome's mean, on the scale where it is normal."""
        return float((self.mean - self.sd * deviations).min()), float((self.mean + self.sd * deviations).max())

    @property
    def usual(self) -> Extent:
        """Past these, a number is far from anything that the model describes."""
        low, high = map(self.unscaled, self.reach(4))
        return around(self.extent, low, high) if self.extent else (low, high)

    def _densities(self, values: Floats) -> Floats:
        with np.errstate(over="ignore"):
            logs = (values - self.mean[:, None]) / self.sd[:, None]
            logs *= logs
        logs *= -0.5
        logs -= np.log(self.sd)[:, None]
        np.copyto(logs, 0, where=np.isnan(values))
        return logs.T

    def parameters(self) -> dict[str, Any]:
        return {**self.options.units_compiled(), "mean": self.mean, "sd": self.sd}

    def behind(self, smoothing: Smoothing | None) -> dict[str, Any]:
        return {} if self.cases is None else {"cases": self.cases}

    @property
    def size(self) -> int:
        return 2 * len(self.mean)


def _variance(squares: Floats, cases: Floats, lost: int) -> Floats:
    # Fractional weights can total less than one case, which leaves no degree of freedom to lose.
    divisor = np.where(cases > lost, cases - lost, cases)
    variance: Floats = np.divide(squares, divisor, out=np.zeros_like(squares), where=divisor > 0)
    return variance
