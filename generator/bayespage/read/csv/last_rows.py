"""Finds the notes and statistics that close a file, which may have no label that `footer_labels` knows."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

import numpy as np

from ...cells.arrow_column import ArrowColumn
from ...cells.spelling import trim
from ..batches import ColumnHints
from .footer_labels import CAPTION, PLAIN_NUMBER, ColumnText, is_statistic
from .header import Layout
from .strings import BlockStrings
from .totals import read_total

FEWEST_CASES = 3  # Fewer do not show what a case looks like.
MOST_LAST_ROWS = 15  # A closing block of statistics and notes has at most so many.

_DIGIT = re.compile("[0-9]")


class LastRows:
    """Looks for notes and statistics at the end of a file.

    It goes up from the last row for as long as the rows share no word with any other, as a case nearly always does.
    """

    def __init__(
        self, columns: Sequence[ArrowColumn], strings: BlockStrings, layout: Layout, expected: ColumnHints
    ) -> None:
        self._columns = columns
        self._read_row = strings.read_row
        self._layout = layout
        self._expected = expected

    def find_footers(self) -> list[int]:
        """Return the last rows that are notes.

        If two of them name statistics, return all from the first of those too.
        """
        size = len(self._columns[0])
        upwards = range(size - 1, max(size - 1 - MOST_LAST_ROWS, -1), -1)
        rows = list(takewhile(self._shares_no_word, upwards))[::-1]
        statistics = list(filter(self._names_statistic, rows))
        start = statistics[0] if len(statistics) > 1 else size
        return [row for row in rows if row >= start or self._is_note(row)]

    def _list_cells(self, row: int) -> Iterator[ColumnText]:
        """Yield each of a row's cells that is known, with its column."""
        cells = enumerate(map(trim, self._read_row(row)))
        return ((column, cell) for column, cell in cells if cell not in self._expected.missing)

    def _list_texts(self, row: int) -> Iterator[ColumnText]:
        """Yield each of a row's known cells that is no number, with its column."""
        for column, cell in enumerate(self._read_row(row)):
            if not PLAIN_NUMBER.fullmatch(cell) and cell not in self._expected.missing and read_total(cell) is None:
                yield column, trim(cell)

    def _names_statistic(self, row: int) -> bool:
        """Say whether a row has a label such as `Mean` or `SD`."""
        return any(is_statistic(text) for _, text in self._list_texts(row))

    def _shares_no_word(self, row: int) -> bool:
        """Say whether each of a row's cells is a number, or a text that no other row has in that column."""
        if any(
            self._expected.is_listed(text) or self._recurs_in_sample(column, text)
            for column, text in self._list_texts(row)
        ):
            return False
        return all(self._is_single(column, row) for column, _ in self._list_texts(row))

    def _recurs_in_sample(self, column: int, text: str) -> bool:
        """Say whether the start of the file has a text twice. That is quick, and settles most rows."""
        sampled = self._layout.columns[column] if self._layout.columns else ()
        return [trim(cell).lower() for cell in sampled].count(text.lower()) > 1

    def _is_single(self, column: int, row: int) -> bool:
        """Say whether a row's cell is the only one with its text in that column of the block."""
        codes = self._columns[column].labels().codes
        return bool(np.count_nonzero(codes == codes[row]) == 1)

    def _is_note(self, row: int) -> bool:
        """Say whether a row is a note.

        It is if it starts with a caption such as `Exported by`. It also is if it has an empty cell and no measurement,
        and its first cell is unlike the rest of that column.
        """
        column, text = next(self._list_cells(row), (0, ""))
        if not text or read_total(text) is not None:
            return False
        cells = dict(self._list_cells(row))
        if len(cells) < 2 or len(self._layout.full_rows) <= FEWEST_CASES:
            return False
        others = [trim(each.cells[column]) for each in self._layout.full_rows]
        others = [cell for cell in others if cell != text and cell not in self._expected.missing]
        if CAPTION.fullmatch(text) and not _holds_for_most(CAPTION.fullmatch, others):
            return True
        has_measurement = any(self._is_measurement(*each) for each in cells.items())
        has_gap = not all(map(trim, self._read_row(row)))
        if has_measurement or not has_gap:
            return False
        if _holds_for_most(_DIGIT.search, others):
            return not _DIGIT.search(text)
        return 2 * len(set(others)) <= len(others)  # In a column of names, every value is new.

    def _is_measurement(self, column: int, cell: str) -> bool:
        """Say whether a cell is a number in a column of numbers."""
        return read_total(cell) is not None and self._layout.holds_numbers(column)


def _holds_for_most(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    """Say whether more than half of the cells pass the test."""
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)
