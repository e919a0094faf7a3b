"""How much a figure could differ in other cases. The rows of one person are not independent, so they count for less."""

import math

import numpy as np

from ..arrays import Floats, Ints

_Z = 1.959963984540054  # Standard deviations either side of the mean that hold 95% of a normal curve.


def count_independent_cases(weights: Floats, groups: Ints | None) -> float:
    """Return the effective number of cases (Kish, 1965), as if the rows of a group were copies of one another."""
    if groups is None:
        return float(weights.sum())
    sizes = np.bincount(groups, weights)
    return float(sizes.sum() ** 2 / (sizes @ sizes))


def wilson_interval(share: float, cases: float) -> tuple[float, float]:
    """Return the 95% interval of a proportion (Wilson, 1927)."""
    spread = _Z * math.sqrt(max(share * (1 - share), 0) / cases + _Z**2 / (4 * cases**2))
    centre = share + _Z**2 / (2 * cases)
    scale = 1 + _Z**2 / cases
    return max((centre - spread) / scale, 0.0), min((centre + spread) / scale, 1.0)


def ratio_interval(losses: Floats, base_losses: Floats, weights: Floats, groups: Ints | None) -> tuple[float, float]:
    """Return the 95% interval of the ratio of two mean log losses, from each row's losses [rows].

    This is the delta method, with the residuals summed within each group. A log loss is ruled by rare surprises, which
    a test may happen to miss. So the upper end allows for one more: an outcome that had a chance of 1 in the cases.
    """
    base = weights @ base_losses
    ratio = weights @ losses / base
    residuals = losses - ratio * base_losses
    squares = weights @ residuals**2 if groups is None else (np.bincount(groups, weights * residuals) ** 2).sum()
    cases = max(count_independent_cases(weights, groups), 2)
    variance = squares * cases / (cases - 1)
    surprise = math.log(cases) * weights.sum() / cases
    low = ratio - _Z * math.sqrt(variance) / base
    high = ratio + _Z * math.sqrt(variance + surprise**2) / base
    return max(float(low), 0.0), float(high)
