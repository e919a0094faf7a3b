"""Conditions on answers. templates/runtime/conditions.js tests them by the same rules."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Flags
from ..cells.column import Column
from ..kinds import Discrete, Predictor
from ..kinds.choices import Choices

_REAL_WEIGHT = 0.5  # A state of an uncertain answer is a real possibility if it has this share of the greatest weight.


class Condition(NamedTuple):
    """What the answer to one question must be. It holds for any of the states, and for any number in the span."""

    question: int
    states: Sequence[int] = ()
    span: tuple[float, float] | None = None  # The lowest and the highest number.

    def test(self, predictor: Predictor, column: Column, may_hold: bool) -> Flags:
        """Return whether the condition holds for each answer: [cases].

        An uncertain answer meets it only if all its states do. With `may_hold`, one real possibility is enough.
        """
        holds = np.zeros(len(column), np.bool_)
        if isinstance(predictor, Choices):
            ticks, codes = predictor.read_ticks(column)
            holds = np.asarray(ticks.options[:, self.states].any(axis=1))[codes]
        elif isinstance(predictor, Discrete):
            codes, uncertain = predictor.read_answers(column)
            size = len(predictor.attributes)
            weights = uncertain.reshape(-1, size)
            if may_hold:
                fits = weights[:, self.states].max(axis=1, initial=0) >= _REAL_WEIGHT * weights.max(axis=1)
            else:
                fits = ~np.delete(weights, self.states, axis=1).any(axis=1)
            holds = np.isin(codes, [*self.states, *(size + np.flatnonzero(fits))])
        if self.span is not None:
            low, high = self.span
            values = column.numbers(predictor.options.answer_units).values
            holds |= (low <= values) & (values <= high)
        return holds

    def export(self) -> dict[str, object]:
        """Return the condition as the script reads it."""
        return {"question": self.question, "states": self.states} | ({"span": self.span} if self.span else {})


def find_holding(
    conditions: Sequence[Condition],
    predictors: Sequence[Predictor],
    columns: Mapping[str, Column],
    cases: int,
    may_hold: bool = False,
) -> Flags:
    """Return whether every condition holds, for each case: [cases]. None holds for an answer that is not known."""
    holds = np.ones(cases, np.bool_)
    for condition in conditions:
        predictor = predictors[condition.question]
        if predictor.name not in columns:
            return np.zeros(cases, np.bool_)
        holds &= condition.test(predictor, columns[predictor.name], may_hold)
    return holds
