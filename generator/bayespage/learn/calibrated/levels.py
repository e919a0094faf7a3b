"""Codes a dataset's answers as the levels of its predictors' tables, and counts them."""

from functools import cached_property
from typing import cast

import numpy as np

from ...arrays import Floats, Ints
from ...count.sample import Fold
from ...kinds import BLANK, Discrete, Predictor
from ..naive_bayes import NaiveBayesEstimator
from .knots import Points, choose_knots, find_nearest_knots
from .rows import Levels, Scale, TrainingRows, count_levels
from .saved import restore_points

_MOST_TABLE_CELLS = 400_000  # A larger table keeps its textbook smoothing, as its shapes would need too much memory.
KINDS_WITH_KNOTS = ("gaussian", "lognormal", "count")


def has_table(predictor: Predictor) -> bool:
    """Say whether a predictor gets a table of evidence. Numbers do, and so do attributes unless they are too many."""
    if isinstance(predictor, Discrete):
        return 0 < predictor.size <= _MOST_TABLE_CELLS
    return predictor.kind in KINDS_WITH_KNOTS


class LevelReader:
    """Gives each predictor's `Levels`. It keeps the columns that it has read, as every fold needs them again."""

    def __init__(self, textbook: NaiveBayesEstimator) -> None:
        self._textbook = textbook
        self._dataset = textbook.dataset
        self._sample = textbook.sample
        self._codes: dict[str, Ints] = {}

    def read_levels(self, predictor: Predictor, excluded: Floats, training: TrainingRows) -> tuple[Predictor, Levels]:
        """Return a predictor and its levels, without the `excluded` cases [rows of the sample].

        The predictor is fitted again if its cuts were learned from the outcomes, as the excluded cases shaped them.
        """
        if not isinstance(predictor, Discrete):
            return predictor, self._count_number(predictor.name, training)
        if excluded.any() and self._dataset.columns[predictor.name].is_prepared:
            [refitted] = self._textbook.fit_predictors_without([predictor], Fold(self._sample, excluded))
            predictor = cast(Discrete, refitted)
            return predictor, Levels("category", _get_counts(predictor), self._locate(predictor)[training.rows])
        return predictor, self._count_attributes(predictor, excluded, training)

    def list_points(self, name: str, rows: Ints, weights: Floats) -> Points:
        """Return a number's cases: those of these rows of the sample, and then those in saved counts."""
        own = Points(self._values[name][rows], self._sample.cases.outcomes[rows], weights)
        return Points.join([own, *self._saved_points.get(name, [])])

    def _count_attributes(self, predictor: Discrete, excluded: Floats, training: TrainingRows) -> Levels:
        """Return a discrete predictor's levels, with the `excluded` cases [rows of the sample] taken off its counts."""
        if predictor.name not in self._codes:
            self._codes[predictor.name] = self._locate(predictor)
        codes = self._codes[predictor.name]
        counts = _get_counts(predictor)
        rows = np.flatnonzero(excluded)
        if len(rows):
            held = count_levels(codes[rows], self._sample.cases.outcomes[rows], excluded[rows], counts.shape)
            counts = np.maximum(counts - held, 0)
        codes = codes[training.rows]
        saved = None
        if self._dataset.inputs.saved:
            saved = np.maximum(counts - count_levels(codes, training.outcomes, training.weights, counts.shape), 0)
        elif self._textbook.has_unsampled_relatives:
            counts = count_levels(codes, training.outcomes, training.weights, counts.shape)
        return Levels("category", counts, codes, None, saved)

    def _count_number(self, name: str, training: TrainingRows) -> Levels:
        """Choose a number's knots, and count its cases at them."""
        column = self._dataset.columns[name]
        scale = "number" if column.is_inferred else cast(Scale, column.options.kind)
        values, outcomes, cases = self.list_points(name, training.rows, training.weights.astype(np.float64))
        knots = choose_knots(values, cases, is_logarithmic=scale == "lognormal")
        codes = find_nearest_knots(values, knots)
        shape = (len(self._dataset.outcomes), len(knots))
        rows = len(training.rows)  # The points after these came from saved counts.
        saved = count_levels(codes[rows:], outcomes[rows:], cases[rows:], shape) if len(codes) > rows else None
        return Levels(scale, count_levels(codes, outcomes, cases, shape), codes[:rows], knots, saved)

    def _locate(self, predictor: Discrete) -> Ints:
        """Return the attribute of each of the sample's rows, or BLANK."""
        if predictor.name not in self._sample.columns:
            return np.full(self._sample.size, BLANK)
        return np.maximum(predictor.locate(self._sample.columns[predictor.name]), BLANK)

    @cached_property
    def _values(self) -> dict[str, Floats]:
        """The number in each of the sample's rows, or NaN, for each predictor that has knots."""
        values = {}
        for name, typed in self._dataset.columns.items():
            if typed.options.kind in KINDS_WITH_KNOTS:
                column = self._sample.columns.get(name)
                blank = np.full(self._sample.size, np.nan)
                values[name] = blank if column is None else column.numbers(typed.options.data_units).values
        return values

    @cached_property
    def _saved_points(self) -> dict[str, list[Points]]:
        return restore_points(self._dataset)


def _get_counts(predictor: Discrete) -> Floats:
    """Return a counted predictor's cases as [outcomes, attributes]."""
    assert predictor.counts is not None
    return predictor.counts.T
