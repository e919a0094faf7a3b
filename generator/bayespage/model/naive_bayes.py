"""Naive Bayes: each answer is evidence of its own, independent of the others once the outcome is known."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ..cells.column import Column
from ..kinds import Predictor
from .evidence import Term

_NEUTRAL_SCORE = 0.5  # What Fisher's method gives every outcome when there is no evidence.


def score_answers(predictors: Sequence[Predictor], columns: Mapping[str, Column]) -> Iterator[Term]:
    """Yield a term for each predictor that has a column of answers.

    A predictor with no column tells nothing. If its figures are Fisher's scores, that is a score of a half.
    """
    for predictor in predictors:
        column = columns.get(predictor.name)
        if column is not None:
            logs, ignored = predictor.score(column)
            yield Term(logs, {predictor.name: ignored})
        elif predictor.gives_scores:
            yield Term(np.full((1, 1), math.log(_NEUTRAL_SCORE)), {})  # It broadcasts to every case and outcome.
