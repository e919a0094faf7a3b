"""Words: scikit-learn's three text models, and newLISP's chain and Fisher methods."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, NamedTuple, Self, cast

import numpy as np

from .. import limits
from ..arrays import Flags, Floats, Ints, log
from ..cells.column import Column
from ..errors import InputError, Problem
from ..spec.predictors import TextOptions
from .common.fisher import score_by_fisher
from .common.predictor import AnswerScores, Cases, Fitting, Folds, Predictor
from .common.word_tally import DOCUMENTS, EVERY_DOCUMENT, OCCURRENCES, WordTally, reduce_support
from .common.words import TokenStream, WordBags, sum_weights

_EVERY_WORD = slice(None)


class Documents(NamedTuple):
    """The rows that a vocabulary was counted in."""

    counts: Floats  # [words, outcomes]: the cases that have each word.
    filled: Floats  # [outcomes]: the cases that have any text.
    support: Floats  # [words]: what is compared with `min_documents`.

    @property
    def by_word(self) -> Floats:
        """[words]: the cases that have each word, as the page gives them."""
        rounded: Floats = np.round(self.counts.sum(axis=1), 2)
        return rounded

    @property
    def rarity(self) -> Floats:
        """[words]: the inverse document frequency, as scikit-learn's `TfidfTransformer` has it."""
        rarity: Floats = 1 + np.log((1 + self.filled.sum()) / (1 + self.by_word))
        return rarity


