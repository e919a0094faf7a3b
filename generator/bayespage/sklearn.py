"""A bayespage model as a scikit-learn classifier, for `cross_val_score` and `Pipeline`. docs/python.md describes it."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .api import fit
from .api.classifier import View
from .arrays import Floats
from .cells.python_values import as_cell
from .cells.spelling import default_name
from .read.extras import explain_install

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.utils import Tags
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d, validate_data
except ModuleNotFoundError:
    raise ImportError(f"bayespage.sklearn needs scikit-learn; {explain_install('sklearn')}") from None

_OUTCOME = "(outcome)"
_WEIGHT = "(weight)"


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]  # scikit-learn has no types.
    """Fits as `bayespage.fit` does. `keys` holds any further keys of a spec, and `classifier_` is the fitted model."""

    def __init__(
        self, calibrate: bool | None = None, max_questions: int | None = None, keys: Mapping[str, object] | None = None
    ) -> None:
        self.calibrate = calibrate
        self.max_questions = max_questions
        self.keys = keys

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from a frame or an array [rows, columns]. A weight is a number of cases."""
        y = column_or_1d(y, warn=True)
        check_classification_targets(y)
        check_consistent_length(X, y, sample_weight)
        self.classes_, truth = np.unique(y, return_inverse=True)
        outcomes = [as_cell(each) for each in self.classes_]
        columns = self._read_columns(X, reset=True)
        columns[_OUTCOME] = np.array(outcomes, dtype=object)[truth]
        keys: dict[str, Any] = {"calibrate": self.calibrate, "max_questions": self.max_questions, **(self.keys or {})}
        if sample_weight is not None:
            columns[_WEIGHT] = np.asarray(sample_weight, dtype=np.float64)
            keys["weight"] = {"column": _WEIGHT, "kind": "frequency"}
        self.classifier_ = fit(columns, outcome=_OUTCOME, outcomes=outcomes, **keys)
        return self

    def predict_proba(self, X: Any) -> Floats:
        """Return the chance [rows, classes] of each class. A row that rules out every class gets the priors."""
        return self._evaluate(X, "posterior")

    def predict(self, X: Any) -> NDArray[Any]:
        """Return each row's class. Costs count, if `keys` states any."""
        best = self._evaluate(X, "adjusted").argmax(axis=1)
        classes: NDArray[Any] = self.classes_[best]
        return classes

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.string = True
        tags.input_tags.categorical = True
        return tags

    def _evaluate(self, X: Any, view: View) -> Floats:
        """Return one view's shares [rows, classes]. A row that rules out every class gets the priors."""
        check_is_fitted(self)
        results = self.classifier_.predict(self._read_columns(X, reset=False), view)
        shares = np.array([results[f"{view}_{name}"] for name in self.classifier_.outcomes], dtype=np.float64).T
        return np.where(np.isnan(shares), self.classifier_.model.priors, shares)

    def _read_columns(self, X: Any, reset: bool) -> dict[str, Any]:
        """Return the columns by name. Those of an array are `Col1`, `Col2` and so on, as in a file with no header."""
        if hasattr(X, "columns") and all(isinstance(name, str) for name in X.columns):
            validate_data(self, X, reset=reset, skip_check_array=True)
            return {name: X[name] for name in X.columns}
        array = validate_data(self, X, reset=reset, dtype=None, ensure_all_finite=False)
        return {default_name(index): column for index, column in enumerate(array.T)}
