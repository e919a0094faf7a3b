"""What is counted in a column whose kind is not known yet, so that the rows need be read only once."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from ..arrays import Ints, split_evenly
from ..cells.arrow import to_arrow, to_string_array
from ..cells.column import Column, Labels
from ..cells.numbers import DATA_UNITS
from ..cells.spelling import Missing
from ..cells.stacks import Stack, stack_columns
from ..kinds import Cases, Moments, Table
from ..read.rows import ArrowColumn
from .number_profile import NO_NUMBERS, NumberProfile, add_numbers, profile_numbers
from .people.privacy import MOST_VALUES

_MOST_SPELLINGS = 6 * MOST_VALUES  # Room for the values of a categorical column, in all their spellings.
_MOST_NUMBERS = MOST_VALUES + 2  # More distinct numbers than this cannot be the values of a categorical column.
_FIRST_CELLS = 500  # How many are looked at to tell measurements early.
_FIRST_WORDS = 200  # How many are looked at to tell text early.
_PROFILES_AT_ONCE = 500
_DIGIT = re.compile(r"\d")

_NO_ROWS = np.zeros(0, np.intp)
_NO_SPELLINGS = Table.count([], _NO_ROWS, _NO_ROWS, None)


class ColumnProfile:
    """Counts each spelling while there are few, which serves any kind. After that it keeps only their numbers."""

    def __init__(self, missing: Missing, declared: str | None = None) -> None:
        self.missing = missing
        self.declared = declared  # The kind that the file's format gives, if any.
        self.spellings: Table | None = _NO_SPELLINGS  # None once there are too many.
        self.numbers: NumberProfile | None = None  # Used once `spellings` is None. It is None for text.
        self.skipped = NO_NUMBERS.moments  # The numbers in rows that are no cases, so that row numbers show no gap.

    @property
    def is_usable(self) -> bool:
        """Whether it still counts anything. It stops once its spellings prove to be many and not numbers."""
        return self.spellings is not None or self.numbers is not None

    def add_spellings(self, table: Table) -> None:
        """Add the counts of some spellings, if it still keeps its own. The given table must not be used again."""
        assert self.spellings is not None
        self.spellings = self.spellings.absorb(table) if len(self.spellings) else table
        if len(self.spellings) > _MOST_SPELLINGS:
            self.drop_spellings()

    def drop_spellings(self) -> None:
        """Keep only what the spellings are as numbers."""
        self.numbers = self.as_numbers()
        self.spellings = None

    def add_skipped(self, column: Column) -> None:
        """Note the column's numbers in rows that are no cases."""
        if self.is_usable:
            values = column.numbers(DATA_UNITS).values
            self.skipped = self.skipped.plus(Moments.of(values, np.zeros(len(values), np.intp), None))

    def absorb(self, other: "ColumnProfile", outcomes: Ints) -> None:
        """Add another profile, whose outcome `i` is `outcomes[i]` here. The other profile does not change."""
        if self.spellings is not None and other.spellings is not None:
            self.add_spellings(other.spellings.regroup(outcomes))
        else:
            self.drop_spellings()
            numbers = other.as_numbers()
            if numbers is not None:
                numbers = numbers._replace(moments=numbers.moments.regroup(outcomes))
            self.numbers = add_numbers(self.numbers, numbers)
        if len(other.skipped.cases):
            self.skipped = self.skipped.plus(other.skipped)
        self.declared = self.declared or other.declared

    def as_numbers(self) -> NumberProfile | None:
        """Return the column as numbers, or None if it is text."""
        if self.spellings is None:
            return self.numbers
        return _profile_spellings([self.spellings], self.missing)[0] if self.has_cells else NO_NUMBERS

    @property
    def has_cells(self) -> bool:
        return self.spellings is None or len(self.spellings.cells.key) > 0

    def as_rows(self) -> tuple[Column, Cases]:
        """Return one weighted row for each spelling and outcome, which any kind can tally. It needs the spellings."""
        assert self.spellings is not None
        codes, outcomes, sums = self.spellings.cells
        cells = pa.DictionaryArray.from_arrays(to_arrow(codes), to_string_array(self.spellings.keys), safe=False)
        return ArrowColumn(cells, self.missing), Cases(outcomes, sums[:, 0])


