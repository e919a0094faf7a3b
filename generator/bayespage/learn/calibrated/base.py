"""The base class of the calibrated estimators, for tables and for texts."""

from functools import cached_property

import numpy as np

from ...count.sample import Fold
from ...model import Model
from ..estimator import Cost, Estimator
from ..naive_bayes import NaiveBayesEstimator


class Calibrator(Estimator):
    """An estimator that improves on the textbook model. To leave a fold out, it learns everything again."""

    @property
    def cost(self) -> Cost:
        return Cost.MODERATE

    @cached_property
    def textbook(self) -> NaiveBayesEstimator:
        """The estimator of the textbook model, whose predictors and counts this one starts from."""
        return NaiveBayesEstimator(self.spec, self.dataset, self.progress)

    def fit(self) -> Model:
        """Fit the model to all the rows, and pass on the textbook model's notices."""
        self.progress("calibrating")
        model = self.fit_without(Fold(self.sample, np.zeros(self.sample.size)))
        self.notices += self.textbook.notices
        return model
