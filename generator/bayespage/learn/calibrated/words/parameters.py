"""The parameters of a text's fit: how they are averaged, saved and restored."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ....arrays import Floats
from ....cells.spelling import Matcher
from ....count.counts_file import CountsFile, SavedWords
from ....kinds.text import Text
from .correction import Correction
from .counted import PSEUDOCOUNTS


class WordParameters(NamedTuple):
    """What was fitted to a text's rows. With the counts, it gives the weights of the words."""

    cases: float  # How many cases they were fitted to.
    scales: Floats  # [smoothings]
    correction: Correction
    textbook_scale: float  # The scale that suits the textbook model's own evidence.
    lead: float  # The log loss that the fitted weights save over that scaled model. Below 0, they are not used.


def average_parameters(fits: Sequence[WordParameters], shape: tuple[int, ...]) -> WordParameters:
    """Average the parameters of separate rows, weighted by their cases. `shape` is [words, outcomes].

    With no parameters to average, all the numbers are 0.
    """
    cases = sum(fit.cases for fit in fits)
    scales = np.zeros(len(PSEUDOCOUNTS))
    cells = np.zeros(shape)
    offset = np.zeros(shape[1])
    for fit in fits:
        share = fit.cases / cases
        scales += share * fit.scales
        cells += share * fit.correction.cells
        offset += share * fit.correction.offset
    textbook_scale = sum(fit.textbook_scale * fit.cases / cases for fit in fits)
    return WordParameters(cases, scales, Correction(cells, offset), textbook_scale, sum(fit.lead for fit in fits))


def save_words(parameters: WordParameters, text: Text, outcomes: Sequence[str]) -> SavedWords:
    """Return a text's parameters as saved counts hold them. They name only the words that the model publishes."""
    cells = np.round(parameters.correction.cells, 2)
    corrections = {}
    for outcome, by_word in zip(outcomes, cells.T, strict=True):
        corrections[outcome] = {text.vocabulary[word]: float(by_word[word]) for word in np.flatnonzero(by_word)}
    first, second = parameters.scales.tolist()
    offsets = dict(zip(outcomes, parameters.correction.offset.tolist(), strict=True))
    return SavedWords(
        text.name, parameters.cases, (first, second), offsets, corrections, parameters.textbook_scale, parameters.lead
    )


def restore_words(files: Iterable[CountsFile], text: Text, outcomes: Sequence[str]) -> list[WordParameters]:
    """Return the parameters that saved counts hold for a text, matched by name to its words and to these outcomes."""
    matcher = Matcher([text.name])
    saved = [words for file in files for words in file.words if matcher.find(words.name) is not None]
    return [_restore(words, text, Matcher(outcomes)) for words in saved]


def _restore(saved: SavedWords, text: Text, outcomes: Matcher) -> WordParameters:
    """Return one file's parameters as arrays. New words and outcomes get zeros, and unknown ones are dropped."""
    cells = np.zeros(text.counts.shape)
    offset = np.zeros(len(text.totals))
    for name, amount in saved.offsets.items():
        outcome = outcomes.find(name)
        if outcome is not None:
            offset[outcome] = amount
            corrections = saved.corrections.get(name, {})
            cells[:, outcome] = [corrections.get(word, 0) for word in text.vocabulary]
    return WordParameters(
        saved.cases, np.array(saved.scales), Correction(cells, offset), saved.textbook_scale, saved.lead
    )
