"""The last step for every source: fitted predictors, with the spec's priors and costs, become a Model."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

import numpy as np

from .. import limits
from ..arrays import Floats, shares
from ..cells.spelling import Missing
from ..errors import InputError
from ..kinds import Fitting, Predictor, Smoothing
from ..model import Model
from ..model.model import PriorsOrigin
from ..model.network import Network
from ..spec import Spec
from ..spec.stated import MEstimate
from ..spec.values import place
from .focus import find_focus, find_groups
from .priors import read_weights

_MOST_EDITABLE = 2000


class ModelBasis(TypedDict, total=False):
    """The fields of a Model that say what its numbers were made from."""

    cases: Floats | None
    smoothing: Smoothing | None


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


def make_smoothing(spec: Spec) -> Smoothing:
    """Return the smoothing that the spec asks for."""
    if spec.smoothing is None:
        return Smoothing()
    if isinstance(spec.smoothing, MEstimate):
        return Smoothing(m=float(spec.smoothing.m))
    return Smoothing(0.0 if spec.smoothing == "none" else float(spec.smoothing))


def make_fitting(spec: Spec, outcomes: int) -> Fitting:
    """Return the spec's settings that every predictor is fitted with."""
    return Fitting(outcomes, make_smoothing(spec), spec.variance == "population", Missing(spec.missing))
