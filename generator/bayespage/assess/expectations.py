"""A spec's `expect`: results that must hold, to the digits written."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby
from typing import Any

from ..errors import Errors, InputError, join_names
from ..kinds import Discrete
from ..learn.outcomes import arrange_by_outcome, list_numbers
from ..model import VIEWS, Model
from ..spec.keys import Expectation
from ..spec.names import find_positions, match_entries
from ..spec.stated import Probabilities
from ..spec.values import Number, place

_NUMBER_KEYS = (*VIEWS, "scores", "groups")
_TEXT_KEYS = ("action", "alerts", "ignored")
_CALIBRATED_HINT = "this model is calibrated; for the numbers of textbook naive Bayes, write `calibrate: false`"


def check_expectations(model: Model, expectations: Sequence[Expectation]) -> None:
    """Raise an error for each expected result that the model does not give."""
    errors = Errors()
    for setting, run in groupby(expectations, lambda each: each.setting):
        with errors.catch():
            _check_run(model.choose_setting(setting), list(run), errors)
    if model.calibration:
        errors.problems[:] = [replace(each, hint=each.hint or _CALIBRATED_HINT) for each in errors.problems]
    errors.raise_any()


def _check_run(model: Model, expectations: Sequence[Expectation], errors: Errors) -> None:
    """Add the errors of some expectations that share a setting."""
    results = model.ask(each.given for each in expectations)
    for row, (expected, result) in enumerate(zip(expectations, results.records(), strict=True)):
        unmet = {name for name, flags in results.unmet.items() if flags[row]}
        unread = [name for name in result["ignored"] if name not in unmet]
        with errors.catch():
            _check_answers(model, expected, unread if expected.ignored is None else [])
            _check_result(model, expected, result, errors)


def _check_answers(model: Model, expected: Expectation, ignored: Sequence[str]) -> None:
    """Refuse answers to predictors that the model lacks, and answers that it did not understand."""
    find_positions(expected.given, model.names, "a predictor")
    if ignored:
        predictor = model.predictors[model.names.index(ignored[0])]
        hint = f"it knows {join_names(predictor.attributes)}" if isinstance(predictor, Discrete) else ""
        message = f"the answer for {join_names(ignored)} is not one that the model knows"
        raise InputError(message, place(expected.given), hint)


def _check_result(model: Model, expected: Expectation, result: Mapping[str, Any], errors: Errors) -> None:
    """Add an error for each part of one case's result that is not as expected."""
    views = {view: getattr(expected, view) for view in _NUMBER_KEYS if getattr(expected, view) is not None}
    if expected.interval is not None:
        views["interval"] = {"low": expected.interval.low, "high": expected.interval.high}
    texts = {key: getattr(expected, key) for key in _TEXT_KEYS if getattr(expected, key) is not None}
    if expected.decision is None and not views and not texts and not expected.marginals:
        raise InputError("this expects nothing", expected.at, "add `decision:` or `posterior:`")
    if expected.decision is not None:
        _check_decision(model, expected.decision, result.get("decision"), errors)
    for view, wanted in views.items():
        _compare(view, wanted, result.get(view), errors)
    if "unusual" in result and expected.action not in (None, "null"):
        message = f"the number for {join_names(result['unusual'])} is so far off that there is no action"
        raise InputError(message, place(expected.given), "if it is right, state a wider `range:`")
    for key, stated in texts.items():
        _compare_texts(key, stated, result.get(key), errors)
    nodes = list(model.network.index) if model.network else []
    for node, wanted in match_entries(expected.marginals or {}, nodes, "a node", errors).items():
        _compare(node, wanted, (result["marginals"] or {}).get(node), errors)


def _check_decision(model: Model, stated: str, found: str | None, errors: Errors) -> None:
    """Add an error unless the decision is the stated one. `null` stands for no decision."""
    if stated == "null" and "null" not in model.outcomes:
        wanted = None
    else:
        [index] = find_positions([stated], model.outcomes, "an outcome")
        wanted = model.outcomes[index]
    if wanted != found:
        errors.add(f"expected the decision `{stated}`, and it is `{found or 'null'}`", place(stated))


def _compare_texts(key: str, stated: str | Sequence[str], found: str | Sequence[str] | None, errors: Errors) -> None:
    """Add an error unless a result has the stated text, or just the stated texts in any order."""
    wanted = [stated] if isinstance(stated, str) else stated
    actual = [found] if isinstance(found, str) else found or []
    if set(wanted) != set(actual) and not (stated == "null" and found is None):
        message = f"expected `{key}` to be {join_names(wanted) or 'empty'}, and it is {join_names(actual) or 'empty'}"
        errors.add(message, place(stated))


def _compare(what: str, wanted: Probabilities, found: Mapping[str, float] | None, errors: Errors) -> None:
    """Add an error for each probability of a view or a node that does not round to the wanted one."""
    if found is None:
        raise InputError(f"expected `{what}`, and these answers give none", place(wanted))
    names = list(found)
    if isinstance(wanted, list):
        arrange_by_outcome(wanted, names, what)  # It refuses a list of the wrong length.
    else:
        names = [names[index] for index in find_positions(wanted, names, f"in `{what}`")]
    for name, number in zip(names, list_numbers(wanted), strict=True):
        assert isinstance(number, Number)
        decimals = _count_decimals(number)
        if abs(found[name] - number) > 0.5 * 10.0**-decimals + 1e-12:
            actual = f"{found[name]:.{min(decimals + 2, 17)}f}"
            errors.add(f"expected `{what}` of `{name}` to be {number.text}, and it is {actual}", number.at)


def _count_decimals(number: Number) -> int:
    """Return how many decimal places a number was written to: 3 for both `0.125` and `12.5%`."""
    written = Decimal(number.text.rstrip("% ").replace(",", ".").replace("−", "-"))
    decimals = -int(written.as_tuple().exponent)
    return decimals + 2 if number.text.endswith("%") else decimals
