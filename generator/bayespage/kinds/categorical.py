"""One of a list of attributes, such as a colour."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from .. import limits
from ..arrays import Floats, Ints, compact_slots, log, split_rows
from ..cells.column import Column, Labels
from ..cells.spelling import Missing
from ..errors import Problem
from ..spec.predictors import Options
from .common.discrete import BLANK, UNREAD, Discrete, SpellingGroups, merge
from .common.predictor import AnswerScores, Cases, CountedColumn, Fitting, Folds
from .common.tallies import Table, subtract_counts


@dataclass(frozen=True, kw_only=True, eq=False)
class Categorical(Discrete[Table, Options]):
    """A predictor whose probabilities are the smoothed shares of its attributes within each outcome."""

    @classmethod
    def tally(cls, column: Column, cases: Cases, options: Options) -> Table:
        return Table.count(*column.labels(), *cases)

    @classmethod
    def check_growth(cls, name: str, tally: Table, options: Options) -> None:
        # Some of the spellings may yet merge, so the exact check comes with the fit.
        limits.ATTRIBUTES.check(len(tally) / 3, f"`{name}` has {len(tally):,} values or more", options.at)

    @classmethod
    def fit(cls, name: str, tally: Table, options: Options, fitting: Fitting) -> Self:
        return cls.fit_together([CountedColumn(name, tally, options)], fitting)[0]

    @classmethod
    def fit_together(cls, columns: Sequence[CountedColumn[Table, Options]], fitting: Fitting) -> list[Self]:
        """Fit all these columns at once, from one table that has each column's attributes in turn."""
        whole = Table.stack([column.tally for column in columns])
        spellings = [len(column.tally) for column in columns]
        cases = split_rows(whole.totals(), spellings)
        groups = [_find_attributes(column, own, fitting) for column, own in zip(columns, cases, strict=True)]
        sizes = np.array([len(group.names) for group in groups])

        rows = np.concatenate([group.rows for group in groups])  # Each spelling's attribute, or -1 for "not known".
        first_attributes = (sizes.cumsum() - sizes).repeat(spellings)
        counts = whole.dense(np.where(rows < 0, -1, rows + first_attributes), (sizes.sum(), fitting.outcomes))
        tables = split_rows(counts, sizes)
        totals = np.array([table.sum(axis=0) for table in tables])
        shares = fitting.smoothing.share(counts, totals.repeat(sizes, axis=0), sizes.repeat(sizes)[:, None])

        parts = zip(columns, groups, split_rows(shares, sizes), tables, strict=True)
        return [
            cls(
                name=column.name,
                options=column.options,
                attributes=group.names,
                probabilities=own_shares,
                counts=own_counts,
                aliases=group.aliases,
            )
            for column, group, own_shares, own_counts in parts
        ]

    def locate(self, column: Column) -> Ints:
        return column.labels().map(partial(self.locate_cell, column.missing))

    def locate_cell(self, missing: Missing, cell: str) -> int:
        found = self._matcher.find(cell)
        if found is not None:
            return found
        return BLANK if cell in missing else UNREAD

    def score(self, column: Column) -> AnswerScores:
        """Return each cell's log-likelihoods. Each distinct spelling is scored only once."""
        spellings, codes = column.labels()
        distinct = Column(Labels(spellings, np.arange(len(spellings))), column.missing)
        logs, unread = super().score(distinct)
        ignored = unread.take(codes) if np.count_nonzero(unread) else np.zeros(len(codes), np.bool_)
        return AnswerScores(logs.take(codes, axis=0), ignored)

    @classmethod
    def score_folds_together(
        cls,
        predictors: Sequence[Self],
        tallies: Sequence[Table],
        columns: Sequence[Column],
        folds: Folds,
        fitting: Fitting,
    ) -> Floats:
        """Return held-out logs [predictors, rows, outcomes], refitting only the attributes that each fold has.

        The predictors' columns are laid end to end, and so are their attributes.
        """
        tables = [each.counts for each in predictors if each.counts is not None]
        sizes = np.array([len(table) for table in tables])
        width = fitting.outcomes
        found = np.array([each.locate(column) for each, column in zip(predictors, columns, strict=True)])
        filled = np.flatnonzero(found >= 0)
        first_attributes = sizes.cumsum() - sizes
        slots = (found + first_attributes[:, None]) * len(folds.parts) + folds.numbers
        _, cases = folds.repeat(len(predictors))
        outcomes, weights = cases.take(filled)
        # A pair is an attribute and a fold, and a part is a predictor and a fold. `pair` gives each filled cell's.
        pairs, pair = compact_slots(slots.take(filled))
        attribute, fold = np.divmod(pairs, len(folds.parts))
        owner = np.arange(len(predictors)).repeat(sizes)[attribute]  # Each pair's predictor.
        part = owner * len(folds.parts) + fold

        def subtract_rows(counts: Floats, groups: Ints) -> Floats:
            """Return [groups, outcomes]: the counts without each group's own rows."""
            held = np.bincount(groups * width + outcomes, weights, counts.size).reshape(counts.shape)
            return subtract_counts(counts, held)

        counts = subtract_rows(np.concatenate(tables)[attribute], pair)
        whole_totals = np.array([table.sum(axis=0) for table in tables])
        totals = subtract_rows(whole_totals.repeat(len(folds.parts), axis=0), part[pair])
        # An attribute that only the fold has is unknown without it, and tells nothing.
        is_unlisted = np.array([each.options.attributes is None for each in predictors])
        lost = ~counts.any(axis=1) & is_unlisted[owner]
        known = sizes[owner] - np.bincount(part, lost)[part]
        shares = fitting.smoothing.share(counts, totals[part], known[:, None])
        shares[lost] = 1
        logs = np.zeros((found.size, width))
        logs[filled] = log(shares).take(pair, axis=0)
        return logs.reshape(len(predictors), -1, width)


def _find_attributes(column: CountedColumn[Table, Options], cases: Floats, fitting: Fitting) -> SpellingGroups:
    """Merge a column's spellings, which have these cases, into its attributes. A notice says what was merged."""
    name, tally, options = column
    stated = None if options.attributes is None else list(options.attributes)
    groups = merge(tally.keys, cases, stated, fitting.missing.adapt(options.missing), options.aliases)
    size = len(groups.names)
    limits.ATTRIBUTES.check(size, f"`{name}` has {size:,} attributes", options.at)
    limits.NUMBERS.check(size * fitting.outcomes, f"`{name}` has too large a table", options.at)
    if groups.notice:
        hint = "to keep spellings apart, list them under the predictor's `attributes:`"
        fitting.notices.append(Problem(f"`{name}`: counted {groups.notice}", hint=hint))
    return groups
