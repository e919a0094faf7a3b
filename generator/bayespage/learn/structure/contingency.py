"""Contingency tables: the joint states of a few nodes, counted against those of many others at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...arrays import Floats, Ints

Bits = NDArray[np.uint64]

# Past these sizes, one `bincount` for a whole table is quicker than a pass over the bits for each cell.
MOST_PACKED_CELLS = 512
MOST_PACKED_STATES = 32
CELLS_PER_BATCH = 2**20
WORDS_PER_PASS = 2**16  # Stays in the processor's cache.


@dataclass(frozen=True)
class StateRows:
    """The training rows, with each cell coded as one of its node's states."""

    codes: NDArray[np.int16]  # [nodes, rows]; -1 is a missing cell.
    sizes: Sequence[int]  # The number of states of each node.
    weights: Floats | None = None  # Cases per row, whole or fractional. None is 1 each.
    names: Sequence[str] = ()  # Only for messages.

    def name(self, node: int) -> str:
        """Name a node for a message."""
        return f"`{self.names[node]}`" if self.names else f"column {node + 1}"


class FamilyCounts(NamedTuple):
    """A batch of tables, side by side. All have the same child and given nodes, and each has one other node.

    Each table counts only the rows that fill all of its nodes.
    """

    others: Ints  # [tables]: the node that each table adds to those that they share.
    sizes: Ints  # [tables]: that node's number of states.
    counts: Floats  # [states of the given nodes together, states of the child, states of each other node in turn]

    def sum_by_node(self, values: Floats) -> Floats:
        """Sum the last axis over each other node's states, which leaves one entry for each table."""
        return np.add.reduceat(values, self.sizes.cumsum() - self.sizes, axis=-1)