@dataclass(frozen=True, kw_only=True, eq=False)
class Text(Predictor[WordTally, TextOptions]):
    """A predictor whose answer is prose. Each word of its vocabulary adds a weight to each outcome.

    `multinomial` and `bernoulli` follow McCallum and Nigam (1998), and `complement` follows Rennie and others (2003).
    """

    family = "prose"

    method: str
    vocabulary: list[str]
    counts: Floats  # [words, outcomes]: occurrences; for `bernoulli`, documents; or probabilities as given.
    added: float  # What smoothing adds to each count.
    totals: Floats  # [outcomes]: what divides a smoothed count.
    private: bool = True
    ngrams: int = 1
    stop_words: frozenset[str] = frozenset()
    scale: float = 1.0  # It multiplies the log-likelihoods, so that the chances come true.
    documents: Documents | None = None  # None where the words were not counted in rows.

    @classmethod
    def tally(cls, column: Column, cases: Cases, options: TextOptions) -> WordTally:
        return WordTally.of(column, cases, options)

    @classmethod
    def from_json(cls, saved: dict[str, Any], outcomes: int) -> WordTally:
        return WordTally.from_json(saved, outcomes)

    @classmethod
    def fit(cls, name: str, tally: WordTally, options: TextOptions, fitting: Fitting) -> Self:
        keys = tally.table.keys
        support = tally.count_support()
        kept = _choose_words(tally, support, options)
        if not kept:
            message = f"`{name}` tells nothing: no word is in {options.min_documents} different messages"
            fitting.notices.append(Problem(message, options.at, "lower `min_documents:` to publish rarer words"))
        hint = "raise `min_documents:` or set `max_words:`"
        limits.NUMBERS.check(len(kept) * fitting.outcomes, f"`{name}` has {len(kept):,} words", options.at, hint)
        rows = np.full(len(keys), -1)
        rows[[*kept, keys.index(EVERY_DOCUMENT)]] = np.arange(len(kept) + 1)
        table = tally.table.dense(rows, (len(kept) + 1, fitting.outcomes), DOCUMENTS)
        documents = Documents(table[:-1], table[-1], support[kept])
        method = options.method or "multinomial"
        if method != "bernoulli":
            table = tally.table.dense(rows, table.shape, OCCURRENCES)
        counts = table[:-1]
        added, totals = _smooth(counts, documents.filled, len(kept), options, fitting)
        return cls(
            name=name,
            options=options,
            method=method,
            vocabulary=[keys[key] for key in kept],
            counts=counts,
            added=added,
            totals=totals,
            ngrams=options.ngrams,
            stop_words=options.stop_tokens,
            documents=documents,
        )

    @property
    def gives_scores(self) -> bool:
        return self.method == "fisher"

    @property
    def size(self) -> int:
        return self.counts.size

    @cached_property
    def probabilities(self) -> Floats:
        """[words, outcomes]: P(word | outcome); for `complement`, P(word | any other outcome)."""
        counts = self.counts
        if self.method == "complement":
            counts = counts.sum(axis=1, keepdims=True) - counts
        result: Floats = np.divide(counts + self.added, self.totals, out=np.zeros(counts.shape), where=self.totals > 0)
        return result

    @cached_property
    def weights(self) -> Floats:
        """[words, outcomes]: what each word adds to an outcome's log-likelihood."""
        logs = log(self.probabilities)
        if self.method == "bernoulli":
            return logs - log(1 - self.probabilities)
        return -logs if self.method == "complement" else logs

    def contrast(self, outcome: int, words: Ints) -> Floats:
        """Return, for each of these words, the log of its frequency in this outcome over that in the others."""
        own = self.counts[words, outcome]
        others = self._word_totals[words] - own
        total = self.counts[:, outcome].sum()
        unseen = self._least_count / 2  # Added to the other outcomes, so that no word is infinitely telling.
        contrast: Floats = np.log(own / total * (self._word_totals.sum() - total + unseen) / (others + unseen))
        return contrast

    @cached_property
    def _word_totals(self) -> Floats:
        totals: Floats = self.counts.sum(axis=1)
        return totals

    @cached_property
    def _least_count(self) -> float:
        return float(self.counts.min(initial=np.inf, where=self.counts > 0))

    @cached_property
    def _index(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.vocabulary)}

    def score(self, column: Column) -> AnswerScores:
        return self._score_bags(self.count_words(column))

    def count_words(self, column: Column) -> WordBags:
        """Count the vocabulary's words in each cell. For `bernoulli`, a word counts once however often it occurs."""
        stream = TokenStream.of(column, self.ngrams, self.stop_words, self.private)
        bags = WordBags.of(stream, self._index, column.filled())
        return bags._replace(times=np.minimum(bags.times, 1)) if self.method == "bernoulli" else bags

    def _score_bags(self, bags: WordBags, vocabulary: Flags | slice = _EVERY_WORD) -> AnswerScores:
        """Score each row's words. For `bernoulli`, the words of `vocabulary` that a row lacks are evidence too."""
        known = np.bincount(bags.row, bags.times, len(bags.filled)).astype(np.intp)
        if self.gives_scores:
            logs = log(score_by_fisher(self.probabilities, bags, known))
        else:
            logs = sum_weights(self.weights, bags)
        if self.method == "bernoulli":
            logs[known > 0] += log(1 - self.probabilities[vocabulary]).sum(axis=0)
        return AnswerScores(logs * self.scale, bags.filled & (known == 0))

    def score_folds(self, tally: WordTally, column: Column, folds: Folds, fitting: Fitting) -> Floats:
        """Return each row's logs [rows, outcomes] under the counts without its fold. The text is split only once."""
        options = cast(TextOptions, self.options)
        if options.max_words:  # Without a fold, the commonest words may include some that this vocabulary lacks.
            return super().score_folds(tally, column, folds, fitting)
        return self.score_bags_by_fold(self.count_words(column), folds, fitting)

    def score_bags_by_fold(self, bags: WordBags, folds: Folds, fitting: Fitting) -> Floats:
        """Return the logs [rows, outcomes] of some training rows, each under the counts less its fold's."""
        options = cast(TextOptions, self.options)
        logs = []
        for rows, cases in folds.parts:
            held_out = bags.take_rows(rows[0], rows[-1] + 1)
            logs.append(self._score_held_out(held_out, cases, options, fitting))
        return np.concatenate(logs)

    def _score_held_out(self, bags: WordBags, cases: Cases, options: TextOptions, fitting: Fitting) -> Floats:
        """Subtract some training rows from the counts, and return their logs [rows, outcomes] under what is left."""
        assert self.documents
        weights = cases.amounts
        held = bags.count_cases(cases, self.counts.shape, bags.times)
        by_word = self.documents.counts.sum(axis=1)
        by_word_left = by_word - np.bincount(bags.word, weights[bags.row], len(held))
        by_outcome = self.documents.filled - np.bincount(cases.outcomes, weights * bags.filled, fitting.outcomes)
        kept = reduce_support(self.documents.support, by_word, by_word_left) >= options.min_documents
        counts = np.maximum(self.counts - held, 0) * kept[:, None]
        added, totals = _smooth(counts, by_outcome, int(kept.sum()), options, fitting)
        rest = replace(self, counts=counts, added=added, totals=totals)
        return rest._score_bags(bags.take_entries(kept[bags.word]), kept).logs

    def recount(self, column: Column, cases: Cases, fitting: Fitting) -> Self:
        """Return the predictor with the same vocabulary, but with the counts of only some of its rows."""
        assert self.documents
        bags = self.count_words(column)
        counts = bags.count_cases(cases, self.counts.shape, bags.times)
        documents = bags.count_cases(cases, self.counts.shape)
        filled = np.bincount(cases.outcomes, cases.amounts * bags.filled, fitting.outcomes).astype(np.float64)
        support = reduce_support(self.documents.support, self.documents.counts.sum(axis=1), documents.sum(axis=1))
        _, totals = _smooth(counts, filled, len(counts), cast(TextOptions, self.options), fitting)
        return replace(self, counts=counts, totals=totals, documents=Documents(documents, filled, support))

    def parameters(self) -> dict[str, object]:
        """Return what the script needs."""
        counts = {"added": self.added, "totals": self.totals, "counts": pack_cells(self.counts)}
        return self._export_words() | counts | ({} if self.scale == 1 else {"scale": self.scale})

    def _export_words(self) -> dict[str, object]:
        """Return what the script needs to find the known words in a text."""
        return {
            "method": self.method,
            "private": self.private,
            "ngrams": self.ngrams,
            "stopWords": sorted(self.stop_words),
            "vocabulary": self.vocabulary,
        }


