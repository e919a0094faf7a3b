"""The calibrated model of a text. Start at `estimator`, which runs `fit`.

A word's weight is its smoothed log-frequency (`counted`) times a fitted scale, plus as much of a `correction` as
validation supports. The scales and the correction are the `parameters`, which saved counts carry.
"""

from .estimator import TextEstimator, fit_words, save_texts

__all__ = ["TextEstimator", "fit_words", "save_texts"]
