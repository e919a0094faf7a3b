"""A number with a normal density for each outcome."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from ..arrays import Floats
from ..cells.column import Column, Numbers
from ..errors import InputError
from ..spec.predictors import Options
from .common.numbers import Extent, Moments, round_extent, widen_extent
from .common.predictor import (
    AnswerScores,
    Cases,
    CountedColumn,
    Family,
    Fitting,
    Folds,
    Predictor,
    Smoothing,
    Unreadable,
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Gaussian(Predictor[Moments, Options]):
    """A predictor with a mean and a standard deviation for each outcome."""

    is_numeric = True
    is_measure = True
    family: ClassVar[Family] = "normal"
    expected: ClassVar[str] = "a number"  # What a training cell must hold, in words for an error.

    mean: Floats  # [outcomes]
    sd: Floats  # [outcomes]
    cases: Floats | None = None  # [outcomes]; None where the curves were stated.
    extent: Extent | None = None  # Of the training values, rounded outwards.

    @classmethod
    def scale(cls, numbers: Numbers) -> Numbers:
        """Put numbers on the scale where they are normal. One that has no place there becomes unread."""
        return numbers

    @classmethod
    def unscale(cls, value: float) -> float:
        """Bring a value back from the scale where it is normal."""
        return value

    @classmethod
    def tally(cls, column: Column, cases: Cases, options: Options) -> Moments:
        values, unread = cls.scale(column.numbers(options.data_units))
        Unreadable.raise_first(column, unread, cls.expected)
        return Moments.of(values, *cases)

    @classmethod
    def from_json(cls, saved: dict[str, Any], outcomes: int) -> Moments:
        return Moments.from_json(saved, outcomes)

    @classmethod
    def fit(cls, name: str, tally: Moments, options: Options, fitting: Fitting) -> Self:
        return cls.fit_together([CountedColumn(name, tally, options)], fitting)[0]

    @classmethod
    def fit_together(cls, columns: Sequence[CountedColumn[Moments, Options]], fitting: Fitting) -> list[Self]:
        """Fit all these columns at once, from arrays [columns, outcomes]."""
        tallies = [column.tally.pad(fitting.outcomes) for column in columns]
        tolerance = np.array([tally.tolerance for tally in tallies])[:, None]
        means, sds = _fit_curves(Moments.tile(tallies, 1), (len(columns), fitting.outcomes), tolerance, fitting)
        are_finite = (np.isfinite(means) & np.isfinite(sds)).all(axis=1)
        if not are_finite.all():
            name, _, options = columns[int(are_finite.argmin())]
            raise InputError(f"`{name}` holds numbers too large to square", options.at, "use a larger unit")
        predictors = []
        for (name, _, options), tally, mean, sd in zip(columns, tallies, means, sds, strict=True):
            extent = round_extent(cls.unscale(tally.low), cls.unscale(tally.high)) if tally.low < tally.high else None
            predictors.append(cls(name=name, options=options, mean=mean, sd=sd, cases=tally.cases, extent=extent))
        return predictors

    def score(self, column: Column) -> AnswerScores:
        values, unread = self.scale(column.numbers(self.options.answer_units))
        return AnswerScores(log_densities(values, self.mean[:, None], self.sd[:, None]), unread)

    @classmethod
    def score_folds_together(
        cls,
        predictors: Sequence[Self],
        tallies: Sequence[Moments],
        columns: Sequence[Column],
        folds: Folds,
        fitting: Fitting,
    ) -> Floats:
        """Return held-out logs [predictors, rows, outcomes]. Each column, fold and outcome is a separate group."""
        shape = (len(predictors), len(folds.parts), fitting.outcomes)
        numbers = [column.numbers(each.options.data_units) for each, column in zip(predictors, columns, strict=True)]
        values = np.concatenate([cls.scale(each).values for each in numbers])
        fold, cases = folds.repeat(len(predictors))
        held_out = Moments.of(values, fold * fitting.outcomes + cases.outcomes, cases.weights)
        whole = Moments.tile([tally.pad(fitting.outcomes) for tally in tallies], len(folds.parts))
        rest = whole.minus(held_out).pad(len(whole.cases))
        tolerance = np.array([tally.tolerance for tally in tallies])[:, None, None]
        curves = _fit_curves(rest, shape, tolerance, fitting)
        mean, sd = (each.reshape(-1, fitting.outcomes).T.take(fold, axis=1) for each in curves)
        return log_densities(values, mean, sd).reshape(len(predictors), -1, fitting.outcomes)

    def reach(self, deviations: float) -> Extent:
        """Return the span that covers so many deviations around every mean, on the scale where values are normal."""
        margin = self.sd * deviations
        return min((self.mean - margin).tolist()), max((self.mean + margin).tolist())

    @property
    def usual(self) -> Extent:
        """The numbers that are not far from the model: within its extent, or four deviations of some mean."""
        low, high = _round_ends(*map(self.unscale, self.reach(4)))
        return widen_extent(self.extent, low, high) if self.extent else (low, high)

    def parameters(self) -> dict[str, object]:
        return {**self.options.export_units(), "mean": self.mean, "sd": self.sd}

    def export_counts(self, smoothing: Smoothing | None) -> dict[str, object]:
        return {} if self.cases is None else {"cases": self.cases}

    @property
    def size(self) -> int:
        return 2 * len(self.mean)


def _round_ends(low: float, high: float) -> Extent:
    """Round each end to three digits of its own size, or of the span's width if that is less."""

    def round_end(end: float) -> float:
        size = min(abs(end), high - low)
        return round(end, 2 - math.floor(math.log10(size))) if 0 < size < math.inf else end

    return round_end(low), round_end(high)


