"""The design matrix of a text's correction. It is sparse, and has one column for each cell of the count table."""

import numpy as np

from ....arrays import Flags
from ....kinds.common.words import WordBags, join_spans
from ..descent import Reals

_DENSE = 150  # A product is about this many times cheaper in the dense block than in the sparse list.


class Design:
    """A matrix that turns weights into scores. There is a weight for each cell, and then an offset for each outcome.

    The common words form a dense block. The rest form a sparse list, which pairs each use of a word with each of
    that word's cells.
    """

    def __init__(self, bags: WordBags, cells: Flags) -> None:
        """`bags.times` holds the words' values, and `cells` [words, outcomes] says which weights may move."""
        word = bags.word
        row = bags.row
        values = bags.times.astype(np.float32)
        rows = len(bags.filled)
        sizes = cells.sum(axis=1)
        cell_word, cell_outcome = np.nonzero(cells)
        self._cells = len(cell_word)
        self._has_words = (np.bincount(row, minlength=rows) > 0).astype(np.float32)

        is_common = np.bincount(word, minlength=len(cells)) * sizes * _DENSE > rows * (cells.shape[1] + 10)
        is_dense = is_common[word]
        self._block = np.zeros((is_common.sum(), rows), np.float32)
        self._block[is_common.cumsum()[word[is_dense]] - 1, row[is_dense]] = values[is_dense]
        self._block_cells = is_common[cell_word]
        self._block_mask = cells[is_common]

        repeats = sizes[word] * ~is_dense
        self._pair_cell = join_spans(sizes.cumsum()[word], repeats)
        self._pair_slot = cell_outcome[self._pair_cell] * rows + row.repeat(repeats)
        self._pair_value = values.repeat(repeats)

    def multiply(self, weights: Reals) -> Reals:
        """Return the scores [outcomes, rows] that these weights give."""
        table = np.zeros(self._block_mask.shape, np.float32)
        table[self._block_mask] = weights[: self._cells][self._block_cells]
        scores: Reals = table.T @ self._block + np.outer(weights[self._cells :], self._has_words)
        np.add.at(scores.reshape(-1), self._pair_slot, weights.take(self._pair_cell) * self._pair_value)
        return scores

    def multiply_transposed(self, gradients: Reals, is_squared: bool = False) -> Reals:
        """Turn gradients by the scores [outcomes, rows] into gradients by the weights.

        With `is_squared`, the matrix's values are squared first, which does the same for second derivatives.
        """
        block = self._block**2 if is_squared else self._block
        values = self._pair_value**2 if is_squared else self._pair_value
        sums = np.zeros(self._cells, np.float32)
        np.add.at(sums, self._pair_cell, gradients.take(self._pair_slot) * values)
        sums[self._block_cells] = (block @ gradients.T)[self._block_mask]
        return np.concatenate([sums, gradients @ self._has_words])
