"""The calibrated estimator of a table. It keeps the textbook model's predictors, and gives them new tables."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ... import limits
from ...arrays import Floats
from ...count.counts_file import SavedLesson, SavedPoints
from ...count.dataset import Dataset
from ...count.sample import Fold
from ...errors import InputError, join_names
from ...kinds import Predictor
from ...model import Model
from ...progress import Progress
from ...spec import Spec
from ...spec.keys import FEWEST_CALIBRATED_CASES
from ..estimator import Estimator
from .base import Calibrator
from .knots import MOST_KNOTS
from .levels import KINDS_WITH_KNOTS, LevelReader, has_table
from .others import fit_others
from .parameters import Parameters, average_parameters
from .rows import HeldOut, Levels, TrainingRows, split_rows
from .saved import restore_parameters, save_parameters, save_points
from .trainer import Trainer

_FEWEST_NEW_CASES = 10  # Fewer new cases are counted, but do not change the saved parameters.


class _Fit(NamedTuple):
    """A calibrated model, with what is needed to save its parameters."""

    model: Model
    parameters: Parameters
    parts: list[Levels | HeldOut]  # For each of the model's predictors.


class CalibratedEstimator(Calibrator):
    """The default model of a table. To leave a fold out, it repeats every step, even the choice of questions."""

    @cached_property
    def long_form(self) -> Estimator | None:
        if not self._drops_questions:
            return None
        return CalibratedEstimator(replace(self.spec, max_questions=None), self.dataset, self.progress)

    @property
    def _drops_questions(self) -> bool:
        """Whether `max_questions` is lower than the number of columns."""
        return self.spec.max_questions is not None and self.spec.max_questions < len(self.dataset.columns)

    @cached_property
    def _reader(self) -> LevelReader:
        return LevelReader(self.textbook)

    def fit(self) -> Model:
        self._check_spec()
        model = super().fit()
        if self._drops_questions:
            kept = f"kept {len(model.names):,} of {len(self.textbook.model.names):,} questions"
            self.summary.append(f"{kept}: {join_names(model.names, 20)}")
        return model

    def fit_without(self, fold: Fold) -> Model:
        return self._calibrate(fold.weights).model

    def save(self) -> SavedLesson:
        """Fit the parameters to all the rows, average them with any saved ones, and return them ready to be saved."""
        self._check_spec()
        self.progress("calibrating")
        model, parameters, parts = self._calibrate(np.zeros(self.sample.size))
        return save_parameters(parameters, model.predictors, parts, model.outcomes)

    def _check_spec(self) -> None:
        """Refuse a model that would hold too many numbers, and `max_questions` with too few rows to choose by."""
        numbers = sum(column.options.kind in KINDS_WITH_KNOTS for column in self.dataset.columns.values())
        size = 2 * MOST_KNOTS * numbers * len(self.dataset.outcomes)
        subject = f"the calibrated model would hold {size:,} numbers"
        limits.NUMBERS.check(size, subject, self.spec.at, "write `calibrate: false`, or use fewer columns")
        if (
            self._drops_questions
            and self.dataset.inputs.saved
            and self.sample.cases.amounts.sum() < FEWEST_CALIBRATED_CASES
        ):
            message = f"`max_questions` needs {FEWEST_CALIBRATED_CASES} cases in rows, and saved counts hold no rows"
            raise InputError(message, self.spec.at, "choose the columns with `only`")

    def _read_predictors(
        self, excluded: Floats, training: TrainingRows
    ) -> tuple[list[Predictor], list[Levels | HeldOut]]:
        """Return the predictors without the `excluded` cases, and the levels or the held-out evidence of each."""
        without_tables = [each for each in self.textbook.model.predictors if not has_table(each)]
        others = fit_others(self.textbook, without_tables, excluded, training)
        predictors = []
        parts: list[Levels | HeldOut] = []
        for plain in self.textbook.model.predictors:
            predictor, part = others.get(plain.name) or self._reader.read_levels(plain, excluded, training)
            predictors.append(predictor)
            parts.append(part)
        return predictors, parts

    def _calibrate(self, excluded: Floats) -> _Fit:
        """Fit the calibrated model. `excluded` [rows of the sample] says how many cases of each row to leave out."""
        training = split_rows(self.sample, self.sample.cases.amounts - excluded)
        predictors, parts = self._read_predictors(excluded, training)
        outcomes = self.dataset.outcomes
        saved = self.dataset.saved_lessons
        group_size = max((each.clump for each in saved), default=1.0)
        trainer = Trainer(parts, training, len(outcomes), group_size)
        if self._drops_questions:
            kept = trainer.choose_questions(self.spec.max_questions or 0)
            predictors = [predictors[index] for index in kept]
            parts = [parts[index] for index in kept]
            trainer = Trainer(parts, training, len(outcomes), group_size)
            saved = []  # They were learned with other questions beside these.

        fits = [restore_parameters(each, predictors, parts, outcomes) for each in saved]
        if not fits or _has_enough_rows(training):
            fits.append(trainer.fit_parameters())
        parameters = average_parameters(fits) if saved else fits[0]
        if self.dataset.inputs.saved and not saved:
            parameters = parameters.shrink_corrections()
        cases = self.textbook.count_cases_without(Fold(self.sample, excluded))
        calibration = trainer.make_calibration(parameters)
        model = replace(self.textbook.model, predictors=tuple(predictors), cases=cases, calibration=calibration)
        return _Fit(model, parameters, parts)


def _has_enough_rows(training: TrainingRows) -> bool:
    """Say whether new rows are enough to fit parameters to: a few cases, of at least two outcomes."""
    return bool(training.weights.sum() >= _FEWEST_NEW_CASES) and len(np.unique(training.outcomes)) > 1


def save_calibration(spec: Spec, dataset: Dataset, progress: Progress) -> tuple[list[SavedPoints], SavedLesson | None]:
    """Return what saved counts need for a calibrated model: each number's cases, and the parameters or None."""
    if dataset.population.is_survey:  # Its weights are saved as they came, but are fitted as effective cases.
        dataset = replace(dataset, scale=dataset.counts.weights.effective_scale)
    # The spec's priors and the like may name outcomes that only other rows have.
    estimator = CalibratedEstimator(Spec(at=spec.at, missing=spec.missing), dataset, progress)
    sample = estimator.sample
    reader = LevelReader(estimator.textbook)
    points = []
    for name, column in dataset.columns.items():
        if column.options.kind in KINDS_WITH_KNOTS:
            cases = reader.list_points(name, np.arange(sample.size), sample.cases.amounts)
            points.append(save_points(name, cases, dataset))
    has_parameters = dataset.saved_lessons or _has_enough_rows(split_rows(sample, sample.cases.amounts))
    if has_parameters and dataset.columns and len(dataset.outcomes) > 1:
        return points, estimator.save()
    return points, None
