"""Whether chances come true. A forecast is a chance [rows] that was given, with whether the thing then happened."""

import math
from collections.abc import Sequence

import numpy as np

from ..arrays import Flags, Floats, Ints
from .intervals import count_independent_cases, wilson_interval
from .report import CalibrationBin, Gap

TENTHS = tuple(np.linspace(0, 1, 11)[1:-1])
OUTCOME_EDGES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.95)  # Finer for small chances, which a rare outcome mostly has.
_BAND_EDGES = (0.5, 0.7, 0.9, 0.99)
_FALSE_ALARMS = 0.05  # At most this share of the models within the tolerance is found to have a gap.
_LEAST_TOLERANCE = 0.005
_MOST_TOLERANCE = 0.05


def bin_forecasts(
    predicted: Floats, happened: Flags, weights: Floats, groups: Ints | None, edges: Sequence[float]
) -> list[CalibrationBin]:
    """Sort forecasts into the ranges between the edges, and say how often those of each range came true."""
    bins = np.searchsorted(edges, predicted)
    cases = np.bincount(bins, weights)
    given = np.bincount(bins, weights * predicted)
    seen = np.bincount(bins, weights * happened)
    result = []
    for index in np.flatnonzero(cases):
        observed = float(seen[index] / cases[index])
        independent = cases[index] if groups is None else count_independent_cases(weights * (bins == index), groups)
        interval = wilson_interval(observed, float(independent))
        result.append(CalibrationBin(float(given[index] / cases[index]), observed, float(cases[index]), interval))
    return result


def find_gap(confidence: Floats, is_right: Flags, is_usual: Flags, weights: Floats, groups: Ints | None) -> Gap | None:
    """Test whether the chances of the chosen outcomes come true. None means that no clear gap was found.

    The cases are tested all together, and in five bands of confidence. Choices of the commonest outcome (`is_usual`)
    have bands of their own, so that their errors cannot cancel those of the others. The tests share `_FALSE_ALARMS`.
    """
    bands = 2 * np.searchsorted(_BAND_EDGES, confidence) + is_usual
    parts = [weights, *(weights * (bands == band) for band in np.unique(bands))]
    needed = math.log(2 * len(parts) / _FALSE_ALARMS)
    gaps = set()
    for part in parts:
        if part.any():
            claimed = 1 - float(np.average(confidence, weights=part))
            wrong = float(np.average(~is_right, weights=part))
            gaps.add(_compare_errors(claimed, wrong, needed / count_independent_cases(part, groups)))
    if "overconfident" in gaps:
        return "overconfident"
    return "underconfident" if "underconfident" in gaps else None


def _compare_errors(claimed: float, wrong: float, needed: float) -> Gap | None:
    """Say whether a share of errors is clearly outside the tolerance round the claimed share.

    With enough cases any model is a little off, so only a gap that matters counts. That is 5 points, or errors half as
    common again as claimed, if those are at least half a point more. By Hoeffding's first theorem (1963), n cases stray
    by a divergence of d with a chance of at most exp(−n d), however few or rare the errors. `needed` is that d.
    """
    most = claimed + min(max(claimed / 2, _LEAST_TOLERANCE), _MOST_TOLERANCE)
    least = claimed - _MOST_TOLERANCE
    if wrong > most and _measure_divergence(wrong, most) > needed:
        return "overconfident"
    if wrong < least and _measure_divergence(wrong, least) > needed:
        return "underconfident"
    return None


def _measure_divergence(observed: float, expected: float) -> float:
    """Return the Kullback-Leibler divergence of one proportion from another, in nats."""
    pairs = [(observed, expected), (1 - observed, 1 - expected)]
    return sum(share * math.log(share / other) for share, other in pairs if share > 0)
