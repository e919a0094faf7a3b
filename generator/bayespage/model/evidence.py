"""Weighing evidence: the one step between what the answers say and the log-likelihoods that the views use.

In the textbook model every answer counts in full. In a calibrated one, answers that overlap share their weight.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints


class Term(NamedTuple):
    """What one source of evidence says of the outcomes.

    In naive Bayes each predictor gives a term. A network gives a single term for all of its answers together.
    """

    logs: Floats
    """[cases, outcomes]: log P(answer | outcome), up to a constant for each case."""
    ignored: Mapping[str, Flags]
    """For each predictor behind the term, [cases]: whether its answer was filled in but not understood."""


class Overlaps(NamedTuple):
    """How far each predictor repeats what the others tell."""

    crowding: Floats  # [predictors]: its overlap with all the others together, beyond its neighbours.
    neighbours: Ints  # [predictors, neighbours]: the few predictors that it overlaps most.
    amounts: Floats  # [predictors, neighbours]: its overlap with each of those.

    def find_weight(self, predictor: int | Ints, answered: Flags, answers: Ints) -> Floats:
        """Return how much a predictor's answer counts in each case. A lone answer counts in full.

        `answered` is [predictors, cases], and `answers` [cases] is its sum over the predictors.
        The result is [cases], or [predictors, cases] for an array of predictors.
        """
        others = np.maximum(answers - 1, 0) / max(len(answered) - 1, 1)
        repeated = self.amounts[predictor, None] @ answered[self.neighbours[predictor]]
        weight: Floats = 1 / (1 + self.crowding[predictor, None] * others + repeated[..., 0, :])
        return weight


def find_fade(answers: Ints, usual: float) -> Floats:
    """Return how much of the correction applies: none with one answer, and all of it from the usual number up."""
    return np.clip((answers - 1) / max(usual - 1, 1), 0, 1) ** 2


def add_terms(terms: Iterable[Term], shape: tuple[int, ...]) -> Term:
    """Combine the terms into one, whose logs have the shape [cases, outcomes].

    The terms are read one at a time, so a wide model needs no more memory than a narrow one.
    """
    logs = np.zeros(shape)
    ignored: dict[str, Flags] = {}
    for term in terms:
        logs += term.logs
        ignored.update(term.ignored)
    return Term(logs, ignored)
