"""Something that is present or absent."""

from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from ..arrays import Ints
from ..cells.column import Column
from ..cells.numbers import read_cell
from ..cells.spelling import Matcher, Missing, trim
from ..spec.predictors import Options
from .common.discrete import BLANK, UNREAD, Discrete
from .common.predictor import Cases, Fitting, Unreadable
from .common.tallies import Table

_ATTRIBUTES = ("present", "absent")
_PRESENT = 0
_ABSENT = 1
PRESENT_WORDS = ("present", "yes", "y", "true", "t")
ABSENT_WORDS = ("absent", "no", "n", "false", "f")
_WORDS = dict.fromkeys(PRESENT_WORDS, _PRESENT) | dict.fromkeys(ABSENT_WORDS, _ABSENT)


@dataclass(frozen=True, kw_only=True, eq=False)
class Bernoulli(Discrete[Table, Options]):
    """A predictor with the two attributes `present` and `absent`."""

    is_numeric = True

    @classmethod
    def tally(cls, column: Column, cases: Cases, options: Options) -> Table:
        matcher = Matcher(_ATTRIBUTES, _select_aliases(options))
        found = column.labels().map(partial(_read_presence, matcher, column.missing))
        Unreadable.raise_first(column, found == UNREAD, "a number, yes, no, true or false")
        filled = found >= 0
        return Table.count(_ATTRIBUTES, found[filled], *cases.take(filled))

    @classmethod
    def fit(cls, name: str, tally: Table, options: Options, fitting: Fitting) -> Self:
        rows = np.array([_WORDS.get(key, -1) for key in tally.keys], dtype=np.intp)
        counts = tally.dense(rows, (len(_ATTRIBUTES), fitting.outcomes))
        probabilities = fitting.smoothing.shares(counts)
        return cls(
            name=name,
            options=options,
            attributes=_ATTRIBUTES,
            counts=counts,
            probabilities=probabilities,
            aliases=_select_aliases(options),
        )

    def locate(self, column: Column) -> Ints:
        return column.labels().map(partial(self.locate_cell, column.missing))

    def locate_cell(self, missing: Missing, cell: str) -> int:
        return _read_presence(self._matcher, missing, cell)


def _select_aliases(options: Options) -> dict[str, str]:
    """Return the labels and the `from` values that the spec gives to `present` and `absent`."""
    return {alias: name for alias, name in options.aliases.items() if name in _ATTRIBUTES}


def _read_presence(matcher: Matcher, missing: Missing, cell: str) -> int:
    """Return the cell's attribute, or BLANK or UNREAD. A number above 0 means present, as `yes` does."""
    alias = matcher.find(cell)
    if alias is not None:
        return alias
    if cell in missing:
        return BLANK
    number = read_cell(cell, ())
    if number is None:
        return _WORDS.get(trim(cell).lower().removesuffix("."), UNREAD)
    return _ABSENT if number <= 0 else _PRESENT
