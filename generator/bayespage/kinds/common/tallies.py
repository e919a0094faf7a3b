"""What is counted for a predictor. Tallies add and subtract, so batches, files and folds are all merged one way."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from ...arrays import Floats, Ints, compact_slots, is_sparse, split_rows
from ...cells.column import Labels, Numbering

RESIDUE = 1e-11  # What a subtraction may leave of a sum that should be 0, relative to its terms.

_PART_COST = 50  # Keeping one more part costs about as much as keeping this many cells.
_FEW_CELLS = 200  # So few cells are read in less time than pooling them takes.
_SPARE_CELLS = 2000  # So many cells may wait to be pooled, however small the table is.


class Tally(ABC):
    """The sums that one predictor needs from its rows, for each outcome."""

    @abstractmethod
    def plus(self, other: Self) -> Self:
        """Return the sum as a new tally. Neither operand changes."""

    def absorb(self, other: Self) -> Self:
        """Add to a running total that nothing else refers to, and return the new total.

        This tally may change, so use only the result afterwards. `other` does not change.
        """
        return self.plus(other)

    @abstractmethod
    def minus(self, other: Self) -> Self:
        """Return what is left without `other`, which counted some of the same rows. Neither operand changes."""

    @abstractmethod
    def regroup(self, outcomes: Ints) -> Self:
        """Return the tally with outcome `i` renumbered `outcomes[i]`, or dropped where that is -1."""

    @abstractmethod
    def scale(self, factor: float) -> Self:
        """Return the tally that the same rows would give with each weight multiplied."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """Return the form that saved counts hold."""


class Cells(NamedTuple):
    """The entries of a sparse table. A key and an outcome may have several, which add up."""

    key: Ints  # [cells]
    outcome: Ints  # [cells]
    sums: Floats  # [cells, measures]

    @classmethod
    def join(cls, parts: Sequence["Cells"]) -> "Cells":
        """Put the cells of several parts one after another."""
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def pool(self) -> "Cells":
        """Return one cell for each key and outcome, leaving out those whose first measure sums to 0."""
        width = int(self.outcome.max(initial=0)) + 1
        slots, slot = compact_slots(self.key * width + self.outcome)
        measures = [np.bincount(slot, measure, len(slots)) for measure in self.sums.T]
        sums = np.stack(measures, axis=1, dtype=np.float64)
        magnitudes = np.bincount(slot, np.abs(self.sums[:, 0]), len(slots))
        kept = np.flatnonzero(sums[:, 0] > RESIDUE * magnitudes)
        key, outcome = np.divmod(slots[kept], width)
        return Cells(key, outcome, sums[kept])


class Table(Tally):
    """Sums for each key (an attribute or a word) and outcome. It is sparse, as most words miss most outcomes.

    An absorbed table's cells wait as a separate part. The parts are joined when they are read, or when they outgrow
    the first, so a running total takes time in proportion to what is added.
    """

    def __init__(self, keys: Collection[str], cells: Cells) -> None:
        self._keys: Collection[str] = keys  # It becomes a Numbering only when another table is added.
        self._parts = [cells]
        self._unpooled = 0

    @classmethod
    def count(cls, keys: Sequence[str], codes: Ints, outcomes: Ints, weights: Floats | None) -> Self:
        """Count the cases with each key and outcome. For each row, `codes` holds the index of its key."""
        width = int(outcomes.max(initial=0)) + 1
        if is_sparse(len(keys) * width, len(codes)):
            amounts = np.ones(len(codes)) if weights is None else weights
            return cls(keys, Cells(codes, outcomes, amounts[:, None]))
        sums = np.bincount(codes * width + outcomes, weights)
        slots = np.flatnonzero(sums)
        key, outcome = np.divmod(slots, width)
        return cls(keys, Cells(key, outcome, sums[slots, None].astype(np.float64)))

    @classmethod
    def count_columns(cls, columns: Sequence[Labels], outcomes: Ints, weights: Floats | None) -> list[Self]:
        """Return a table for each of these columns, which have the same rows. They are counted as one long column."""
        if len(columns) < 2:
            return [cls.count(*column, outcomes, weights) for column in columns]
        sizes = np.array([len(column.spellings) for column in columns])
        starts = sizes.cumsum() - sizes
        codes = np.array([column.codes for column in columns]) + starts[:, None]
        keys = [spelling for column in columns for spelling in column.spellings]
        weights = None if weights is None else np.tile(weights, len(columns))
        key, outcome, sums = cls.count(keys, codes.ravel(), np.tile(outcomes, len(columns)), weights).cells
        owner = np.arange(len(columns)).repeat(sizes)[key]  # Each cell's column. One column's cells lie together.
        cells = np.bincount(owner, minlength=len(columns)).tolist()
        parts = map(Cells, split_rows(key - starts[owner], cells), split_rows(outcome, cells), split_rows(sums, cells))
        return [cls(column.spellings, cells) for column, cells in zip(columns, parts, strict=True)]

    @classmethod
    def stack(cls, tables: Sequence[Self]) -> Self:
        """Return one table with the keys of each table after those of the one before. A key may then come twice."""
        if len(tables) == 1:
            return tables[0]
        parts = [table.cells for table in tables]
        key, outcome, sums = Cells.join(parts)
        sizes = np.array([len(table._keys) for table in tables])
        key += (sizes.cumsum() - sizes).repeat([len(part.key) for part in parts])
        return cls([name for table in tables for name in table._keys], Cells(key, outcome, sums))

    @property
    def keys(self) -> list[str]:
        return list(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    @property
    def cells(self) -> Cells:
        if len(self._parts) > 1:
            self._join_parts()
        return self._parts[0]

    def _join_parts(self) -> None:
        """Make one part of all. Its cells are pooled unless they are very few, and none is to be subtracted."""
        cells = Cells.join(self._parts)
        is_worth_pooling = len(cells.key) > _FEW_CELLS or cells.sums.min(initial=0) < 0
        self._parts = [cells.pool() if is_worth_pooling else cells]
        self._unpooled = 0

    def __reduce__(self) -> tuple[type[Self], tuple[list[str], Cells]]:
        return type(self), (self.keys, self.cells)  # A list and one part are much quicker to pickle.

    def totals(self, measure: int = 0) -> Floats:
        """Return each key's sum over the outcomes."""
        key, _, sums = self.cells
        return np.bincount(key, sums[:, measure], len(self)).astype(np.float64, copy=False)

    def dense(self, rows: Ints, shape: tuple[int, int], measure: int = 0) -> Floats:
        """Return an array [rows, outcomes] in which key `i` adds to row `rows[i]`, or to none where that is -1."""
        key, outcome, sums = self.cells
        height, width = shape
        slots = (rows[key] + 1) * width + outcome  # An extra first row takes the keys that are left out.
        counts = np.bincount(slots, sums[:, measure], (height + 1) * width)
        return counts.reshape(-1, width)[1:].astype(np.float64)

    def plus(self, other: Self) -> Self:
        return self._copy().absorb(other)

    def absorb(self, other: Self) -> Self:
        if not self._keys:
            return other._copy()
        self._append(other._keys, other.cells)
        return self

    def minus(self, other: Self) -> Self:
        rest = self._copy()
        rest._append(other._keys, other.cells._replace(sums=-other.cells.sums))
        return rest

    def _copy(self) -> Self:
        """Return a table that can grow apart from this one. They share their cells, which never change."""
        return type(self)(self.keys, self.cells)

    def _append(self, keys: Collection[str], cells: Cells) -> None:
        """Add another table's cells in place. They refer to `keys`, and are renumbered."""
        if not isinstance(self._keys, Numbering):
            self._keys = Numbering(zip(self._keys, range(len(self)), strict=True))
        renumbered = self._keys.of(keys)
        self._parts.append(Cells(renumbered[cells.key], cells.outcome, cells.sums))
        self._unpooled += len(cells.key) + _PART_COST
        if self._unpooled > len(self._parts[0].key) + _SPARE_CELLS:
            self._join_parts()

    def regroup(self, outcomes: Ints) -> Self:
        key, outcome, sums = self.cells
        outcome = outcomes[outcome]
        kept = outcome >= 0 if -1 in outcomes.tolist() else slice(None)
        return type(self)(self.keys, Cells(key[kept], outcome[kept], sums[kept]))

    def scale(self, factor: float) -> Self:
        return type(self)(self.keys, self.cells._replace(sums=self.cells.sums * factor))

    def rename_keys(self, names: Mapping[str, str]) -> Self:
        """Return the table with some keys renamed. Keys that come to share a name are added up."""
        if not names:
            return self
        keys, renumbered = Labels.of(names.get(key, key) for key in self._keys)
        return type(self)(keys, self.cells._replace(key=renumbered[self.cells.key]).pool())

    def to_json(self) -> dict[str, Any]:
        key, outcome, sums = self.cells.pool()
        return {"keys": self.keys, "key": key, "outcome": outcome, "sums": sums.T}

    @classmethod
    def from_json(cls, saved: dict[str, Any], outcomes: int, measures: int = 1) -> Self:
        """Read what `to_json` wrote. Raises ValueError, KeyError or TypeError if it is damaged."""
        keys = [str(key) for key in saved["keys"]]
        key = np.array(saved["key"], dtype=np.intp)
        outcome = np.array(saved["outcome"], dtype=np.intp)
        sums = np.array(saved["sums"], dtype=np.float64).T
        is_shaped = key.ndim == 1 and outcome.shape == key.shape and sums.shape == (len(key), measures)
        are_distinct = len(set(keys)) == len(keys)
        if not (is_shaped and are_distinct and _are_indices(key, len(keys)) and _are_indices(outcome, outcomes)):
            raise ValueError("its cells do not fit its keys and outcomes")
        if not (sums >= 0).all():
            raise ValueError("a count is negative")
        return cls(keys, Cells(key, outcome, sums))


def _are_indices(values: Ints, length: int) -> bool:
    return bool(((values >= 0) & (values < length)).all())


def subtract_counts(whole: Floats, part: Floats | Ints) -> Floats:
    """Return `whole - part`, without what rounding leaves of a count that should be 0."""
    return (whole - part) * (whole > part * (1 + RESIDUE))