def add_to_profiles(profiles: Mapping[str, ColumnProfile], columns: Mapping[str, ArrowColumn], cases: Cases) -> None:
    """Count a batch of rows into the profile of each column that some kind could still use."""
    if not len(cases.outcomes):
        return
    usable = {name: columns[name] for name, profile in profiles.items() if profile.is_usable}
    for stack in stack_columns(usable):
        spelled = _add_spellings(profiles, stack, cases)
        numeric = [name for name in stack.columns if name not in spelled and profiles[name].is_usable]
        if numeric:
            sizes = [len(cases.outcomes)] * len(numeric)
            found = profile_numbers(stack.select(numeric).joined, cases.tile(len(numeric)), sizes)
            for name, numbers in zip(numeric, found, strict=True):
                profiles[name].numbers = add_numbers(profiles[name].numbers, numbers)


def read_as_numbers(profiles: Mapping[str, ColumnProfile]) -> dict[str, NumberProfile | None]:
    """Return each column as numbers, or None where it is text. A column whose spellings have no digit is left out.

    This gives what `as_numbers` does, but reads the spellings of many columns together.
    """
    found = {name: profile.numbers for name, profile in profiles.items() if profile.spellings is None}
    tables: defaultdict[Missing, dict[str, Table]] = defaultdict(dict)
    for name, profile in profiles.items():
        if profile.spellings is not None and _DIGIT.search("".join(profile.spellings.keys)) and profile.has_cells:
            tables[profile.missing][name] = profile.spellings
    for missing, alike in tables.items():
        for names in split_evenly(list(alike), _PROFILES_AT_ONCE):
            found.update(zip(names, _profile_spellings([alike[name] for name in names], missing), strict=True))
    return found


def _profile_spellings(tables: Sequence[Table], missing: Missing) -> list[NumberProfile | None]:
    """Read tables of spellings as numbers. Each has some cell."""
    whole = Table.stack(tables)
    codes, outcomes, sums = whole.cells
    cells = ArrowColumn(to_string_array(whole.keys).take(to_arrow(codes)), missing)
    return profile_numbers(cells, Cases(outcomes, sums[:, 0]), [len(table.cells.key) for table in tables])


def _add_spellings(profiles: Mapping[str, ColumnProfile], stack: Stack, cases: Cases) -> set[str]:
    """Count the spellings of the columns that have few, and give their names. The other profiles drop theirs."""
    spelled = stack.select([name for name in stack.columns if profiles[name].spellings is not None])
    measurements = _find_measurements(spelled)
    counted = {}
    for name, column in spelled.columns.items():
        labels = None if name in measurements else _find_few_labels(column)
        if labels is not None:
            counted[name] = labels
            continue
        profiles[name].drop_spellings()
        if name not in measurements and _starts_as_text(column, cases):
            profiles[name].numbers = None
    for name, table in zip(counted, Table.count_columns(list(counted.values()), *cases), strict=True):
        profiles[name].add_spellings(table)
    return set(counted)


def _find_measurements(stack: Stack) -> set[str]:
    """Return the columns whose first cells alone hold too many distinct numbers for any kind that needs spellings."""
    first = next(iter(stack.columns.values()), None)
    if first is None or first.is_coded or len(first) <= _MOST_NUMBERS:
        return set()
    if len(first) > _FIRST_CELLS:
        stack = Stack({name: column.head(_FIRST_CELLS) for name, column in stack.columns.items()})
    values = stack.joined.numbers(DATA_UNITS).values.reshape(len(stack.columns), -1)
    steps = np.count_nonzero(np.diff(np.sort(values)) > 0, axis=1)
    return {name for name, count in zip(stack.columns, steps.tolist(), strict=True) if count >= _MOST_NUMBERS}


def _find_few_labels(column: Column) -> Labels | None:
    """Return the cells as labels, or None if they have too many spellings to keep."""
    labels = column.labels()
    if len(labels.spellings) <= _MOST_SPELLINGS:
        return labels
    used, codes = np.unique(labels.codes, return_inverse=True)  # A frame's categories may be mostly unused.
    if len(used) > _MOST_SPELLINGS:
        return None
    return Labels([labels.spellings[code] for code in used], codes)


def _starts_as_text(column: Column, cases: Cases) -> bool:
    """Say whether a column of many spellings starts with words. That spares a column of names being read as numbers."""
    start = np.arange(_FIRST_WORDS)
    return profile_numbers(column.take(start), cases.take(start), [_FIRST_WORDS])[0] is None
