"""Fits a text's correction: a ridge logistic regression on what the counted evidence leaves unexplained."""

from typing import NamedTuple

import numpy as np

from ....arrays import Flags, Floats
from ....kinds import Cases
from ....kinds.common.words import WordBags
from ..descent import Reals, measure_loss, minimise
from .design import Design

_RIDGE = 0.3
_STEPS = 20
_SHARES = (0.25, 0.5, 0.75, 1.0)  # How much of the correction may be kept, besides none.
_LEAST_SAVING = 2.0  # The log loss that it must save on the held rows, as less may be luck.


class Correction(NamedTuple):
    """What is added to the counted weights."""

    cells: Floats  # [words, outcomes]: 0 where the outcome never had the word.
    offset: Floats  # [outcomes]: for any text with a known word.


def fit_correction(
    counts: Floats, bags: WordBags, scores: Floats, cases: Cases, held: Floats
) -> tuple[Correction, float]:
    """Fit a correction to the rows' held-out scores [outcomes, rows]. Return it, and the log loss that it saves.

    The rows with a weight in `held` [rows] are the validation set. A first fit leaves them out, and they choose what
    share of it to keep and measure the saving. The correction is then fitted to all the rows.
    """
    cells = counts > 0
    is_held = held > 0
    design = Design(bags, cells)
    start = scores.astype(np.float32)
    outcomes = cases.outcomes
    weights = cases.amounts.astype(np.float32)
    chances = measure_loss(start, outcomes, weights).chances
    curvature = design.multiply_transposed(chances * (1 - chances) * weights, is_squared=True) + _RIDGE

    def descend(first: Reals, amounts: Reals, is_free: Flags | bool) -> Reals:
        """Minimise the loss of rows with these weights, starting at `first`. Only the `is_free` weights may move."""

        def objective(move: Reals) -> tuple[float, Reals]:
            loss, gradients, _ = measure_loss(start + design.multiply(move), outcomes, amounts)
            gradient = design.multiply_transposed(gradients) * is_free + _RIDGE * move
            return loss + _RIDGE * float(move @ move) / 2, gradient

        return minimise(objective, first, curvature, _STEPS, 3e-4 * float(amounts.sum()))

    # A cell that only the validation rows have would leak their outcomes into the first fit.
    held_counts = bags.count_cases(Cases(outcomes, cases.amounts * is_held), counts.shape)
    is_free = np.append((counts - held_counts)[cells] > 1e-6, np.ones(counts.shape[1], np.bool_))
    move = descend(np.zeros_like(curvature), weights * ~is_held, is_free)
    held_cases = Cases(outcomes, held).take(is_held)
    share, saving = _choose_share(start[:, is_held], design.multiply(move)[:, is_held], held_cases)
    if share:
        move = descend(move, weights, True)
    table = np.zeros(counts.shape)
    table[cells] = share * move[: cells.sum()]
    return Correction(table, share * move[cells.sum() :].astype(np.float64)), saving


def _choose_share(scores: Reals, change: Reals, cases: Cases) -> tuple[float, float]:
    """Return the share of a change to the scores [outcomes, rows] that saves the most log loss, and that saving."""
    weights = cases.amounts.astype(np.float32)
    losses = {share: measure_loss(scores + share * change, cases.outcomes, weights).total for share in _SHARES}
    losses[0.0] = measure_loss(scores, cases.outcomes, weights).total - _LEAST_SAVING
    best = min(losses, key=losses.__getitem__)
    return best, losses[0.0] - losses[best]
