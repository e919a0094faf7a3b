"""The last step for every source: fitted predictors, with the spec's priors and costs, become a Model."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, TypedDict, Unpack, cast

import numpy as np

from .. import limits
from ..arrays import Floats, shares
from ..cells.numbers import ROUNDING, format_number
from ..cells.spelling import Missing
from ..errors import Errors, InputError, Place, join_names
from ..kinds import Fitting, Predictor, Smoothing
from ..model import Model
from ..model.model import PriorsOrigin
from ..model.network import Network
from ..spec import Spec
from ..spec.binding import bind
from ..spec.names import find_all_positions
from ..spec.stated import MEstimate, Weights
from ..spec.values import Amount, Items, Probability, SpecText, is_percentage, place
from .focus import find_focus, find_groups

OutcomeNumbers = Sequence[float] | Mapping[str, float]
"""One number for each outcome, in the outcomes' order or by their names."""

_MOST_EDITABLE = 2000
_LONE_NUMBER = re.compile(r"[-+]?[\d.]+(e[-+]?\d+)?\s?%?|\d+,\d+\s?%", re.IGNORECASE)
"""`10%`, `0.1` or `2,5%`. Without a percent sign, a comma separates two numbers."""


class ModelBasis(TypedDict, total=False):
    """The fields of a Model that say what its numbers were made from."""

    cases: Floats | None
    smoothing: Smoothing | None


class StatedWeights(NamedTuple):
    """The weights that a spec states, each as shares [outcomes]. Those that it leaves out are None."""

    priors: Floats | None
    costs: Floats | None
    settings: dict[str, Floats]


def build_model(
    spec: Spec,
    outcomes: Sequence[str],
    predictors: Sequence[Predictor],
    default_priors: Floats | None,
    *,
    outcome: str = "",
    network: Network | None = None,
    **basis: Unpack[ModelBasis],
) -> Model:
    """Return the Model. `default_priors` [outcomes] apply unless the spec states priors, and None makes them equal."""
    limits.PREDICTORS.check(len(predictors), f"there are {len(predictors):,} predictors", spec.at)
    size = sum(predictor.size for predictor in predictors)
    limits.NUMBERS.check(size, f"the model holds {size:,} numbers", spec.at)
    if spec.editable:
        _check_editable(spec, [] if network else predictors)
    equal = shares(np.ones(len(outcomes)))
    stated = read_weights(spec, outcomes)
    priors_from: PriorsOrigin
    if stated.priors is not None:
        priors = stated.priors
        priors_from = "stated"
    elif default_priors is None:
        priors = equal
        priors_from = "assumed"
    else:
        priors = default_priors
        priors_from = "network" if network and basis.get("cases") is None else "counted"
    costs = equal if stated.costs is None else stated.costs
    if outcomes and not all((each * costs).any() for each in (priors, *stated.settings.values())):
        raise InputError("every outcome has a prior or a cost of 0", place(spec.costs) or spec.at)
    return Model(
        outcomes=tuple(outcomes),
        predictors=tuple(predictors),
        priors=priors,
        costs=costs,
        priors_from=priors_from,
        focus=find_focus(spec, outcomes),
        groups=find_groups(spec, outcomes),
        settings=stated.settings,
        missing=Missing(spec.missing),
        outcome=outcome,
        network=network,
        **basis,
    )


def _check_editable(spec: Spec, predictors: Sequence[Predictor]) -> None:
    """Refuse `editable` if these predictors have no numbers that a reader could edit, or too many."""
    size = sum(each.size for each in predictors if each.is_editable)
    if not size:
        hint = "it applies to the tests, tables and normal curves of naive Bayes; remove it"
        raise InputError("this model has no numbers that `editable` lets a reader change", spec.at, hint)
    if size > _MOST_EDITABLE:
        hint = f"a page has fields for up to {_MOST_EDITABLE:,}; remove it"
        raise InputError(f"this model has {size:,} numbers, which is too many for `editable`", spec.at, hint)


def smoothing_of(spec: Spec) -> Smoothing:
    """Return the smoothing that the spec asks for."""
    if spec.smoothing is None:
        return Smoothing()
    if isinstance(spec.smoothing, MEstimate):
        return Smoothing(m=float(spec.smoothing.m))
    return Smoothing(0.0 if spec.smoothing == "none" else float(spec.smoothing))


def fitting_of(spec: Spec, outcomes: int) -> Fitting:
    """Return the spec's settings that every predictor is fitted with."""
    return Fitting(outcomes, smoothing_of(spec), spec.variance == "population", Missing(spec.missing))


def check_outcomes(outcomes: Sequence[str], at: Place | None) -> None:
    """Refuse too few outcomes, or too many."""
    if len(outcomes) < 2:
        found = f"only the outcome {join_names(outcomes)}" if outcomes else "no outcome"
        raise InputError(f"there is {found}", at, "a model needs two or more outcomes to choose between")
    limits.OUTCOMES.check(len(outcomes), f"there are {len(outcomes):,} outcomes", at)


def order_outcomes(spec: Spec, names: Sequence[str]) -> tuple[list[str], list[int]]:
    """Return the outcomes in the spec's order, and the index of each among `names`, which a table or a node gives."""
    if spec.outcomes is None:
        return list(names), list(range(len(names)))
    return list(spec.outcomes), find_all_positions(spec.outcomes, names, "an outcome of the model", "outcomes")


def list_numbers(stated: OutcomeNumbers) -> Collection[float]:
    """Return the numbers in the order that they were written."""
    return stated.values() if isinstance(stated, Mapping) else stated


def arrange_by_outcome(stated: OutcomeNumbers, outcomes: Sequence[str], key: str) -> Floats:
    """Return the numbers under `key` as an array [outcomes]. Every outcome must have one."""
    numbers = np.array(list(list_numbers(stated)), dtype=np.float64)
    if isinstance(stated, Mapping):
        return numbers[np.argsort(find_all_positions(stated, outcomes, "an outcome", key))]
    if len(stated) != len(outcomes):
        hint = f"give one for each of {join_names(outcomes)}"
        if len(stated) > len(outcomes):
            hint += ", with points for decimals"
        raise InputError(f"`{key}` has {len(stated)} numbers for {len(outcomes)} outcomes", place(stated), hint)
    return numbers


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
    items = Items(SpecText(piece) for piece in pieces)
    for tree in (items, *items):
        tree.at = place(text)
        tree.key = key
    return cast(list[float], bind(items, list[Amount]))
