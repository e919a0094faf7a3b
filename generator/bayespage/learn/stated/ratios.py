"""Predictors that are stated by their likelihood ratios, as in `{lr: {present: 11 (4.9-25)}}`."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from ...cells.numbers import read_number
from ...cells.spelling import spelling_key
from ...errors import Errors, InputError
from ...kinds import Discrete
from ...kinds.bernoulli import ABSENT_WORDS, PRESENT_WORDS
from ...kinds.binned import Binned, name_ranges
from ...kinds.categorical import Categorical
from ...kinds.common.ratios import Ratio, find_variance, tabulate_ratios
from ...spec import Spec
from ...spec.names import find_positions
from ...spec.predictors import Options
from ...spec.stated import Ratios
from ...spec.values import place
from ..focus import find_focus

_NUMBER = r"([0-9]{0,9}[.,·]?[0-9]{1,9})"
_INTERVAL = rf"[(\[] ?(?:95 ?% ?CI[,:]? )?{_NUMBER} ?(?:[-–—−;]|to|, ) ?{_NUMBER} ?[)\]]"
_RATIO = re.compile(rf"{_NUMBER} ?(?:{_INTERVAL})?", re.IGNORECASE)
_FINDING_SIDES = ((*PRESENT_WORDS, "positive", "1"), (*ABSENT_WORDS, "negative", "0"))


def build_ratio_predictor(spec: Spec, name: str, stated: Ratios, options: Options, outcomes: Sequence[str]) -> Discrete:
    """Return a predictor whose attributes or ranges have the stated ratios."""
    errors = Errors()
    ratios = []
    for text in stated.lr.values() if isinstance(stated.lr, Mapping) else stated.lr:
        with errors.catch():
            ratios.append(read_ratio(text))
    with errors.catch():
        focus = _require_focus(spec, name, stated, outcomes)
    errors.raise_any()
    if stated.cuts is not None:
        return Binned(
            name=name,
            options=options,
            cuts=tuple(map(float, stated.cuts)),
            attributes=tuple(name_ranges(np.array(stated.cuts))),
            probabilities=tabulate_ratios(ratios, focus),
            ratios=tuple(ratios),
        )
    attributes = tuple(options.attributes or stated.lr)
    positions = find_positions(stated.lr, attributes, f"among the `attributes` of `{name}`")
    by_position = dict(zip(positions, ratios, strict=True))
    ratios = [by_position.get(position, Ratio()) for position in range(len(attributes))]
    return Categorical(
        name=name,
        options=options,
        attributes=attributes,
        aliases=_list_finding_aliases(attributes) | options.aliases,
        probabilities=tabulate_ratios(ratios, focus),
        ratios=tuple(ratios),
    )


def _list_finding_aliases(attributes: Sequence[str]) -> dict[str, str]:
    """Return the other ways to say that a finding is there or not, such as `true` and `1` for `present`.

    There are none unless each attribute is a whole word for one of the two.
    """
    aliases: dict[str, str] = {}
    for attribute in attributes:
        key = spelling_key(attribute)
        words = next((side for side in _FINDING_SIDES if key in side), None)
        if words is None or len(key) == 1 or key in aliases:
            return {}
        aliases |= {word: attribute for word in words if word != key}
    return aliases


def read_ratio(text: str) -> Ratio:
    """Read a ratio with or without its 95% interval, such as `0.70` or `11 (4.9-25)`."""
    match = _RATIO.fullmatch(" ".join(text.split()))
    parts = [part.replace("·", ".") for part in match.groups() if part] if match else []
    numbers = [number for number in map(read_number, parts) if number is not None]
    if not parts or len(numbers) < len(parts):
        hint = "write a number such as `0.7`, or one with its 95% interval such as `11 (4.9-25)`"
        hint += "\nbetween { } or [ ], put quotes around one that holds a comma"
        raise InputError(f"`{text[:60]}` is not a likelihood ratio", place(text), hint)
    value_text, *end_texts = [part.replace(",", ".") for part in parts]
    if not end_texts:
        return Ratio(numbers[0], value_text)
    value, low, high = numbers
    if low > high:
        raise InputError(f"the interval of `{text}` runs backwards", place(text), "write its low end first")
    if not low <= value <= high:
        hint = "the ratio must lie between the ends; check all three against the source"
        raise InputError(f"the interval of `{text}` misses its ratio", place(text), hint)
    if low == 0:
        hint = "give its low end to more digits, or leave the interval out"
        raise InputError(f"the interval of `{text}` starts at 0, so it has no standard error", place(text), hint)
    return Ratio(value, value_text, "–".join(end_texts), find_variance(low, high))


def _require_focus(spec: Spec, name: str, stated: Ratios, outcomes: Sequence[str]) -> int:
    """Return the index of the outcome that the ratios are for. Refuse a model without two outcomes and a focus."""
    if len(outcomes) != 2:
        hint = "for more, give how often each outcome has each attribute"
        raise InputError(f"the ratios of `{name}` need two outcomes, not {len(outcomes)}", stated.at, hint)
    focus = find_focus(spec, outcomes)
    if focus is None:
        hint = f"name it, as in `focus: {outcomes[0]}`"
        raise InputError("nothing says which outcome the likelihood ratios are for", spec.at, hint)
    return focus
