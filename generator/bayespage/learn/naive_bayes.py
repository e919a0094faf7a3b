"""Naive Bayes from a dataset: each predictor is fitted to its own tally."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from .. import limits
from ..arrays import Floats, Ints, split_evenly
from ..count.dataset import Dataset
from ..count.sample import Fold, Sample, join_folds
from ..errors import Errors, InputError, Problem, join_names
from ..kinds import CountedColumn, Discrete, Fitting, Folds, Predictor, Tally, Unreadable, get_kind
from ..model import Model
from ..spec import Spec
from .assembly import build_model, make_fitting
from .estimator import Estimator, FoldScores, draw_turns
from .rules import sets_answers_aside

_Column = TypeVar("_Column", CountedColumn, Predictor)

_COLUMNS_AT_ONCE = 1500  # Of tables: one for each predictor and outcome.
_TERMS_AT_ONCE = 50_000  # Log-likelihoods. So many stay in the processor's cache.


class NaiveBayesEstimator(Estimator):
    """The textbook model. A fold is left out by subtracting its counts."""

    @cached_property
    def _fitting(self) -> Fitting:
        return make_fitting(self.spec, len(self.dataset.outcomes))

    def fit(self) -> Model:
        dataset = self.dataset
        predictors = fit_predictors(self.spec, dataset, self.notices)
        smoothing = self._fitting.smoothing
        return build_model(
            self.spec,
            dataset.outcomes,
            predictors,
            smoothing.priors(dataset.cases),
            cases=dataset.cases,
            smoothing=smoothing,
            outcome=dataset.counts.outcome,
        )

    def fit_without(self, fold: Fold) -> Model:
        predictors = self.fit_predictors_without(self.model.predictors, fold)
        cases = self.count_cases_without(fold)
        return replace(self.model, predictors=tuple(predictors), cases=cases)

    def score_folds(self, folds: Sequence[Fold], limits: Sequence[int] = ()) -> FoldScores:
        """Score all the folds at once, a kind at a time. Each answer's term is worked out once for all limits."""
        # The quick ways subtract from the counts of all the rows, and count every answer.
        if self.has_unsampled_relatives or sets_answers_aside(self.spec):
            return super().score_folds(folds, limits)
        held = join_folds(folds)
        names = [name for name in self.model.names if name in held.columns]
        drawn = [draw_turns(len(names), len(fold.rows), seed) for seed, fold in enumerate(folds)]
        turns = dict(zip(names, np.concatenate(drawn, axis=1), strict=True))
        logs = np.zeros((1 + len(limits), held.size, len(self.dataset.outcomes)))
        for group, rows, terms in self._score_answers(folds, held):
            logs[0, rows] += terms.sum(axis=0)
            own_turns = np.array([turns[name][rows] for name in group])
            for number, limit in enumerate(limits, 1):
                is_asked = own_turns < limit
                logs[number, rows] += np.where(is_asked[:, :, None], terms, 0).sum(axis=0)
        priors = [self._fitting.smoothing.priors(self.count_cases_without(fold)) for fold in folds]
        return FoldScores(logs, np.array(priors))

    def _score_answers(self, folds: Sequence[Fold], held: Sample) -> Iterator[tuple[list[str], slice | Ints, Floats]]:
        """Yield some predictors' names, some rows, and their held-out log-likelihoods [predictors, rows, outcomes].

        Only the predictors that pool their tallies are fitted again.
        """
        layout = Folds(held.cases, [len(fold.rows) for fold in folds])
        separate = [each for each in self.model.predictors if each.name in held.columns and not each.pools]
        for group in _group_by_kind(separate, _TERMS_AT_ONCE // (held.size * len(self.dataset.outcomes)) + 1):
            names = [predictor.name for predictor in group]
            self.progress(f"validating `{names[0]}`")
            tallies = [self.dataset.tallies[name] for name in names]
            columns = [held.columns[name] for name in names]
            yield names, slice(None), group[0].score_folds_together(group, tallies, columns, layout, self._fitting)

        pooling = [predictor for predictor in self.model.predictors if predictor.pools]
        for fold, (rows, _) in zip(folds, layout.parts, strict=True):
            for predictor in self.fit_predictors_without(pooling, fold):
                if predictor.name in held.columns:
                    yield [predictor.name], rows, predictor.score(held.columns[predictor.name].take(rows)).logs[None]

    def fit_predictors_without(self, predictors: Sequence[Predictor], fold: Fold) -> list[Predictor]:
        """Fit these predictors to their tallies less the fold's."""
        tallies = {}
        for predictor in predictors:
            tally = self._fold_tallies[predictor.name]
            if predictor.name in fold.sample.columns:
                column = fold.sample.columns[predictor.name].take(fold.rows)
                tally = tally.minus(predictor.tally(column, fold.cases, predictor.options))
            tallies[predictor.name] = tally
        fittings = _make_fittings(self._fitting, tallies, self.dataset)
        return [each.fit(each.name, tallies[each.name], each.options, fittings[each.kind]) for each in predictors]

    @cached_property
    def _fold_tallies(self) -> Mapping[str, Tally]:
        """The tallies that folds are subtracted from.

        They are the sample's own where people have rows outside it, as those rows could not leave with their fold.
        """
        tallies = dict(self.dataset.tallies)
        if self.has_unsampled_relatives:
            for name, column in self.sample.columns.items():
                options = self.dataset.columns[name].options
                tallies[name] = get_kind(options).tally(column, self.sample.cases, options)
        return tallies

    def count_cases_without(self, fold: Fold) -> Floats:
        """Return the cases [outcomes] that are left without the fold's."""
        held = np.bincount(fold.cases.outcomes, fold.cases.weights, len(self.dataset.outcomes))
        left: Floats = np.maximum(self.dataset.cases - held, 0)
        return left


def fit_predictors(spec: Spec, dataset: Dataset, notices: list[Problem]) -> list[Predictor]:
    """Fit each predictor to its tally, and add what the author should know to `notices`."""
    fitting = replace(make_fitting(spec, len(dataset.outcomes)), notices=notices)
    fittings = _make_fittings(fitting, dataset.tallies, dataset)
    errors = Errors()
    fitted = {}
    size = 0
    columns = [CountedColumn(name, dataset.tallies[name], column.options) for name, column in dataset.columns.items()]
    for group in _group_by_kind(columns, _COLUMNS_AT_ONCE // fitting.outcomes + 1):
        for predictor in _fit_group(group, fittings[group[0].options.kind], dataset, errors):
            fitted[predictor.name] = predictor
            size += predictor.size
        limits.NUMBERS.check(size, f"the model holds {size:,} numbers or more", spec.at)
    errors.raise_any()
    predictors = [fitted[name] for name in dataset.columns]
    notices.extend(_report_useless(predictors))
    return predictors


def _fit_group(group: Sequence[CountedColumn], fitting: Fitting, dataset: Dataset, errors: Errors) -> list[Predictor]:
    """Fit columns of one kind together. If that fails, fit each alone, so that `errors` gets the fault of each."""
    kind = get_kind(group[0].options)
    with suppress(InputError, Unreadable):
        return kind.fit_together(group, fitting)
    predictors = []
    for column in group:
        with dataset.inputs.blame(column.name, dataset.plan, errors, "attributes"):
            predictors.append(kind.fit(*column, fitting))
    return predictors


def _group_by_kind(columns: Iterable[_Column], most: int) -> Iterator[Sequence[_Column]]:
    """Yield columns or predictors in groups of one kind, with at most so many in each."""
    kinds = defaultdict(list)
    for column in columns:
        kinds[column.options.kind].append(column)
    for group in kinds.values():
        yield from split_evenly(group, most)


def _make_fittings(fitting: Fitting, tallies: Mapping[str, Tally], dataset: Dataset) -> dict[str | None, Fitting]:
    """Return a fitting for each kind, which holds the tallies of all the predictors of that kind."""
    groups: defaultdict[str | None, list[Tally]] = defaultdict(list)
    for name, tally in tallies.items():
        groups[dataset.columns[name].kind].append(tally)
    return {kind: replace(fitting, siblings=group, shared={}) for kind, group in groups.items()}


def _report_useless(predictors: Sequence[Predictor]) -> Iterator[Problem]:
    """Yield notices about the predictors that have only one attribute or one range."""
    useless = [each for each in predictors if isinstance(each, Discrete) and len(each.attributes) <= 1]
    labels = [each.name for each in useless if not each.is_numeric]
    numbers = [each.name for each in useless if each.is_numeric]
    if labels:
        hint = f"write `ignore: [{', '.join(labels[:8])}]`"
        yield Problem(f"{join_names(labels)}: a single attribute tells nothing", hint=hint)
    if numbers:
        hint = f"give `cuts:`, or write `ignore: [{', '.join(numbers[:8])}]`"
        yield Problem(f"{join_names(numbers)}: no cut tells the outcomes apart", hint=hint)
