"""A report, as the verdicts and shapes that templates/page/card.html shows."""

import math
from collections.abc import Iterable

from ..assess.report import Report

_MATRIX_OUTCOMES = 20  # With more, the commonest mistakes are listed instead.
_CURVES = 24
_NOTICEABLE = 0.03  # A smaller gap between confidence and accuracy is not worth a warning.
_GLARING = 0.1  # A larger one is, however few the cases.


class Card:
    """Plots are drawn in a square of side 100."""

    def __init__(self, report: Report) -> None:
        self._report = report

    @property
    def honesty(self) -> str:
        """The key of the words that say whether the chances can be taken at face value."""
        report = self._report
        low, high = report.accuracy_interval
        gap = report.confidence - report.accuracy
        is_clear = abs(gap) > _GLARING or (abs(gap) > _NOTICEABLE and not low <= report.confidence <= high)
        return "card.calibrated" if not is_clear else "card.overconfident" if gap > 0 else "card.underconfident"

    @property
    def page_accuracy(self) -> float:
        """Of the decisions that the page makes, with its priors and costs."""
        return self._report.accuracy if self._report.page_accuracy is None else self._report.page_accuracy

    @property
    def matrix(self) -> list[list[float]] | None:
        size = len(self._report.outcomes)
        if size > _MATRIX_OUTCOMES:
            return None
        rows = [[0.0] * size for _ in range(size)]
        for true, chosen, cases in self._report.confusion:
            rows[true][chosen] = cases
        return rows

    @property
    def mistakes(self) -> list[tuple[int, int, float]]:
        return sorted((cell for cell in self._report.confusion if cell[0] != cell[1]), key=lambda cell: -cell[2])[:12]

    @property
    def roc(self) -> list[tuple[int, str]]:
        """Each outcome's index and path. Of two outcomes, one curve tells all."""
        curves = [(index, _path(each.roc)) for index, each in enumerate(self._report.outcomes) if each.roc]
        return curves[-1:] if len(self._report.outcomes) == 2 else curves[:_CURVES]

    @property
    def dots(self) -> list[tuple[float, float, float]]:
        """The calibration plot: x, y and a radius that grows with the cases."""
        bins = self._report.calibration
        most = max((each.cases for each in bins), default=0) or 1
        return [
            (*_point(each.predicted, each.observed), round(1 + 2.5 * math.sqrt(each.cases / most), 1)) for each in bins
        ]


def _point(x: float, y: float) -> tuple[float, float]:
    return round(x * 100, 1), round(100 - y * 100, 1)


def _path(points: Iterable[tuple[float, float]]) -> str:
    return "M" + " ".join(dict.fromkeys("{:g} {:g}".format(*_point(x, y)) for x, y in points))
