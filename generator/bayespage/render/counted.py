"""Leaves out of a large model's scripts the probabilities that its counts give. runtime/counted.js works them out.

A page holds the counts anyway, and a probability takes about ten times the room of its count.
"""

from collections import defaultdict

import numpy as np

from ..arrays import Flags, Floats
from ..kinds import Discrete, Smoothing
from ..model import Model

_FEWEST_NUMBERS = 10_000  # A smaller model gains too little.
_STACKED_NUMBERS = 1_000_000  # Tables are checked together, up to about so many numbers at once.


def find_counted_tables(model: Model) -> list[int]:
    """Return the predictors whose probabilities the scripts can do without. A small model has none."""
    if model.network or model.smoothing is None or sum(each.size for each in model.predictors) < _FEWEST_NUMBERS:
        return []
    by_size: dict[int, list[tuple[int, Floats, Floats]]] = defaultdict(list)
    for index, predictor in enumerate(model.predictors):
        if model.calibration and model.calibration.tables[index]:
            continue  # Its evidence stands in for its probabilities.
        if isinstance(predictor, Discrete) and predictor.counts is not None and predictor.size:
            by_size[predictor.size].append((index, predictor.counts, predictor.probabilities))
    counted: list[int] = []
    for size, tables in by_size.items():
        step = max(1, _STACKED_NUMBERS // size)
        for start in range(0, len(tables), step):
            indices, counts, probabilities = zip(*tables[start : start + step], strict=True)
            follows = _follow_from_counts(probabilities, np.array(counts), model.smoothing)
            counted += np.array(indices)[follows].tolist()
    return counted


def _follow_from_counts(probabilities: tuple[Floats, ...], counts: Floats, smoothing: Smoothing) -> Flags:
    """Tell for each table whether the script would get every probability to the last bit.

    `counts` is [tables, attributes, outcomes], and is overwritten.
    """
    attributes = counts.shape[1]
    added = smoothing.pseudocount(attributes)
    totals = counts.cumsum(axis=1)[:, -1:] + added * attributes  # A running sum adds in the script's order.
    counts += added
    with np.errstate(invalid="ignore"):
        counts /= totals
    follows: Flags = np.all(counts == probabilities, axis=(1, 2))
    return follows