def log_densities(values: Floats, mean: Floats, sd: Floats) -> Floats:
    """Return the normal log densities [values, outcomes], up to a constant. A NaN gets zeros.

    `mean` and `sd` are [outcomes, 1], or [outcomes, values] to give each value its own curves.
    """
    with np.errstate(over="ignore"):
        logs = (values - mean) / sd
        logs *= logs
    logs *= -0.5
    logs -= np.log(sd)
    np.copyto(logs, 0, where=np.isnan(values))
    return logs.T


def _fit_curves(moments: Moments, shape: tuple[int, ...], tolerance: Floats, fitting: Fitting) -> tuple[Floats, Floats]:
    """Return the means and the standard deviations, each with this shape, whose last axis is the outcomes.

    An outcome with no cases takes the curve of all values together. One whose values are all equal takes the variance
    within outcomes, or failing that of all values, divided by its own cases.
    Means that are within `tolerance` of each other count as equal.
    """
    cases, mean, squares = (each.reshape(shape) for each in (moments.cases, moments.mean, moments.squares))
    lost = 0 if fitting.population_variance else 1
    variance = _find_variance(squares, cases, lost)
    if variance.all():
        return mean, np.sqrt(variance)

    def total(values: Floats) -> Floats:
        sums: Floats = values.sum(axis=-1, keepdims=True)
        return sums

    with np.errstate(all="ignore"):
        # Measured from one outcome's mean, equal means differ by exactly 0.
        origin = np.take_along_axis(mean, cases.argmax(axis=-1, keepdims=True), axis=-1)
        offsets = np.where((cases > 0) & (np.abs(mean - origin) > tolerance), mean - origin, 0)
        shift = np.nan_to_num(total(cases * offsets) / total(cases))
        overall = _find_variance(total(squares + cases * (offsets - shift) ** 2), total(cases), lost)
        pooled = np.nan_to_num(total(squares) / total(np.maximum(cases - lost, 0)), posinf=0)
    narrow = np.where(pooled > 0, pooled, overall) / np.maximum(cases, 1)
    borrowed = np.where(cases > 0, narrow, overall)
    borrowed = np.where(overall > 0, borrowed, 1)  # A constant column gets equal curves, and tells nothing.
    variance = np.where(variance > 0, variance, borrowed)
    return np.where(cases > 0, mean, origin + shift), np.sqrt(variance)


def _find_variance(squares: Floats, cases: Floats, lost: int) -> Floats:
    """Divide sums of squares by their cases, less `lost` degrees of freedom. With no cases the variance is 0."""
    # Fractional weights can total less than one case, which leaves no degree of freedom to lose.
    divisor = np.where(cases > lost, cases - lost, cases)
    variance: Floats = np.divide(squares, divisor, out=np.zeros_like(squares), where=divisor > 0)
    return variance
