"""Fits the predictors that get no table, such as choices and text. Each is fitted alone, and weighed with the rest."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Floats
from ...count.sample import Fold
from ...kinds import Predictor
from ...kinds.text import Text
from ...model.calibration import read_own_evidence
from ..naive_bayes import NaiveBayesEstimator
from .descent import LOWEST_LOG
from .rows import HeldOut, TrainingRows
from .words import fit_words


def fit_others(
    textbook: NaiveBayesEstimator, predictors: Sequence[Predictor], excluded: Floats, training: TrainingRows
) -> dict[str, tuple[Predictor, HeldOut]]:
    """Fit the predictors without the `excluded` cases [rows of the sample].

    Return each fitted predictor with its held-out evidence for the training rows, by the predictor's name.
    """
    texts = [each for each in predictors if isinstance(each, Text)]
    fits = _fit_as_textbook(textbook, [each for each in predictors if each not in texts], excluded, training)
    for text in texts:
        fit = fit_words(textbook, text, Fold(textbook.sample, excluded))
        evidence = _clip_logs(fit.held_out.T[training.rows]).T
        fits[text.name] = fit.predictor, HeldOut(evidence, fit.answered[training.rows])
    return fits


def _fit_as_textbook(
    textbook: NaiveBayesEstimator, predictors: Sequence[Predictor], excluded: Floats, training: TrainingRows
) -> dict[str, tuple[Predictor, HeldOut]]:
    """Fit predictors by naive Bayes, and cross-validate them for their held-out evidence. Return as `fit_others`."""
    sample = textbook.sample
    outcomes = len(textbook.dataset.outcomes)
    evidence = np.zeros((len(predictors), outcomes, len(training.rows)), np.float32)
    answered = np.zeros((len(predictors), len(training.rows)), np.bool_)
    for fold in np.unique(training.folds):
        entries = np.flatnonzero(training.folds == fold)
        rows = training.rows[entries]
        hidden = Fold(sample, excluded + np.bincount(rows, training.weights[entries], sample.size))
        for index, predictor in enumerate(textbook.fit_predictors_without(predictors, hidden)):
            if predictor.name in sample.columns:
                reading = read_own_evidence(predictor, sample.columns[predictor.name].take(rows))
                evidence[index][:, entries] = _clip_logs(reading.table.evidence).T
                answered[index, entries] = reading.answered
    if excluded.any():
        predictors = textbook.fit_predictors_without(predictors, Fold(sample, excluded))
    return {each.name: (each, HeldOut(evidence[index], answered[index])) for index, each in enumerate(predictors)}


def _clip_logs(logs: Floats) -> Floats:
    """Shift log-likelihoods [rows, outcomes] so that each row's highest is 0, and put a finite floor under them."""
    logs = np.maximum(logs, -1e30)
    clipped: Floats = np.maximum(logs - logs.max(axis=1, keepdims=True), 30 * LOWEST_LOG)
    return clipped
