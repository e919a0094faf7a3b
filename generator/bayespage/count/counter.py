"""The counter that every source of rows goes through. It takes batches of Arrow columns, and reads no files."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .. import limits
from ..cells.arrow import concatenate
from ..cells.codes import NumberSpan
from ..kinds import Cases, Unreadable, get_kind
from ..read.rows import ArrowColumn
from ..spec.predictors import Options
from .batches import CaseBatch, CaseReader
from .counts import CountedTable, Counts
from .plan import refuse_last_column
from .profile import ColumnProfile, add_to_profiles
from .reservoir import Reservoir


class CellError(Exception):
    """A column holds a cell that its kind cannot count. Whoever has the rows can find the cell's line."""

    def __init__(self, column: str, fault: Unreadable) -> None:
        super().__init__(column, fault)
        self.column = column
        self.fault = fault


class _Pending(NamedTuple):
    """A batch that waits to be counted."""

    columns: Mapping[str, ArrowColumn]
    cases: Cases


class RowCounter:
    """Counts the batches of one table, or of several tables that have the same columns."""

    def __init__(self, first: CaseReader, seed: int = 0, batches_joined: int = 1) -> None:
        """`seed` sets the sample's lots. Small batches are counted faster when `batches_joined` are joined first."""
        rows = first.rows
        kinds = rows.kinds
        self._first = first
        self._batches_joined = batches_joined
        self._pending: list[_Pending] = []
        self._typed: dict[str, Options] = {}  # The columns that their kind can tally at once.
        self._counts = Counts(
            outcome=first.outcome,
            outcome_is_label=kinds[first.roles.outcome] == "categorical",
            left_out=first.roles.left_out,
            declared={rows.names[index]: each for index, each in rows.declared.items() if rows.names[index]},
            reservoir=Reservoir(seed=seed),
        )
        for index, options in first.roles.predictors.items():
            if options and not get_kind(options).needs_sample(options):
                self._typed[rows.names[index]] = options
            else:
                declared = kinds[index]
                name = rows.names[index]
                self._counts.profiles[name] = ColumnProfile(first.plan.missing.of(name), declared)

    def accepts(self, other: CaseReader) -> bool:
        """Say whether another table has the same columns in the same roles."""
        first = self._first
        return (other.rows.names, other.rows.kinds, other.roles) == (first.rows.names, first.rows.kinds, first.roles)

    def add_batch(self, batch: CaseBatch[ArrowColumn]) -> None:
        """Count a batch. Raises CellError."""
        cases = self._counts.add_cases(batch.outcomes, batch.weights)
        self._check_outcome_count()
        if batch.skipped:
            for name, profile in self._counts.profiles.items():
                profile.add_skipped(batch.skipped(name))
        self._pending.append(_Pending(batch.columns, cases))
        if len(self._pending) == self._batches_joined:
            self._count_pending()

    def end_table(self, table: CaseReader) -> None:
        """Record what is known of a table once all its batches have been added."""
        self._counts.columns.update(dict.fromkeys(filter(None, table.rows.names), len(table.files)))
        self._counts.add_rows(table.rows_read, table.unlabelled, table.first_unlabelled, table.rows.guesses)
        self._counts.notices += table.rows.notices
        ends = int(sum(self._counts.outcome_rows)) - table.later_cases
        self._counts.tables += map(CountedTable, table.files, ends.tolist())

    def finish(self) -> Counts:
        """Return the counts of all the batches. Raises CellError."""
        self._count_pending()
        self._counts.reservoir.trim()
        if self._first.plan.outcome is None and not self._counts.has_declared("outcome"):
            self._check_later_columns()
        return self._counts

    def _count_pending(self) -> None:
        """Join the waiting batches, and add them to the tallies, the profiles and the sample."""
        if not self._pending:
            return
        columns, cases = _join_batches(self._pending)
        self._pending = []
        for name, column in columns.items():
            if name in self._typed:
                self._add_to_tally(name, column, cases)
        add_to_profiles(self._counts.profiles, columns, cases)
        self._counts.reservoir.add(columns, cases)

    def _add_to_tally(self, name: str, column: ArrowColumn, cases: Cases) -> None:
        """Count a column whose kind is known, and note its numbers' units and span. Raises CellError."""
        options = self._typed[name]
        kind = get_kind(options)
        if kind.is_numeric:
            self._counts.add_signs(name, column.find_units(options.data_units))
        if kind.is_measure:
            self._counts.add_span(name, NumberSpan.of(column.numbers(options.data_units).values))
        try:
            self._counts.add_tally(name, kind.tally(column, cases, options))
        except Unreadable as fault:
            raise CellError(name, fault) from None
        kind.check_growth(name, self._counts.tallies[name], options)

    def _check_outcome_count(self) -> None:
        """Stop early where there are far too many outcomes. Some spellings may yet merge, so the fit checks again."""
        name = self._counts.outcome
        found = len(self._counts.outcomes)
        if self._first.plan.outcome is None and found > limits.OUTCOMES.most:
            raise refuse_last_column(name, "it has too many distinct values", self._first.at)
        limits.OUTCOMES.check(found / 3, f"`{name}` has {found:,} values or more", self._first.at)

    def _check_later_columns(self) -> None:
        """Refuse a guessed outcome if a later column, which was empty in the first rows, turned out to have cells."""
        for name in self._first.rows.names[self._first.roles.outcome + 1 :]:
            profile = self._counts.profiles.get(name)
            if profile and (profile.spellings is None or any(map(str.strip, profile.spellings.keys))):
                raise refuse_last_column(name, "it is empty in the first rows", self._first.at)


def _join_batches(batches: Sequence[_Pending]) -> _Pending:
    """Put batches with the same columns one after another."""
    if len(batches) == 1:
        return batches[0]
    columns = {}
    for name, first in batches[0].columns.items():
        columns[name] = ArrowColumn(concatenate([batch.columns[name].array for batch in batches]), first.missing)
    outcomes = np.concatenate([batch.cases.outcomes for batch in batches])
    weights = [batch.cases.weights for batch in batches if batch.cases.weights is not None]
    return _Pending(columns, Cases(outcomes, np.concatenate(weights) if weights else None))
