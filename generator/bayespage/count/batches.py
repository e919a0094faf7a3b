"""A table's rows as batches of cases: the predictors' columns, with an outcome and a weight for each row."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..cells.arrow import to_arrow
from ..cells.column import Column, Labels
from ..cells.spelling import Matcher
from ..errors import InputError, Place
from ..read.rows import ArrowColumn, Declaration, RowBatch, RowReader
from ..read.sources import JoinedFile
from .plan import Plan, assign_roles

_Cells = TypeVar("_Cells", bound=Column, covariant=True)


class CaseBatch(NamedTuple, Generic[_Cells]):
    """Some rows that each have an outcome."""

    columns: Mapping[str, _Cells]  # The predictors and the identifiers, by name.
    outcomes: Labels
    weights: Floats | None  # None is one case for each row.
    skipped: Callable[[str], Column] | None = None  # Gives a predictor's cells in the rows that were passed over.


class CaseReader:
    """Turns a table's Arrow batches into batches of cases. It can be iterated once.

    It passes over the rows that have no outcome, a skipped one or a weight of 0. It records those with no outcome.
    """

    def __init__(self, rows: RowReader, plan: Plan, at: Place, joined: Sequence[JoinedFile] = ()) -> None:
        """`joined` has the files whose rows make up the table, if there are several."""
        self.rows = rows
        self.plan = plan
        self.at = at
        self.roles = assign_roles(rows, plan, at)
        self.outcome = rows.names[self.roles.outcome]
        self.rows_read = 0
        self.files = [file.name for file in joined] or [at.file]
        self.later_cases = np.zeros(len(self.files), dtype=np.intp)  # How many cases came after each file's.
        self._ends = np.cumsum([file.rows for file in joined])  # How many rows come before each file's end.
        self.unlabelled: Counter[str] = Counter()  # How many rows had each spelling of "no outcome".
        self.first_unlabelled: Place | None = None
        declared = rows.declared.get(self.roles.outcome, Declaration()).list_values(plan.missing)
        self._listed_outcomes = Matcher([*plan.outcomes, *plan.outcome_aliases, *plan.dash_outcomes, *declared])

    @property
    def wanted(self) -> list[int]:
        """The positions of the columns that are read."""
        roles = self.roles
        columns = (*roles.predictors, *roles.identifiers, roles.weight, roles.outcome)
        return [index for index in columns if index is not None]

    def __iter__(self) -> Iterator[CaseBatch[ArrowColumn]]:
        wanted = self.wanted
        missing = {index: self.plan.missing.of(self.rows.names[index]) for index in wanted}
        for batch in self.rows.batches(wanted, self.roles.verbatim):
            arrays = zip(wanted, batch.columns, strict=True)
            cases = self._select_cases(batch, {index: ArrowColumn(array, missing[index]) for index, array in arrays})
            self.rows_read += batch.size
            yield cases

    def _select_cases(self, batch: RowBatch, columns: Mapping[int, ArrowColumn]) -> CaseBatch[ArrowColumn]:
        """Keep the rows of a batch that stand for some cases. `columns` are the batch's, by position in the table."""
        predictors = {
            self.rows.names[index]: columns[index] for index in (*self.roles.predictors, *self.roles.identifiers)
        }
        outcomes = columns[self.roles.outcome].labels()
        is_case = outcomes.map(self._names_an_outcome) > 0
        self._record_unlabelled(batch, outcomes, np.flatnonzero(~is_case))
        if self.plan.skipped_outcomes:
            is_case &= outcomes.map(self.plan.skipped_outcomes.__contains__) == 0

        weights = None
        if self.roles.weight is not None:
            weights = _read_weights(columns[self.roles.weight], is_case, batch)
            is_case &= weights > 0
        if len(self._ends):
            case_rows = self.rows_read + np.flatnonzero(is_case)
            self.later_cases += len(case_rows) - np.searchsorted(case_rows, self._ends)
        cases = CaseBatch(predictors, outcomes, weights)
        return cases if is_case.all() else _keep_rows(cases, is_case)

    def _names_an_outcome(self, cell: str) -> bool:
        """Say whether a cell of the outcome's column is an outcome.

        A listed one is, even if it looks like "not known".
        """
        return cell not in self.plan.missing or self._listed_outcomes.find(cell) is not None

    def _record_unlabelled(self, batch: RowBatch, outcomes: Labels, rows: Ints) -> None:
        """Count these rows of a batch as having no outcome."""
        if len(rows) and self.first_unlabelled is None:
            self.first_unlabelled = batch.at(int(rows[0]))
        times = np.bincount(outcomes.codes[rows])
        for code in np.flatnonzero(times).tolist():
            self.unlabelled[outcomes.spellings[code]] += int(times[code])


def _read_weights(column: Column, is_case: Flags, batch: RowBatch) -> Floats:
    """Read a column of weights, and refuse a case whose weight is negative or no number."""
    weights = column.numbers(()).values
    is_bad = is_case & ~((weights >= 0) & (weights < 1e100))
    if is_bad.any():
        row = int(is_bad.argmax())
        found = f"`{column.cell(row)}`" if column.cell(row).strip() else "empty"
        raise InputError(f"this row's weight is {found}", batch.at(row), "a weight is a number of cases, 0 or more")
    return weights


def _keep_rows(batch: CaseBatch[ArrowColumn], is_kept: Flags) -> CaseBatch[ArrowColumn]:
    """Return a batch with only the flagged rows."""
    kept = to_arrow(np.flatnonzero(is_kept))
    others = np.flatnonzero(~is_kept)
    return CaseBatch(
        columns={name: ArrowColumn(column.array.take(kept), column.missing) for name, column in batch.columns.items()},
        outcomes=Labels(batch.outcomes.spellings, batch.outcomes.codes[is_kept]),
        weights=None if batch.weights is None else batch.weights[is_kept],
        skipped=lambda name: batch.columns[name].take(others),
    )


class BatchStore:
    """Holds the batches of a first pass while they fit in memory, so that a second pass need not parse them again."""

    def __init__(self, room: int) -> None:
        self._room = room  # In bytes.
        self._tables: dict[int, list[CaseBatch[Column]]] = {}

    def record(self, key: int, batches: Iterable[CaseBatch[ArrowColumn]]) -> Iterator[CaseBatch[ArrowColumn]]:
        """Pass one table's batches on, and store them under the key if all of them fit."""
        stored: list[CaseBatch[Column]] = []
        for batch in batches:
            yield batch
            if self._room > 0:
                columns = {name: self._shrink(column) for name, column in batch.columns.items()}
                self._room -= 16 * len(batch.outcomes.codes)
                stored.append(CaseBatch(columns, batch.outcomes, batch.weights))
            else:
                stored.clear()
        if self._room > 0:
            self._tables[key] = stored

    def pop(self, key: int) -> list[CaseBatch[Column]] | None:
        """Hand over the batches that were stored under the key, or None if they did not fit."""
        return self._tables.pop(key, None)

    def _shrink(self, column: ArrowColumn) -> Column:
        """Return the column in its smallest form, and take its size from the room that is left."""
        if not column.is_coded:
            self._room -= column.array.nbytes
            return ArrowColumn(column.array, column.missing)
        spellings, codes = column.labels()
        codes = codes.astype(np.min_scalar_type(len(spellings)))
        self._room -= codes.nbytes + 80 * len(spellings)
        return Column(Labels(spellings, codes), column.missing)
