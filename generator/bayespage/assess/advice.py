"""What an author could do better, each with the line to write."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, n_log_n, split_evenly
from ..count.sample import Sample
from ..errors import Problem, join_names
from ..kinds import Cases, Discrete, Predictor
from ..learn.fit import Fit
from ..model import Model
from .report import FEW_CASES, Report

_MOST_ROWS = 3000
_MOST_GIVEAWAYS = 3
_FEWEST_CASES = 30
_LARGEST_TABLE = 10**6
_CELLS_AT_ONCE = 200_000


class _Classes(NamedTuple):
    """The sampled cells of some columns, each sorted into a few classes. Class 0 is "not known"."""

    names: list[str]
    codes: Ints  # [columns, rows]
    sizes: Ints  # [columns]: how many classes each has.


def list_advice(fit: Fit, report: Report | None) -> list[Problem]:
    """Return advice on the whole model, and then on its predictors. A stated model gets none."""
    if fit.estimator is None:
        return []
    model = fit.model
    advice = list(_advise_on_model(model, report))
    sample = fit.estimator.dataset.sample.limit(_MOST_ROWS)
    if sample.cases.amounts.sum() < _FEWEST_CASES:
        return advice
    for name in _find_giveaways(model, sample)[:_MOST_GIVEAWAYS]:
        hint = f"if it is known only afterwards, write `ignore: [{name}]`"
        advice.append(Problem(f"`{name}` all but gives the outcome away", hint=hint))
    return advice


def _advise_on_model(model: Model, report: Report | None) -> Iterator[Problem]:
    """Yield advice on rare outcomes, and on what the model card shows."""
    assert model.cases is not None
    rare = [name for name, cases in zip(model.outcomes, model.cases, strict=True) if cases < FEW_CASES]
    if rare:
        hint = "add rows, or merge rare outcomes"
        yield Problem(f"{join_names(rare)}: under {FEW_CASES} cases is little to learn from", hint=hint)
    if report is None:
        return
    unscored = [model.outcomes[each] for each in report.barely_scored if model.cases[each] >= FEW_CASES]
    if unscored:
        hint = "to judge a rare outcome, keep more of its rows apart, and name them with `test:`"
        yield Problem(f"{join_names(unscored)}: the card scored under {FEW_CASES} cases", hint=hint)
    if report.cases >= 100 and not report.beats_guessing:
        message = "the chances are not clearly better than guessing from the base rates"
        yield Problem(message, hint="add rows, or other predictors")


def _find_giveaways(model: Model, sample: Sample) -> list[str]:
    """Return the names of the predictors that alone remove over 95% of the outcome's entropy, which suggests a leak."""
    outcomes = len(model.outcomes)
    sampled = [each for each in model.predictors if each.name in sample.columns]
    discrete = [each for each in sampled if isinstance(each, Discrete) and each.size < _LARGEST_TABLE]
    numeric = [each for each in sampled if each.is_numeric and not isinstance(each, Discrete)]
    most = _CELLS_AT_ONCE // (sample.size * outcomes) + 1
    groups = [_classify_attributes(group, sample) for group in split_evenly(discrete, most)]
    groups += [_classify_numbers(group, sample) for group in split_evenly(numeric, most)]
    found: set[str] = set()
    for classes in groups:
        mutual, entropy = _measure_information(classes, sample.cases, outcomes)
        found.update(compress(classes.names, (entropy > 0.05) & (mutual > 0.95 * entropy)))
    return [name for name in model.names if name in found]


def _classify_attributes(predictors: Sequence[Discrete], sample: Sample) -> _Classes:
    """Return the sample's answers to discrete predictors, with each attribute as one class."""
    codes = np.array([each.locate(sample.columns[each.name]) for each in predictors])
    sizes = np.array([len(each.attributes) + 1 for each in predictors])
    return _Classes([each.name for each in predictors], np.maximum(codes + 1, 0), sizes)


def _classify_numbers(predictors: Sequence[Predictor], sample: Sample) -> _Classes:
    """Sort each predictor's numbers into six classes of equal size."""
    values = np.array([sample.columns[each.name].numbers(each.options.data_units).values for each in predictors])
    is_known = ~np.isnan(values)
    ranks = is_known.sum(axis=1, keepdims=True) * np.arange(1, 6) // 6
    codes = is_known.astype(np.intp)
    for cuts in np.take_along_axis(np.sort(values), ranks, axis=1).T:
        codes += values >= cuts[:, None]
    return _Classes([each.name for each in predictors], codes, np.full(len(predictors), 7))


def _measure_information(classes: _Classes, cases: Cases, outcomes: int) -> tuple[Floats, Floats]:
    """Return each column's mutual information with the outcome, and the outcome's entropy.

    Both are [columns], in nats, over the cases in which that column is known.
    """
    starts = classes.sizes.cumsum() - classes.sizes
    slots = (classes.codes + starts[:, None]) * outcomes + cases.outcomes
    counts = np.bincount(slots.ravel(), cases.tile(len(starts)).weights, classes.sizes.sum() * outcomes)
    table = counts.reshape(-1, outcomes).astype(np.float64)  # The classes of each column in turn.
    table[starts] = 0

    def sum_classes(values: Floats) -> Floats:
        sums: Floats = np.add.reduceat(values, starts)
        return sums

    by_class = table.sum(axis=1)
    by_outcome = sum_classes(table)
    total = by_outcome.sum(axis=1)
    entropy = n_log_n(total) - n_log_n(by_outcome).sum(axis=1)
    mutual = entropy - sum_classes(n_log_n(by_class)) + sum_classes(n_log_n(table).sum(axis=1))

    # In a sparse table, take off what chance alone makes two columns share (Miller, 1955).
    chance = (sum_classes(np.sign(by_class)) - 1) * (np.count_nonzero(by_outcome, axis=1) - 1) / 2
    mutual -= np.where(total < 20 * chance, chance, 0)
    divisor = np.where(total < _FEWEST_CASES, np.inf, total)
    return mutual / divisor, entropy / divisor
