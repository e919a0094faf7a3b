"""Chooses the few questions that predict best together, for `max_questions`."""

import numpy as np

from .descent import Reals, measure_loss
from .rows import TrainingRows

_CANDIDATES = 200  # Only this many questions are tried: those that predict best alone.
_WEIGHTS = ((1.0, 1.0), (0.85, 0.7), (1.0, 0.4), (0.6, 0.6))  # Of the evidence so far, and of the new question's.


def choose_questions(evidence: Reals, training: TrainingRows, log_priors: Reals, count: int) -> list[int]:
    """Choose `count` predictors by forward selection, and return their indices in rising order.

    `evidence` is held-out, and is [predictors, outcomes, rows]. Each candidate is tried at a few weights, so one that
    only repeats the chosen ones gains nothing.
    """

    def find_loss(scores: Reals) -> float:
        return measure_loss(log_priors[:, None] + scores, training.outcomes, training.weights).total

    ranked = np.argsort([find_loss(each) for each in evidence], kind="stable").tolist()
    chosen = ranked[:1]
    left = ranked[1 : max(_CANDIDATES, count)]
    total = evidence[chosen[0]]
    while len(chosen) < count:
        candidates = []
        for index in left:
            for old, new in _WEIGHTS:
                loss = find_loss(old * total + new * evidence[index])
                candidates.append((loss, index, old, new))
        _, best, old, new = min(candidates)
        total = old * total + new * evidence[best]
        chosen.append(best)
        left.remove(best)
    return sorted(chosen)
