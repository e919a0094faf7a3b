"""Reads the conditions of `when`, and turns the author's words into a model's questions and states."""

import math
import sys
from collections.abc import Sequence

from ..cells.column import Column, Labels
from ..cells.numbers import read_bound, read_cell
from ..cells.spelling import Matcher, Missing
from ..cells.units import convert_text
from ..errors import Errors, InputError, suggestion
from ..kinds import Discrete, Predictor
from ..kinds.binned import Binned
from ..kinds.choices import Choices
from ..model.conditions import Condition
from ..spec.values import place

Span = tuple[float, float]


def read_condition(question: int, predictor: Predictor, stated: str | Sequence[str]) -> Condition:
    """Return the condition that an attribute, a list of them, or a comparison puts on a predictor's answer."""
    if predictor.family == "prose":
        raise InputError(f"`{predictor.name}` is a text, so it cannot be a condition", place(stated))
    if isinstance(stated, str) and _find_state(predictor, stated) is None:
        span = _read_span(predictor, stated)
        if span is not None:
            return _make_comparison(question, predictor, span, stated)
    names = [stated] if isinstance(stated, str) else stated
    if not names:
        raise InputError(f"the condition on `{predictor.name}` lists no attribute", place(stated))
    errors = Errors()
    states = []
    for name in names:
        state = _find_state(predictor, name)
        if state is None:
            errors.add(
                f"`{name}` is not an attribute of `{predictor.name}`", place(name), _suggest_condition(predictor, name)
            )
        else:
            states.append(state)
    errors.raise_any()
    return Condition(question, states)


def _find_state(predictor: Predictor, name: str) -> int | None:
    """Return the attribute that a name stands for. A range is named only in full, and never by a number in it."""
    if isinstance(predictor, Binned):
        return Matcher(predictor.attributes).find(name)
    if isinstance(predictor, Choices):
        return Matcher(predictor.attributes, predictor.aliases).find(name)
    if isinstance(predictor, Discrete):
        state = int(predictor.locate(Column(Labels.of([name]), Missing([])))[0])
        return state if state >= 0 else None
    return None


def _suggest_condition(predictor: Predictor, name: str) -> str:
    """Return the hint for a condition that names no attribute: a similar attribute, or how to compare a number."""
    if isinstance(predictor, Discrete | Choices) and not predictor.is_measure:
        return suggestion(name, predictor.attributes)
    return 'for a number, write one comparison in quotes, such as "<90" or ">=2"'


def _read_span(predictor: Predictor, text: str) -> Span | None:
    """Return the lowest and the highest number that a comparison allows, or None for any other text."""
    units = predictor.options.answer_units
    text = convert_text(text, units, predictor.options.factors).strip()
    bound = read_bound(text, units)
    if bound is None:
        return None
    low, high = bound
    if text.startswith(">") and not text.startswith(">="):
        low = math.nextafter(low, math.inf)
    return max(low, -sys.float_info.max), min(high, sys.float_info.max)  # JSON has no infinity.


def _make_comparison(question: int, predictor: Predictor, span: Span, stated: str) -> Condition:
    """Return the condition that an answer lies within a span. A range counts only if all of it is in the span."""
    low, high = span
    if isinstance(predictor, Binned):
        starts = [-sys.float_info.max, *predictor.cuts]
        ends = [*(math.nextafter(cut, -math.inf) for cut in predictor.cuts), sys.float_info.max]
        states = [state for state in range(len(starts)) if low <= starts[state] and ends[state] <= high]
        return Condition(question, states, span)
    if not isinstance(predictor, Discrete | Choices):
        return Condition(question, (), span)
    numbers = [read_cell(attribute) for attribute in predictor.attributes]
    if None in numbers:
        hint = suggestion("", predictor.attributes)
        raise InputError(f"`{predictor.name}` is no number, so `{stated}` cannot hold", place(stated), hint)
    states = [state for state, number in enumerate(numbers) if number is not None and low <= number <= high]
    return Condition(question, states)
