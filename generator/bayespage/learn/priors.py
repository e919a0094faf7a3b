"""Reads the weights that a spec gives its outcomes: `priors`, `costs` and `settings`."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple, cast

import numpy as np

from ..arrays import Floats, shares
from ..cells.numbers import ROUNDING, format_number
from ..errors import Errors, InputError, Place, join_names
from ..spec import Spec
from ..spec.binding import bind
from ..spec.stated import Weights
from ..spec.values import Amount, Items, Probability, SpecText, is_percentage, place
from .focus import find_focus
from .outcomes import arrange_by_outcome, list_numbers

_LONE_NUMBER = re.compile(r"[-+]?[\d.]+(e[-+]?\d+)?\s?%?|\d+,\d+\s?%", re.IGNORECASE)
"""`10%`, `0.1` or `2,5%`. Without a percent sign, a comma separates two numbers."""


class StatedWeights(NamedTuple):
    """The weights that a spec states, each as shares [outcomes]. Those that it leaves out are None."""

    priors: Floats | None
    costs: Floats | None
    settings: dict[str, Floats]


def read_weights(spec: Spec, outcomes: Sequence[str] | None) -> StatedWeights:
    """Return the spec's `priors`, `costs` and `settings`. The first setting gives the priors.

    With None for the outcomes, the weights are empty, and only the errors that hold for any outcomes are raised.
    """
    focus = None if outcomes is None else find_focus(spec, outcomes)
    errors = Errors()
    priors = None
    costs = None
    settings = {}
    if spec.priors is not None:
        with errors.catch():
            priors = _read_priors(spec.priors, "priors", outcomes, focus)
    if spec.costs is not None:
        with errors.catch():
            costs = _read_shares(spec.costs, "costs", outcomes)
    for name, stated in (spec.settings or {}).items():
        with errors.catch():
            settings[str(name)] = _read_priors(stated, name, outcomes, focus)
    if spec.settings and spec.priors is not None:
        hint = "the first setting is the default, so remove `priors:`"
        errors.add("the spec has both `priors` and `settings`", place(spec.priors), hint)
    errors.raise_any()
    return StatedWeights(next(iter(settings.values()), priors), costs, settings)


def _read_priors(stated: Weights, key: str, outcomes: Sequence[str] | None, focus: int | None) -> Floats:
    """Return priors as shares [outcomes]. A lone number is the prior of the focus, which is one of two outcomes."""
    is_lone_number = isinstance(stated, str) and _LONE_NUMBER.fullmatch(stated)
    if not is_lone_number:
        return _read_shares(stated, key, outcomes)
    if outcomes is None:
        return np.zeros(0)
    if len(outcomes) != 2 or focus is None:
        hint = f"give one for each of {join_names(outcomes)}"
        if len(outcomes) == 2:
            hint = f"say whose prior it is with `focus: {outcomes[0]}`, or {hint}"
        raise InputError(f"`{key}` has one number for {len(outcomes)} outcomes", place(stated), hint)
    text = SpecText(stated).with_place(place(stated))
    text.key = key
    chance = cast(float, bind(text, Probability))
    priors = np.full(2, 1 - chance)
    priors[focus] = chance
    return priors


def _read_shares(stated: Weights, key: str, outcomes: Sequence[str] | None) -> Floats:
    """Return a weight for each outcome as shares [outcomes], or an empty array if the outcomes are not known."""
    numbers = _read_text(stated, key, len(outcomes or ())) if isinstance(stated, str) else stated
    arranged = None if outcomes is None else arrange_by_outcome(numbers, outcomes, key)
    _check_total(list_numbers(numbers), key, place(stated))
    return np.zeros(0) if arranged is None else shares(arranged / arranged.max())


def _check_total(numbers: Collection[float], key: str, at: Place | None) -> None:
    """Refuse weights that are all 0, and percentages that do not total 100."""
    total = sum(numbers)
    if any(map(is_percentage, numbers)) and abs(total - 1) > ROUNDING:
        raise InputError(f"the percentages of `{key}` total {format_number(100 * total)}%", at, "make them total 100%")
    if numbers and not total:
        raise InputError(f"`{key}` are all 0", at)


def _read_text(text: str, key: str, outcomes: int) -> list[float]:
    """Return the numbers in `equal` or a ratio such as `3:2:1`. A bare comma separates only if nothing else does."""
    if text.lower() == "equal":
        return [1.0] * outcomes
    pieces = re.split(r"\s*[:;]\s*|,\s+|\s+(?!%)", text.strip())
    if len(pieces) == 1:
        pieces = text.split(",")
    if any(piece.isalpha() for piece in pieces):
        hint = "write a list such as `[1%, 99%]`, a ratio such as `3:2:1`, or `equal`"
        raise InputError(f"`{key}` takes numbers, not `{text}`", place(text), hint)
    items = Items(SpecText(piece) for piece in pieces)
    for tree in (items, *items):
        tree.at = place(text)
        tree.key = key
    return cast(list[float], bind(items, list[Amount]))
