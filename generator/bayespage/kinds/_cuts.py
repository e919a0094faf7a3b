"""Where to cut a number into ranges."""

import math

import numpy as np

from ..rules.arrays import Floats, shares
from ..rules.numbers import spelled
from ._base import Cases


def learn_cuts(values: Floats, cases: Cases) -> list[float]:
    """Split where the outcomes' entropy falls most, while that pays for itself (Fayyad and Irani, 1993)."""
    distinct, codes = np.unique(values, return_inverse=True)
    width = int(cases.outcomes.max(initial=0)) + 1
    counts = np.bincount(codes * width + cases.outcomes, cases.weights, len(distinct) * width).reshape(-1, width)
    cuts, spans = [], [(0, len(distinct))]
    while spans:
        start, stop = spans.pop()
        if split := _best_split(counts[start:stop].astype(np.float64)):
            cuts.append(_between(distinct[start + split - 1], distinct[start + split]))
            spans += [(start, start + split), (start + split, stop)]
    return sorted(cuts)


def _between(low: float, high: float) -> float:
    middle = float(spelled((low + high) / 2))
    return middle if low < middle <= high else float(high)


def _best_split(counts: Floats) -> int:
    """How many of these distinct values go below the best cut; 0 if no cut is worth its description."""
    total = counts.sum(axis=0)
    cases = total.sum()
    if len(counts) < 2 or cases <= 1:
        return 0
    below = counts.cumsum(axis=0)[:-1]
    above = np.maximum(total - below, 0)
    after = (below.sum(axis=1) * _entropy(below) + above.sum(axis=1) * _entropy(above)) / cases
    best = int(after.argmin())
    whole, *halves = (np.count_nonzero(part) * _entropy(part) for part in (total, below[best], above[best]))
    price = math.log2(cases - 1) + math.log2(3 ** int(np.count_nonzero(total)) - 2) - whole + sum(halves)
    return best + 1 if _entropy(total) - after[best] > price / cases else 0


def _entropy(counts: Floats) -> Floats:
    share = shares(counts)
    bits: Floats = -(share * np.log2(share, out=np.zeros_like(share), where=share > 0)).sum(axis=-1)
    return bits
