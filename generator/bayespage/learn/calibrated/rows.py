"""The training rows as the fit uses them: split into folds, with each answer coded as a level of its predictor."""

from typing import Literal, NamedTuple

import numpy as np

from ...arrays import Flags, Floats, Ints
from ...count.sample import Sample, deal_folds
from ...kinds import Cases
from .descent import Reals

FOLDS = 10
_MOST_GROUPS = 10**9

Scale = Literal["category", "number", "gaussian", "lognormal", "count"]
"""Which shapes a predictor may take. A `number` is one whose kind the author did not state."""


class Levels(NamedTuple):
    """The counts and answers of a predictor that gets a table. A level is an attribute, a range or a knot."""

    scale: Scale
    counts: Floats  # [outcomes, levels]: all its cases, in the training rows or not.
    codes: Ints  # [rows]: the level of each training row's answer, or BLANK.
    knots: Floats | None = None  # [levels]. Only a number has them.
    saved: Floats | None = None  # [outcomes, levels]: the part of `counts` that came from saved counts.


class HeldOut(NamedTuple):
    """The evidence that each row's answer gives for the outcomes, according to a fit without that row's fold."""

    evidence: Reals  # [outcomes, rows], or [predictors, outcomes, rows] for several. It is 0 with no answer.
    answered: Flags  # [rows], or [predictors, rows].

    def take(self, rows: Ints) -> "HeldOut":
        """Return the evidence of these rows only."""
        return HeldOut(self.evidence[..., rows], self.answered[..., rows])


class TrainingRows(NamedTuple):
    """The cases that a fit learns from, split into folds. Each array has one item for each entry.

    An entry is a row of the sample. A row that stands for many cases has an entry in each fold.
    """

    rows: Ints  # The entry's row in the sample.
    folds: Ints
    outcomes: Ints
    weights: Reals  # How many cases it stands for.
    units: Reals  # What leave-one-out removes with it, as a multiple of its weight: its whole group, or else one case.

    @property
    def group_size(self) -> float:
        """The mean number of cases in a case's group. It is 1 where rows have no groups."""
        return float(np.average(self.units * self.weights, weights=self.weights)) if len(self.rows) else 1.0

    def take(self, entries: Ints) -> "TrainingRows":
        """Return these entries only."""
        return TrainingRows(*(each[entries] for each in self))  # type: ignore[arg-type]


def split_rows(sample: Sample, weights: Floats) -> TrainingRows:
    """Split the sample into folds, keeping each group in one. `weights` [rows] says how many cases of a row to use."""
    kept = np.flatnonzero(weights > 0)
    if not len(kept):
        return TrainingRows(kept, kept, kept, np.zeros(0, np.float32), np.zeros(0, np.float32))
    groups = None if sample.groups is None else sample.groups[kept]
    folds = deal_folds(Sample({}, Cases(sample.cases.outcomes[kept], weights[kept]), groups), FOLDS)
    rows = kept[np.concatenate([fold.rows for fold in folds])]
    amounts = np.concatenate([fold.cases.amounts for fold in folds])
    if sample.groups is None:
        units = 1 / np.maximum(amounts, 1)
    else:
        _, group = np.unique(sample.groups[rows], return_inverse=True)
        units = np.bincount(group, amounts)[group] / amounts
    return TrainingRows(
        rows=rows,
        folds=np.arange(len(folds)).repeat([len(fold.rows) for fold in folds]),
        outcomes=sample.cases.outcomes[rows],
        weights=amounts.astype(np.float32),
        units=units.astype(np.float32),
    )


def split_counts(counts: Floats, group_size: float, random: np.random.RandomState) -> Floats:
    """Split saved counts into folds at random, `group_size` cases at a time, as their rows might have been split.

    `counts` is [predictors, outcomes, levels], and the result is [predictors, folds, outcomes, levels].
    """
    groups = np.rint(counts / group_size).clip(1, _MOST_GROUPS).astype(np.int32)
    left = groups.copy()
    folds = []
    for fold in range(FOLDS):
        folds.append(random.binomial(left, 1 / (FOLDS - fold)))
        left -= folds[-1]
    split: Floats = np.stack(folds, axis=1) * (counts / groups)[:, None]
    return split


def count_levels(codes: Ints, groups: Ints, weights: Reals, shape: tuple[int, int]) -> Floats:
    """Count the weighted answers in a table [groups, levels] of this shape. Blank answers are not counted.

    `codes`, `groups` and `weights` are [rows]. A group is usually an outcome.
    """
    height, width = shape
    counts = np.bincount(groups * (width + 1) + codes + 1, weights, height * (width + 1))  # BLANK takes a first column.
    return counts.reshape(height, width + 1)[:, 1:].astype(np.float64)
