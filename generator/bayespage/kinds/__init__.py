"""The kinds of predictor. Each module here is one kind, named as a spec names it. `common` holds what they share."""

from functools import cache
from importlib import import_module

from ..spec.predictors import KINDS, Options
from .common.discrete import BLANK, UNREAD, Answers, Discrete, SpellingGroups, merge
from .common.numbers import Moments
from .common.predictor import AnswerScores, Cases, CountedColumn, Fitting, Folds, Predictor, Smoothing, Unreadable
from .common.tallies import Table, Tally

__all__ = [
    "BLANK",
    "KINDS",
    "UNREAD",
    "AnswerScores",
    "Answers",
    "Cases",
    "CountedColumn",
    "Discrete",
    "Fitting",
    "Folds",
    "Moments",
    "Predictor",
    "Smoothing",
    "SpellingGroups",
    "Table",
    "Tally",
    "Unreadable",
    "find_kind",
    "get_kind",
    "merge",
]


@cache
def find_kind(name: str) -> type[Predictor]:
    """Return the class of the kind with this name, which is one of KINDS."""
    kind: type[Predictor] = getattr(import_module(f".{name}", __name__), name.title())
    return kind


def get_kind(options: Options) -> type[Predictor]:
    """Return the class of the kind that these options have. They must have one."""
    assert options.kind
    return find_kind(options.kind)
