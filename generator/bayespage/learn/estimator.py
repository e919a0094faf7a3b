"""The base class of every way of learning from rows. An estimator fits all the rows, or all but a fold."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..cells.masked_column import MaskedColumn
from ..count.sample import Fold, Sample, deal_folds
from ..errors import Problem
from ..model import Model
from ..progress import Progress
from ..spec import Spec
from .rules import add_validation_rules

if TYPE_CHECKING:  # A stated model never loads pyarrow.
    from ..count.dataset import Dataset

_MOST_SCORES = 2_000_000  # Rows × outcomes.
_MANY_ROWS = 10_000  # From here on, a fifth of the rows is enough to judge by.
_MANY_UNUSUAL_ROWS = 500  # With fewer rows outside the commonest outcome, it is not.
_MANY_SCORES = 1_000_000  # Rows × predictors × outcomes. Past it, five more fits take too long.


class Cost(Enum):
    """What it takes an estimator to fit again without a fold."""

    LOW = auto()  # It subtracts the fold's counts, or counts a small sample again.
    MODERATE = auto()  # It learns everything again.
    HIGH = auto()  # It repeats a long search.


class FoldScores(NamedTuple):
    """The scores of some folds' rows, each from a model fitted without its fold. The rows are in the folds' order."""

    logs: Floats
    """[1 + limits, rows, outcomes]: the log-likelihoods with all answers, and then under each limit on the answers."""
    priors: Floats  # [folds, outcomes]: the priors that each fold's model counted.


class Estimator(ABC):
    """Fits one sort of model to a dataset."""

    def __init__(self, spec: Spec, dataset: "Dataset", progress: Progress) -> None:
        self.spec = spec
        self.dataset = dataset
        self.progress = progress
        self.notices: list[Problem] = []  # What `fit` has to tell the author.
        self.summary: list[str] = []  # What `fit` adds to the summary of the rows.

    @cached_property
    def model(self) -> Model:
        """The model of all the rows. It is fitted once, when it is first asked for."""
        return self.fit()

    @cached_property
    def sample(self) -> Sample:
        """The rows that folds are dealt from."""
        return limit_scores(self.dataset.sample, len(self.dataset.outcomes))

    @property
    def has_unsampled_relatives(self) -> bool:
        """Whether the sample's groups may have rows outside it, which subtracting a fold would leave in the counts."""
        return bool(self.dataset.population.group_column) and self.sample.size < self.dataset.counts.reservoir.rows_seen

    @property
    def cost(self) -> Cost:
        """What `fit_without` costs."""
        return Cost.LOW

    @cached_property
    def folds(self) -> list[Fold]:
        """The folds that the model is validated on: as many as its cost allows.

        Where one fit is all that can be afforded, a fifth is held out, as a tenth would say too little.
        """
        if self.cost is Cost.LOW:
            return deal_folds(self.sample, 10)
        fifths = deal_folds(self.sample, 5)
        scores = self.sample.size * len(self.sample.columns) * len(self.dataset.outcomes)
        rows = np.bincount(self.sample.cases.outcomes)
        is_fifth_enough = rows.sum() >= _MANY_ROWS and rows.sum() - rows.max() >= _MANY_UNUSUAL_ROWS
        is_large = is_fifth_enough or scores > _MANY_SCORES
        return fifths[:1] if self.cost is Cost.HIGH or is_large else fifths

    @cached_property
    def textbook(self) -> "Estimator | None":
        """The estimator of the textbook model, if this one improves on that."""
        return None

    @cached_property
    def long_form(self) -> "Estimator | None":
        """The estimator that keeps every question, if this one drops some."""
        return None

    @abstractmethod
    def fit(self) -> Model:
        """Fit the model to all the rows. Callers use `model`, which keeps the result."""

    @abstractmethod
    def fit_without(self, fold: Fold) -> Model:
        """Fit the model again, as if the fold's cases had never been seen. Its priors are counted, never stated."""

    def score_folds(self, folds: Sequence[Fold], limits: Sequence[int] = ()) -> FoldScores:
        """Score each fold with the model that never saw it. An estimator may know a quicker way to the same scores.

        The rows are scored with all their answers, and again with only as many as each of the `limits` allows.
        """
        logs = []
        priors = []
        for number, fold in enumerate(folds):
            self.progress(f"validating: fold {number + 1} of {len(folds)}")
            model = add_validation_rules(self.spec, self.fit_without(fold))
            logs.append(score_sample(model, fold.take(), limits, seed=number))
            priors.append(find_counted_priors(model))
        return FoldScores(np.concatenate(logs, axis=1), np.array(priors))


def score_sample(model: Model, sample: Sample, limits: Sequence[int], seed: int = 0) -> Floats:
    """Return log-likelihoods [1 + limits, rows, outcomes]: with all the answers, and then under each limit.

    Under a limit of n, each row keeps its answers to n questions, which are chosen at random.
    """
    logs = [model.evaluate(sample.columns, sample.size, marginals=False).logs]
    names = [name for name in model.names if name in sample.columns]
    turns = draw_turns(len(names), sample.size, seed)
    for limit in limits:
        columns = {}
        for name, is_asked in zip(names, turns < limit, strict=True):
            if is_asked.any():
                columns[name] = MaskedColumn(sample.columns[name], is_asked)
        logs.append(model.evaluate(columns, sample.size, marginals=False).logs)
    return np.array(logs)


def draw_turns(questions: int, rows: int, seed: int) -> Ints:
    """Put the questions in a random order for each row. Give each question's turn [questions, rows], from 0."""
    return np.random.RandomState(seed).random_sample((rows, questions)).argsort(axis=1).T


def find_counted_priors(model: Model) -> Floats:
    """Return the priors [outcomes] that a model's own rows have, whatever the spec states."""
    assert model.smoothing and model.cases is not None
    return model.baseline if model.network else model.smoothing.priors(model.cases)


def limit_scores(sample: Sample, outcomes: int) -> Sample:
    """Return the sample, cut down so that its scores for this many outcomes fit in bounded memory."""
    return sample.limit(_MOST_SCORES // outcomes)
