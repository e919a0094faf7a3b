"""The strings of all a block's columns as one array, so that a wide block is searched as quickly as a narrow one."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa

from ...arrays import Ints
from ...cells.arrow import get_offsets, get_stored_strings, to_arrow


class BlockStrings:
    """Some columns, with their strings end to end. A coded column gives its dictionary, and any other its cells."""

    def __init__(self, arrays: Sequence[pa.Array]) -> None:
        self.arrays = arrays
        stored = list(map(get_stored_strings, arrays))
        self.strings = pa.concat_arrays(stored)
        self._starts = np.cumsum([0, *map(len, stored)])  # Each column's first string: [columns + 1].
        self._offsets = get_offsets(self.strings)[self._starts]  # Each column's first byte: [columns + 1].
        self._content = memoryview(self.strings.buffers()[2] or b"")
        self._coded = [column for column, array in enumerate(arrays) if stored[column] is not array]
        self._rows: dict[int, list[str]] = {}  # Those that have been read.

    def get_content(self, column: int) -> bytes:
        """Return the text of a column's strings, end to end."""
        start, end = self._spans[column]
        return bytes(self._content[start:end])

    def find_lettered(self) -> Ints:
        """Return the columns that may hold a letter. All the others hold only digits and signs."""
        filled = np.flatnonzero(np.diff(self._offsets))
        content = np.frombuffer(self._content, np.uint8, self._offsets[-1])
        return filled[np.maximum.reduceat(content, self._offsets[filled]) >= ord("A")]

    def locate(self, indices: Ints) -> tuple[Ints, Ints]:
        """Return the column that each of some `strings` belongs to, and its position among that column's strings."""
        columns = np.searchsorted(self._starts, indices, side="right") - 1
        return columns, indices - self._starts[columns]

    def read_row(self, row: int) -> list[str]:
        """Return a row's cells."""
        if row not in self._rows:
            positions = np.full(len(self.arrays), row)
            positions[self._coded] = [self.arrays[column].indices[row].as_py() for column in self._coded]
            self._rows[row] = self.strings.take(to_arrow(self._starts[:-1] + positions)).to_pylist()
        return self._rows[row]

    def take_spread(self, columns: Sequence[int], count: int, reach: int) -> pa.Array:
        """Return `count` strings for each of these columns, spread evenly over its first `reach`. Some may repeat."""
        firsts = self._starts[:-1][columns, np.newaxis]
        sizes = np.minimum(np.diff(self._starts)[columns, np.newaxis], reach)
        return self.strings.take(to_arrow((firsts + np.arange(count) * sizes // count).ravel()))

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        return list(pairwise(self._offsets.tolist()))
