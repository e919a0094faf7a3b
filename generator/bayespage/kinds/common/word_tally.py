"""What is counted for a column of text."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ...arrays import Floats, Ints, compact_slots
from ...cells.column import Column, Labels
from ...spec.predictors import TextOptions
from .predictor import Cases
from .tallies import Cells, Table, Tally
from .word_sources import MOST_SOURCES, WordSources, hash_texts
from .words import TokenStream, count_repeats

# The two measures of the table: how often a word occurs, and how many rows have it.
OCCURRENCES = 0
DOCUMENTS = 1

EVERY_DOCUMENT = ""
"""The key under which the table counts the filled cells."""


@dataclass(frozen=True, eq=False)
class WordTally(Tally):
    """The counts of each word, and what tells whether enough people wrote it for it to be published."""

    table: Table
    messages: WordSources  # Two messages are equal if they have the same tokens in the same order.
    authors: WordSources | None = None  # None where nothing tells who wrote what, so each message has its own author.
    whole: Table | None = None  # The table before some rows were subtracted. Their sources cannot be.

    @classmethod
    def of(cls, column: Column, cases: Cases, options: TextOptions) -> Self:
        """Count the tokens of some rows."""
        stream = TokenStream.split(column, private=True)
        messages = stream.hash_rows(len(column))
        stream = stream.select(options.ngrams, options.stop_tokens, private=True)
        token, row, times = count_repeats(stream.token, stream.row)

        is_original = np.zeros(len(column), dtype=np.bool_)
        is_original[np.unique(messages, return_index=True)[1]] = True
        originals = is_original[row]
        sources = WordSources.of(stream.names, token[originals], row[originals], messages)

        outcomes = int(cases.outcomes.max(initial=0)) + 1
        slots, slot = compact_slots(token * outcomes + cases.outcomes.take(row))
        weights = None if cases.weights is None else cases.weights.take(row)
        occurrences = np.bincount(slot, times if weights is None else times * weights, len(slots))
        documents = np.bincount(slot, weights, len(slots))
        filled = np.bincount(cases.outcomes, cases.amounts * column.filled(), outcomes)

        slots = np.append(slots, len(stream.names) * outcomes + np.arange(outcomes))
        sums = np.column_stack([np.append(occurrences, filled), np.append(documents, filled)]).astype(np.float64)
        used = np.flatnonzero(sums[:, DOCUMENTS])
        key, outcome = np.divmod(slots[used], outcomes)
        return cls(Table([*stream.names, EVERY_DOCUMENT], Cells(key, outcome, sums[used])), sources)

    def count_support(self) -> Floats:
        """Return, for each key of the table, the number that is compared with `min_documents`.

        That is its different messages, or 1 if one person wrote them all. Past MOST_SOURCES, every case counts.
        """
        words = self.table.keys
        documents = (self.whole or self.table).totals(DOCUMENTS)
        messages = self.messages.count(words)
        support = np.where(messages < MOST_SOURCES, messages, np.maximum(documents + 1e-9, MOST_SOURCES))
        if self.authors is not None:
            support = np.where(self.authors.count(words) > 1, support, np.minimum(support, 1))
        return reduce_support(support, documents, self.table.totals(DOCUMENTS))

    def get_authors(self) -> WordSources:
        """Return who wrote each word. With no authors known, each distinct message counts as one."""
        return self.messages if self.authors is None else self.authors

    def plus(self, other: Self) -> Self:
        return self._with_table(self.table.plus(other.table))._absorb_sources(other)

    def absorb(self, other: Self) -> Self:
        return replace(self, table=self.table.absorb(other.table))._absorb_sources(other)

    def minus(self, other: Self) -> Self:
        return replace(self._with_table(self.table.minus(other.table)), whole=self.whole or self.table)

    def regroup(self, outcomes: Ints) -> Self:
        return self._with_table(self.table.regroup(outcomes))

    def scale(self, factor: float) -> Self:
        return self._with_table(self.table.scale(factor))

    def _with_table(self, table: Table) -> Self:
        """Return a tally with this table, and with sources that can grow apart from these."""
        return type(self)(table, self.messages.copy(), None if self.authors is None else self.authors.copy())

    def _absorb_sources(self, other: Self) -> Self:
        """Add the other tally's messages and authors to this one's, in place, and return the result."""
        authors = self.authors
        if authors is None and other.authors is not None:
            authors = self.messages.copy()
        if authors is not None:
            authors.absorb(other.get_authors())
        self.messages.absorb(other.messages)
        return replace(self, authors=authors)

    def to_json(self) -> dict[str, Any]:
        words = self.table.keys
        saved = self.table.to_json() | {"messages": self.messages.to_json(words)}
        if self.authors is not None:
            saved["authors"] = self.authors.to_json(words)
        return saved

    @classmethod
    def from_json(cls, saved: dict[str, Any], outcomes: int) -> Self:
        """Read what `to_json` wrote. Raises ValueError, KeyError or TypeError if it is damaged."""
        if EVERY_DOCUMENT not in saved["keys"]:
            raise ValueError("its count of rows is gone")
        table = Table.from_json(saved, outcomes, measures=2)
        words = table.keys
        if "messages" not in saved:  # Format 1 did not tell equal messages from different ones.
            rows = np.minimum(table.totals(DOCUMENTS) + 1e-9, MOST_SOURCES).astype(np.intp)
            return cls(table, WordSources.from_counts(words, rows))
        authors = WordSources.from_json(saved["authors"], words) if "authors" in saved else None
        return cls(table, WordSources.from_json(saved["messages"], words), authors)


def find_authors(stream: TokenStream, authors: Labels) -> WordSources:
    """Return who wrote each word of a stream, given the author of each row."""
    hashes, distinct = np.unique(hash_texts(authors.spellings), return_inverse=True)
    token, source, _ = count_repeats(stream.token, distinct[authors.codes][stream.row])
    return WordSources.of(stream.names, token, source, hashes)


def reduce_support(support: Floats, documents: Floats, left: Floats) -> Floats:
    """Return each word's support, reduced in proportion when only `left` of its `documents` remain."""
    share = np.divide(left, documents, out=np.zeros(len(left)), where=documents > 0)
    reduced: Floats = np.minimum(np.ceil(support * share - 1e-6), support)
    return reduced
