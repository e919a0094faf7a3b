"""Fits every predictor's table of evidence, and finds the held-out evidence of the training rows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Ints
from .descent import LOWEST_LOG, Reals
from .rows import FOLDS, HeldOut, Levels, TrainingRows, count_levels, split_counts
from .shapes import blend_shapes

_BATCH = 100_000  # About this many counts are fitted in one call.
_SELECTION_PENALTY = 1.0  # Taken off a predictor's gain, as the best of several shapes is partly lucky.
_PRIOR_SIGNALS = 1.0  # Pseudo-predictors that are surely informative. They keep a narrow table from shrinking to 0.
_EM_STEPS = 100


class TableFit(NamedTuple):
    """One predictor's fitted table, and what cross-validation showed of it."""

    evidence: Reals  # [outcomes, levels]
    gains: Reals  # [shapes]: the log-likelihood that each shape gained on held-out cases.
    held_out: HeldOut
    design_effect: float  # How many of its cases are worth one independent case.


def fit_tables(
    levels: Mapping[int, Levels], training: TrainingRows, subset: Ints, group_size: float
) -> dict[int, TableFit]:
    """Fit a table to each predictor's levels, and return the fits by the same indices.

    Held-out evidence is found only for the `subset` of the training rows. `group_size` is that of any saved counts.
    """
    if not levels:
        return {}
    random = np.random.RandomState(0)
    tables: dict[int, Reals] = {}
    gains: dict[int, Reals] = {}
    design_effects: dict[int, float] = {}
    for batch in _batch_similar(levels):
        members = [levels[index] for index in batch]
        held = _count_folds(members, training, group_size, random)
        totals = np.array([each.counts for each in members])
        knots = None if members[0].knots is None else np.array([each.knots for each in members])
        effects = _measure_design_effects(held).clip(1, max(group_size, training.group_size, 1))
        divisor = effects[:, None, None]
        blend = blend_shapes(members[0].scale, totals / divisor, held / divisor[..., None], knots)
        tables.update(zip(batch, blend.evidence, strict=True))
        gains.update(zip(batch, blend.gains, strict=True))
        design_effects.update(zip(batch, effects.tolist(), strict=True))

    fits = {}
    folds = training.folds[subset]
    best_gains = np.array([each[:, 1:].max(axis=1) for each in gains.values()])  # The first shape gives no evidence.
    for (index, table), chance in zip(tables.items(), _estimate_signal_chances(best_gains), strict=True):
        table *= chance[:, None, None]
        codes = levels[index].codes[subset]
        answered = codes >= 0
        evidence = table[folds, :, codes].T * answered
        fits[index] = TableFit(table[-1], gains[index][-1], HeldOut(evidence, answered), design_effects[index])
    return fits


def _count_folds(
    members: Sequence[Levels], training: TrainingRows, group_size: float, random: np.random.RandomState
) -> Reals:
    """Return the cases [predictors, folds, outcomes, levels] of a batch. Saved cases go to the folds at random."""
    outcomes, size = members[0].counts.shape
    groups = training.folds * outcomes + training.outcomes
    counts = [count_levels(each.codes, groups, training.weights, (FOLDS * outcomes, size)) for each in members]
    held = np.array(counts).reshape(-1, FOLDS, outcomes, size)
    if members[0].saved is not None:
        held += split_counts(np.array([each.saved for each in members]), group_size, random)
    return held


def _measure_design_effects(held: Reals) -> Reals:
    """Return each predictor's design effect, from its counts [predictors, folds, outcomes, levels].

    Where a person's rows repeat one answer, the folds differ more than they would by chance. The ratio is Pearson's
    chi-square over its degrees of freedom (Rao and Scott, 1981).
    """
    by_fold = held.sum(axis=3, keepdims=True)
    by_level = held.sum(axis=1, keepdims=True)
    expected = by_fold * by_level / np.maximum(by_fold.sum(axis=1, keepdims=True), 1e-12)
    chi_square = ((held - expected) ** 2 / np.maximum(expected, 1e-12)).sum(axis=(1, 2, 3))
    folds = np.maximum(np.count_nonzero(by_fold, axis=(1, 3)) - 1, 0)
    levels = np.maximum(np.count_nonzero(by_level, axis=(1, 3)) - 1, 0)
    effects: Reals = chi_square / np.maximum((folds * levels).sum(axis=1), 1)
    return effects


def _estimate_signal_chances(gains: Reals) -> Reals:
    """Return the chance that each predictor is more than noise, from its best gain. Both are [predictors, folds + 1].

    In a wide table, many columns of noise look informative by chance. So the share that really are is estimated from
    all the gains together, by expectation-maximisation (the two-groups model of Efron, 2008).
    """
    odds = np.exp(np.clip(gains.astype(np.float64) - _SELECTION_PENALTY, LOWEST_LOG, -LOWEST_LOG))
    share = np.full(gains.shape[1], 0.5)
    for _ in range(_EM_STEPS):
        chances: Reals = share * odds / (share * odds + 1 - share)
        share = (chances.sum(axis=0) + _PRIOR_SIGNALS) / (len(gains) + _PRIOR_SIGNALS)
    return chances


def _batch_similar(levels: Mapping[int, Levels]) -> Iterator[list[int]]:
    """Yield the predictors' indices in batches of one scale and size, so that a wide table takes few calls of numpy."""
    alike = defaultdict(list)
    for index, each in levels.items():
        alike[each.scale, each.saved is None, each.counts.size].append(index)
    for (_, _, size), members in alike.items():
        step = _BATCH // (size * FOLDS) + 1
        for start in range(0, len(members), step):
            yield members[start : start + step]
