"""Fits a text's parameters to its rows, and turns them with the counts into the words' weights."""

from dataclasses import replace

import numpy as np

from ....arrays import Flags, Floats, Ints, scramble
from ....count.people.groups import count_groups, join_groups
from ....count.sample import Sample, deal_folds
from ....kinds import Cases, Fitting, Folds
from ....kinds.common.words import WordBags, sum_weights
from ....kinds.text import FittedText, Text
from ....spec.predictors import TextOptions
from .correction import Correction, fit_correction
from .counted import CountedWeights, GroupCounts, fit_scales, measure_word_saving
from .parameters import WordParameters

_STEP = 0.25  # A weight is published as a multiple of this, which keeps the page small.
_HEAVIEST = 10  # No message counts for more in the fit than this many usual ones.
_MOST_GAIN = 0.05  # No correction is tried where it would have to save a greater share of the priors' log loss.
_MOST_PRODUCTS = 8_000_000  # Uses of a word × that word's cells. It bounds the time and memory of the correction.


def apply_parameters(text: Text, parameters: WordParameters) -> Text:
    """Return the predictor to publish. Its numbers are rounded once, so Python and the script score from the same."""
    assert text.documents
    if not text.vocabulary:
        return text
    if parameters.lead < 0 and text.added:
        return replace(text, scale=float(f"{parameters.textbook_scale:.3g}"))
    counted = CountedWeights.of(text.documents.counts)
    weights = np.tensordot(parameters.scales, counted.cells, 1) + parameters.correction.cells
    return FittedText.of(
        text,
        cells=np.round(weights / _STEP) * _STEP,
        blank=np.round(parameters.scales @ counted.blanks, 3),
        offset=np.round(parameters.correction.offset, 3),
    )


def fit_parameters(
    text: Text, sample: Sample, earlier: WordParameters, fitting: Fitting
) -> tuple[WordParameters, Floats, Flags]:
    """Update the `earlier` parameters with a sample of the rows that the text has counted.

    Return the new parameters, the rows' held-out evidence [outcomes, rows], and whether each row has a known word.
    """
    assert text.documents
    assert isinstance(text.options, TextOptions)
    counts = text.documents.counts
    known = text.count_words(sample.columns[text.name])
    messages = _number_messages(known)
    groups = _group_rows(sample, messages)
    rows = Cases(sample.cases.outcomes, _weigh_rows(messages, sample.cases.amounts))
    own = GroupCounts(text.documents, known, sample.cases, groups)
    bags, evidence = own.score(CountedWeights.of(counts), text.documents.rarity, text.options.min_documents)
    cases = np.bincount(rows.outcomes, rows.weights, counts.shape[1])
    log_priors = np.log((cases + 1e-6) / cases.sum())[:, None]

    # Fit the scales of the counted evidence, and average them with the earlier ones.
    total = max(float(text.documents.filled.sum()), earlier.cases + 1)
    new_share = 1 - earlier.cases / total
    # One person's messages are alike, so together they show less than as many strangers' would.
    weights = rows.amounts * np.clip(count_groups(groups) / count_groups(messages), 1 / _HEAVIEST, 1)
    # A few new rows may not show that the words tell anything, though the saved counts do.
    has_other_cases = text.documents.filled.sum() >= sample.cases.amounts @ known.filled + 1
    proof = max(measure_word_saving(counts), 0) if has_other_cases else 0
    scales, saving = fit_scales(evidence, log_priors, rows.outcomes, weights, proof)
    scales = new_share * scales + (1 - new_share) * earlier.scales
    held_out = np.tensordot(scales, evidence, 1)
    has_words = np.bincount(bags.row, minlength=sample.size) > 0

    # Do the same for the textbook model's evidence, which is published instead if it does better.
    grouped = sample._replace(groups=groups)
    textbook = _score_textbook(text, known, grouped, fitting)
    [textbook_scale], textbook_saving = fit_scales(textbook[None], log_priors, rows.outcomes, weights, proof)
    textbook_scale = float(new_share * textbook_scale + (1 - new_share) * earlier.textbook_scale)
    lead = earlier.lead + saving - textbook_saving

    # Add to the correction, unless the counted evidence is too far behind to catch up.
    correction = earlier.correction
    if lead > _MOST_GAIN * (weights @ log_priors[rows.outcomes, 0]):
        scores = log_priors + held_out
        if earlier.cases:
            scores += sum_weights(correction.cells, bags).T + np.outer(correction.offset, has_words)
        held = weights * (deal_folds(grouped, 5)[0].weights > 0)
        used = _limit_rows(bags, counts)
        move, saving = fit_correction(counts, bags.take(used), scores[:, used], rows.take(used), held[used])
        correction = Correction(correction.cells + move.cells, correction.offset + move.offset)
        if saving:
            lead += saving * weights.sum() / held[used].sum()
    parameters = WordParameters(total, scales, correction, textbook_scale, float(lead))
    if lead < 0:
        held_out = textbook_scale * textbook
    return parameters, held_out, has_words


def _score_textbook(text: Text, bags: WordBags, sample: Sample, fitting: Fitting) -> Floats:
    """Return the textbook model's cross-validated evidence [outcomes, rows]. With no smoothing, it is all 0."""
    evidence = np.zeros((fitting.outcomes, sample.size))
    if text.added:
        folds = deal_folds(sample)
        order = np.concatenate([fold.rows for fold in folds])
        layout = Folds(sample.cases.take(order), [len(fold.rows) for fold in folds])
        logs = text.score_bags_by_fold(bags.take(order), layout, fitting)
        evidence[:, order] = (logs - logs.mean(axis=1, keepdims=True)).T
    return evidence


def _number_messages(bags: WordBags) -> Ints:
    """Number the distinct messages from 0, and return each row's number. Only the known words are compared."""
    hashes = np.zeros(len(bags.filled), dtype=np.uint64)
    np.add.at(hashes, bags.row, scramble(bags.word.astype(np.uint64) + np.uint64(1)) * bags.times.astype(np.uint64))
    wordless = np.flatnonzero(hashes == 0)
    hashes[wordless] = wordless  # They are no copies of one another.
    return np.unique(hashes, return_inverse=True)[1]


def _group_rows(sample: Sample, messages: Ints) -> Ints:
    """Number from 0 the groups of rows that are held out together: the copies of a message, and a person's rows.

    People who share a message are joined in one group, unless that would leave only a few large groups.
    """
    if sample.groups is None:
        return messages
    people = np.unique(sample.groups, return_inverse=True)[1]
    joined = join_groups(people, messages)
    largest_allowed = max(np.bincount(people).max(), len(people) / 10)
    return joined if np.bincount(joined).max() <= largest_allowed else people


def _weigh_rows(message: Ints, cases: Floats) -> Floats:
    """Return how much each row counts in the fit, given its message's number and its cases. All are [rows].

    The usual message counts once, however often it was sent, as it is only one example of how people write.
    """
    by_message = np.bincount(message, cases)
    weights: Floats = cases / np.maximum(np.median(by_message), by_message[message] / _HEAVIEST)
    return weights


def _limit_rows(bags: WordBags, counts: Floats) -> Ints:
    """Return which rows the correction is fitted to: all, or as many as it can afford, evenly spread."""
    products = np.count_nonzero(counts, axis=1)[bags.word].sum()
    share = min(_MOST_PRODUCTS / max(products, 1), 1)
    return np.flatnonzero(np.diff(np.ceil(np.arange(len(bags.filled) + 1) * share)))
