"""The default model from rows. Its chances are calibrated for whichever questions were answered.

Start at `estimator`. It reads each answer as a level of its predictor (`levels`, `knots`), and `trainer` then fits the
model in three steps:

1. `tables` gives each predictor a table of evidence, blended from several `shapes`.
2. `overlap` finds how much each answer counts beside the others.
3. `correction` fits a ridge logistic regression to what is still wrong.

Steps 2 and 3 use only held-out evidence: what a row's answers say according to tables fitted without that row. Their
result is the `parameters`, which `saved` stores in saved counts. A text has its own fit, in `words`.

`model/calibration.py` holds the finished model, and `docs/arithmetic.md` gives its formula.
"""

from .estimator import CalibratedEstimator, save_calibration
from .words import TextEstimator, save_texts

__all__ = ["CalibratedEstimator", "TextEstimator", "save_calibration", "save_texts"]
