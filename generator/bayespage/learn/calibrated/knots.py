"""Knots: the few round values at which a number's table has entries. Each case is counted at its nearest knot."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from ...kinds import BLANK

MOST_KNOTS = 24
_OUTLIERS = 2  # This many cases at each end are ignored when the knots are placed.


class Points(NamedTuple):
    """The cases of a numeric predictor. Each array is [points], and a value is NaN where it is not known."""

    values: Floats
    outcomes: Ints
    cases: Floats

    @classmethod
    def join(cls, parts: Sequence["Points"]) -> "Points":
        """Return the points of all the parts, one part after another."""
        values, outcomes, cases = zip(*parts, strict=True)
        return cls(np.concatenate(values), np.concatenate(outcomes), np.concatenate(cases))


def choose_knots(values: Floats, cases: Floats, is_logarithmic: bool, most: int = MOST_KNOTS) -> Floats:
    """Return rising round numbers near the quantiles of the values. Both arrays are [rows], and a value may be NaN.

    On a logarithmic scale, no knot is rounded to 0.
    """
    known = np.flatnonzero(~np.isnan(values))
    if not len(known):
        return np.ones(1)
    order = known[np.argsort(values[known])]
    cumulative = np.cumsum(cases[order])
    total = cumulative[-1]
    margin = min(_OUTLIERS + 0.5, total / 2)
    quantiles = (1 - np.cos(np.pi * (np.arange(most) + 0.5) / most)) / 2  # They are denser in the tails.
    places = np.searchsorted(cumulative, np.clip(quantiles * total, margin, total - margin))
    knots = np.unique(values[order[places]])
    if len(knots) == 1:
        return knots  # Nearly all values are equal, so the column tells nothing.
    limits = _find_rounding_limits(knots)
    if is_logarithmic:
        limits = np.minimum(limits, knots)
    unit = 10 ** np.floor(np.log10(limits) + 1e-9)
    rounded = (np.round(knots / unit) * unit).tolist()
    return np.unique([float(f"{knot:.15g}") + 0.0 for knot in rounded])  # Adding 0 turns -0 into 0.


def _find_rounding_limits(knots: Floats) -> Floats:
    """Return the coarsest unit to which each knot may be rounded.

    That is the mean of the gaps on its two sides, but at most four times the smaller gap.
    """
    gaps = np.diff(knots)
    below = np.concatenate([gaps[:1], gaps])
    above = np.concatenate([gaps, gaps[-1:]])
    limits: Floats = np.minimum((below + above) / 2, 4 * np.minimum(below, above))
    return limits


def find_nearest_knots(values: Floats, knots: Floats) -> Ints:
    """Return the index of each value's nearest knot, or BLANK for NaN."""
    return np.where(np.isnan(values), BLANK, np.searchsorted(knots[:-1] / 2 + knots[1:] / 2, values))
