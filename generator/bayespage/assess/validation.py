"""Scores a model on unseen rows, beside the textbook model and the model with all questions, and writes its report."""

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
from .scores import HeldOutScores, cross_validate, score_test_rows

if TYPE_CHECKING:  # A stated model never loads pyarrow.
    from ..count.dataset import Dataset

_FEWEST_ROWS = 4
_MOST_PROPAGATED = 2_000_000  # Rows × numbers in the junction tree.


class _Comparison(NamedTuple):
    """The scores of a model and of those that it is compared with, all on the same rows."""

    method: Method
    folds: int
    limits: Sequence[int]  # The smaller numbers of answers that were tried too.
    own: HeldOutScores
    textbook: HeldOutScores | None
    long_form: HeldOutScores | None


@use_one_thread()
def assess_model(fit: Fit) -> Report | None:
    """Score a model on its test rows, or else by cross-validation. None means that there are too few rows."""
    estimator = fit.estimator
    if estimator is None:
        return None
    model = add_validation_rules(estimator.spec, estimator.model)
    if fit.test is not None and fit.test.size:
        comparison = _compare_on_test_rows(model, estimator, fit.test, _choose_limits(model, fit.test.size))
    elif estimator.sample.size >= _FEWEST_ROWS:
        comparison = _compare_on_folds(estimator, _choose_limits(model, estimator.sample.size))
    else:
        return None
    return _write_report(model, estimator.dataset, comparison)


def _choose_limits(model: Model, rows: int) -> list[int]:
    """Return the numbers of answers to try besides all: half, and two.

    A network must propagate each partly answered row through its junction tree, so a large job gets none.
    """
    if model.network and rows * model.network.tree.size > _MOST_PROPAGATED:
        return []
    questions = len(model.predictors)
    return sorted((limit for limit in {questions // 2, 2} if 0 < limit < questions), reverse=True)


def _compare_on_folds(estimator: Estimator, limits: Sequence[int]) -> _Comparison:
    """Cross-validate the model and those that it is compared with, on the same folds."""
    folds = estimator.folds
    return _Comparison(
        method="held-out" if len(folds) == 1 else "cross-validation",
        folds=len(folds),
        limits=limits,
        own=cross_validate(estimator, folds, limits),
        textbook=cross_validate(estimator.textbook, folds, limits) if estimator.textbook else None,
        long_form=cross_validate(estimator.long_form, folds, ()) if estimator.long_form else None,
    )


def _compare_on_test_rows(model: Model, estimator: Estimator, test: Sample, limits: Sequence[int]) -> _Comparison:
    """Score the model and those that it is compared with on the spec's `test` rows."""
    rows = limit_scores(test, len(model.outcomes))
    return _Comparison(
        method="test",
        folds=1,
        limits=limits,
        own=score_test_rows(model, rows, limits),
        textbook=score_test_rows(estimator.textbook.model, rows, limits) if estimator.textbook else None,
        long_form=score_test_rows(estimator.long_form.model, rows, ()) if estimator.long_form else None,
    )


def _write_report(model: Model, dataset: "Dataset", comparison: _Comparison) -> Report:
    """Work out the model card's figures, with counted priors and no costs."""
    assert model.cases is not None
    scores = comparison.own
    truth = scores.rows.cases.outcomes
    weights = scores.rows.cases.amounts
    groups = scores.rows.groups
    count = len(model.outcomes)
    commonest = model.cases.argmax()
    results = Results(model.outcomes, scores.logs[0], scores.priors, np.ones(count))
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
        method=comparison.method,
        folds=comparison.folds,
        cases=float(weights.sum()),
        cases_counted=float(model.cases.sum()),
        is_survey=dataset.population.is_survey,
        kept_together=_describe_groups(dataset, groups),
        questions=len(model.predictors),
        skill=scores.skills[0],
        skill_interval=scores.skill_interval,
        textbook_skill=comparison.textbook.skills[0] if comparison.textbook else None,
        few_answers=_list_few_answers(comparison),
        long_form=LongForm(len(dataset.columns), comparison.long_form.skills[0]) if comparison.long_form else None,
        gap=find_gap(confidence, is_right, results.decision == commonest, weights, groups),
        accuracy=accuracy,
        accuracy_interval=wilson_interval(accuracy, count_independent_cases(weights, groups)),
        baseline=float(np.average(truth == commonest, weights=weights)),
        log_loss=float(np.average(scores.losses[0], weights=weights)),
        brier=metrics.brier_score(chances, truth, weights),
        auc=float(np.mean(areas)) if areas else None,
        confidence=float(np.average(confidence, weights=weights)),
        outcomes=outcomes,
        confusion=metrics.count_confusions(truth, results.decision, weights, count),
        calibration=bin_forecasts(predicted, happened, weights, groups, TENTHS),
        decision_curve=metrics.trace_decision_curve(chances, truth, weights, model.focus),
        page_accuracy=_measure_page_accuracy(model, scores, results.decision),
    )


def _describe_groups(dataset: "Dataset", groups: Ints | None) -> Literal["people", "copies"] | None:
    """Say which rows stayed in one fold, if any did."""
    if groups is None or np.bincount(groups).max() < 2:
        return None
    return "people" if dataset.population.group_column else "copies"


def _list_few_answers(comparison: _Comparison) -> list[FewAnswers]:
    """Return the model's skill, and the textbook model's, under each limit on the answers."""
    return [
        FewAnswers(
            limit, comparison.own.skills[index], comparison.textbook.skills[index] if comparison.textbook else None
        )
        for index, limit in enumerate(comparison.limits, 1)
    ]


def _measure_page_accuracy(model: Model, scores: HeldOutScores, plain_decisions: Ints) -> float | None:
    """Return the accuracy under the page's own priors and costs, or None if they change no decision."""
    priors = model.priors if model.priors_from == "stated" else scores.priors
    decisions = Results(model.outcomes, scores.logs[0], priors, model.costs).decision
    if (decisions == plain_decisions).all():
        return None
    return float(np.average(decisions == scores.rows.cases.outcomes, weights=scores.rows.cases.amounts))
