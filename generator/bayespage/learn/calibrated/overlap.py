"""Fits how much each answer counts, given which other questions were answered. `model/evidence.py` has the formula."""

from typing import NamedTuple

import numpy as np

from ...arrays import Flags, Ints
from .descent import Loss, Reals, measure_loss, minimise
from .rows import HeldOut, TrainingRows

NEIGHBOURS = 4
_HUBS = 128  # Neighbours are sought among this many of the most informative predictors, to keep wide tables linear.
_ROWS = 3000  # Rows are repeated, or dropped, to about this many before answers are hidden.
_NUMBERS = 700_000  # The same bound, on rows × predictors × outcomes.
_FEWEST_ROWS = 400
_MOST_REPEATS = 8
_WHOLE_SHARE = 0.15  # This share of the rows has no answer hidden.
_OVERLAP_RIDGE = 0.5
_CROWDING_RIDGE = 0.3
_LEAST_CROWDING = 0.2  # Where the search starts.
_LEAST_OVERLAP = 0.02
_STEPS = 12


class OverlapFit(NamedTuple):
    """Each predictor's crowding, and its overlap with each of its neighbours."""

    neighbours: Ints  # [predictors, neighbours]
    logs: Reals  # [predictors, 1 + neighbours]: the logarithms of the crowding and of each overlap.

    def sum_evidence(self, held_out: HeldOut) -> Reals:
        """Return the weighed sum [outcomes, rows] of the rows' evidence."""
        others = _describe_answered(held_out.answered, self.neighbours)
        return _sum_evidence(_find_weights(self.logs, others), held_out.evidence)


class _MaskedRows:
    """Training rows with some answers hidden at random, so that the weights are fitted to partly answered forms too.

    Each method takes `logs` as `OverlapFit` holds them.
    """

    def __init__(
        self, held_out: HeldOut, training: TrainingRows, log_priors: Reals, rows: Ints, neighbours: Ints
    ) -> None:
        shown = held_out.answered[:, rows] & _choose_shown(len(neighbours), len(rows))
        self._evidence = held_out.evidence.take(rows, axis=2) * shown[:, None]
        self._others = _describe_answered(shown, neighbours)
        self._log_priors = log_priors[:, None]
        self._outcomes = training.outcomes[rows]
        self.cases = (training.weights[rows] / np.bincount(rows)[rows]).astype(
            np.float32
        )  # A repeated row counts once.

    def _score(self, logs: Reals) -> tuple[Reals, Loss]:
        """Return the answers' weights [predictors, rows], and the loss that they give."""
        weights = _find_weights(logs, self._others)
        scores = self._log_priors + _sum_evidence(weights, self._evidence)
        return weights, measure_loss(scores, self._outcomes, self.cases)

    def find_loss(self, logs: Reals) -> float:
        """Return the log loss with these logarithms of the crowdings and overlaps."""
        return self._score(logs)[1].total

    def find_gradient(self, logs: Reals) -> tuple[float, Reals]:
        """Return the log loss, and its derivative by each of the logarithms."""
        weights, loss = self._score(logs)
        by_weight = np.einsum("kr,pkr->pr", loss.gradients, self._evidence) * weights**2
        return loss.total, -np.exp(logs) * np.einsum("pnr,pr->pn", self._others, by_weight)

    def find_curvature(self, logs: Reals) -> Reals:
        """Return the Gauss-Newton estimate of the loss's second derivative by each of the logarithms."""
        weights, loss = self._score(logs)
        means = np.einsum("kr,pkr->pr", loss.chances, self._evidence)
        squares = np.einsum("kr,pkr,pkr->pr", loss.chances, self._evidence, self._evidence)
        row_curvatures = np.maximum(squares - means**2, 0) * np.square(weights**2) * self.cases
        curvature: Reals = np.exp(2 * logs) * np.einsum("pnr,pr->pn", self._others, row_curvatures)
        return curvature


def fit_overlap(held_out: HeldOut, training: TrainingRows, log_priors: Reals) -> OverlapFit:
    """Fit the crowdings and overlaps to held-out evidence, with a ridge that holds them near a first guess."""
    predictors, outcomes, size = held_out.evidence.shape
    rows = _choose_rows(training, predictors * outcomes)
    neighbours, guess = _guess_overlaps(held_out, training, rows[:size])
    masked = _MaskedRows(held_out, training, log_priors, rows, neighbours)
    start = _raise_crowding(masked, guess)
    ridge = np.array([_CROWDING_RIDGE] + [_OVERLAP_RIDGE] * neighbours.shape[1], np.float32)

    def objective(logs: Reals) -> tuple[float, Reals]:
        loss, gradient = masked.find_gradient(logs)
        offset = logs - start
        penalty_gradient = ridge * offset
        # Moving all the crowdings together is penalised much less than moving one.
        penalty_gradient[:, 0] -= _CROWDING_RIDGE * (1 - 1 / predictors) * offset[:, 0].mean()
        return loss + float(np.vdot(penalty_gradient, offset)) / 2, gradient + penalty_gradient

    curvature = masked.find_curvature(start)
    logs = minimise(objective, start, ridge + curvature, _STEPS, enough=3e-5 * float(masked.cases.sum()))
    return OverlapFit(neighbours, logs)


