"""Try a model and its rivals on the same unseen rows, and report how it went."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from ..arrays import Ints
from ..count.sample import Sample
from ..learn.estimator import Estimator, limit_scores
from ..learn.fit import Fit
from ..learn.rules import add_validation_rules
from ..learn.threads import use_one_thread
from ..model import Model, Results
from . import metrics
from .calibration import TENTHS, bin_forecasts, find_gap
from .intervals import count_independent_cases, wilson_interval
from .report import FewAnswers, LongForm, Method, Report
from .trials import Trial, cross_validate, score_test_rows

if TYPE_CHECKING:  # A stated model never loads pyarrow.
    from ..count.dataset import Dataset

_FEWEST_ROWS = 4
_MOST_PROPAGATED = 2_000_000  # Rows × numbers in the junction tree.


class _Trials(NamedTuple):
    """The trials of a model and of its rivals, all on the same rows."""

    method: Method
    folds: int
    limits: Sequence[int]  # The smaller numbers of answers that were tried too.
    own: Trial
    textbook: Trial | None
    long_form: Trial | None


@use_one_thread()
def assess_model(fit: Fit) -> Report | None:
    """Score a model on its test rows, or else by cross-validation. None means that there are too few rows."""
    estimator = fit.estimator
    if estimator is None:
        return None
    model = add_validation_rules(estimator.spec, estimator.model)
    if fit.test is not None and fit.test.size:
        trials = _try_on_test_rows(model, estimator, fit.test, _choose_limits(model, fit.test.size))
    elif estimator.sample.size >= _FEWEST_ROWS:
        trials = _try_on_folds(estimator, _choose_limits(model, estimator.sample.size))
    else:
        return None
    return _write_report(model, estimator.dataset, trials)


def _choose_limits(model: Model, rows: int) -> list[int]:
    """Give the numbers of answers to try besides all: half, and two.

    A network must propagate each partly answered row through its junction tree, so a large job gets none.
    """
    if model.network and rows * model.network.tree.size > _MOST_PROPAGATED:
        return []
    questions = len(model.predictors)
    return sorted((limit for limit in {questions // 2, 2} if 0 < limit < questions), reverse=True)


def _try_on_folds(estimator: Estimator, limits: Sequence[int]) -> _Trials:
    folds = estimator.folds
    return _Trials(
        method="held-out" if len(folds) == 1 else "cross-validation",
        folds=len(folds),
        limits=limits,
        own=cross_validate(estimator, folds, limits),
        textbook=cross_validate(estimator.textbook, folds, limits) if estimator.textbook else None,
        long_form=cross_validate(estimator.long_form, folds, ()) if estimator.long_form else None,
    )


def _try_on_test_rows(model: Model, estimator: Estimator, test: Sample, limits: Sequence[int]) -> _Trials:
    rows = limit_scores(test, len(model.outcomes))
    return _Trials(
        method="test",
        folds=1,
        limits=limits,
        own=score_test_rows(model, rows, limits),
        textbook=score_test_rows(estimator.textbook.model, rows, limits) if estimator.textbook else None,
        long_form=score_test_rows(estimator.long_form.model, rows, ()) if estimator.long_form else None,
    )


def _write_report(model: Model, dataset: "Dataset", trials: _Trials) -> Report:
    """Work out the model card's figures, with counted priors and no costs."""
    assert model.cases is not None
    trial = trials.own
    truth = trial.rows.cases.outcomes
    weights = trial.rows.cases.amounts
    groups = trial.rows.groups
    count = len(model.outcomes)
    commonest = model.cases.argmax()
    results = Results(model.outcomes, trial.logs[0], trial.priors, np.ones(count))
    chances = results.posterior
    is_right = results.decision == truth
    confidence = chances.max(axis=1)

    accuracy = float(np.average(is_right, weights=weights))
    outcomes = [
        metrics.report_outcome(chances[:, each], truth == each, results.decision == each, weights, groups)
        for each in range(count)
    ]
    areas = [each.auc for each in outcomes if each.auc is not None]
    predicted, happened = (chances[:, 1], truth == 1) if count == 2 else (confidence, is_right)
    return Report(
        method=trials.method,
        folds=trials.folds,
        cases=float(weights.sum()),
        cases_counted=float(model.cases.sum()),
        is_survey=dataset.population.is_survey,
        kept_together=_describe_groups(dataset, groups),
        questions=len(model.predictors),
        skill=trial.skills[0],
        skill_interval=trial.skill_interval,
        textbook_skill=trials.textbook.skills[0] if trials.textbook else None,
        few_answers=_list_few_answers(trials),
        long_form=LongForm(len(dataset.columns), trials.long_form.skills[0]) if trials.long_form else None,
        gap=find_gap(confidence, is_right, results.decision == commonest, weights, groups),
        accuracy=accuracy,
        accuracy_interval=wilson_interval(accuracy, count_independent_cases(weights, groups)),
        baseline=float(np.average(truth == commonest, weights=weights)),
        log_loss=float(np.average(trial.losses[0], weights=weights)),
        brier=metrics.brier_score(chances, truth, weights),
        auc=float(np.mean(areas)) if areas else None,
        confidence=float(np.average(confidence, weights=weights)),
        outcomes=outcomes,
        confusion=metrics.count_confusions(truth, results.decision, weights, count),
        calibration=bin_forecasts(predicted, happened, weights, groups, TENTHS),
        decision_curve=metrics.trace_decision_curve(chances, truth, weights, model.focus),
        page_accuracy=_measure_page_accuracy(model, trial, results.decision),
    )


def _describe_groups(dataset: "Dataset", groups: Ints | None) -> Literal["people", "copies"] | None:
    """Say which rows stayed in one fold, if any did."""
    if groups is None or np.bincount(groups).max() < 2:
        return None
    return "people" if dataset.population.group_column else "copies"


def _list_few_answers(trials: _Trials) -> list[FewAnswers]:
    return [
        FewAnswers(limit, trials.own.skills[index], trials.textbook.skills[index] if trials.textbook else None)
        for index, limit in enumerate(trials.limits, 1)
    ]


def _measure_page_accuracy(model: Model, trial: Trial, plain_decisions: Ints) -> float | None:
    """Give the accuracy under the page's own priors and costs, or None if they change no decision."""
    priors = model.priors if model.priors_from == "stated" else trial.priors
    decisions = Results(model.outcomes, trial.logs[0], priors, model.costs).decision
    if (decisions == plain_decisions).all():
        return None
    return float(np.average(decisions == trial.rows.cases.outcomes, weights=trial.rows.cases.amounts))
