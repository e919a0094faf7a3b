"""Chooses the estimator that a spec asks for, fits it to counted rows, and collects the notices for the author.

`calibrated` and `networks` are large packages, so each is imported only for a spec that needs it.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import msgspec
import numpy as np

from ..count.counts_file import CountsFile
from ..count.dataset import Dataset
from ..count.notices import list_merged_outcomes, list_notices, summarise
from ..count.sample import Sample
from ..errors import InputError, Problem, join_names
from ..model import Model
from ..progress import Progress
from ..spec import Spec
from ..spec.networks import Search
from ..spec.values import place
from .estimator import Estimator
from .fit import Fit
from .naive_bayes import NaiveBayesEstimator
from .outcomes import check_outcomes
from .threads import use_one_thread

if TYPE_CHECKING:
    from .networks.arrows import StatedArrows

_MOST_UNKNOWN = 0.05  # The share of a test column's cells that may be unknown to the model without a notice.


@use_one_thread()
def fit_dataset(spec: Spec, dataset: Dataset, arrows: "StatedArrows | None", progress: Progress) -> Fit:
    """Fit the spec's model to a dataset, and read its test rows."""
    seen = [name for name, cases in zip(dataset.outcomes, dataset.cases, strict=True) if cases]
    check_outcomes(seen, dataset.inputs.at)
    check_outcomes(dataset.outcomes, dataset.inputs.at)

    estimator = _choose_estimator(spec, dataset, arrows, progress)
    model = estimator.model

    notices = [*list_notices(dataset), *list_merged_outcomes(dataset), *estimator.notices]
    is_calibrated = estimator.textbook is not None
    if not is_calibrated:
        notices += _list_lone_count(dataset)
    test = dataset.read_test_rows(spec)
    if test is not None:
        notices += _check_test_rows(model, test, spec)
    left_out = {name: str(reason) for name, reason in dataset.left_out.items() if name in dataset.counts.columns}
    return Fit(model, [*summarise(dataset, is_calibrated), *estimator.summary], notices, estimator, test, left_out)


@use_one_thread()
def save_dataset(spec: Spec, dataset: Dataset, arrows: "StatedArrows | None", progress: Progress) -> CountsFile:
    """Return a dataset as saved counts, with its calibration's parameters or the tables of its network."""
    if arrows is not None:
        return _save_network(spec, dataset, arrows, progress)
    saved = dataset.to_counts_file([])
    if not spec.should_calibrate(np.inf):  # More rows may follow, so even a few are fitted.
        return saved
    from .calibrated import save_calibration, save_texts

    if not _is_lone_text(dataset):
        points, parameters = save_calibration(spec, dataset, progress)
        saved = msgspec.structs.replace(saved, points=points, lesson=parameters)
    return msgspec.structs.replace(saved, words=save_texts(spec, dataset, progress))


def _save_network(spec: Spec, dataset: Dataset, arrows: "StatedArrows", progress: Progress) -> CountsFile:
    """Return a dataset as saved counts, with the table of each node and the smoothing that suits them."""
    from .networks.estimators import StatedArrowsEstimator

    estimator = StatedArrowsEstimator(spec, dataset, progress, arrows)
    tables = estimator.count_tables()
    smoothing = estimator.find_smoothing(tables, estimator.sample)
    pseudocount = smoothing.alpha if estimator.is_calibrated else None
    return msgspec.structs.replace(dataset.to_counts_file(tables.to_json()), pseudocount=pseudocount)


def _choose_estimator(spec: Spec, dataset: Dataset, arrows: "StatedArrows | None", progress: Progress) -> Estimator:
    """Return the estimator that the spec asks for, and refuse the keys that it cannot follow."""
    if spec.network is None and _is_calibrated(spec, dataset):
        from .calibrated import CalibratedEstimator, TextEstimator

        if spec.editable:
            raise InputError("a calibrated model is not `editable`", spec.at, "write `calibrate: false`")
        estimator = TextEstimator if _is_lone_text(dataset) else CalibratedEstimator
        return estimator(spec, dataset, progress)
    if spec.max_questions is not None:
        hint = "remove it, and choose the columns with `only`" if spec.network else "write `calibrate: true`"
        raise InputError("`max_questions` needs a calibrated model that is no network", spec.at, hint)
    if spec.network is None:
        return NaiveBayesEstimator(spec, dataset, progress)
    from .networks.estimators import SearchEstimator, StatedArrowsEstimator

    if isinstance(spec.network, Search):
        return SearchEstimator(spec, dataset, progress, spec.network)
    assert arrows is not None
    return StatedArrowsEstimator(spec, dataset, progress, arrows)


def _is_calibrated(spec: Spec, dataset: Dataset) -> bool:
    """Say whether the model is calibrated. Saved cases count towards that only if their parameters were saved too."""
    is_text = _is_lone_text(dataset)
    with_parameters = [saved for saved in dataset.inputs.saved.values() if (saved.words if is_text else saved.lesson)]
    saved_cases = sum(sum(saved.cases) for saved in with_parameters) * dataset.scale
    if spec.calibrate and not dataset.sample.size and not saved_cases:
        raise InputError(
            "`calibrate` needs rows to learn from",
            place(spec.data),
            "these counts were saved without what their rows taught",
        )
    cases = dataset.sample.cases.amounts if dataset.inputs.saved else dataset.cases
    return spec.should_calibrate(float(cases.sum()) + saved_cases)


def _is_lone_text(dataset: Dataset) -> bool:
    """Say whether the dataset's only predictor is a text."""
    return [column.kind for column in dataset.columns.values()] == ["text"]


def _list_lone_count(dataset: Dataset) -> Iterator[Problem]:
    """Yield a notice if there is just one `count` column, as the textbook model only compares such columns."""
    names = [name for name, column in dataset.columns.items() if column.kind == "count"]
    if len(names) == 1:
        hint = "counts are compared with one another: give a lone one `kind: gaussian` or `kind: binned`"
        at = dataset.columns[names[0]].options.at
        yield Problem(f"`{names[0]}` is the only `count` column, so it tells nothing", at, hint)


def _check_test_rows(model: Model, test: Sample, spec: Spec) -> Iterator[Problem]:
    """Yield notices of the predictors that the test rows lack, or fill with values that the model does not know."""
    lacking = [name for name in model.names if name not in test.columns]
    if lacking:
        yield Problem(f"the test data lacks {join_names(lacking)}", place(spec.test))
    ignored = model.evaluate(test.columns, test.size, marginals=False).ignored
    unknown = [name for name, rows in ignored.items() if rows.mean() > _MOST_UNKNOWN]
    if unknown:
        message = f"the test data has values of {join_names(unknown)} that the model does not know"
        yield Problem(message, place(spec.test))
