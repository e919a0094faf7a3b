"""The model's own numbers as table rows, curves and telling words, for the templates that show what it knows."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from markupsafe import Markup, escape

from ..arrays import Floats, log
from ..kinds.gaussian import Gaussian
from ..kinds.text import Text
from ..model import Model
from ..model.calibration import EvidenceTable
from ..model.results import normalise
from .markup import escape_all
from .wording import Wording

_MOST_CELLS = 30_000  # For all predictors together. NAME.json has the rest.
_MOST_PREDICTORS = 200
_MOST_WIDE_PREDICTORS = 20  # Of a model with a wide form, these can only be a sample.
_MOST_ROWS = 200
_MOST_CURVES = 24
_MOST_TELLING_WORDS = 8
_POINTS = 40  # Of a line of chances.


class Curves(NamedTuple):
    bells: list[str]  # SVG transforms that place `ModelTables.bell` in a box 400 wide and 100 high.
    ticks: list[tuple[float, str]]  # Each tick's place as a percentage, and its label.


class ChanceLines(NamedTuple):
    paths: list[str]  # For each outcome, an SVG path in a box 400 wide and 100 high.
    ticks: list[tuple[float, str]]  # Each tick's place as a percentage, and its label.


class Factors(NamedTuple):
    """A calibrated predictor's table, as the numbers that a reader multiplies by."""

    evidence: Floats  # [levels, outcomes]
    correction: Floats | None  # [levels, outcomes]; None where it changes nothing.
    knots: list[str]  # The labels of a number's levels.
    lines: ChanceLines | None


class Weighing(NamedTuple):
    """What a calibrated predictor's weight is made of."""

    crowding: float
    overlaps: list[tuple[str, float]]  # Each neighbour's label and overlap, the largest first.


