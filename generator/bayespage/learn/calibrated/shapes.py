"""Estimates a predictor's table of evidence in several ways, called shapes, and blends them by cross-validation.

A shape estimates the lift, P(level | outcome) / P(level). Evidence is the logarithm of the lift. The last two axes of
all counts are [outcomes, levels].
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .descent import LOWEST_LOG, Reals
from .rows import Scale

# A strength is a number of pseudo-cases, which shrink an estimate towards "no evidence" or the shared variance.
_STRENGTHS = (1, 4, 16, 64)  # At each level of a category. They have the outcomes' overall shares.
_RANGE_STRENGTH = 4  # The same, at each knot.
_CURVE_STRENGTH = 0.5  # For each outcome's normal curve. They follow the whole column, and so bound the evidence.
_VARIANCE_STRENGTHS = (1e6, 8)  # With the shared variance. The first gives all outcomes the same variance.
_WIDTHS = (0.7, 1.5, 3)  # Of the kernel that smooths across neighbouring knots, in knots.
_TEMPERATURE = 3  # A shape whose gain is lower by this much gets 1/e of the weight.
_TINY = 1e-12


class Blend(NamedTuple):
    """The blended tables of some predictors. Table f was fitted without fold f, and the last table to every case."""

    evidence: Reals  # [predictors, folds + 1, outcomes, levels]
    gains: Reals  # [predictors, folds + 1, shapes]: the log-likelihood that each shape gained on held-out cases.


def blend_shapes(scale: Scale, totals: Reals, held: Reals, knots: Reals | None) -> Blend:
    """Fit every shape without each fold, and blend the shapes by how well they predict the other folds.

    `totals` [predictors, outcomes, levels] counts all cases, and `held` [predictors, folds, outcomes, levels] those
    of each fold. `knots` is [predictors, levels] for numbers.
    """
    counts = np.concatenate([np.maximum(totals[:, None] - held, 0), totals[:, None]], axis=1).astype(np.float32)
    priors = _normalise(totals.sum(axis=-1) + _TINY, -1)[:, None, :, None].astype(np.float32)
    shapes = _list_category_lifts(counts) if knots is None else _list_number_lifts(scale, counts, knots)
    lifts = np.array([np.ones_like(counts), *shapes])  # The first shape tells nothing.
    logs = np.log(lifts / (priors * lifts).sum(axis=-2, keepdims=True))
    fold_gains = np.einsum("pfkl,spfkl->pfs", held.astype(np.float32), logs[:, :, :-1])
    gains = _sum_gains(fold_gains)
    relative = (gains - gains.max(axis=2, keepdims=True)) / _TEMPERATURE
    weights = _normalise(np.exp(np.maximum(relative, LOWEST_LOG)), 2)
    return Blend(np.einsum("pfs,spfkl->pfkl", weights, logs), gains)


def _sum_gains(fold_gains: Reals) -> Reals:
    """Sum the gains [predictors, folds, shapes] without each fold in turn, and then over all the folds.

    A fold must not influence its own table. Its luck is in the total twice: in its own gain, and in the gains of the
    other folds, whose tables it helped to fit. So both are taken off.
    """
    total = fold_gains.sum(axis=1, keepdims=True)
    luck = fold_gains - fold_gains.mean(axis=1, keepdims=True)
    return np.concatenate([total - fold_gains - luck, total], axis=1)


def _list_category_lifts(counts: Reals) -> Iterator[Reals]:
    """Yield a category's shapes: the observed lift, shrunk at each strength."""
    lift = _count_lift(counts)
    cases = counts.sum(axis=-2, keepdims=True)
    for strength in _STRENGTHS:
        yield _shrink(lift, cases, strength)


