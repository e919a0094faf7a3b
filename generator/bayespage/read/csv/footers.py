"""Finds the rows among or below the cases that are not cases: totals, subtotals and notes.

A total has a label such as `Total` or `Mean`, or has none, and `totals` checks its numbers. A note is a row with one
cell of words that no other row has, one that starts as `Source:` does, or a last row that is unlike all the others.
A quick search for such labels and cells rules out most blocks, and only the rows that it finds are examined.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, filterfalse

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Flags, Ints
from ...cells.arrow import CODED, get_offsets, get_stored_strings, to_flags, to_ints, to_string_array
from ...cells.arrow_column import ArrowColumn
from ...cells.spelling import trim
from ...errors import Place, Problem
from ..batches import ColumnHints
from .footer_labels import CAPTION, LABEL, NOTE, PLAIN_NUMBER, SIZES, SUM, ColumnText, is_statistic, match_labels
from .header import Layout
from .last_rows import FEWEST_CASES, MOST_LAST_ROWS, LastRows
from .strings import BlockStrings
from .totals import MOST_JUDGED, Runs, read_total

_DIGITS = re.compile("[-.0-9]*")


def is_short_note(cells: Sequence[str], layout: Layout) -> bool:
    """Say whether a row of the wrong width is a note or a total. It must not start as a case does."""
    text = trim(cells[0])
    if re.match(NOTE, text, re.IGNORECASE):
        return True
    first_word = re.split(r"[;|\s]", text)[0]
    if not layout.columns or not {text, first_word}.isdisjoint(layout.columns[0]):
        return False
    if CAPTION.fullmatch(text):
        return True
    if re.fullmatch(SUM, text, re.IGNORECASE) and all(read_total(cell) is not None for cell in cells[1:]):
        return True
    # In prose, a space follows each comma. In the rows of this file, none may.
    is_padded = any(column[0].startswith(" ") for column in layout.columns)
    is_prose = all(cell.startswith(" ") and not is_padded for cell in cells[1:])
    return is_prose and " " in text and read_total(first_word) is None


def may_hold_footers(layout: Layout, expected: ColumnHints) -> bool:
    """Tell from a quick look whether a file that is sampled whole may have a total or a note. If not, it has none."""
    rows = [row.cells for row in layout.body]
    wordy = [cells for cells in layout.columns if "" in cells or not _DIGITS.fullmatch("".join(cells))]
    words = set(filterfalse(PLAIN_NUMBER.fullmatch, set(chain.from_iterable(wordy))))
    if any(LABEL.match(word) and not expected.is_listed(word) for word in words):
        return True
    has_gaps = not all(map(trim, words))
    if has_gaps and len(layout.full_rows) < len(rows):  # A row has one cell or none.
        return True
    unlabelled = [row for row, cell in enumerate(layout.columns[0]) if not cell]
    if any(_may_be_bare_total(rows, row) for row in [*unlabelled, len(rows) - 1]):
        return True
    if not has_gaps and not any(CAPTION.fullmatch(trim(word)) for word in words):
        return False
    texts = [(column, cell) for column, cell in enumerate(rows[-1]) if cell in words and cell not in expected.missing]
    return not any(layout.columns[column].count(text) > 1 and read_total(text) is None for column, text in texts)


def _may_be_bare_total(rows: Sequence[Sequence[str]], row: int) -> bool:
    """Say whether a row has only gaps and numbers, each of which is 0 or exceeds the three above it."""
    for column, cell in enumerate(rows[row]):
        total = read_total(cell)
        if total is None and trim(cell):
            return False
        parts = (read_total(above[column]) for above in rows[max(row - FEWEST_CASES, 0) : row])
        if total and any(part and abs(part) >= abs(total) for part in parts):
            return False
    return True


def report_footers(count: int, first: Place) -> Problem:
    """Return the notice that `count` totals and notes were skipped, of which the first is at `first`."""
    subject = "this row, which is a total or a note" if count == 1 else f"{count:,} totals or notes, from this row"
    hint = "remove such rows; if one is a case, list its label under `outcomes:` or `attributes:`"
    return Problem(f"skipped {subject}", first, hint)


class FooterFinder:
    """Finds the totals and notes in a file's blocks, which it must be given in order."""

    def __init__(self, layout: Layout, expected: ColumnHints) -> None:
        self._layout = layout
        self._expected = expected
        self._values: set[ColumnText] = set()  # The labels that proved to be ordinary values.
        self._previous: list[ArrowColumn] = []  # The last block's columns.

    def find(self, strings: BlockStrings, is_last: bool) -> Flags:
        """Return which rows of a block are totals or notes: [rows]."""
        arrays = strings.arrays
        found = np.zeros(len(arrays[0]), dtype=np.bool_)
        if len(arrays) < 2 or not len(found):
            return found
        columns = [ArrowColumn(array, self._expected.missing) for array in arrays]
        found[self._find_lone_notes(arrays)] = True
        if is_last:
            found[LastRows(columns, strings, self._layout, self._expected).find_footers()] = True
        labels = dict(self._find_labels(strings))
        if labels:
            block = _LabelledBlock(columns, self._previous, labels, found)
            footers = block.find_footers(is_last)
            for label, rows in labels.items():
                if label in footers:
                    found[rows] = True
                elif len(rows) > MOST_JUDGED:
                    self._values.add(label)
        if is_last:
            runs = Runs(columns, self._previous, ~found)
            found[runs.find_bare_totals(self._list_unlabelled(arrays, found), strings.read_row)] = True
        self._previous = columns
        return found

    def _list_unlabelled(self, arrays: Sequence[pa.Array], found: Flags) -> list[int]:
        """Return the rows of a file's last block that could be totals with no label.

        The last row always could. In a file of one block, so could the rows whose first cell is empty, if they are few.
        """
        last = np.flatnonzero(~found)[-1:].tolist()
        gaps = np.flatnonzero(~found & ~_find_filled(arrays[0])).tolist()
        return last if self._previous or len(gaps) > MOST_JUDGED else sorted({*gaps, *last})

    def _find_labels(self, block: BlockStrings) -> Iterator[tuple[ColumnText, Ints]]:
        """Yield each column and label that a total or a note could have, with its rows."""
        for column, places in self._locate_labels(block).items():
            array = block.arrays[column]
            strings = get_stored_strings(array)
            if any(map(is_statistic, places)):
                for index in np.flatnonzero(to_flags(pc.is_in(strings, to_string_array(SIZES)))).tolist():
                    places[strings[index].as_py()].append(index)
            for label, indices in places.items():
                rows = np.array(indices)
                if array.type == CODED:
                    rows = np.flatnonzero(to_ints(array.indices) == indices[0])
                if len(rows) and not self._expected.is_listed(label):
                    yield (column, label), rows

    def _locate_labels(self, block: BlockStrings) -> dict[int, dict[str, list[int]]]:
        """Return each column's labels, with their positions among its strings. Known values are left out."""
        lettered = block.find_lettered().tolist()
        if not lettered:
            return {}
        words = BlockStrings([block.arrays[column] for column in lettered])
        indices, labels = match_labels(words.strings)
        columns, positions = words.locate(indices)
        places: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        in_block = np.take(lettered, columns).tolist()
        for column, position, label in zip(in_block, positions.tolist(), labels, strict=True):
            if (column, label) not in self._values:
                places[column][label].append(position)
        return places

    def _find_lone_notes(self, arrays: Sequence[pa.Array]) -> list[int]:
        """Return the rows whose only cell holds words that its column has nowhere else.

        In a table of two columns, one empty cell is too common to say much, so a single word there is a value.
        """
        filled = np.zeros(len(arrays[0]), dtype=np.int16)
        for array in arrays:
            filled += _find_filled(array)
            if filled.min() > 1:
                return []
        notes = []
        for column, array in enumerate(arrays):
            rows = np.flatnonzero((filled == 1) & _find_filled(array))
            if not len(rows):
                continue
            spellings, codes = ArrowColumn(array, self._expected.missing).labels()
            is_single = np.bincount(codes)[codes[rows]] == 1
            sampled = {trim(row.cells[column]).lower() for row in self._layout.full_rows}
            for row in rows[is_single].tolist():
                text = trim(spellings[codes[row]])
                is_value = text.lower() in sampled or text in self._expected.missing or self._expected.is_listed(text)
                is_wordy = len(arrays) > 2 or " " in text
                if not is_value and is_wordy and any(map(str.isalpha, text)):
                    notes.append(row)
        return notes


