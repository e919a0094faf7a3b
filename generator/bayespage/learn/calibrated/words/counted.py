"""The evidence that a text's word counts give when each row is held out, and the scales that calibrate it."""

from typing import NamedTuple

import numpy as np

from ....arrays import Floats, Ints, shares
from ....kinds import Cases
from ....kinds.common.word_tally import reduce_support
from ....kinds.common.words import WordBags, join_spans, sum_weights
from ....kinds.text import Documents, scale_words
from ..descent import Reals, measure_loss, minimise

PSEUDOCOUNTS = (0.03, 0.3)
"""The counts are smoothed in two ways, and each gets a scale of its own."""

_USUAL_LOG_SCALE = -1.0
_MISLABELLED = 2.0  # This many cases are assumed to have an outcome that has nothing to do with their words.
_IMAGINED_USES = 16  # Of each word, in the outcomes' usual shares.
_HALF_TRUST = 2.0  # The log loss that the words must save before they are half trusted.


class CountedWeights(NamedTuple):
    """log P(word | outcome) under each smoothing, as `blanks + cells`, up to a constant."""

    cells: Floats  # [smoothings, words, outcomes]: 0 where the outcome never had the word.
    blanks: Floats  # [smoothings, outcomes]

    @classmethod
    def of(cls, counts: Floats) -> "CountedWeights":
        """Return the weights of counts [words, outcomes], which say how many cases have each word."""
        cells = np.array([np.log1p(counts / added) for added in PSEUDOCOUNTS])
        blanks = np.array([-np.log(counts.sum(axis=0) + added * len(counts)) for added in PSEUDOCOUNTS])
        return cls(cells, blanks - blanks.mean(axis=1, keepdims=True))


class GroupCounts:
    """What each group of rows added to the word counts, so that a row can be scored as if its group were unseen."""

    def __init__(self, documents: Documents, bags: WordBags, cases: Cases, groups: Ints) -> None:
        """`groups` [rows] numbers the groups from 0."""
        self._documents = documents
        self._bags = bags
        self._groups = groups
        words, outcomes = documents.counts.shape
        # A pair is a group and a word. It has a cell for each outcome that the group used the word with.
        slots = (groups[bags.row] * words + bags.word) * outcomes + cases.outcomes[bags.row]
        cells, cell_of_entry = np.unique(slots, return_inverse=True)
        pairs, self._outcome = np.divmod(cells, outcomes)
        self._group, self._word = np.divmod(pairs, words)
        self._amount = np.bincount(cell_of_entry, cases.amounts[bags.row], len(cells))
        self._pair = np.cumsum(np.diff(pairs, prepend=-1) > 0) - 1  # Numbers each cell's pair, from 0.
        self._pair_of_entry = self._pair[cell_of_entry]

    def score(self, weights: CountedWeights, rarity: Floats, min_documents: int) -> tuple[WordBags, Floats]:
        """Score each row as if its group had not been counted.

        Return the words that would still be known, with `times` as `scale_words` gives it, and the evidence
        [smoothings, outcomes, rows].
        """
        counts = self._documents.counts
        by_word = counts.sum(axis=1)[self._bags.word]
        left = by_word - np.bincount(self._pair, self._amount)[self._pair_of_entry]
        stays = reduce_support(self._documents.support[self._bags.word], by_word, left) >= min_documents
        bags = scale_words(self._bags.take_entries(stays), rarity)
        lengths = np.bincount(bags.row, bags.times, len(bags.filled))

        # Each entry that stays meets every cell of its pair.
        sizes = np.bincount(self._pair)
        pair = self._pair_of_entry[stays]
        entry = np.arange(len(pair)).repeat(sizes[pair])
        cell = join_spans(sizes.cumsum()[pair], sizes[pair])
        slots = self._outcome[cell] * len(lengths) + bags.row[entry]
        whole = counts[self._word, self._outcome]
        totals = counts.sum(axis=0)[:, None]
        totals_left = np.maximum(totals - self._sum_by_outcome(), 0)

        evidence = np.empty((len(PSEUDOCOUNTS), counts.shape[1], len(lengths)))
        for each, cells, added in zip(evidence, weights.cells, PSEUDOCOUNTS, strict=True):
            lost = np.log((np.maximum(whole - self._amount, 0) + added) / (whole + added))
            blanks = -np.log(totals_left + added * len(counts))
            each[:] = sum_weights(cells, bags).T + (blanks - blanks.mean(axis=0)) * lengths
            each += np.bincount(slots, lost[cell] * bags.times[entry], each.size).reshape(each.shape)
        return bags, evidence

    def _sum_by_outcome(self) -> Floats:
        """Return [outcomes, rows]: all that each row's group added to each outcome's counts."""
        shape = self._documents.counts.shape[1], int(self._groups.max()) + 1
        sums = np.bincount(self._outcome * shape[1] + self._group, self._amount, shape[0] * shape[1])
        return sums.reshape(shape)[:, self._groups].astype(np.float64)


def measure_word_saving(counts: Floats) -> float:
    """Return the log loss that knowing a word saves, from the cases [words, outcomes] that have each word.

    Each use of a word is foretold from its other uses, so words that tell nothing save about 0. No rows are needed.
    """
    word, outcome = np.nonzero(counts)
    cases = counts[word, outcome]
    usual = shares(counts.sum(axis=0))[outcome]
    own = np.minimum(cases, 1)
    chances = (cases - own + _IMAGINED_USES * usual) / (counts.sum(axis=1)[word] - own + _IMAGINED_USES)
    return float(cases @ np.log(chances / usual))


def fit_scales(
    evidence: Floats, log_priors: Floats, outcomes: Ints, weights: Floats, proof: float
) -> tuple[Floats, float]:
    """Fit a scale to each kind of held-out evidence [kinds, outcomes, rows]. Return them, and the log loss saved.

    The scales shrink towards 0 where the words do little better than the priors [outcomes, 1], as that may be luck.
    `proof` is a saving that other cases have shown, which counts against that doubt.
    """
    singles = evidence.astype(np.float32)
    priors = log_priors.astype(np.float32)
    amounts = weights.astype(np.float32)
    # Softened targets (Platt, 1999) stop a few lucky cases of a rare outcome from making the model sure.
    margins = evidence[:, outcomes, np.arange(len(outcomes))] - evidence.mean(axis=1)
    softening = (_MISLABELLED * margins @ weights / weights.sum()).clip(min=0).astype(np.float32)
    start = np.full(len(evidence), _USUAL_LOG_SCALE, np.float32)

    def objective(logs: Reals) -> tuple[float, Reals]:
        loss, gradients, _ = measure_loss(priors + np.tensordot(np.exp(logs), singles, 1), outcomes, amounts)
        loss += float(np.exp(logs) @ softening)
        gradient = np.exp(logs) * (np.tensordot(singles, gradients, 2) + softening)
        return loss + float(((logs - start) ** 2).sum()) / 2, gradient + logs - start

    curvature = np.full_like(start, weights.sum() / 20)
    logs = minimise(objective, start, curvature, steps=12, enough=1e-5 * weights.sum())
    saving = float(-weights @ log_priors[outcomes, 0]) - objective(logs)[0]
    trust = (1 + np.tanh((saving + proof - _HALF_TRUST) / 4)) / 2
    scales: Floats = np.exp(logs.astype(np.float64)) * trust
    return scales, saving
