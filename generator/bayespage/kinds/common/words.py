"""A column of text as arrays of numbered tokens."""

import re
from collections.abc import Callable, Mapping
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from ...arrays import Flags, Floats, Hashes, Ints, scramble
from ...cells.column import Column, Labels, Numbering
from ...cells.sentences import find_sentences, split_sentences
from ...cells.tokens import LONG_NUMBER, count_digits, find_plain_words, get_tokeniser, is_address
from .predictor import Cases
from .word_sources import hash_texts

_DIGIT = re.compile(r"\d")


class TokenStream(NamedTuple):
    """Every occurrence of a token in a column. Occurrence `i` is of `names[token[i]]`, in row `row[i]`."""

    names: list[str]
    token: Ints
    row: Ints

    @classmethod
    def of(cls, column: Column, ngrams: int, stop_words: frozenset[str], private: bool) -> "TokenStream":
        """Split a column into tokens, and into phrases of up to `ngrams` tokens.

        `private` leaves out addresses and long numbers.
        """
        return cls.split(column, private).select(ngrams, stop_words, private)

    @classmethod
    def split(cls, column: Column, private: bool) -> "TokenStream":
        """Return all that `split_piece` finds in a column, of which `select` must still choose.

        The text is first cut into pieces at its spaces. Each distinct piece is tokenised only once, which is what
        makes this fast.
        """
        (pieces, piece), row = column.pieces()
        if len(column) == 1 and column.cell(0) not in column.missing:  # A lone text does not repay the arrays.
            tokeniser = get_tokeniser(private)
            names, token = Labels.of(chain.from_iterable(tokeniser[pieces[each]] for each in piece.tolist()))
            return cls(names, token, np.zeros(len(token), np.intp))
        names, tokens_by_piece, sizes = _split_pieces(pieces, private)
        repeats = sizes.take(piece)
        filled = column.filled()
        if not filled.all():
            repeats *= filled.take(row)
        token = tokens_by_piece.take(join_spans(sizes.cumsum().take(piece), repeats))
        return cls(names, token, row.repeat(repeats))

    def select(self, ngrams: int, stop_words: frozenset[str], private: bool) -> "TokenStream":
        """Return the tokens that count, with their phrases."""
        stream = self
        all_names = "".join(self.names)  # One search of these mostly saves a call for each name.
        if private and is_address(all_names):
            stream = stream._drop(stream._find(is_address))
        if private and _DIGIT.search(all_names):
            stream = stream._drop(stream._find_long_numbers())
        if stop_words:
            stream = stream._drop(stream._find(stop_words.__contains__))
        return stream._add_phrases(ngrams) if ngrams > 1 else stream

    def hash_rows(self, rows: int) -> Hashes:
        """Return a hash of each row's tokens in their order. The stream must have no phrases yet."""
        starts = np.searchsorted(self.row, np.arange(rows + 1))
        sizes = np.diff(starts)
        by_place = scramble(np.arange(1, sizes.max(initial=0) + 1, dtype=np.uint64))
        terms = hash_texts(self.names).take(self.token)
        terms *= by_place.take(join_spans(sizes, sizes))
        hashes = np.zeros(rows, dtype=np.uint64)
        np.add.at(hashes, self.row, terms)
        return hashes

    def _find(self, rule: Callable[[str], int]) -> Ints:
        """Return the occurrences of the tokens that pass a rule."""
        return self._find_flagged(np.fromiter(map(rule, self.names), np.bool_))

    def _find_flagged(self, flags: Flags) -> Ints:
        """Return the occurrences of the tokens that are flagged. `flags` is [names]."""
        return np.flatnonzero(flags.take(self.token) if flags.any() else ())

    def _find_long_numbers(self) -> Ints:
        """Return the occurrences that are part of a long number: neighbouring numbers with enough digits in all."""
        digits = np.fromiter(map(count_digits, self.names), np.intp)
        numbers = self._find_flagged(digits > 0)
        starts = (np.diff(numbers, prepend=-2) > 1) | (np.diff(self.row[numbers], prepend=-1) > 0)
        group = starts.cumsum()
        is_long = np.bincount(group, digits[self.token[numbers]]) >= LONG_NUMBER
        return numbers.compress(is_long[group])

    def _drop(self, occurrences: Ints) -> "TokenStream":
        """Return the stream without these occurrences, and without the names that then never occur."""
        if not len(occurrences):
            return self
        token = np.delete(self.token, occurrences)
        occurs = np.bincount(token, minlength=len(self.names)) > 0
        renumbered = occurs.cumsum() - 1
        return TokenStream(list(compress(self.names, occurs)), renumbered[token], np.delete(self.row, occurrences))

    def _add_phrases(self, longest: int) -> "TokenStream":
        """Return the stream with every run of 2 to `longest` neighbouring tokens as a token of its own."""
        names = list(self.names)
        tokens = [self.token]
        rows = [self.row]
        starts = np.arange(len(self.token))
        phrase = self.token
        for offset in range(1, longest):
            # Each phrase grows by the token that follows it, if that is in the same row.
            fits = starts + offset < len(self.token)
            fits[fits] = self.row[starts[fits] + offset] == self.row[starts[fits]]
            starts = starts[fits]
            pairs, phrase = np.unique(phrase[fits] * len(self.names) + self.token[starts + offset], return_inverse=True)
            phrase += len(names)
            heads, tails = np.divmod(pairs, max(len(self.names), 1))
            names += [f"{names[head]} {names[tail]}" for head, tail in zip(heads.tolist(), tails.tolist(), strict=True)]
            tokens.append(phrase)
            rows.append(self.row[starts])
        return TokenStream(names, np.concatenate(tokens), np.concatenate(rows))


