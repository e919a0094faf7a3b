"""How many words a cell has, and whether a column holds running text."""

import numpy as np

from .column import Column
from .tokens import split_tokens


def count_words(text: str) -> int:
    """Count a text's words, in scripts with or without spaces. Numbers and signs are none."""
    words = sum(any(map(str.isalpha, piece)) for piece in text.split())
    if text.isascii() or " " in text:
        return words
    return max(words, len(split_tokens(text[:200])))


def is_prose(column: Column) -> bool:
    """Say whether a column's filled cells average over six words. Up to 500 cells are looked at."""
    rows = np.flatnonzero(column.filled())
    cells = column.take(rows[:: len(rows) // 500 + 1]).labels()
    words = cells.map(_count_pieces)
    return bool(words.sum() > 6 * len(words))


def _count_pieces(cell: str) -> int:
    """Count a cell's words and numbers, in scripts with or without spaces."""
    return max(len(cell.split()), count_words(cell))
