"""Counts the distinct sources of each word. A source is a message, or the person who wrote it."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any
from zlib import crc32

import numpy as np

from ...arrays import Hashes, Ints, scramble
from ...cells.column import Numbering

MOST_SOURCES = 20
"""A word's sources are told apart until it has this many."""

_MARK_BITS = 32
_MARK_MASK = (1 << _MARK_BITS) - 1
_SATURATED = 0  # The only mark of a word that has MOST_SOURCES sources or more.


def hash_texts(texts: Iterable[str]) -> Hashes:
    """Return a hash of each text, which is the same on every machine."""
    return scramble(np.fromiter(map(crc32, map(str.encode, texts)), np.uint64) + np.uint64(1))


class WordSources:
    """The distinct sources of each word, as a set of hashes called marks. Adding two takes their union.

    A word that reaches MOST_SOURCES is saturated, and keeps just one mark that says so. Memory therefore grows with the
    words, not the rows. A mark is a hash of the source together with the word, so marks do not show which words were
    written together.
    """

    def __init__(self, words: Collection[str], slots: Ints) -> None:
        """Each slot holds the index of a word in its high bits, and one of that word's marks in its low bits."""
        self._words = words  # It becomes a Numbering only when it must be searched.
        self._parts = [slots]
        self._unmerged = 0

    @classmethod
    def of(cls, words: Sequence[str], word: Ints, source: Ints, sources: Hashes) -> "WordSources":
        """Record that `words[word[i]]` was seen in `sources[source[i]]`. No such pair may come twice."""
        is_saturated = np.bincount(word, minlength=len(words)) >= MOST_SOURCES
        rare = np.flatnonzero(~is_saturated[word])
        marks = scramble(hash_texts(words)[word[rare]] ^ sources[source[rare]]) >> np.uint64(_MARK_BITS)
        slots = word[rare] << _MARK_BITS | np.maximum(marks.astype(np.intp), _SATURATED + 1)
        return cls(words, np.append(slots, np.flatnonzero(is_saturated) << _MARK_BITS))

    @classmethod
    def from_counts(cls, words: Sequence[str], rows: Ints) -> "WordSources":
        """Return made-up sources for counts that recorded none: `rows` [words] distinct ones for each word."""
        sizes = np.minimum(rows, MOST_SOURCES)
        word = np.arange(len(words)).repeat(sizes)
        source = np.arange(len(word)) - (sizes.cumsum() - sizes)[word]
        salt = (hash_texts(words) * rows.astype(np.uint64)).sum()
        return cls.of(words, word, source, scramble(np.arange(MOST_SOURCES, dtype=np.uint64) + salt))

    def copy(self) -> "WordSources":
        return WordSources(list(self._words), self._merge_parts())

    def absorb(self, other: "WordSources") -> None:
        """Add another's marks in place.

        Duplicates are removed only now and then, once the new marks outnumber the old.
        """
        self._parts.append(other._renumber(self._numbering.of(other._words)))
        self._unmerged += len(self._parts[-1])
        if self._unmerged > len(self._parts[0]):
            self._merge_parts()

    def count(self, words: Sequence[str]) -> Ints:
        """Return how many sources each of these words has, up to MOST_SOURCES."""
        return _count_sources(self._merge_parts(), len(self._words) + 1)[self._find(words)]

    def to_json(self, words: Sequence[str]) -> dict[str, Any]:
        """Return the marks as saved counts hold them: how many each of these words has, and then all in that order."""
        found = self._find(words)
        positions = np.full(len(self._words) + 1, len(words))
        positions[found] = np.arange(len(words))
        slots = np.sort(self._renumber(positions))
        sizes = np.bincount(slots >> _MARK_BITS, minlength=len(words))[: len(words)]
        return {"sizes": sizes, "marks": slots[: sizes.sum()] & _MARK_MASK}

    @classmethod
    def from_json(cls, saved: dict[str, Any], words: Sequence[str]) -> "WordSources":
        """Read what `to_json` wrote for these words. Raises ValueError, KeyError or TypeError if it is damaged."""
        sizes = np.array(saved["sizes"], dtype=np.intp)
        marks = np.array(saved["marks"], dtype=np.intp)
        is_shaped = sizes.shape == (len(words),) and marks.shape == (sizes.sum(),)
        if not is_shaped or (sizes > MOST_SOURCES).any() or (marks >> _MARK_BITS).any():
            raise ValueError("its marks do not fit its words")
        return cls(words, np.arange(len(words)).repeat(sizes) << _MARK_BITS | marks)

    @property
    def _numbering(self) -> Numbering:
        """The index of each word. It is built when it is first needed."""
        if not isinstance(self._words, Numbering):
            self._words = Numbering(zip(self._words, range(len(self._words)), strict=True))
        return self._words

    def _find(self, words: Sequence[str]) -> Ints:
        """Return each word's index, or -1 for one that was never seen."""
        numbering = self._numbering
        return np.array([numbering.get(word, -1) for word in words], dtype=np.intp)

    def _renumber(self, numbers: Ints) -> Ints:
        """Return the slots with word `i` renumbered `numbers[i]`."""
        slots = self._merge_parts()
        renumbered: Ints = numbers[slots >> _MARK_BITS] << _MARK_BITS | slots & _MARK_MASK
        return renumbered

    def _merge_parts(self) -> Ints:
        """Join the parts into one that has no mark twice, and return it."""
        if len(self._parts) > 1:
            slots = np.sort(np.concatenate(self._parts))
            slots = slots[np.diff(slots, prepend=-1) > 0]
            is_saturated = _count_sources(slots, len(self._words)) == MOST_SOURCES
            rare = slots[~is_saturated[slots >> _MARK_BITS]]
            self._parts = [np.append(rare, np.flatnonzero(is_saturated) << _MARK_BITS)]
            self._unmerged = 0
        return self._parts[0]


def _count_sources(slots: Ints, words: int) -> Ints:
    """Return how many sources each word has in these distinct slots, up to MOST_SOURCES."""
    word = slots >> _MARK_BITS
    sources = np.bincount(word, minlength=words)
    sources[word[slots & _MARK_MASK == _SATURATED]] = MOST_SOURCES
    return np.minimum(sources, MOST_SOURCES)