class ModelTables:
    """What templates see as `page.tables`. The first `shown` predictors are printed, with `most_rows` rows each."""

    # The standard normal curve as an SVG path, with a peak of 1.
    bell = "M" + " ".join(f"{step / 8:g} {math.exp(-((step / 8) ** 2) / 2):.3f}" for step in range(-30, 31))

    def __init__(self, model: Model, say: Wording, is_wide: bool) -> None:
        self._say = say
        self._model = model
        outcomes = len(model.outcomes)
        self.most_rows = max(2, min(_MOST_ROWS, _MOST_CELLS // outcomes // 4))
        sizes = [predictor.size for predictor in model.predictors]
        if model.calibration:
            pairs = zip(model.calibration.tables, sizes, strict=True)
            sizes = [table.evidence.size if table else size for table, size in pairs]
        cells = np.minimum(sizes, self.most_rows * outcomes)
        fitting = int(np.searchsorted(np.cumsum(cells), _MOST_CELLS // 2))  # Most have counts and chances to show.
        self.shown = min(_MOST_WIDE_PREDICTORS if is_wide else _MOST_PREDICTORS, max(1, fitting))

    def rows(self, labels: Sequence[str], table: Floats, style: Literal["count", "fixed", "number"]) -> Markup:
        """Write a table of shape (labels, outcomes) as HTML rows. `style` names the format of its numbers."""
        write = {"count": self._say.count, "fixed": self._say.fixed, "number": self._say.number}[style]
        rows = []
        for label, values in zip(labels, np.atleast_2d(table)[: self.most_rows].tolist(), strict=False):
            cells = "</td><td>".join(escape_all([write(value) for value in values]))
            rows.append(f'<tr><th scope="row">{escape(label)}</th><td>{cells}</td></tr>')
        return Markup("\n".join(rows))

    def curves(self, predictor: Gaussian) -> Curves:
        """Plot each outcome's density, on the scale where it is normal."""
        low, high = predictor.reach(3.2)
        span = high - low or 1.0
        means = predictor.mean[:_MOST_CURVES].tolist()
        sds = predictor.sd[:_MOST_CURVES].tolist()
        bells = []
        for mean, sd in zip(means, sds, strict=True):
            width = sd / span * 400
            height = 96 * min(sds) / sd
            centre = (mean - low) / span * 400
            bells.append(f"matrix({width:.3g} 0 0 {-height:.3g} {centre:.1f} 100)")

        is_logarithmic = predictor.unscale(1) != 1
        if is_logarithmic:
            values = {at: predictor.unscale(low + span * at / 100) for at in (10, 30, 50, 70, 90)}
            return Curves(bells, [(at, self._say.number(value, 2)) for at, value in values.items()])
        return Curves(bells, self._label_ticks(low, high, span))

    def factors(self, index: int) -> Factors | None:
        """Return a predictor's calibrated table, or None if it has none."""
        table = self._model.calibration.tables[index] if self._model.calibration else None
        if table is None:
            return None
        correction = _find_factors(table.correction) if table.correction.any() else None
        if table.knots is None:
            return Factors(_find_factors(table.evidence), correction, [], None)
        knots = [self._say.number(knot, 12) for knot in table.knots.tolist()]
        lines = self._draw_chances(table, table.knots) if len(knots) > 1 else None
        return Factors(_find_factors(table.evidence), correction, knots, lines)

    def weighing(self, index: int) -> Weighing | None:
        """Return what a predictor overlaps with, or None if its answer always counts in full."""
        if self._model.calibration is None or len(self._model.predictors) == 1:
            return None
        crowding, neighbours, amounts = self._model.calibration.overlaps
        labels = [self._model.predictors[other].label for other in neighbours[index]]
        overlaps = sorted(zip(labels, amounts[index].tolist(), strict=True), key=lambda pair: -pair[1])
        return Weighing(float(crowding[index]), overlaps)

    def _draw_chances(self, table: EvidenceTable, knots: Floats) -> ChanceLines:
        """Plot each outcome's chance when this number is the only answer. The lines go a little past the knots."""
        margin = (knots[-1] - knots[0]) / 25
        low = float(knots[0] - margin)
        high = float(knots[-1] + margin)
        values = np.union1d(np.linspace(low, high, _POINTS), knots)
        evidence = np.column_stack([np.interp(values, knots, column) for column in table.evidence.T])
        chances = normalise(evidence + log(self._model.priors))
        across = ((values - low) / (high - low) * 400).tolist()
        paths = []
        for heights in (100 - 98 * chances.T[:_MOST_CURVES]).tolist():
            paths.append("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in zip(across, heights, strict=True)))
        return ChanceLines(paths, self._label_ticks(low, high, high - low))

    def _label_ticks(self, low: float, high: float, span: float) -> list[tuple[float, str]]:
        """Return an axis's ticks, each as its place in percent and its label."""
        ticks = _choose_ticks(low, high, span)
        return [(round((tick - low) / span * 100, 1), self._say.number(tick, 12)) for tick in ticks]


def _find_factors(logs: Floats) -> Floats:
    """Return exp(logs), rounded to three significant digits, as the logarithms have only three decimals."""
    unit = 10 ** (np.floor(logs / math.log(10)) - 2)
    factors: Floats = np.round(np.exp(logs) / unit) * unit
    return factors


def _choose_ticks(low: float, high: float, span: float) -> list[float]:
    """Return up to seven round numbers, evenly spaced and clear of both ends."""
    power = 10.0 ** math.floor(math.log10(span / 5))
    step = next(power * times for times in (1, 2, 5, 10) if span / (power * times) <= 7)
    first = math.ceil(low / step + 0.2)
    last = math.floor(high / step - 0.2)
    return [multiple * step for multiple in range(first, last + 1)]


def find_telling_words(text: Text) -> list[list[str]]:
    """Return, for each outcome, a few words that are common in its texts and are evidence for it."""
    telling = []
    for outcome, own in enumerate(text.counts.T):
        seen = np.flatnonzero(own)
        strength = np.sqrt(own[seen] / own.sum()) * text.contrast(outcome, seen)
        strongest = np.argsort(-strength, kind="stable")[:_MOST_TELLING_WORDS]
        telling.append([text.vocabulary[seen[word]] for word in strongest if strength[word] > 0])
    return telling
