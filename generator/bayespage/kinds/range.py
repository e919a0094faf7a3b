"""A size in an identification key, for which each outcome has a range. Only `traits` gives this kind."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats, log
from ..cells.column import Column
from ..spec.predictors import Options
from .common.numbers import round_extent
from .common.predictor import AnswerScores, Smoothing
from .gaussian import Gaussian

_DEVIATIONS = 4  # A range reaches two either side of its middle, and so holds 95% of specimens.
_USUAL_SPREAD = 0.15  # A deviation as a share of its size, where the column has no range to tell it.


@dataclass(frozen=True, kw_only=True, eq=False)
class Range(Gaussian):
    """A Gaussian predictor that allows for mistakes, and for outcomes whose size is not known.

    Its density is (1 − mistakes) × the outcome's normal curve + mistakes / `span`. An outcome with no size takes the
    mean of the others' curves. Its own `mean` and `sd` are those of that mixture, and are only shown.
    """

    ends: Floats  # [outcomes, 2]: each range as it was written, or NaN where it is not known.
    mistakes: float
    span: float  # The width of the sizes among which a mistaken answer falls.

    @classmethod
    def of(cls, name: str, options: Options, ends: Floats, mistakes: float) -> Self:
        """Make the predictor from its ranges [outcomes, 2], of which at least one is known."""
        is_known = ~np.isnan(ends[:, 0])
        low, high = ends[is_known].T
        middles = (low + high) / 2
        deviations = _find_deviations(middles, high - low)
        mean = np.full(len(ends), middles.mean())
        sd = np.full(len(ends), math.sqrt(middles.var() + np.mean(deviations**2)))
        mean[is_known] = middles
        sd[is_known] = deviations
        reach = deviations * _DEVIATIONS / 2
        span = float((middles + reach).max() - (middles - reach).min())
        extent = round_extent(float(low.min()), float(high.max()))
        return cls(name=name, options=options, mean=mean, sd=sd, extent=extent, ends=ends, mistakes=mistakes, span=span)

    @property
    def unknown(self) -> list[int]:
        """The outcomes whose size is not known."""
        return [int(outcome) for outcome in np.flatnonzero(np.isnan(self.ends[:, 0]))]

    def score(self, column: Column) -> AnswerScores:
        logs, unread = super().score(column)
        unknown = self.unknown
        if unknown:
            known = np.delete(logs, unknown, axis=1)
            logs[:, unknown] = np.logaddexp.reduce(known, axis=1, keepdims=True) - math.log(known.shape[1])
        # The curves' logarithms leave out the factor 1 / √(2π), so the level of the mistakes is divided by it too.
        curve, level = log(np.array([1 - self.mistakes, self.mistakes / self.span * math.sqrt(2 * math.pi)]))
        logs = np.logaddexp(logs + curve, level)
        logs[unread | ~column.filled()] = 0
        return AnswerScores(logs, unread)

    def parameters(self) -> dict[str, object]:
        return {**super().parameters(), "unknown": self.unknown, "mistakes": self.mistakes, "span": self.span}

    def export_counts(self, smoothing: Smoothing | None) -> dict[str, object]:
        return {"ends": np.nan_to_num(self.ends)}


def _find_deviations(middles: Floats, widths: Floats) -> Floats:
    """Return each range's standard deviation, which is a quarter of its width.

    A single size, with no width, gets the column's median ratio of deviation to size. A size of 0 gets the least one.
    """
    deviations = widths / _DEVIATIONS
    sizes = np.abs(middles)
    is_range = (deviations > 0) & (sizes > 0)
    spread = np.median(deviations[is_range] / sizes[is_range]) if is_range.any() else _USUAL_SPREAD
    deviations = np.where(deviations > 0, deviations, spread * sizes)
    least = min(deviations[deviations > 0], default=1)
    return np.where(deviations > 0, deviations, least)
