"""Rows that are kept as rows, and the ways to deal them into folds."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..cells.column import Column
from ..kinds import Cases


class Sample(NamedTuple):
    """Some rows: the predictors' columns by name, and each row's numbered outcome and weight."""

    columns: Mapping[str, Column]
    cases: Cases
    groups: Ints | None = None
    """[rows]: rows that share a number are one person's, or copies. None means that every case stands alone."""

    @property
    def size(self) -> int:
        """The number of rows."""
        return len(self.cases.outcomes)

    def take(self, rows: Ints, weights: Floats | None = None) -> "Sample":
        """Return these rows, with new weights if any are given."""
        columns = {name: column.take(rows) for name, column in self.columns.items()}
        cases = self.cases.take(rows) if weights is None else Cases.with_weights(self.cases.outcomes[rows], weights)
        return Sample(columns, cases, None if self.groups is None else self.groups[rows])

    def select(self, names: Container[str]) -> "Sample":
        """Return the same rows with only these columns."""
        return self._replace(columns={name: column for name, column in self.columns.items() if name in names})

    def scale(self, factor: float) -> "Sample":
        """Return the same rows with each weight multiplied."""
        if factor == 1:
            return self
        return self._replace(cases=Cases(self.cases.outcomes, self.cases.amounts * factor))

    def limit(self, size: int) -> "Sample":
        """Return at most this many rows, chosen at random and kept in order."""
        if self.size <= size:
            return self
        return self.take(np.sort(_shuffle(self.size)[:size]))

    def renumber(self, outcomes: Ints) -> "Sample":
        """Return the same rows with outcome `i` renumbered `outcomes[i]`."""
        return self._replace(cases=self.cases._replace(outcomes=outcomes[self.cases.outcomes]))


@dataclass(frozen=True, eq=False)
class Fold:
    """Any part of a sample. `weights` [rows] says how many of each row's cases are in it."""

    sample: Sample
    weights: Floats

    @cached_property
    def rows(self) -> Ints:
        """The rows that have some case in the fold."""
        return np.flatnonzero(self.weights > 0)

    @cached_property
    def cases(self) -> Cases:
        """The outcomes and weights of those rows."""
        return Cases.with_weights(self.sample.cases.outcomes[self.rows], self.weights[self.rows])

    def take(self) -> Sample:
        """Return the fold's own cases as a sample."""
        return self.sample.take(self.rows, self.weights[self.rows])

    def invert(self) -> "Fold":
        """Return the part of the sample that is outside this fold."""
        return Fold(self.sample, self.sample.cases.amounts - self.weights)


def deal_folds(sample: Sample, count: int = 10) -> list[Fold]:
    """Deal a sample into folds that each have their share of every outcome. An empty fold is left out.

    The cases are shuffled, lined up by outcome, and dealt to the folds in turn. A group of rows is dealt whole.
    Without groups, a row that stands for many cases is dealt one case at a time: to hold out all the cases with
    one pattern would judge a model unfairly.
    """
    outcomes = sample.cases.outcomes
    weights = sample.cases.amounts
    if sample.groups is None:
        units = np.maximum(np.rint(weights), 1)
        ends = _find_ends(units, outcomes)
    else:
        _, first_rows, group = np.unique(sample.groups, return_index=True, return_inverse=True)
        units = np.ones(sample.size)
        ends = _find_ends(np.ones(len(first_rows)), outcomes[first_rows])[group]
    folds = []
    for fold in range(count):
        dealt = np.ceil((ends - fold) / count) - np.ceil((ends - units - fold) / count)
        if dealt.any():
            folds.append(Fold(sample, weights * dealt / units))
    return folds


def _find_ends(units: Floats, outcomes: Ints) -> Floats:
    """Shuffle the rows, sort them by outcome, and return the running total of their `units` at each row [rows]."""
    order = _shuffle(len(units))
    order = order[np.argsort(outcomes[order], kind="stable")]
    ends = np.empty(len(units))
    ends[order] = units[order].cumsum()
    return ends


def _shuffle(size: int) -> Ints:
    """Return a fixed random order of so many rows. RandomState's stream is frozen, so every numpy gives the same."""
    return np.random.RandomState(0).permutation(size)


def join_folds(folds: Sequence[Fold]) -> Sample:
    """Return the cases of some folds of one sample, one fold after another."""
    rows = np.concatenate([fold.rows for fold in folds])
    weights = np.concatenate([fold.cases.amounts for fold in folds])
    return folds[0].sample.take(rows, weights)