def _list_number_lifts(scale: Scale, counts: Reals, knots: Reals) -> Iterator[Reals]:
    """Yield a number's shapes: the lifts of normal curves and, if no kind was stated, of kernel-smoothed counts."""
    # With one variance the evidence is a straight line, so each occurrence of a count adds the same.
    variance_strengths = _VARIANCE_STRENGTHS[:1] if scale == "count" else _VARIANCE_STRENGTHS
    for positions in standardise_knots(scale, knots, counts[:, -1].sum(axis=-2)):
        for lift in _fit_curves(counts, positions[:, None, None].astype(np.float32), variance_strengths):
            yield _shrink(lift, counts.sum(axis=-1, keepdims=True), _CURVE_STRENGTH)
    if scale == "number":
        for width in _WIDTHS:
            near = count_near(counts, width)
            yield _shrink(_count_lift(near), near.sum(axis=-2, keepdims=True), _RANGE_STRENGTH)


def count_near(counts: Reals, width: float) -> Reals:
    """Smooth counts [..., knots] with a normal kernel that is `width` knots wide and has a peak of 1."""
    places = np.arange(counts.shape[-1], dtype=np.float32)
    distances = (places[:, None] - places) / width
    kernel = np.exp(np.maximum(-(distances**2) / 2, LOWEST_LOG))
    near: Reals = (counts.reshape(-1, len(places)) @ kernel).reshape(counts.shape)
    return near


def standardise_knots(scale: Scale, knots: Reals, cases: Reals) -> list[Reals]:
    """Return the knots as z-scores, once for each transformation under which the number may be normal.

    A `number` has two: its values, and the normal scores of its ranks. All arrays are [..., knots].
    """
    shares = _normalise(cases.astype(np.float64) + 0.01, -1)
    if scale == "lognormal":
        return [_standardise(np.log(knots), shares)]
    if scale != "number":
        return [_standardise(knots, shares)]
    ranks = np.cumsum(shares, axis=-1) - shares / 2
    normal_scores = ranks**0.14 - (1 - ranks) ** 0.14  # Tukey's lambda approximation.
    return [_standardise(knots, shares), _standardise(normal_scores, shares)]


def _standardise(values: Reals, shares: Reals) -> Reals:
    """Return the z-scores of values [..., knots], each of which has the weight in `shares`."""
    offsets = values - (shares * values).sum(axis=-1, keepdims=True)
    offsets = offsets / np.maximum(np.abs(offsets).max(axis=-1, keepdims=True), 1e-300)  # So no square overflows.
    standard: Reals = offsets / np.sqrt((shares * offsets**2).sum(axis=-1, keepdims=True) + _TINY)
    return standard


def _count_lift(counts: Reals) -> Reals:
    """Return the observed lift, with no shrinkage. An outcome that never answered this question has a lift of 1."""
    overall = _normalise(counts.sum(axis=-2, keepdims=True), -1)
    return np.where(counts.any(axis=-1, keepdims=True), _normalise(counts, -1) / (overall + _TINY), 1)


def _fit_curves(counts: Reals, positions: Reals, variance_strengths: tuple[float, ...]) -> Iterator[Reals]:
    """Fit a normal curve over the knots' `positions` for each outcome, and yield its lift at each variance strength."""
    cases = counts.sum(axis=-1, keepdims=True)
    mean = (counts * positions).sum(axis=-1, keepdims=True) / (cases + _TINY)
    distances = (positions - mean) ** 2
    squares = (counts * distances).sum(axis=-1, keepdims=True)
    shared = (squares.sum(axis=-2, keepdims=True) + 1) / (cases.sum(axis=-2, keepdims=True) + 1)
    for strength in variance_strengths:
        variance = (squares + strength * shared) / (cases + strength)
        logs = -(distances / variance + np.log(variance)) / 2
        density = np.exp(np.maximum(logs - logs.max(axis=-2, keepdims=True), LOWEST_LOG))
        yield density / ((_normalise(cases, -2) * density).sum(axis=-2, keepdims=True) + _TINY)


def _shrink(lift: Reals, cases: Reals, strength: float) -> Reals:
    """Shrink a lift towards 1: average it, weighted by its `cases`, with `strength` pseudo-cases of lift 1."""
    return (cases * lift + strength) / (cases + strength)


def _normalise(counts: Reals, axis: int) -> Reals:
    """Scale counts to a sum of 1 along an axis. Where all are 0, they stay so."""
    shares: Reals = counts / (counts.sum(axis=axis, keepdims=True) + _TINY)
    return shares
