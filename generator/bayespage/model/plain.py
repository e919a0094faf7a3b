"""The plain answers of a single case: those that name one attribute, or give a Gaussian predictor a number.

Nearly all answers are plain. They are scored together, as a column of one cell for each would cost far more than its
arithmetic.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import cast

import numpy as np

from ..arrays import Ints
from ..cells.numbers import read_cell
from ..cells.spelling import Missing
from ..kinds import Discrete, Predictor
from ..kinds.gaussian import Gaussian
from .evidence import Term


@dataclass(frozen=True)
class PlainAnswers:
    """One case's attributes and numbers, each by the position of its predictor."""

    attributes: dict[int, int] = field(default_factory=dict)
    numbers: dict[int, float] = field(default_factory=dict)

    @property
    def predictors(self) -> Ints:
        """The positions of the predictors with attributes, and then of those with numbers."""
        return np.array([*self.attributes, *self.numbers], dtype=np.intp)

    def add(self, index: int, predictor: Predictor, cell: str, missing: Missing) -> bool:
        """Keep a predictor's answer if it is plain, and tell whether it was. A far-off number is not."""
        number = read_cell(cell, predictor.options.answer_units) if predictor.is_numeric else None
        limits = predictor.limits
        if number is not None and limits and not limits[0] <= number <= limits[1]:
            return False
        if type(predictor) is Gaussian:  # The kinds that extend it read numbers in their own ways.
            if number is not None and cell not in missing:
                self.numbers[index] = number
                return True
        elif isinstance(predictor, Discrete):
            attribute = predictor.locate_cell(missing, cell)
            if attribute >= 0:
                self.attributes[index] = attribute
                return True
        return False

    def score(self, predictors: Sequence[Predictor]) -> Term:
        """Return the textbook model's term for all these answers."""
        questions = cast("Sequence[Discrete]", predictors)
        rows = [questions[index].logs[attribute] for index, attribute in self.attributes.items()]
        if self.numbers:
            curves = cast("list[Gaussian]", [predictors[index] for index in self.numbers])
            rows.extend(Gaussian.score_numbers(curves, np.array(list(self.numbers.values()))))
        return Term(np.add.reduce(rows), {})
