"""The steps that fit a calibration: tables, then overlaps, then corrections."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...arrays import Floats, Ints
from ...model.calibration import Calibration, EvidenceTable
from ...model.evidence import Overlaps
from .correction import fit_correction
from .descent import Reals, measure_loss
from .overlap import fit_overlap
from .parameters import Parameters, measure_mean_square
from .rows import HeldOut, Levels, TrainingRows
from .shapes import count_near
from .short_form import choose_questions
from .tables import TableFit, fit_tables

_MOST_CELLS = 250_000  # Of the rows that weights and corrections are fitted to: rows × predictors.
_MOST_NUMBERS = 4_000_000  # The same, times the outcomes.
_FEWEST_ROWS = 500
_MOST_CORRECTED = 128  # Predictors.
_SCALES = [round(0.9**power, 3) for power in range(40)]
_DECIMALS = 3


class Trainer:
    """Fits the predictors' tables when it is made, and then the parameters from their held-out evidence.

    Each predictor comes as its `Levels`, or as `HeldOut` evidence if it gets no table. `group_size` is that of any
    saved counts.
    """

    def __init__(
        self, predictors: Sequence[Levels | HeldOut], training: TrainingRows, outcomes: int, group_size: float
    ) -> None:
        subset = _choose_subset(len(training.rows), len(predictors), outcomes)
        levels = {index: each for index, each in enumerate(predictors) if isinstance(each, Levels)}
        self._tables = fit_tables(levels, training, subset, group_size)
        self._levels = {index: each._replace(codes=each.codes[subset]) for index, each in levels.items()}
        self._training = training.take(subset)
        self._group_size = training.group_size
        self._subset_share = len(subset) / max(len(training.rows), 1)
        cases = np.bincount(self._training.outcomes, self._training.weights, outcomes) + 1e-6
        self._log_priors = np.log(cases / cases.sum()).astype(np.float32)
        self._scales: dict[int, float] = {}
        parts = []
        for index, each in enumerate(predictors):
            if isinstance(each, Levels):
                parts.append(self._tables[index].held_out)
            else:
                evidence, answered = each.take(subset)
                self._scales[index] = self._find_scale(evidence)
                parts.append(HeldOut(evidence * self._scales[index], answered))
        self._held_out = HeldOut(
            evidence=np.array([each.evidence for each in parts], np.float32),
            answered=np.array([each.answered for each in parts]),
        )

    def _find_scale(self, evidence: Reals) -> float:
        """Return the factor that gives one predictor's evidence [outcomes, rows] the least log loss.

        It is below 1 where the predictor's own ticks or words repeat one another.
        """

        def find_loss(scale: float) -> float:
            scores = self._log_priors[:, None] + scale * evidence
            return measure_loss(scores, self._training.outcomes, self._training.weights).total

        return min(_SCALES, key=find_loss)

    def choose_questions(self, count: int) -> list[int]:
        """Return the indices of the `count` predictors that predict best together."""
        return choose_questions(self._held_out.evidence, self._training, self._log_priors, count)

    def fit_parameters(self) -> Parameters:
        """Fit the overlaps, and then the corrections."""
        # The ridges are set for independent cases, so rows that repeat one another count for less.
        design_effect = np.mean([table.design_effect for table in self._tables.values()] or [self._group_size])
        divisor = np.float32(max(design_effect * self._subset_share, 1))
        training = self._training._replace(weights=self._training.weights / divisor)
        overlap = fit_overlap(self._held_out, training, self._log_priors)
        scores = self._log_priors[:, None] + overlap.sum_evidence(self._held_out)
        answers = self._held_out.answered.sum(axis=0)
        usual = max(float(np.average(answers, weights=training.weights)), 1)
        corrected = {index: self._levels[index] for index in _choose_corrected(self._tables)}
        corrections = fit_correction(corrected, scores, answers, usual, training)
        values = np.exp(overlap.logs).astype(np.float64)
        return Parameters(
            cases=float(self._training.weights.sum()),
            group_size=self._group_size,
            usual=usual,
            is_known=self._held_out.answered.sum(axis=1) > 0,
            overlaps=Overlaps(values[:, 0], overlap.neighbours, values[:, 1:]),
            scales=self._scales,
            corrections=corrections,
            noise=measure_mean_square(corrections, self._levels),
        )

    def make_calibration(self, parameters: Parameters) -> Calibration:
        """Return the numbers to publish. They are rounded once, so Python and the script score from the same."""
        tables: list[EvidenceTable | None] = [None] * len(self._held_out.answered)
        corrections = parameters.blend_corrections(self._levels)
        for index, levels in self._levels.items():
            evidence = self._tables[index].evidence
            correction = corrections.get(index, np.zeros_like(evidence))
            near = None if levels.knots is None else np.rint(count_near(levels.counts, 1).T)
            tables[index] = EvidenceTable(_round(evidence.T), _round(correction.T), levels.knots, near)
        crowding, neighbours, amounts = parameters.overlaps
        overlaps = Overlaps(_round(crowding), neighbours, _round(amounts))
        scales = {index: round(scale, _DECIMALS) for index, scale in parameters.scales.items()}
        return Calibration(tuple(tables), overlaps, round(parameters.usual, _DECIMALS), scales)


def _choose_subset(size: int, predictors: int, outcomes: int) -> Ints:
    """Choose at random as many of `size` training rows as can be fitted in bounded time. Return their indices."""
    most = max(_FEWEST_ROWS, min(_MOST_CELLS // predictors, _MOST_NUMBERS // (predictors * outcomes)))
    return np.sort(np.random.RandomState(1).permutation(size)[:most])


def _choose_corrected(tables: Mapping[int, TableFit]) -> list[int]:
    """Return the indices of the predictors that get a correction. In a narrow table, all do.

    In a wide table, only the best do, and only if their gain is more than chance could give. Otherwise the
    corrections would be fitted to the same luck that chose them.
    """
    if len(tables) <= _MOST_CORRECTED:
        return sorted(tables)
    gains = {index: table.gains.max() for index, table in tables.items()}
    sure = [index for index, gain in gains.items() if gain > np.log(len(tables)) + 2]
    return sorted(sorted(sure, key=lambda index: -gains[index])[:_MOST_CORRECTED])


def _round(values: Reals) -> Floats:
    """Round the values to the decimals that are published."""
    return np.ascontiguousarray(values, np.float64).round(_DECIMALS) + 0.0  # Adding 0 turns -0 into 0.
