"""The figures of a report, from the results for cases whose outcome is known.

`probabilities` is [rows, outcomes]. `truth` is each row's outcome, and `weights` its number of cases.
`groups` numbers the rows of each person, and is None where every case stands alone.
"""

import numpy as np

from ..arrays import Flags, Floats, Ints
from .calibration import OUTCOME_EDGES, bin_forecasts
from .report import DecisionCurve, OutcomeReport

_CURVE_POINTS = 60
_THRESHOLDS = 50
_HIGHEST_THRESHOLDS = (0.05, 0.1, 0.2, 0.5, 1.0)


def brier_score(probabilities: Floats, truth: Ints, weights: Floats) -> float:
    """Return the mean squared error of the probabilities, summed over the outcomes. It is halved for two."""
    errors = (probabilities**2).sum(axis=1) - 2 * probabilities[np.arange(len(truth)), truth] + 1
    return float(np.average(errors, weights=weights)) / (2 if probabilities.shape[1] == 2 else 1)


def count_confusions(truth: Ints, chosen: Ints, weights: Floats, outcomes: int) -> list[tuple[int, int, float]]:
    """Return (true outcome, chosen outcome, cases) for each pair that occurs. Rows with no decision are left out."""
    is_decided = chosen >= 0
    pairs, pair = np.unique(truth[is_decided] * outcomes + chosen[is_decided], return_inverse=True)
    cases = np.bincount(pair, weights[is_decided])
    return [(*divmod(slot, outcomes), count) for slot, count in zip(pairs.tolist(), cases.tolist(), strict=True)]


def report_outcome(
    scores: Floats, is_true: Flags, is_chosen: Flags, weights: Floats, groups: Ints | None
) -> OutcomeReport:
    """Judge one outcome against all the others. `scores` is the probability that each row gave it."""
    positives = weights[is_true].sum()
    negatives = weights[~is_true].sum()
    hits = weights[is_true & is_chosen].sum()
    false_alarms = weights[~is_true & is_chosen].sum()
    area, curve = _trace_roc(scores, is_true, weights) if positives and negatives else (None, [])
    return OutcomeReport(
        cases=float(positives),
        expected=float(scores @ weights),
        sensitivity=_divide(hits, positives),
        specificity=_divide(negatives - false_alarms, negatives),
        precision=_divide(hits, hits + false_alarms),
        auc=area,
        roc=curve,
        calibration=bin_forecasts(scores, is_true, weights, groups, OUTCOME_EDGES),
    )


def trace_decision_curve(
    probabilities: Floats, truth: Ints, weights: Floats, focus: int | None
) -> DecisionCurve | None:
    """Return the net benefit of acting on one of two outcomes: the focus, or else the rarer (Vickers and Elkin, 2006).

    At a threshold t, it is (true positives − false positives × t / (1 − t)) / cases. The thresholds run up to at least
    five times the outcome's share. There is no curve for more outcomes, or where only one was scored.
    """
    shares = np.bincount(truth, weights, probabilities.shape[1]) / weights.sum()
    if len(shares) != 2 or not shares.all():
        return None
    outcome = int(shares[1] <= shares[0]) if focus is None else focus
    highest = next((each for each in _HIGHEST_THRESHOLDS if each >= 5 * shares[outcome]), 1.0)
    thresholds = (highest * np.arange(_THRESHOLDS) / _THRESHOLDS).round(4)
    odds = thresholds / (1 - thresholds)
    is_acted_on = probabilities[:, outcome] >= thresholds[:, None]
    hits = is_acted_on @ (weights * (truth == outcome))
    false_alarms = is_acted_on @ (weights * (truth != outcome))
    model = (hits - false_alarms * odds) / weights.sum()
    everyone = shares[outcome] - shares[1 - outcome] * odds
    return DecisionCurve(outcome, thresholds.tolist(), model.round(6).tolist(), everyone.round(6).tolist())


def _divide(part: float, whole: float) -> float | None:
    """Return a share, or None if there is nothing to take it of."""
    return float(part / whole) if whole > 0 else None


def _trace_roc(scores: Floats, is_true: Flags, weights: Floats) -> tuple[float, list[tuple[float, float]]]:
    """Return the area under the ROC curve, and a few evenly spaced points (false positive rate, sensitivity)."""
    order = np.argsort(-scores)
    steps = np.append(np.flatnonzero(np.diff(scores[order])), len(order) - 1)  # The last row of each run of ties.
    y = np.append(0, (weights * is_true)[order].cumsum()[steps])
    x = np.append(0, (weights * ~is_true)[order].cumsum()[steps])
    y /= y[-1]
    x /= x[-1]
    shown = np.unique(np.searchsorted(x + y, np.linspace(0, 2, _CURVE_POINTS)).clip(max=len(x) - 1))
    points = zip(x[shown].round(4).tolist(), y[shown].round(4).tolist(), strict=True)
    return float(np.trapezoid(y, x)), list(points)
