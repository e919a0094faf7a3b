"""Naive Bayes from settled counts."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache, partial

import numpy as np

from ...kinds import Fitting, Predictor
from ...rules.progress import Progress
from ...spec import Spec
from ..assembly import assembled
from ..folds import Split
from ..learned import Learned, Sampled, Training, Trial
from .fitted import Fitted, fitted, learned, with_siblings
from .settled import Settled


def learn_naive(spec: Spec, settled: Settled) -> Learned:
    fit = fitted(spec, settled)
    smoothing = fit.fitting.smoothing
    model = assembled(
        spec,
        fit.outcomes,
        fit.predictors,
        smoothing.priors(fit.cases),
        cases=fit.cases,
        smoothing=smoothing,
        outcome=settled.counts.outcome,
    )
    return learned(spec, fit, model, Training(fit.sample, partial(_cross_validated, fit)))


def _cross_validated(fit: Fitted, progress: Progress) -> Trial:
    split, fitting = Split(fit.sample, len(fit.outcomes)), replace(fit.fitting, notices=[])
    columns, logs = split.held.columns, np.zeros((split.held.size, len(fit.outcomes)))
    refitted = {each.name: each for each in fit.predictors if each.pools or each.name in fit.settled.unprepared}
    for each in fit.predictors:
        if each.name in columns and each.name not in refitted:
            progress(f"validating `{each.name}`")
            logs += each.held_out(fit.tallies[each.name], columns[each.name], split.folds, fitting)
    for fold, (rows, cases) in enumerate(split.folds.parts if refitted else ()):
        progress(f"validating: fold {fold + 1}")
        held = {name: columns[name].take(rows) for name in refitted if name in columns}
        for each in _refitted(fit, refitted.values(), Sampled(held, cases), partial(split.rest, fold), fitting):
            logs[rows] += each.score(held[each.name]).logs
    return split.trial(logs, [fitting.smoothing.priors(fit.cases_without(cases)) for _, cases in split.folds.parts])


def _refitted(
    fit: Fitted, predictors: Collection[Predictor], held: Sampled, rest: Callable[[], Sampled], fitting: Fitting
) -> Iterator[Predictor]:
    """Without one fold: the predictors that pool their tallies, and those whose keys were learned from rows."""
    pooling, rest = [each for each in predictors if each.pools], cache(rest)
    left = {each.name: fit.tallies[each.name] for each in pooling}
    for each in pooling:
        if each.name in held.columns:
            left[each.name] = left[each.name].minus(each.tally(held.columns[each.name], held.cases, each.options))
    fittings = with_siblings(fitting, left, {each.name: each.kind for each in pooling})
    for each in predictors:
        if each.name in held.columns and each.pools:
            yield each.fit(each.name, left[each.name], each.options, fittings[each.kind])
        elif each.name in held.columns:
            yield fit.relearned(each, rest())