class _LabelledBlock:
    """A block in which some rows have a label that totals have. The other rows are called plain."""

    def __init__(
        self, columns: list[ArrowColumn], previous: list[ArrowColumn], labels: Mapping[ColumnText, Ints], notes: Flags
    ) -> None:
        self._columns = columns
        self._labels = labels
        self._is_plain = ~notes
        self._is_plain[np.concatenate(list(labels.values()))] = False
        self._runs = Runs(columns, previous, self._is_plain)

    def find_footers(self, is_last: bool) -> set[ColumnText]:
        """Return the labels whose rows are not cases. A statistic such as `SD` is included if its rows adjoin those."""
        footers = {label for label, rows in self._labels.items() if self._is_footer(label, rows, is_last)}
        stretches = np.cumsum(self._is_plain)  # Rows with no plain one between them share a number.
        proven = [stretches[self._labels[label]] for label in footers]
        for label, rows in self._labels.items():
            if proven and is_statistic(label[1]) and np.isin(stretches[rows], np.concatenate(proven)).all():
                footers.add(label)
        return footers

    def _is_footer(self, label: ColumnText, rows: Ints, is_last: bool) -> bool:
        """Say whether a label's rows are totals, averages, or a lone note."""
        column, text = label
        if trim(text) in SIZES:
            return False
        if self._runs.are_totals(rows) or (is_statistic(text) and self._runs.are_averages(rows)):
            return True
        return len(rows) == 1 and self._is_lone_footer(column, text, int(rows[0]), is_last)

    def _is_lone_footer(self, column: int, label: str, row: int, is_last: bool) -> bool:
        """Say whether the only row with this label is a footer, although its numbers do not add up.

        It is if the label starts a note. It also is if the row holds only numbers, and either ends the file or is empty
        in a column that every case fills.
        """
        others = [trim(each.cell(row)) for index, each in enumerate(self._columns) if index != column]
        if re.match(NOTE, trim(label), re.IGNORECASE):
            return "" in others and not any(others[:column])
        if any(cell.strip("-–") and read_total(cell) is None for cell in others):
            return False
        is_at_end = is_last and row >= len(self._is_plain) - MOST_LAST_ROWS and not self._is_plain[row:].any()
        if is_at_end and ("" in others or is_statistic(label)):
            return True
        gaps = [each.array for each in self._columns if not each.cell(row)]
        return any(_find_filled(array)[self._is_plain].all() for array in gaps)


def _find_filled(array: pa.Array) -> Flags:
    """Return which cells hold any text: [rows]."""
    filled: Flags = np.diff(get_offsets(get_stored_strings(array))) > 0
    if array.type != CODED:
        return filled
    return np.ones(len(array), dtype=np.bool_) if filled.all() else filled[to_ints(array.indices)]