def _choose_rows(training: TrainingRows, numbers_per_row: int) -> Ints:
    """Return the training rows to fit to, in random order. A small set is repeated, and a large one is cut short."""
    size = len(training.rows)
    most = min(_ROWS, _MOST_REPEATS * max(size, int(training.weights.sum())))
    affordable = max(_NUMBERS // numbers_per_row, min(size, _FEWEST_ROWS))
    return np.resize(np.random.RandomState(0).permutation(size), min(affordable, most))


def _raise_crowding(masked: _MaskedRows, guess: Reals) -> Reals:
    """Add the best of 0, 2, 8, 26 and so on to every crowding in the guess. A table of noise needs a large amount."""
    candidates = []
    losses = []
    for step in range(int(np.log(len(guess)) + 3)):
        logs = guess.copy()
        logs[:, 0] = np.log(np.exp(logs[:, 0]) + 3**step - 1)
        candidates.append(logs)
        losses.append(masked.find_loss(logs) + _CROWDING_RIDGE * step)
    return candidates[int(np.argmin(losses))]


def _guess_overlaps(held_out: HeldOut, training: TrainingRows, rows: Ints) -> tuple[Ints, Reals]:
    """Return each predictor's neighbours, and the logarithms that the search starts from.

    An overlap starts at the correlation of two predictors' evidence within outcomes. A crowding starts at the sum of
    the correlations with all the rest.
    """
    means, residuals = _find_residuals(held_out, training, rows)
    strengths = np.einsum("pkk->p", means)  # How strongly each predictor's evidence favours the true outcome.
    hubs = np.argsort(-strengths, kind="stable")[:_HUBS]
    correlations = residuals @ residuals[hubs].T
    correlations[hubs, np.arange(len(hubs))] = -np.inf
    closest = np.argsort(-correlations, axis=1, kind="stable")[:, : min(NEIGHBOURS, len(means) - 1)]
    overlaps = np.take_along_axis(correlations, closest, axis=1)
    rest = residuals @ residuals.sum(axis=0) - 1 - overlaps.sum(axis=1)
    values = np.column_stack([np.maximum(rest, 0) + _LEAST_CROWDING, np.maximum(overlaps, _LEAST_OVERLAP)])
    return hubs[closest], np.log(values).astype(np.float32)


def _find_residuals(held_out: HeldOut, training: TrainingRows, rows: Ints) -> tuple[Reals, Reals]:
    """Return these rows' mean evidence [predictors, outcomes, true outcomes], and their residuals from it.

    Each predictor's residuals are one vector of length 1, so the dot product of two is their correlation.
    """
    predictors, outcomes, _ = held_out.evidence.shape
    answered = held_out.answered[:, rows]
    evidence = held_out.evidence.take(rows, axis=2)
    evidence -= evidence.mean(axis=1, keepdims=True)
    members = np.eye(outcomes, dtype=np.float32)[training.outcomes[rows]]  # [rows, outcomes]
    cases = members * training.weights[rows, None]
    means = evidence @ cases / np.maximum(answered @ cases, 1e-6)[:, None]
    residuals = (evidence - means @ members.T) * (answered * np.sqrt(training.weights[rows]))[:, None]
    residuals = residuals.reshape(predictors, -1)
    residuals /= np.linalg.norm(residuals, axis=1, keepdims=True) + 1e-6
    return means, residuals


def _choose_shown(predictors: int, rows: int) -> Flags:
    """Choose at random which answers are not hidden [predictors, rows]. Each row keeps its own share of them."""
    random = np.random.RandomState(0)
    shares = (random.random_sample(rows) / (1 - _WHOLE_SHARE)) ** 1.5
    shown: Flags = random.random_sample((predictors, rows)) < np.maximum(shares, 1 / predictors)
    return shown


def _describe_answered(answered: Flags, neighbours: Ints) -> Reals:
    """Return what was answered beside each answer, as [predictors, 1 + neighbours, rows].

    The first item is the share of the other questions that were answered. The rest say whether each neighbour was.
    """
    share = (answered.sum(axis=0) - answered) / max(len(answered) - 1, 1)
    return np.concatenate([share[:, None], answered[neighbours]], axis=1, dtype=np.float32)


def _find_weights(logs: Reals, others: Reals) -> Reals:
    """Return each answer's weight [predictors, rows]. `others` comes from `_describe_answered`."""
    weights: Reals = 1 / (1 + np.einsum("pn,pnr->pr", np.exp(logs), others))
    return weights


def _sum_evidence(weights: Reals, evidence: Reals) -> Reals:
    """Return the weighted sum [outcomes, rows] of the evidence [predictors, outcomes, rows]."""
    total: Reals = np.einsum("pr,pkr->kr", weights, evidence)
    return total
