"""Whether a row's numbers are the sums or the means of the rows above it."""

from collections.abc import Callable, Sequence
from decimal import Decimal

import numpy as np

from ...arrays import Flags, Floats, Ints
from ...cells.column import Column
from ...cells.numbers import read_cell, read_number
from ...cells.spelling import trim

MOST_JUDGED = 20
"""So many of a label's rows are enough to judge it by."""

_FEWEST_PARTS = 3  # Two numbers add up to a third too often by chance.
_LEAST_STEPS = 5  # A mean shows something only if its rows span so many units of its last digit.


class Runs:
    """A block's plain rows, which are neither notes nor labelled as totals. Those other rows cut them into runs."""

    def __init__(self, columns: Sequence[Column], previous: Sequence[Column], is_plain: Flags) -> None:
        """`previous` has the columns of the block before, and is empty for a file's first block."""
        self._columns = columns
        self._previous = previous
        self._plain_rows = np.flatnonzero(is_plain)
        self._breaks = np.flatnonzero(np.diff(self._plain_rows) > 1) + 1  # Where each run starts.

    def are_totals(self, rows: Ints) -> bool:
        """Say whether most of one label's rows add up the rows beside them."""
        judged = rows[:MOST_JUDGED].tolist()
        return 2 * sum(map(self._adds_up, judged)) > len(judged)

    def are_averages(self, rows: Ints) -> bool:
        """Say whether most of one label's rows hold the means or the medians of the rows beside them."""
        judged = rows[:MOST_JUDGED].tolist()
        return 2 * sum(map(self._is_average, judged)) > len(judged)

    def find_bare_totals(self, candidates: Sequence[int], read_row: Callable[[int], list[str]]) -> list[int]:
        """Return those of some plain rows that are totals with no label. The rows must be in order.

        Such a row has only numbers and gaps. Each number is the sum of its column so far, or since the last such row.
        """
        totals: list[int] = []
        for row in candidates:
            cells = read_row(row)
            if any(trim(cell) and read_total(cell) is None for cell in cells):
                continue
            above = np.setdiff1d(self._plain_rows[self._plain_rows < row], totals, assume_unique=True)
            recent = above[above > max(totals, default=-1)]
            if self._are_sums(cells, recent) or (totals and self._are_sums(cells, above)):
                totals.append(row)
        return totals

    def _are_sums(self, cells: Sequence[str], rows: Ints) -> bool:
        """Say whether each number among the cells is its column's sum over these rows, and exceeds every part.

        After a file's first block the parts are not all known, so it is enough to reach their sum.
        """
        totals = {column: total for column, total in enumerate(map(read_total, cells)) if total}
        for column, total in totals.items():
            parts = _drop_gaps(self._columns[column].take(rows).numbers().values)
            if self._previous and len(parts) < MOST_JUDGED:
                parts = np.append(_drop_gaps(self._previous[column].numbers().values), parts)
            if len(parts) < _FEWEST_PARTS or not _reaches_sum(total, parts):
                return False
            if not self._previous and abs(total - parts.sum()) > _find_step(total):
                return False
        return len(totals) > 1 if self._previous else bool(totals)

    def _adds_up(self, row: int) -> bool:
        """Say whether half of a row's numbers each exceed all those in the run above it, and reach their sum."""
        verdicts = [_reaches_sum(number, parts) for number, parts in self._pair_with_runs(row) if number]
        return any(verdicts) and 2 * sum(verdicts) >= len(verdicts)

    def _is_average(self, row: int) -> bool:
        """Say whether each of a row's numbers is the rounded mean or median of the run above it."""
        is_informative = False
        for number, parts in self._pair_with_runs(row):
            step = _find_step(number)
            if min(abs(number - parts.mean()), abs(number - np.median(parts))) > 0.51 * step:
                return False
            is_informative |= bool(np.ptp(parts) >= _LEAST_STEPS * step)
        return is_informative

    def _pair_with_runs(self, row: int) -> list[tuple[float, Floats]]:
        """Return each of a row's numbers with those of the run above it, where that has two or more."""
        pairs = []
        for column, cells in enumerate(self._columns):
            number = read_total(cells.cell(row))
            if number is not None:
                pairs.append((number, self._read_run(column, row)))
        return [(number, parts) for number, parts in pairs if len(parts) > 1]

    def _read_run(self, column: int, row: int) -> Floats:
        """Return a column's numbers in the run of plain rows above a row. A table's first row takes the run below."""
        end = int(np.searchsorted(self._plain_rows, row))
        run = int(np.searchsorted(self._breaks, end - 1, side="right"))
        start = self._breaks[run - 1] if run else 0
        if not end and not self._previous:
            end = self._breaks[0] if len(self._breaks) else len(self._plain_rows)
        numbers = self._columns[column].numbers().values[self._plain_rows[start:end]]
        if end < 2 and self._previous:
            numbers = np.append(self._previous[column].numbers().values[-2:], numbers)
        return _drop_gaps(numbers)


def read_total(cell: str) -> float | None:
    """Read a cell as a number, or return None. An ambiguous `1,200` is read as 1200, since totals are large."""
    number = read_cell(cell)
    return read_number(cell, ".") if number is None else number


def _reaches_sum(total: float, parts: Floats) -> bool:
    """Say whether a number exceeds each part and reaches their sum. A grand total goes past that sum."""
    return bool(abs(total) > np.abs(parts).max() and abs(total) >= 0.98 * abs(parts.sum()))


def _find_step(number: float) -> float:
    """Return the unit of a number's last digit, which is 1 at most. Digits past the tenth are taken as noise."""
    exponent = int(Decimal(f"{number:.10g}").as_tuple().exponent)
    return 10.0 ** min(exponent, 0)


def _drop_gaps(numbers: Floats) -> Floats:
    return numbers[np.isfinite(numbers)]
