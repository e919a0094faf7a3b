"""A column of cells on plain arrays, and the three ways that a kind can read it."""

import re
from collections.abc import Callable, Collection, Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints
from .numbers import SYMBOLS, Units, find_unit, read_cell
from .spelling import Missing

_ZERO_LED = re.compile(r"\s*0[0-9]")


class Numbering(dict[str, int]):
    """A dict that gives each new text the next number, from 0."""

    def __missing__(self, text: str) -> int:
        number = len(self)
        self[text] = number
        return number

    def of(self, texts: Iterable[str]) -> Ints:
        """Return the number of each text."""
        return np.fromiter(map(self.__getitem__, texts), np.intp)


class Labels(NamedTuple):
    """Cells as codes: cell `i` is `spellings[codes[i]]`. A spelling may be unused."""

    spellings: list[str]
    codes: Ints

    @classmethod
    def of(cls, cells: Iterable[str]) -> "Labels":
        """Code the cells, numbering their spellings in the order that they first come."""
        index = Numbering()
        codes = index.of(cells)
        return cls(list(index), codes)

    def map(self, rule: Callable[[str], int]) -> Ints:
        """Apply the rule once to each spelling, and give each cell's result."""
        return np.array([rule(spelling) for spelling in self.spellings], dtype=np.intp).take(self.codes)


class Numbers(NamedTuple):
    """Cells as numbers. Both arrays are [rows]."""

    values: Floats  # NaN where the cell is missing or unread.
    unread: Flags  # Where the cell is filled, but not with a number.

    def take(self, rows: Ints) -> "Numbers":
        """Return the numbers of these rows."""
        return Numbers(self.values.take(rows), self.unread.take(rows))


class Column:
    """A column of cells, which can be read as `labels`, as `numbers`, or as the `pieces` of a text."""

    is_coded = True
    """Whether the cells are held as codes, so that `labels` is cheap."""

    def __init__(self, labels: Labels, missing: Missing) -> None:
        self._labels = labels
        self.missing = missing

    def __len__(self) -> int:
        return len(self._labels.codes)

    def cell(self, row: int) -> str:
        """Return one row's text."""
        return self._labels.spellings[int(self._labels.codes[row])]

    def take(self, rows: Ints) -> "Column":
        """Return a column of these rows, in this order."""
        return Column(Labels(self._labels.spellings, self._labels.codes.take(rows)), self.missing)

    def labels(self) -> Labels:
        """Return the distinct spellings, and each row's index among them."""
        return self._labels

    def filled(self) -> Flags:
        """Return whether each cell holds a known value: [rows]."""
        return self.labels().map(lambda spelling: spelling not in self.missing).astype(np.bool_)

    def numbers(self, units: Units = SYMBOLS) -> Numbers:
        """Read the cells as numbers. Each may carry one of the units."""
        spellings, codes = self.labels()
        numbers = [read_cell(spelling, units) for spelling in spellings]
        values = np.array(numbers, dtype=np.float64)
        unread = np.zeros(len(numbers), dtype=np.bool_)
        for code, number in enumerate(numbers):
            if number is not None and not self.missing.numbers:
                continue
            if spellings[code] in self.missing:
                values[code] = np.nan
            else:
                unread[code] = number is None
        return Numbers(values, unread).take(codes)

    def find_units(self, units: Units) -> set[str]:
        """Return each of the units that some number carries, and "" if a number other than 0 has none."""
        spellings, codes = self.labels()
        found = [find_unit(spelling, units) for spelling in spellings]
        if not any(found):
            return {""}.intersection(found)
        used = np.flatnonzero(np.bincount(codes)).tolist()
        known = (found[code] for code in used if spellings[code] not in self.missing)
        return {unit for unit in known if unit is not None}

    def find_texts(self, texts: Collection[str]) -> set[str]:
        """Return those of the texts that some cell holds, exactly as they are written."""
        spellings, codes = self.labels()
        return {spellings[code] for code in np.flatnonzero(np.bincount(codes)).tolist()}.intersection(texts)

    def find_leading_zeros(self) -> Ints:
        """Return the rows whose cell is a code such as `007`."""
        return np.flatnonzero(self.labels().map(lambda spelling: bool(_ZERO_LED.match(spelling))))

    def pieces(self) -> tuple[Labels, Ints]:
        """Split the cells at spaces. Return every piece in order, and the row that each came from."""
        spellings, codes = self.labels()
        split = [spellings[code].split() for code in codes.tolist()]
        rows = np.arange(len(split)).repeat([len(pieces) for pieces in split])
        return Labels.of(chain.from_iterable(split)), rows


def blank_cells(column: Column, is_blank: Flags) -> Column:
    """Return the column with the flagged cells empty."""
    if not is_blank.any():
        return column
    spellings, codes = column.labels()
    return Column(Labels([*spellings, ""], np.where(is_blank, len(spellings), codes)), column.missing)