class TableCounter:
    """Counts tables from the rows.

    For a node with few states, each state is packed as one bit for each row. A small table's cell is then counted 64
    rows at a time, by intersecting bits. Large tables and weighted rows are counted with `bincount`.
    """

    def __init__(self, rows: StateRows) -> None:
        self.rows = rows
        self.sizes = np.maximum(np.array(rows.sizes, np.intp), 1)
        self.complete = rows.codes.min(axis=1, initial=0) >= 0  # [nodes]: whether it has no missing cell.
        self.cases = float(rows.codes.shape[1] if rows.weights is None else rows.weights.sum())
        self._packed = (self.sizes <= MOST_PACKED_STATES) & (rows.weights is None)
        widths = self.sizes * self._packed
        self._node_of_state = np.repeat(np.arange(len(widths)), widths)
        self._ends = widths.cumsum()
        self._bits = self._pack()
        self._bits_of = np.split(self._bits, self._ends[:-1])
        # In a column with no missing cell, the last state has the rows that the others leave.
        self._implied = np.zeros(len(self._bits), np.bool_)
        self._implied[self._ends[self._packed & self.complete] - 1] = True

    def count_cells(self, nodes: Sequence[int]) -> int:
        """Return the number of joint states of these nodes."""
        return prod(map(self.sizes.item, nodes))

    def count_table(self, nodes: Sequence[int]) -> Floats:
        """Return the cases in each joint state of the nodes, flat, with the last node varying fastest."""
        cells = self.count_cells(nodes)
        if cells <= MOST_PACKED_CELLS and all(self._packed[node] for node in nodes):
            return _count_ones(self._intersect(nodes)).astype(np.float64)
        return self._tally(self._join_codes(nodes), cells + 1)[:cells]

    def count_batches(self, given: Sequence[int], child: int, others: Ints) -> Iterator[FamilyCounts]:
        """Yield a table for each of `others`, with the given nodes and the child. `others` is in rising order."""
        nodes = (*given, child)
        cells = self.count_cells(nodes)
        packed = self._packed[others] & self._packed[[*nodes]].all()
        small = packed & (self.sizes[others] * cells <= MOST_PACKED_CELLS)
        for count, group in (self._count_by_bits, others[small]), (self._count_by_codes, others[~small]):
            if not len(group):
                continue
            step = max(1, CELLS_PER_BATCH // (cells * int(self.sizes[group].max())))
            for start in range(0, len(group), step):
                batch = group[start : start + step]
                counts = count(nodes, batch)
                yield FamilyCounts(batch, self.sizes[batch], counts.reshape(-1, self.sizes[child], counts.shape[1]))

    def _pack(self) -> Bits:
        """Return [states of the packed nodes, words], with a bit set for each row that is in the state.

        The rows are sorted by as many nodes as one number can hold, so that a cell's rows fill few words.
        """
        leading = np.flatnonzero(np.log2(self.sizes).cumsum() < 62).tolist()
        order = self._join_codes(leading).argsort()
        bits = np.zeros((len(self._node_of_state), ceil(len(order) / 64) * 8), np.uint8)
        for node in np.flatnonzero(self._packed).tolist():
            is_in_state = self.rows.codes[node].take(order) == np.arange(self.sizes[node], dtype=np.int16)[:, None]
            own = slice(self._ends[node] - self.sizes[node], self._ends[node])
            bits[own, : ceil(len(order) / 8)] = np.packbits(is_in_state, axis=1)
        return bits.view(np.uint64)

    def _intersect(self, nodes: Sequence[int]) -> Bits:
        """Return [joint states of the nodes, words], with a bit set for each row that is in the joint state."""
        masks = self._bits_of[nodes[0]]
        for node in nodes[1:]:
            bits = self._bits_of[node]
            masks = (masks[:, None] & bits).reshape(len(masks) * len(bits), -1)
        return masks

    def _count_by_bits(self, nodes: Sequence[int], others: Ints) -> Floats:
        """Return the cases [joint states of the nodes, states of each other node in turn], from the packed bits."""
        masks = self._intersect(nodes)
        totals = _count_ones(masks)
        chosen = np.zeros(len(self.sizes), np.bool_)
        chosen[others] = True
        states = np.flatnonzero(chosen[self._node_of_state])
        implied = self._implied[states]
        seen = np.flatnonzero(totals)
        counts = np.zeros((len(masks), len(states)))
        counts[seen[:, None], np.flatnonzero(~implied)] = _count_overlaps(masks[seen], self._bits[states[~implied]])
        sums = FamilyCounts(others, self.sizes[others], counts).sum_by_node(counts)
        counts[:, implied] = totals[:, None] - sums[:, self.complete[others]]
        return counts

    def _join_codes(self, nodes: Sequence[int]) -> Ints:
        """Return each row's joint state of the nodes. A row that misses a cell gets one past the last state."""
        joint = np.zeros(self.rows.codes.shape[1], np.intp)
        for node in nodes:
            joint *= self.sizes[node]
            joint += self.rows.codes[node]
        incomplete = [node for node in nodes if not self.complete[node]]
        if incomplete:
            joint[self.rows.codes[incomplete].min(axis=0) < 0] = self.count_cells(nodes)
        return joint

    def _count_by_codes(self, nodes: Sequence[int], others: Ints) -> Floats:
        """Return the cases [joint states of the nodes, states of each other node in turn], with `bincount`."""
        cells = self.count_cells(nodes)
        width = int(self.sizes[others].max()) + 1  # Column 0 takes the other node's missing cells.
        joint = self._join_codes(nodes) * width + 1
        tables = []
        for node in others:
            table = self._tally(joint + self.rows.codes[node], (cells + 1) * width).reshape(-1, width)
            tables.append(table[:cells, 1 : self.sizes[node] + 1])
        return np.hstack(tables)

    def _tally(self, codes: Ints, length: int) -> Floats:
        """Return the cases that have each code, from 0 up to `length`."""
        return np.bincount(codes, self.rows.weights, length).astype(np.float64, copy=False)


def _count_ones(bits: Bits) -> NDArray[np.uint32]:
    """Count the set bits along the last axis."""
    ones: NDArray[np.uint32] = np.add.reduce(np.bitwise_count(bits), axis=-1, dtype=np.uint32)
    return ones


def _count_overlaps(masks: Bits, states: Bits) -> NDArray[np.uint32]:
    """Return [masks, states]: how many bits are set in both. Each mask must have some bit set.

    Most of a table's cells have few rows, so only the words in which a mask has any are read.
    """
    filled = np.flatnonzero(masks != 0)
    mask_words = masks.take(filled)
    mask, word = np.divmod(filled, max(masks.shape[1], 1))
    starts = mask.searchsorted(np.arange(len(masks)))
    overlaps = np.empty((len(states), len(masks)), np.uint32)
    step = max(1, WORDS_PER_PASS // max(len(filled), 1))
    for first in range(0, len(states), step):
        both = states[first : first + step].take(word, axis=1, mode="clip")  # Clipping is quicker than checking.
        both &= mask_words
        overlaps[first : first + step] = np.add.reduceat(np.bitwise_count(both), starts, axis=1, dtype=np.uint32)
    return overlaps.T
