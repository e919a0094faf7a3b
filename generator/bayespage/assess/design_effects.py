"""How many rows are worth one independent case, where a person has several. A page widens its interval by that.

A design effect is the variance of a total whose terms are first added up within each person, divided by the variance
that it would have if the rows were independent (Kish, 1965).
"""

import numpy as np

from ..arrays import Floats, Ints
from ..learn.fit import Fit

_LOWEST_LOG = -50  # It stands for an outcome that an answer rules out.


def measure_design_effects(fit: Fit) -> list[float] | None:
    """Return the design effect of the counted priors, and then that of each predictor's numbers. Each is 1 or more.

    The result is None if no rows belong together, or if the model's page has no interval.
    """
    model = fit.model
    if fit.estimator is None or model.network or model.takes_only_text:
        return None
    dataset = fit.estimator.dataset
    sample = dataset.sample
    if sample.groups is None or np.bincount(sample.groups).max() < 2:
        return None
    outcomes = sample.cases.outcomes
    weights = sample.cases.amounts
    _, pairs = np.unique(sample.groups * len(model.outcomes) + outcomes, return_inverse=True)
    effects = [_measure_outcomes(outcomes, weights, sample.groups, pairs)]
    for predictor in model.predictors:
        column = sample.columns.get(predictor.name)
        if column is None or predictor.family == "prose":
            effects.append(1.0)
        else:
            logs = predictor.score(column).logs
            effects.append(_measure_answers(logs, outcomes, weights * column.filled(), pairs))
    # A sample has only its share of a person's other rows.
    sampled = sample.size / dataset.counts.reservoir.rows_seen
    return [round(1 + max(effect - 1, 0) / sampled, 1) for effect in effects]


def _measure_outcomes(outcomes: Ints, weights: Floats, groups: Ints, pairs: Ints) -> float:
    """Return the design effect of the outcomes' shares. All are [rows], and `pairs` numbers each group's outcomes."""
    priors = np.bincount(outcomes, weights) / weights.sum()
    sizes = np.bincount(groups, weights)
    # This is the sum of (cases − size × prior)² over all groups and outcomes, without a table of them.
    together = float(np.sum(np.bincount(pairs, weights) ** 2))
    together -= 2 * float(weights @ (sizes[groups] * priors[outcomes]))
    together += float(sizes @ sizes) * float(priors @ priors)
    apart = weights.sum() * (1 - priors @ priors)
    return float(together / apart) if apart > 0 else 1.0


def _measure_answers(logs: Floats, outcomes: Ints, weights: Floats, pairs: Ints) -> float:
    """Return the design effect of what the answers say for their own rows' outcomes. `logs` is [rows, outcomes]."""
    logs = np.maximum(logs - logs.max(axis=1, keepdims=True), _LOWEST_LOG)
    support = np.nan_to_num(logs[np.arange(len(logs)), outcomes] - logs.mean(axis=1))
    means = np.bincount(outcomes, weights * support) / np.maximum(np.bincount(outcomes, weights), 1e-12)
    residuals = support - means[outcomes]
    together = np.sum(np.bincount(pairs, weights * residuals) ** 2)
    apart = weights @ residuals**2
    return float(together / apart) if apart > 0 else 1.0
