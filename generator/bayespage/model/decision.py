"""The rule that picks one outcome for each case."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..arrays import Floats, Ints
from ..cells.spelling import alphabetical

UNDECIDED = -1
TIE = 1e-12  # Weights this close are equal, so rounding never picks the winner.
_LEAST = np.finfo(np.float64).smallest_subnormal


def decide(weights: Floats, outcomes: Sequence[str]) -> Ints:
    """Pick the outcome with the largest weight in each row of [cases, outcomes], and return its index.

    A tie goes to the outcome that is first in the alphabet. A case that rules out every outcome is UNDECIDED.
    """
    by_outcome = weights.T
    enough = np.maximum(by_outcome.max(axis=0, initial=0) - TIE, _LEAST)
    ranks, by_rank = _rank_outcomes(tuple(outcomes))
    best = ((by_outcome >= enough) * ranks).max(axis=0, initial=0)
    decision: Ints = by_rank.take(best)
    return decision


@lru_cache(maxsize=64)
def _rank_outcomes(outcomes: tuple[str, ...]) -> tuple[Ints, Ints]:
    """Return each outcome's rank [outcomes, 1], and the outcome of each rank. The highest wins, and 0 is UNDECIDED."""
    by_rank = np.array([UNDECIDED, *reversed(order_ties(outcomes))])
    ranks = by_rank.argsort()[1:, None]
    return ranks.astype(np.min_scalar_type(len(outcomes))), by_rank


def order_ties(outcomes: Sequence[str]) -> list[int]:
    """Return the outcomes' indices, starting with the one that wins a tie."""
    return sorted(range(len(outcomes)), key=lambda index: alphabetical(outcomes[index]))