class WordBags(NamedTuple):
    """How often each row uses each word of a vocabulary. Row `row[i]` has `word[i]`, `times[i]` times.

    The entries are in the order of their rows.
    """

    word: Ints
    row: Ints
    times: Floats
    filled: Flags  # [rows]: whether the row has any text, known or not.

    @classmethod
    def of(cls, stream: TokenStream, vocabulary: Mapping[str, int], filled: Flags) -> "WordBags":
        """Count the tokens that are in the vocabulary, which maps each word to its number."""
        numbers = np.array([vocabulary.get(name, -1) for name in stream.names], dtype=np.intp)
        word = numbers.take(stream.token)
        known = word >= 0
        word, row, times = count_repeats(word[known], stream.row[known])
        return cls(word, row, times.astype(np.float64), filled)

    def take_rows(self, start: int, stop: int) -> "WordBags":
        """Return the rows from `start` up to `stop`, numbered from 0."""
        span = slice(*np.searchsorted(self.row, [start, stop]))
        return WordBags(self.word[span], self.row[span] - start, self.times[span], self.filled[start:stop])

    def count_cases(self, cases: Cases, shape: tuple[int, ...], times: Floats | float = 1) -> Floats:
        """Return the cases [words, outcomes] that have each word. Each entry counts so many `times`."""
        slots = self.word * shape[1] + cases.outcomes[self.row]
        counts = np.bincount(slots, cases.amounts[self.row] * times, shape[0] * shape[1])
        return counts.reshape(shape).astype(np.float64)

    def take(self, rows: Ints) -> "WordBags":
        """Return these rows in this order, numbered from 0."""
        sizes = np.bincount(self.row, minlength=len(self.filled))
        entries = join_spans(sizes.cumsum()[rows], sizes[rows])
        row = np.arange(len(rows)).repeat(sizes[rows])
        return WordBags(self.word[entries], row, self.times[entries], self.filled[rows])

    def take_entries(self, taken: Flags) -> "WordBags":
        """Return the bags with only the flagged entries. Words and rows keep their numbers."""
        return WordBags(self.word[taken], self.row[taken], self.times[taken], self.filled)


def _split_pieces(pieces: list[str], private: bool) -> tuple[list[str], Ints, Ints]:
    """Return the distinct tokens of some pieces, the numbers of each piece's tokens in turn, and how many each has."""
    numbering = Numbering()
    flags, words = find_plain_words(pieces)
    is_plain = np.array(flags, dtype=np.bool_)
    is_sentence = find_sentences(pieces)
    is_other = ~(is_plain | is_sentence)
    sizes = np.ones(len(pieces), dtype=np.intp)
    parts = [(is_plain, numbering.of(words))]

    others = list(map(get_tokeniser(private).__getitem__, compress(pieces, is_other.tolist())))
    sizes[is_other] = list(map(len, others))
    parts.append((is_other, numbering.of(chain.from_iterable(others))))

    if is_sentence.any():
        (names, codes), sizes[is_sentence] = split_sentences(list(compress(pieces, is_sentence.tolist())))
        parts.append((is_sentence, numbering.of(names).take(codes)))

    tokens = np.empty(sizes.sum(), dtype=np.intp)
    for is_in_part, numbers in parts:
        tokens[is_in_part.repeat(sizes)] = numbers
    return list(numbering), tokens, sizes


def sum_weights(weights: Floats, bags: WordBags) -> Floats:
    """Add up the weights [words, outcomes] of each row's words, and return [rows, outcomes]."""
    sums = [np.bincount(bags.row, by_word[bags.word] * bags.times, len(bags.filled)) for by_word in weights.T]
    return np.array(sums, dtype=np.float64).T


def count_repeats(token: Ints, row: Ints) -> tuple[Ints, Ints, Ints]:
    """Return the token, the row and the occurrences of each distinct pair of a token and a row, sorted by row."""
    bits = int(token.max(initial=0)).bit_length()
    slots = row << bits
    slots |= token
    slots.sort()
    is_edge = np.ones(len(slots) + 1, dtype=np.bool_)
    is_edge[1:-1] = slots[1:] != slots[:-1]
    [edges] = is_edge.nonzero()
    pairs = slots[edges[:-1]]
    token_mask = (1 << bits) - 1
    return pairs & token_mask, pairs >> bits, edges[1:] - edges[:-1]


def join_spans(ends: Ints, sizes: Ints) -> Ints:
    """Return the indices of some spans, one span after another. Span `i` is the `sizes[i]` indices before `ends[i]`."""
    spans: Ints = (ends - sizes.cumsum()).repeat(sizes)
    spans += np.arange(len(spans))
    return spans
