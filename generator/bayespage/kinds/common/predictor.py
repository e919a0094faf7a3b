"""What every kind of predictor provides, and what it is given: rows become a tally, and a tally becomes a fit."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, cast, overload

import numpy as np
from typing_extensions import TypeVar

from ...arrays import Flags, Floats, Ints, shares
from ...cells.column import Column
from ...cells.spelling import Missing
from ...errors import Problem
from ...spec.predictors import Options
from .tallies import Table, Tally

# Each kind names its own tally and options. Code that handles any kind writes a bare `Predictor`.
OwnTally = TypeVar("OwnTally", bound=Tally, default=Any)
OwnOptions = TypeVar("OwnOptions", bound=Options, default=Any)

Family = Literal["discrete", "choices", "normal", "prose", "other"]


@dataclass(frozen=True)
class Smoothing:
    """Adds `alpha` to every count (Laplace's rule), or shares `m` imagined cases among them (the m-estimate)."""

    alpha: float = 1.0
    m: float | None = None

    @overload
    def pseudocount(self, attributes: int) -> float: ...
    @overload
    def pseudocount(self, attributes: Floats) -> float | Floats: ...
    def pseudocount(self, attributes: int | Floats) -> float | Floats:
        """Return what is added to the count of each attribute, where there are so many attributes."""
        if self.m is None:
            return self.alpha
        return self.m / np.maximum(attributes, 1)

    def share(self, counts: Floats, totals: Floats, attributes: int | Floats) -> Floats:
        """Return each count's smoothed share of its total, which is the sum over so many attributes.

        The three arguments broadcast together. With no cases and no smoothing, the shares are equal.
        """
        added = self.pseudocount(attributes)
        counts = counts + added
        totals = totals + added * attributes
        known = totals > 0
        if known.all():
            return counts / totals
        return np.where(known, counts / np.where(known, totals, 1), 1 / np.maximum(attributes, 1))

    def shares(self, counts: Floats, axis: int = 0) -> Floats:
        """Turn counts into smoothed shares that sum to 1 along the axis."""
        return self.share(counts, counts.sum(axis=axis, keepdims=True), counts.shape[axis])

    def priors(self, cases: Floats) -> Floats:
        """Turn the outcomes' cases into their priors. Only the m-estimate smooths these."""
        return shares(cases) if self.m is None else self.shares(cases)


class Cases(NamedTuple):
    """The outcome of each row, and how many cases the row stands for."""

    outcomes: Ints
    weights: Floats | None = None  # None is one case each, and has the faster paths.

    @classmethod
    def with_weights(cls, outcomes: Ints, weights: Floats) -> "Cases":
        """Make the cases, and drop the weights if they are all 1."""
        return cls(outcomes, None if (weights == 1).all() else weights)

    @property
    def amounts(self) -> Floats:
        """The weights, with 1 for each row if there are none."""
        return np.ones(len(self.outcomes)) if self.weights is None else self.weights

    def take(self, rows: Ints | Flags) -> "Cases":
        """Return the cases of these rows."""
        return Cases(self.outcomes[rows], None if self.weights is None else self.weights[rows])

    def tile(self, times: int) -> "Cases":
        """Return the cases of so many columns that lie end to end."""
        if times == 1:
            return self
        return Cases(np.tile(self.outcomes, times), None if self.weights is None else np.tile(self.weights, times))


class CountedColumn(NamedTuple, Generic[OwnTally, OwnOptions]):
    """A column that is ready to be fitted."""

    name: str
    tally: OwnTally
    options: OwnOptions


class Folds:
    """The cases of a cross-validation. The rows of each fold lie together, and `sizes` says how many it has."""

    def __init__(self, cases: Cases, sizes: Sequence[int]) -> None:
        self.cases = cases
        self.numbers = np.arange(len(sizes)).repeat(sizes)  # Each row's fold.
        rows_by_fold = np.split(np.arange(sum(sizes)), np.cumsum(sizes)[:-1])
        self.parts = [(rows, cases.take(rows)) for rows in rows_by_fold]

    def repeat(self, columns: int) -> tuple[Ints, Cases]:
        """Return the fold and the case of each cell, for so many columns laid end to end.

        Each column has folds of its own, which are numbered on from those of the column before it.
        """
        numbers = np.arange(columns)[:, None] * len(self.parts) + self.numbers
        return numbers.ravel(), self.cases.tile(columns)


@dataclass(frozen=True)
class Fitting:
    """What a fit knows besides its own tally."""

    outcomes: int
    smoothing: Smoothing
    population_variance: bool
    missing: Missing
    siblings: Sequence[Tally] = ()  # The tallies of all the predictors of this kind.
    notices: list[Problem] = field(default_factory=list)  # A fit adds what the author should know.
    shared: dict[str, Floats] = field(default_factory=dict)  # Sums over the siblings, kept by the first to need them.


class AnswerScores(NamedTuple):
    """What a column of answers says of the outcomes."""

    logs: Floats  # [cases, outcomes]: log P(answer | outcome) up to a constant for each case; 0 for no answer.
    ignored: Flags  # [cases]: whether the answer was filled in but not understood.


class Unreadable(Exception):
    """A training cell that this kind cannot count. `expected` says in words what the kind takes."""

    def __init__(self, cell: str, expected: str) -> None:
        self.cell = cell
        self.expected = expected

    @classmethod
    def raise_first(cls, column: Column, unread: Flags, expected: str) -> None:
        """Raise for the first cell that is flagged as unread, if there is one."""
        if unread.any():
            raise cls(column.cell(int(np.argmax(unread))), expected)


@dataclass(frozen=True, kw_only=True, eq=False)
class Predictor(ABC, Generic[OwnTally, OwnOptions]):
    """A fitted predictor. Its class methods make one from rows: `tally` counts each batch, and `fit` takes the sum."""

    is_numeric: ClassVar[bool] = False
    """Whether its cells are numbers, which a file may write with a decimal comma or a unit."""
    is_measure: ClassVar[bool] = False
    """Whether the size of a number is weighed, so that a code such as 999 would mislead it."""
    family: ClassVar[Family] = "other"
    """What the page may assume of it: a table of attributes, tick boxes, a curve for each outcome, or a vocabulary."""
    pools: ClassVar[bool] = False
    """Whether its fit needs the tallies of the other predictors of its kind."""

    name: str
    options: Options

    @property
    def kind(self) -> str:
        return type(self).__name__.lower()

    @property
    def label(self) -> str:
        return self.options.label or self.name

    @property
    def gives_scores(self) -> bool:
        """Whether its figures are scores, which are not probabilities."""
        return False

    @property
    def is_editable(self) -> bool:
        """Whether `editable` gives its numbers fields on the page."""
        return self.family in ("discrete", "normal") and self.options.evidence

    @property
    def usual(self) -> tuple[float, float] | None:
        """The lowest and the highest number that is not far from the model, for a kind that can tell."""
        return None

    @cached_property
    def limits(self) -> tuple[float, float] | None:
        """The numbers outside which an answer may be a slip. A number that moves no chance has none."""
        if not (self.is_numeric and self.options.evidence):
            return None
        stated = self.options.range
        return (stated[0], stated[1]) if stated else self.usual

    @property
    @abstractmethod
    def size(self) -> int:
        """How many numbers it holds."""

    @classmethod
    def needs_sample(cls, options: OwnOptions) -> bool:
        """Say whether `prepare` must see a sample of the rows before any is counted. Such counts cannot be saved."""
        return False

    @classmethod
    def prepare(cls, column: Column, cases: Cases, options: OwnOptions) -> Options:
        """Return the options, completed with what `tally` needs to know from a sample of the rows."""
        return options

    @classmethod
    @abstractmethod
    def tally(cls, column: Column, cases: Cases, options: OwnOptions) -> OwnTally:
        """Count a batch of rows. Raises Unreadable for a cell that this kind cannot count."""

    @classmethod
    def check_growth(cls, name: str, tally: OwnTally, options: OwnOptions) -> None:
        """Refuse a tally that is already past a limit, before more rows are read."""
        return

    @classmethod
    def from_json(cls, saved: dict[str, Any], outcomes: int) -> Tally:
        """Read this kind's tally from saved counts. Raises ValueError, KeyError or TypeError for a damaged one."""
        return Table.from_json(saved, outcomes)

    @classmethod
    @abstractmethod
    def fit(cls, name: str, tally: OwnTally, options: OwnOptions, fitting: Fitting) -> Self:
        """Make the predictor from the tally of all its rows."""

    @classmethod
    def fit_together(cls, columns: Sequence[CountedColumn[OwnTally, OwnOptions]], fitting: Fitting) -> list[Self]:
        """Return a fitted predictor for each column. A kind may override this to fit many columns as one array."""
        return [cls.fit(*column, fitting) for column in columns]

    @abstractmethod
    def score(self, column: Column) -> AnswerScores:
        """Work out what each answer in the column says of the outcomes."""

    def score_folds(self, tally: OwnTally, column: Column, folds: Folds, fitting: Fitting) -> Floats:
        """Return log-likelihoods [rows, outcomes], with each row scored by a fit that leaves out the row's fold.

        `tally` is the one that this predictor was fitted to. A kind may override this with a quicker way.
        """
        options = cast(OwnOptions, self.options)
        logs = []
        for rows, cases in folds.parts:
            held_out = column.take(rows)
            rest = tally.minus(self.tally(held_out, cases, options))
            predictor = self.fit(self.name, rest, options, fitting)
            logs.append(predictor.score(held_out).logs)
        return np.concatenate(logs)

    @classmethod
    def score_folds_together(
        cls,
        predictors: Sequence[Self],
        tallies: Sequence[OwnTally],
        columns: Sequence[Column],
        folds: Folds,
        fitting: Fitting,
    ) -> Floats:
        """Return `score_folds` of several predictors of this kind: [predictors, rows, outcomes].

        A kind that tables hold by the thousand overrides this, to treat its columns as one array.
        """
        parts = zip(predictors, tallies, columns, strict=True)
        return np.array([predictor.score_folds(tally, column, folds, fitting) for predictor, tally, column in parts])

    @abstractmethod
    def parameters(self) -> Mapping[str, object]:
        """Return what this kind's script needs, ready for JSON."""

    def export_counts(self, smoothing: Smoothing | None) -> dict[str, object]:
        """Return the counts that the numbers rest on, if any. The page shows them, and works out its interval."""
        return {}

    def export(self) -> dict[str, object]:
        """Return this predictor's entry in the model's JSON."""
        return {"name": self.name, "kind": self.kind, **self.parameters()}