@dataclass(frozen=True, kw_only=True, eq=False)
class FittedText(Text):
    """A text whose weights were fitted so that its chances come true. `learn.calibrated.words` makes it.

    A text with a known word scores `offset`, plus each such word's `weights` times its value from `scale_words`.
    """

    documents: Documents
    cells: Floats  # [words, outcomes]: what a word weighs beyond `blank`. It is 0 where the outcome never had it.
    blank: Floats  # [outcomes]
    offset: Floats  # [outcomes]

    @classmethod
    def of(cls, text: Text, cells: Floats, blank: Floats, offset: Floats) -> Self:
        """Make the predictor from a counted text and its fitted weights."""
        counted = {field.name: getattr(text, field.name) for field in fields(Text)}
        counted["method"] = "fitted"
        return cls(**counted, cells=cells, blank=blank, offset=offset)

    @property
    def kind(self) -> str:
        return "text"

    @cached_property
    def weights(self) -> Floats:
        return self.blank + self.cells

    def contrast(self, outcome: int, words: Ints) -> Floats:
        weights = self.weights[words]
        others = np.delete(weights, outcome, axis=1)
        contrast: Floats = weights[:, outcome] - others.mean(axis=1)
        return contrast

    def score(self, column: Column) -> AnswerScores:
        bags = scale_words(self.count_words(column), self.documents.rarity)
        has_words = np.bincount(bags.row, minlength=len(column)) > 0
        logs = sum_weights(self.weights, bags) + np.outer(has_words, self.offset)
        return AnswerScores(logs, bags.filled & ~has_words)

    def parameters(self) -> dict[str, object]:
        return {
            **self._export_words(),
            "cases": float(self.documents.filled.sum()),
            "seen": self.documents.by_word,
            "cells": pack_cells(self.cells),
            "blank": self.blank,
            "offset": self.offset,
        }


def scale_words(bags: WordBags, rarity: Floats) -> WordBags:
    """Return the bags with each word's `times` set to its rarity [words], scaled so that a row's squares total 1."""
    values = rarity[bags.word]
    return bags._replace(times=values / np.sqrt(np.bincount(bags.row, values**2))[bags.row])


def pack_cells(table: Floats) -> dict[str, object]:
    """Return the cells of a table [words, outcomes] that are not 0, which keeps the page small.

    `sizes` says how many outcomes each word has. `gaps` gives a word's first outcome, then the step to each next.
    """
    word, outcome = np.nonzero(table)
    is_first = np.diff(word, prepend=-1) > 0
    gaps = np.where(is_first, outcome, np.diff(outcome, prepend=0))
    return {"sizes": np.bincount(word, minlength=len(table)), "gaps": gaps, "values": table[word, outcome]}


def _choose_words(tally: WordTally, support: Floats, options: TextOptions) -> list[int]:
    """Return the indices of the tally's keys that make the vocabulary, sorted by word. `support` is by key."""
    keys = tally.table.keys
    common = np.flatnonzero(support >= options.min_documents).tolist()
    kept = sorted((key for key in common if keys[key] != EVERY_DOCUMENT), key=keys.__getitem__)
    if not options.max_words:
        return kept
    commonest = np.argsort(-tally.table.totals(OCCURRENCES)[kept], kind="stable")[: options.max_words]
    return [kept[position] for position in np.sort(commonest)]


def _smooth(counts: Floats, rows: Floats, words: int, options: TextOptions, fitting: Fitting) -> tuple[float, Floats]:
    """Return what smoothing adds to each count, and the totals [outcomes] that divide the smoothed counts.

    `counts` is [words, outcomes], `rows` holds each outcome's filled rows, and `words` is the size of the vocabulary.
    """
    method = options.method or "multinomial"
    choices = 2 if method == "bernoulli" else words
    added = fitting.smoothing.pseudocount(choices)
    if not added and method != "multinomial":
        raise InputError(f"the `{method}` method needs smoothing", options.at, "remove `smoothing: none`")
    own = counts.sum(axis=0)
    totals = {"multinomial": own, "complement": own.sum() - own, "bernoulli": rows}[method]
    return added, totals + added * choices
