"""Numbers outside their predictor's `limits`, which are more often slips than facts.

Nobody is there to confirm such a number, as a page's reader is. Leaving it out would hide a true extreme. So it counts,
and its result names it and gives no action. templates/runtime/unusual.js does the same.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from ..arrays import Flags
from ..cells.column import Column
from ..kinds import Predictor


def find_unusual(predictors: Sequence[Predictor], columns: Mapping[str, Column]) -> dict[str, Flags]:
    """Return where each predictor's answers are unusual, as [cases]. Those with no such answer are left out."""
    found = {}
    for predictor in predictors:
        if predictor.name in columns and predictor.limits:
            low, high = predictor.limits
            values = columns[predictor.name].numbers(predictor.options.answer_units).values
            is_unusual = (values < low) | (values > high)
            if np.count_nonzero(is_unusual):
                found[predictor.name] = is_unusual
    return found
