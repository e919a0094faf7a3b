"""The log loss that the calibrated models minimise, and the L-BFGS method that minimises it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...arrays import Ints

Reals = NDArray[np.floating]
"""An array of any precision. The fits work in single precision, which is twice as quick."""

_LONGEST_MOVE = 2  # No parameter moves further in one step.
_LEAST_DECREASE = 1e-4  # A move must gain this share of what the gradient promises (Armijo's condition).
_MEMORY = 8  # How many past steps shape the next one.
LOWEST_LOG = -30  # A floor under logarithms keeps single precision clear of subnormal numbers, which are slow.


class Loss(NamedTuple):
    """The log loss of some scores, with its gradients and the chances that the scores give."""

    total: float
    gradients: Reals  # [outcomes, rows]: the derivative of the total by each score.
    chances: Reals  # [outcomes, rows]


class _PastStep(NamedTuple):
    """One step of the search, which L-BFGS remembers to estimate the curvature."""

    move: Reals
    change: Reals  # How the gradient changed over the move.
    product: float  # The dot product of `move` and `change`.


def measure_loss(scores: Reals, outcomes: Ints, weights: Reals) -> Loss:
    """Return the summed log loss of scores [outcomes, rows]. `outcomes` and `weights` are [rows]."""
    true_cells = outcomes, np.arange(len(outcomes))
    scores = scores - scores.max(axis=0)
    chances = np.exp(np.maximum(scores, LOWEST_LOG))
    totals = chances.sum(axis=0)
    chances /= totals
    total = (weights * (np.log(totals) - scores[true_cells])).sum(dtype=np.float64)
    gradients = chances * weights
    gradients[true_cells] -= weights
    return Loss(float(total), gradients, chances)


def minimise(
    objective: Callable[[Reals], tuple[float, Reals]], start: Reals, curvature: Reals, steps: int, enough: float
) -> Reals:
    """Return the point that L-BFGS reaches (Nocedal and Wright, 2006, algorithm 7.4).

    `objective` gives a value and its gradient. `curvature` estimates the second derivative along each axis.
    The search ends after `steps` calls, or once a step gains less than `enough`.
    """
    point = start
    value, gradient = objective(point)
    history: list[_PastStep] = []
    move: Reals = -gradient / curvature
    for _ in range(steps):
        move /= max(1.0, float(np.abs(move).max(initial=0)) / _LONGEST_MOVE)
        new_value, new_gradient = objective(point + move)
        if not new_value <= value + _LEAST_DECREASE * np.vdot(gradient, move):
            move = move * 0.3
            continue
        change = new_gradient - gradient
        product = float(np.vdot(move, change))
        if product > 1e-10:
            history = [*history[1 - _MEMORY :], _PastStep(move, change, product)]
        point = point + move
        if value - new_value < enough:
            break
        value = new_value
        gradient = new_gradient
        move = _choose_move(gradient, curvature, history)
    return point


def _choose_move(gradient: Reals, curvature: Reals, history: list[_PastStep]) -> Reals:
    """Return the next move, from the gradient and the past steps, by L-BFGS's two-loop recursion."""
    move = -gradient
    amounts = []
    for step in reversed(history):
        amounts.append(float(np.vdot(step.move, move)) / step.product)
        move -= amounts[-1] * step.change
    move /= curvature
    if history:
        last = history[-1]
        move *= last.product / float(np.vdot(last.change, last.change / curvature))
    for step, amount in zip(history, reversed(amounts), strict=True):
        move += (amount - float(np.vdot(step.change, move)) / step.product) * step.move
    return move
