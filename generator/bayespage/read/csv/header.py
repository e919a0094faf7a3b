"""The top of a table: which rows are titles, which is the header, where the cases start, and the columns' names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import islice

from ...cells.numbers import read_cell, read_number
from ...cells.spelling import Matcher, default_name, is_default_name, spelling_key, trim
from ...errors import InputError, Place, Problem
from ..batches import ColumnHints, Declaration, check_distinct
from .dialect import Dialect, Record, find_usual_width

SAMPLED_BYTES = 2**17
SAMPLED_ROWS = 3000
SURVEY_ANSWERS = {"Response", "Open-Ended Response"}  # SurveyMonkey writes these below a question of one column.
_MOST_TITLES = 30  # How many rows may stand above the header.
_LINE_BREAK = re.compile(r"\s*\n\s*")


@dataclass(frozen=True)
class Layout:
    """What the start of a file shows of its table."""

    dialect: Dialect
    names: list[str]  # One for each column. It is "" where the header gives none.
    lines_above: int  # How many lines stand above the first case.
    body: list[Record]  # The cases in the sample.
    header: Record | None = None
    titles: Sequence[Record] = ()
    declared: Mapping[int, Declaration] = field(default_factory=dict)  # By column.
    questions: Mapping[int, str] = field(default_factory=dict)  # For each column that is one part of a question.
    notices: Sequence[Problem] = ()

    @cached_property
    def columns(self) -> list[tuple[str, ...]]:
        """The sampled cells of each column, from the rows that have the right width."""
        rows = [row.cells for row in self.body if len(row.cells) == len(self.names)]
        return list(zip(*rows, strict=True))

    @cached_property
    def full_rows(self) -> list[Record]:
        """The sampled rows that have the right width and more than one filled cell."""
        return [row for row in self.body if len(row.cells) == len(self.names) and row.filled > 1]

    def holds_numbers(self, column: int) -> bool:
        """Say whether most of a column's first filled cells are numbers."""
        cells = list(islice(filter(trim, self.columns[column]), 20)) if self.columns else []
        return 2 * sum(map(_is_number, cells)) > len(cells)


def is_survey_row(cells: Sequence[str]) -> bool:
    """Say whether a row could be the second header that SurveyMonkey writes."""
    return not SURVEY_ANSWERS.isdisjoint(cells)


def find_layout(
    records: list[Record], dialect: Dialect, expected: ColumnHints, has_header: bool | None, is_known: bool, at: Place
) -> Layout:
    """Sort the first records into titles, a header and cases.

    `has_header` is None if it must be guessed. `is_known` says that the first line headed an earlier file too.
    """
    if is_known and has_header is None:
        has_header = True
    rows = [record for record in records if record.is_filled]
    if not rows:
        raise InputError("there are no rows here", Place(at.file))
    if expected.predictors is not None and has_header is None:
        start, has_header = _find_header_by_names(rows, expected)
    else:
        first_rows = FirstRows(rows, expected)
        start = 0 if is_known else first_rows.count_titles()
        if has_header is None:
            has_header = first_rows.is_header(start, at.file)
    titles = rows[:start]
    first = rows[start]
    if not has_header:
        names = [default_name(column) for column in range(len(first.cells))]
        return Layout(dialect, names, first.line - at.line, rows[start:], titles=titles)
    body = rows[start + 1 :]
    names = _align_names(first, [row for row in body if row.cells != first.cells])
    check_distinct(names, Place(at.file, first.line))
    return Layout(dialect, names, first.next_line - at.line, body, first, titles)


def _find_header_by_names(rows: list[Record], expected: ColumnHints) -> tuple[int, bool]:
    """Return the row at which a file of cases starts, and whether that is a header. A header names most predictors."""
    counts = [expected.count_predictors(row.cells) for row in rows[:_MOST_TITLES]]
    most = max(counts)
    start = counts.index(most)
    # One name further down may be an answer that happens to be spelled like its question.
    is_fullest = all(row.filled < rows[start].filled for row in rows[:start])
    if most > 1 or (most == 1 and is_fullest):
        return start, True
    return 0, False


def _align_names(header: Record, body: list[Record]) -> list[str]:
    """Return the header's cells as names, lined up with the rows below."""
    names = [trim(_LINE_BREAK.sub(" ", cell) if "\n" in cell else cell) for cell in header.cells]
    width = find_usual_width(body) or len(names)
    if len(names) < width and all(len(row.cells) == width for row in body):
        if not any(trim(cell) for row in body for cell in row.cells[len(names) :]):  # The rows end in delimiters.
            return names + [""] * (width - len(names))
        if len(names) == width - 1:  # R writes no name above its row names.
            return ["", *names]
    return names if any(names[width:]) else names[:width]


