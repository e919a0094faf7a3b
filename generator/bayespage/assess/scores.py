"""Scores rows with models that never saw them, and measures the skill of their chances."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, log
from ..count.sample import Fold, Sample, join_folds
from ..learn.estimator import Estimator, find_counted_priors, score_sample
from ..model import Model
from ..model.results import normalise
from .intervals import ratio_interval

_LEAST_CHANCE = np.finfo(np.float64).eps  # A chance of 0 counts as this, as it does in scikit-learn's log loss.


@dataclass(frozen=True, eq=False)
class HeldOutScores:
    """Some rows, with the log-likelihoods and the priors that they got from a model that never saw them."""

    rows: Sample
    logs: Floats  # [1 + limits, rows, outcomes]: the log-likelihoods with all answers, and under each limit.
    priors: Floats  # [rows, outcomes]: the base rates that the model counted in its own rows.

    @cached_property
    def losses(self) -> Floats:
        """[1 + limits, rows]: −log of the chance that was given to the true outcome."""
        log_priors = log(self.priors)
        return np.array([self._measure_losses(normalise(logs + log_priors)) for logs in self.logs])

    @cached_property
    def base_losses(self) -> Floats:
        """[rows]: the losses of quoting the base rates."""
        return self._measure_losses(self.priors)

    @cached_property
    def skills(self) -> list[float]:
        """[1 + limits]: the share of the base rates' log loss that the model saves."""
        weights = self.rows.cases.amounts
        return [float(1 - losses @ weights / (self.base_losses @ weights)) for losses in self.losses]

    @property
    def skill_interval(self) -> tuple[float, float]:
        """The 95% interval of the skill with all answers."""
        low, high = ratio_interval(self.losses[0], self.base_losses, self.rows.cases.amounts, self.rows.groups)
        return 1 - high, 1 - low

    def _measure_losses(self, chances: Floats) -> Floats:
        """Return each row's log loss [rows], given its chances [rows, outcomes]."""
        given = chances[np.arange(self.rows.size), self.rows.cases.outcomes]
        return -log(given.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE))


def cross_validate(estimator: Estimator, folds: Sequence[Fold], limits: Sequence[int]) -> HeldOutScores:
    """Score each fold with a model that was fitted without it."""
    logs, priors = estimator.score_folds(folds, limits)
    bare = folds[0].sample.select(())  # The answers are not needed again.
    rows = join_folds([Fold(bare, fold.weights) for fold in folds])
    return HeldOutScores(rows, logs, priors.repeat([len(fold.rows) for fold in folds], axis=0))


def score_test_rows(model: Model, rows: Sample, limits: Sequence[int]) -> HeldOutScores:
    """Score rows that are no part of the model's own."""
    priors = np.broadcast_to(find_counted_priors(model), (rows.size, len(model.outcomes)))
    return HeldOutScores(rows, score_sample(model, rows, limits), priors)
