"""The plain answers of a single case: those that name one attribute, or give a Gaussian predictor a number.

Nearly all answers are plain. They are scored together, as a column of one cell for each would cost far more than its
arithmetic.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..cells.numbers import read_cell
from ..cells.spelling import Missing
from ..kinds import Discrete, Predictor
from ..kinds.categorical import Categorical
from ..kinds.gaussian import Gaussian, log_densities
from .evidence import Term


class PlainAnswers(NamedTuple):
    """One case's attributes and numbers, each by the position of its predictor."""

    attributes: dict[int, int]
    numbers: dict[int, float]

    @property
    def predictors(self) -> Ints:
        """The positions of the predictors with attributes, and then of those with numbers."""
        return np.array([*self.attributes, *self.numbers], dtype=np.intp)


class PlainScorer:
    """Finds a case's plain answers, and scores them as the textbook model does."""

    def __init__(self, predictors: Mapping[int, Predictor], missing: Sequence[Missing], shape: tuple[int, int]) -> None:
        """`predictors` are those that may have plain answers, by position. `shape` is [all predictors, outcomes]."""
        self._missing = missing
        self._shape = shape
        self._questions = {index: each for index, each in predictors.items() if isinstance(each, Discrete)}
        # The kinds that extend Gaussian read numbers in their own ways.
        self._measures = {index: each for index, each in predictors.items() if type(each) is Gaussian}
        self._exact = {
            (index, name): attribute
            for index, each in self._questions.items()
            if isinstance(each, Categorical)
            for attribute, name in enumerate(each.attributes)
        }

    def split(self, answers: Mapping[int, str]) -> tuple[PlainAnswers, dict[int, str]]:
        """Return a case's plain answers, and the other cells that are not empty."""
        plain = PlainAnswers({}, {})
        others = {}
        for answer in answers.items():
            index, cell = answer
            attribute = self._exact.get(answer)
            if attribute is not None:
                plain.attributes[index] = attribute
            elif cell and not self._read(index, cell, plain):
                others[index] = cell
        return plain, others

    def _read(self, index: int, cell: str, plain: PlainAnswers) -> bool:
        """Add an answer to `plain` if it is plain, and tell whether it was. A far-off number is not."""
        predictor = self._measures.get(index) or self._questions.get(index)
        if predictor is None:
            return False
        missing = self._missing[index]
        number = read_cell(cell, predictor.options.answer_units) if predictor.is_numeric else None
        limits = predictor.limits
        if number is not None and limits and not limits[0] <= number <= limits[1]:
            return False
        if index in self._questions:
            attribute = self._questions[index].locate_cell(missing, cell)
            if attribute >= 0:
                plain.attributes[index] = attribute
            return attribute >= 0
        if number is None or (missing.numbers and cell in missing):
            return False
        plain.numbers[index] = number
        return True

    def score(self, plain: PlainAnswers) -> Term:
        """Return the textbook model's term for all these answers."""
        table, starts = self._joined_logs
        rows = [starts[index] + attribute for index, attribute in plain.attributes.items()]
        logs = table.take(rows, axis=0).sum(axis=0)
        if plain.numbers:
            mean, sd = self._curves.take(list(plain.numbers), axis=2)
            logs += log_densities(np.array(list(plain.numbers.values())), mean, sd).sum(axis=0)
        return Term(logs, {})

    @cached_property
    def _joined_logs(self) -> tuple[Floats, dict[int, int]]:
        """The discrete predictors' `logs` laid end to end, and the row at which each predictor's start."""
        tables = [question.logs for question in self._questions.values()]
        starts = accumulate(map(len, tables), initial=0)
        no_rows = np.zeros((0, self._shape[1]))
        return np.concatenate([no_rows, *tables]), dict(zip(self._questions, starts, strict=False))

    @cached_property
    def _curves(self) -> Floats:
        """[2, outcomes, all predictors]: the means and then the deviations of those that are Gaussian."""
        curves = np.zeros((2, *reversed(self._shape)))
        for index, measure in self._measures.items():
            curves[:, :, index] = measure.mean, measure.sd
        return curves