class Role(Enum):
    """What a cell seems to be, judged by the cells below it."""

    BLANK = auto()
    VALUE = auto()  # It is like the cells below.
    WORD_ABOVE_NUMBERS = auto()  # It is surely a name.
    NEW_WORD = auto()  # It is a word that never comes again: a name, or a rare value.


class FirstRows:
    """Judges the first rows of a file by the rows below them. Rows are given by their index in `rows`."""

    def __init__(self, rows: list[Record], expected: ColumnHints) -> None:
        self.rows = rows
        self.expected = expected
        self.width = find_usual_width(rows)
        self._has_value: dict[int, bool] = {}
        self._filled: dict[int, int] = {}

    def count_titles(self) -> int:
        """Return how many rows stand above the table. If every row looks like a title, none is taken for one."""
        for index in range(min(len(self.rows), _MOST_TITLES) - 1):
            if not self._is_title(index):
                return index
        return 0

    def is_header(self, index: int, file: str) -> bool:
        """Say whether the table's first row is a header or a case. Raise an error if the signs disagree."""
        row = self.rows[index]
        matcher = Matcher(row.cells)
        outcome = self.expected.outcome
        if self._is_name(index, outcome, matcher):
            return True
        roles: list[Role] = []
        for role in self.judge_cells(index):
            if role is Role.WORD_ABOVE_NUMBERS:  # The rest of a wide file's columns need not be judged.
                return True
            roles.append(role)
        if _counts_from_zero(row.cells) or self._heads_survey(index):
            return True
        if outcome and is_default_name(outcome) and matcher.find(outcome) is None:
            return False  # Only a file with no header has a column of that name.
        if self._is_name(index, self.expected.weight, matcher):
            return True
        outcome_is_value, most_are_values = self._find_signs_of_case(roles)
        if outcome_is_value == most_are_values:
            return not outcome_is_value
        at = Place(file, row.line, source=", ".join(row.cells))
        hint = "say which: `data: {file: …, header: true}`, or `header: false`"
        raise InputError("this row could be a header or a case", at, hint)

    def _is_name(self, index: int, name: str | None, matcher: Matcher) -> bool:
        """Say whether a row holds this name as a column's heading, and not as a value.

        `matcher` has the row's cells.
        """
        column = matcher.find(name) if name else None
        return column is not None and next(self.judge_cells(index, column), None) is not Role.VALUE

    def _find_signs_of_case(self, roles: list[Role]) -> tuple[bool, bool]:
        """Return whether the outcome's cell is a value, and whether most of the other filled cells are."""
        positions = {default_name(column): column for column in range(len(roles))}
        filled = [column for column, role in enumerate(roles) if role is not Role.BLANK]
        weight = positions.get(self.expected.weight or "")
        last = max((column for column in filled if column != weight), default=0)
        outcome = positions.get(self.expected.outcome or "", last)
        others = [roles[column] for column in filled if column != outcome]
        return _is_value(roles, outcome), 2 * others.count(Role.VALUE) > len(others)

    def _is_title(self, index: int) -> bool:
        """Say whether a row is a title: a lone cell, or an odd row with a better header close below it."""
        row = self.rows[index]
        if self._heads_survey(index):
            return False
        if self._count_filled(index) == 1 and self.width > 1:
            is_case = len(row.cells) == self.width and self._holds_value(index)
            is_short_header = len(row.cells) == 1 and self.width == 2 and self._holds_value(index + 1)
            return not (is_case or is_short_header)
        is_odd = self._is_odd(index)
        for later in range(index + 1, min(index + 6, len(self.rows))):
            if (is_odd or self._is_better_header(later, index)) and self._is_plain_header(later):
                is_repeated = list(map(spelling_key, row.cells)) == list(map(spelling_key, self.rows[later].cells))
                return not is_repeated
        return False

    def _heads_survey(self, index: int) -> bool:
        """Say whether a row holds SurveyMonkey's questions. The row of their parts, below it, may well be fuller."""
        marked = [later for later, row in enumerate(self.rows[index : index + 50]) if is_survey_row(row.cells)]
        return marked == [1] and self.rows[index].filled > 1

    def _is_odd(self, index: int) -> bool:
        """Say whether a row has an empty line below it, starts as a comment or a label does, or has a wrong width."""
        row = self.rows[index]
        first = row.cells[0].strip()
        return (
            self.rows[index + 1].line > row.next_line
            or first.startswith("# ")
            or first.endswith(":")
            or len(row.cells) not in (self.width - 1, self.width)
        )

    def _is_better_header(self, later: int, index: int) -> bool:
        """Say whether the row `later` is a likelier header than the row `index`, provided that it holds no value."""
        row = self.rows[index]
        other = self.rows[later]
        if not self._names_outcome(row) and self._names_outcome(other):
            return True
        filled = self._count_filled(index)
        other_filled = self._count_filled(later)
        if 2 * filled <= other_filled or filled < other_filled - 1:
            return True
        # A header may be one name short, or have a year among its names. The later row then wins only if the last
        # column repeats below it, so that a last cell that never comes again is surely a name.
        ends_in_year = (
            self.width > 2 and _is_number(row.cells[-1]) and not any(map(_is_number, row.cells[:-1] + other.cells))
        )
        last_cells = [below.cells[-1] for below in self.rows[later + 1 : later + 50]]
        last_column_repeats = 2 * len(set(last_cells)) <= len(last_cells)
        return (filled < other_filled or ends_in_year) and last_column_repeats

    def _names_outcome(self, row: Record) -> bool:
        """Say whether a row holds the name of the spec's outcome."""
        outcome = self.expected.outcome
        if not outcome:
            return False
        return outcome in row.cells or Matcher(row.cells).find(outcome) is not None

    def _is_plain_header(self, index: int) -> bool:
        """Say whether a row is about as full as those below it, has two or more below it, and holds no value."""
        fullest = max(map(self._count_filled, range(index, min(index + 20, len(self.rows)))))
        is_full = self._count_filled(index) >= max(2, fullest - 1)
        return is_full and index + 2 < len(self.rows) and not self._holds_value(index)

    def _count_filled(self, index: int) -> int:
        """Return how many of a row's cells are not blank."""
        if index not in self._filled:
            self._filled[index] = self.rows[index].filled
        return self._filled[index]

    def _holds_value(self, index: int) -> bool:
        """Say whether any cell of a row is like the cells below it."""
        if index not in self._has_value:
            self._has_value[index] = Role.VALUE in self.judge_cells(index)
        return self._has_value[index]

    def judge_cells(self, index: int, start: int = 0) -> Iterator[Role]:
        """Yield the role of each cell of a row, from column `start`. Copies of the row are not used to judge it."""
        cells = self.rows[index].cells
        below = [row.cells for row in self.rows[index + 1 :] if len(row.cells) == self.width]
        below = _drop_copies(below, cells)
        if len(cells) == self.width - 1 and any(trim(other[-1]) for other in below):  # R names no row names.
            cells = ["", *cells]
        for column in range(start, min(len(cells), self.width)):
            yield self._judge_cell(cells[column], [other[column] for other in below])

    def _judge_cell(self, cell: str, column: Sequence[str]) -> Role:
        """Return the role of a cell above this column. Long texts are slow to compare, so they match only exactly."""
        if not trim(cell):
            return Role.BLANK
        if cell in column:
            return Role.VALUE
        missing = self.expected.missing
        distinct = dict.fromkeys(column)
        known = [text for text in islice(distinct, 12) if len(text) > 99 or text not in missing]
        is_numeric = 2 * sum(map(_is_number, known)) > len(known)
        if is_numeric and _is_number(cell):
            return Role.VALUE
        if len(cell) < 99 and cell in missing:
            return Role.BLANK
        if is_numeric:
            return Role.WORD_ABOVE_NUMBERS
        keys_below = (spelling_key(text) for text in distinct if len(text) < 200)
        return Role.VALUE if len(cell) < 200 and spelling_key(cell) in keys_below else Role.NEW_WORD


def _is_value(roles: list[Role], column: int) -> bool:
    return column < len(roles) and roles[column] is Role.VALUE


def _counts_from_zero(cells: list[str]) -> bool:
    """Say whether the cells are 0, 1, 2 and so on, which is how pandas heads columns that have no names."""
    filled = list(filter(trim, cells))
    return len(filled) > 1 and all(read_number(cell) == number for number, cell in enumerate(filled))


def _drop_copies(rows: list[list[str]], cells: list[str]) -> list[list[str]]:
    """Return the rows that differ from the cells by more than case and padding. Most differ within a few cells."""
    copies = [row for row in rows if len(row) == len(cells)]
    for column, cell in enumerate(cells):
        key = trim(cell).lower()
        spellings = {text for text in {row[column] for row in copies} if trim(text).lower() == key}
        copies = [row for row in copies if row[column] in spellings]
        if not copies:
            return rows
    dropped = set(map(id, copies))
    return [row for row in rows if id(row) not in dropped]


def _is_number(text: str) -> bool:
    return not text.isalpha() and (read_cell(text) is not None or read_number(text, ".") is not None)
