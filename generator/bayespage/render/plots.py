"""The shapes of the model card's plots. Each is drawn in a square of side 100, whose y runs downwards."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..assess.report import CalibrationBin, DecisionCurve

_ROUND_SHARES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 1.0)
_ZERO_BENEFIT = 0.2  # How far up a decision curve's 0 stands. Below it the model does harm.


class Dot(NamedTuple):
    """A group of forecasts, with the ends of its interval."""

    x: float
    y: float
    radius: float
    top: float
    bottom: float


class CalibrationPlot(NamedTuple):
    highest: float  # The share at the end of both axes.
    dots: list[Dot]


class DecisionPlot(NamedTuple):
    highest_threshold: float
    highest_benefit: float
    model: str  # An SVG path.
    everyone: str


def plot_calibration(bins: Sequence[CalibrationBin]) -> CalibrationPlot:
    """Place a dot for each bin, larger for more cases. Where all chances are small, the axes end early."""
    highest = _round_up(max(max(each.predicted, each.observed) for each in bins))
    most_cases = max(each.cases for each in bins)
    dots = []
    for each in bins:
        x, y = _place(each.predicted / highest, each.observed / highest)
        bottom, top = (_place(0, min(end / highest, 1))[1] for end in each.interval)
        radius = 1.2 + 1.8 * math.sqrt(each.cases / most_cases)
        dots.append(Dot(x, y, round(radius, 1), top, bottom))
    return CalibrationPlot(highest, dots)


def plot_decisions(curve: DecisionCurve) -> DecisionPlot:
    """Draw the net benefits of the model and of acting on everyone. No benefit is above the outcome's share."""
    widest = _round_up(curve.thresholds[-1])
    highest = _round_up(curve.everyone[0])

    def draw(benefits: Sequence[float]) -> str:
        across = [threshold / widest for threshold in curve.thresholds]
        up = [max(_ZERO_BENEFIT + (1 - _ZERO_BENEFIT) * benefit / highest, -1) for benefit in benefits]
        return draw_line(zip(across, up, strict=True))

    return DecisionPlot(widest, highest, draw(curve.model), draw(curve.everyone))


def draw_line(points: Iterable[tuple[float, float]]) -> str:
    """Return an SVG path through pairs of shares, without those that round to the same place."""
    places = dict.fromkeys(_place(x, y) for x, y in points)
    return "M" + " ".join(f"{x:g} {y:g}" for x, y in places)


def _place(x: float, y: float) -> tuple[float, float]:
    """Turn two shares into a point of the square."""
    return round(x * 100, 1), round(100 - y * 100, 1)


def _round_up(share: float) -> float:
    """Return the lowest round share that is at least this one, for the end of an axis."""
    return next((each for each in _ROUND_SHARES if each >= share), 1.0)
