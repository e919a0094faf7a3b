"""Calibrates a dataset's text, whether it is the only predictor or one among others."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ....arrays import Flags, Floats
from ....count.counts_file import SavedWords
from ....count.dataset import Dataset
from ....count.sample import Fold
from ....kinds.common.word_tally import WordTally
from ....kinds.text import Text
from ....model import Model
from ....model.calibration import Calibration
from ....model.evidence import Overlaps
from ....progress import Progress
from ....spec import Spec
from ....spec.predictors import TextOptions
from ...assembly import make_fitting
from ...naive_bayes import NaiveBayesEstimator
from ..base import Calibrator
from .fit import apply_parameters, fit_parameters
from .parameters import WordParameters, average_parameters, restore_words, save_words


class WordFit(NamedTuple):
    """A calibrated text predictor, with its parameters and its held-out evidence."""

    predictor: Text
    parameters: WordParameters
    held_out: Floats  # [outcomes, rows of the sample]: counted evidence, without the counts of the row's group.
    answered: Flags  # [rows of the sample]: whether the row then has a known word.


class TextEstimator(Calibrator):
    """The default model of a dataset whose only predictor is a text. It needs no tables and no overlaps."""

    def fit_without(self, fold: Fold) -> Model:
        [text] = self.textbook.model.predictors
        assert isinstance(text, Text)
        no_overlaps = Overlaps(np.zeros(1), np.zeros((1, 0), dtype=np.intp), np.zeros((1, 0)))
        return replace(
            self.textbook.model,
            predictors=(fit_words(self.textbook, text, fold).predictor,),
            cases=self.textbook.count_cases_without(fold),
            calibration=Calibration((None,), no_overlaps, usual=1),
        )


def fit_words(textbook: NaiveBayesEstimator, text: Text, fold: Fold) -> WordFit:
    """Calibrate a text of the textbook model, as if the fold's cases had never been seen. The fold may be empty."""
    dataset = textbook.dataset
    if len(fold.rows):
        [without] = textbook.fit_predictors_without([text], fold)
        assert isinstance(without, Text)
        text = without
    saved = restore_words(dataset.inputs.saved.values(), text, dataset.outcomes)
    parameters = average_parameters(saved, text.counts.shape)
    held_out = np.zeros((len(dataset.outcomes), fold.sample.size))
    answered = np.zeros(fold.sample.size, dtype=np.bool_)
    rest = fold.invert()
    if text.vocabulary and text.name in fold.sample.columns and len(rest.rows):
        sample = rest.take()
        fitting = make_fitting(textbook.spec, len(dataset.outcomes))
        # A person's rows outside the sample cannot be held out, so then only the sample's own counts are scored.
        scored = text
        if textbook.has_unsampled_relatives:
            scored = text.recount(sample.columns[text.name], sample.cases, fitting)
        parameters, held_out[:, rest.rows], answered[rest.rows] = fit_parameters(scored, sample, parameters, fitting)
        if len(fold.rows):
            text = scored
    return WordFit(apply_parameters(text, parameters), parameters, held_out, answered)


def save_texts(spec: Spec, dataset: Dataset, progress: Progress) -> list[SavedWords]:
    """Fit each text column, and return its parameters as saved counts hold them."""
    textbook = NaiveBayesEstimator(spec, dataset, progress)
    no_fold = Fold(textbook.sample, np.zeros(textbook.sample.size))
    saved = []
    for name, column in dataset.columns.items():
        tally = dataset.tallies[name]
        if isinstance(column.options, TextOptions) and isinstance(tally, WordTally):
            text = Text.fit(name, tally, column.options, make_fitting(spec, len(dataset.outcomes)))
            parameters = fit_words(textbook, text, no_fold).parameters
            if parameters.cases:
                saved.append(save_words(parameters, text, dataset.outcomes))
    return saved
