"""Checks a model's outcomes, and puts them and the numbers that a spec gives for them in order."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from .. import limits
from ..arrays import Floats
from ..errors import InputError, Place, join_names
from ..spec import Spec
from ..spec.names import find_all_positions
from ..spec.values import place

OutcomeNumbers = Sequence[float] | Mapping[str, float]
"""One number for each outcome, in the outcomes' order or by their names."""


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
