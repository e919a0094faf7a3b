"""Fits each predictor's correction: a second table, found by ridge logistic regression on the remaining error."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from ...arrays import Ints
from ...model.evidence import find_fade
from .descent import LOWEST_LOG, Reals, measure_loss, minimise
from .rows import Levels, TrainingRows
from .shapes import standardise_knots

_MOST_LEVELS = 32  # Only the commonest levels of a category are corrected.
_BUMPS = 6  # A number's correction is made of straight lines and this many bell curves.
_BUMP_HEIGHT = 0.7
_RIDGES = tuple(4.0**power for power in range(10, -2, -1))
_LEVERAGE_SCALE = 0.85  # The leave-one-out approximation overstates a row's influence a little.
_BLOCK = 256  # This many features are rotated together, which keeps wide tables linear.
_STEPS = 25
_LOOSENING = 4  # The ridge of the loose fit is this many times weaker than the best ridge.
_STRONGEST_LOOSE_RIDGE = 4.0


def fit_correction(
    levels: Mapping[int, Levels], scores: Reals, answers: Ints, usual: float, training: TrainingRows
) -> dict[int, Reals]:
    """Fit the tables that correct held-out scores [outcomes, rows], and return them by predictor.

    `answers` [rows] is each row's number of answers, and `usual` is their mean. Each predictor gets two tables, as
    [2, outcomes, levels]. The first is the best for these rows alone. The second is loose: it is shrunk less, so that
    it can be averaged with those of other rows (Zhang, Duchi and Wainwright, 2015).
    """
    bases = {index: _make_basis(each) for index, each in levels.items()}
    features = [bases[index].T.take(each.codes, axis=1) * (each.codes >= 0) for index, each in levels.items()]
    shared = sum((each.codes >= 0 for each in levels.values()), np.zeros(len(answers))) / max(len(levels), 1)
    design = np.vstack([*features, shared], dtype=np.float32)  # The last feature is an intercept that they share.
    design *= find_fade(answers, usual).astype(np.float32)
    coefficients = _regress(design, scores, training)
    ends = np.cumsum([len(each) for each in features], dtype=np.intp)
    *blocks, intercept = np.split(coefficients, ends, axis=2)
    tables: dict[int, Reals] = {}
    for (index, basis), block in zip(bases.items(), blocks, strict=True):
        tables[index] = block @ basis.T + intercept / len(levels)
    return tables


def _make_basis(levels: Levels) -> Reals:
    """Return the basis functions [levels, features] of a predictor's correction. Each averages 0 over the cases."""
    cases = levels.counts.sum(axis=0)
    basis: Reals
    if levels.knots is None:
        commonest = np.argsort(-cases, kind="stable")[:_MOST_LEVELS]
        basis = (np.arange(len(cases))[:, None] == commonest).astype(np.float32)
    else:
        positions = standardise_knots(levels.scale, levels.knots, cases)
        basis = np.column_stack(positions)
        if levels.scale == "number":
            distances = (positions[-1][:, None] - np.linspace(-2, 2, _BUMPS)) * (_BUMPS - 1) / 4
            bumps = _BUMP_HEIGHT * np.exp(np.maximum(-(distances**2), LOWEST_LOG))
            basis = np.column_stack([basis, bumps])
    centred: Reals = basis - cases @ basis / max(cases.sum(), 1e-12)
    return centred.astype(np.float32)


def _regress(design: Reals, scores: Reals, training: TrainingRows) -> Reals:
    """Return the best and the loose coefficients [2, outcomes, features] of a design [features, rows].

    The work is done along the design's principal axes, where the search is quick and degrees of freedom add up.
    """
    blocks = np.split(design, range(_BLOCK, len(design), _BLOCK))
    rotations = [_find_axes(block) for block in blocks]
    rotated = np.vstack([rotation @ block for rotation, block in zip(rotations, blocks, strict=True)])
    coefficients = _fit_ridge_path(rotated, scores, training)
    ends = np.cumsum([len(each) for each in rotations[:-1]], dtype=np.intp)
    parts = np.split(coefficients, ends, axis=2)
    return np.concatenate([part @ rotation for part, rotation in zip(parts, rotations, strict=True)], axis=2)


def _fit_ridge_path(design: Reals, scores: Reals, training: TrainingRows) -> Reals:
    """Return the best and the loose coefficients [2, outcomes, features].

    It fits ever weaker ridges for as long as the approximate leave-one-out loss falls (Rad and Maleki, 2020).
    """
    squares = design.T**2
    tolerance = 2e-5 * float(training.weights.sum())

    def objective(ridge: float, coefficients: Reals) -> tuple[float, Reals]:
        loss = measure_loss(scores + coefficients @ design, training.outcomes, training.weights)
        penalty_gradient = ridge * coefficients
        return loss.total + float(
            np.vdot(penalty_gradient, coefficients)
        ) / 2, loss.gradients @ design.T + penalty_gradient

    best: Reals = np.zeros((len(scores), len(design)), np.float32)
    best_loss = np.inf
    loose_ridge = _STRONGEST_LOOSE_RIDGE
    curvatures = _find_curvatures(measure_loss(scores, training.outcomes, training.weights).chances, training.weights)
    strongest = 64 * squares.sum() / len(squares)  # At this ridge the correction is next to nothing.
    for ridge in _RIDGES:
        if ridge > strongest:
            continue
        coefficients = minimise(partial(objective, ridge), best, ridge + curvatures @ squares, _STEPS, tolerance)
        corrected = scores + coefficients @ design
        fitted = measure_loss(corrected, training.outcomes, training.weights)
        curvatures = _find_curvatures(fitted.chances, training.weights)
        leverage = _LEVERAGE_SCALE * training.units * ((1 / (ridge + curvatures @ squares)) @ squares.T)
        left_out = corrected + fitted.gradients * leverage / np.maximum(1 - curvatures * leverage, 0.05)
        loss = measure_loss(left_out, training.outcomes, training.weights).total
        if loss > best_loss:
            break
        best = coefficients
        best_loss = loss
        loose_ridge = min(loose_ridge, ridge / _LOOSENING)
    loose = minimise(partial(objective, loose_ridge), best, loose_ridge + curvatures @ squares, _STEPS, tolerance)
    return np.array([best, loose])


def _find_curvatures(chances: Reals, weights: Reals) -> Reals:
    """Return the loss's second derivative by each score, given that one outcome's gain is the others' loss."""
    return chances * (1 - chances) * weights * (len(chances) / (len(chances) - 1))


def _find_axes(features: Reals) -> Reals:
    """Return the principal axes [axes, features] of some features [features, rows]."""
    sizes, axes = np.linalg.eigh(features @ features.T)
    kept: Reals = axes.T[sizes > 1e-3]
    return kept
