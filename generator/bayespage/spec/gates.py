"""The figures that a model card must reach, under the key `require`."""

import operator
import re
from dataclasses import dataclass, fields
from typing import Annotated, NamedTuple

from ..cells.numbers import read_share
from ..errors import Errors
from .record import SpecRecord
from .values import place

_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_BOUND = re.compile(r"\s*([<>]=?)(.+)")


class Gate(NamedTuple):
    """A bound on one figure of the card."""

    figure: str
    text: str  # As the spec has it.
    comparison: str
    bound: float

    def passes(self, value: float) -> bool:
        """Say whether the card's figure meets the bound."""
        return bool(_COMPARISONS[self.comparison](value, self.bound))


@dataclass(frozen=True, kw_only=True)
class Requirements(SpecRecord):
    """Each key is a figure of the model card, and takes a comparison such as ">0.8"."""

    skill: Annotated[str | None, "From 0, which is the base rates, to 1."] = None
    accuracy: Annotated[str | None, "The share of cases that were decided rightly."] = None
    auc: Annotated[str | None, "The area under the ROC curve."] = None
    log_loss: Annotated[str | None, "Lower is better."] = None
    brier: Annotated[str | None, "Lower is better."] = None
    cases_counted: Annotated[str | None, "How many cases the model learned from."] = None

    def check(self, name: str, errors: Errors) -> None:
        for figure, text in self._list_stated().items():
            gate = _read_gate(figure, text)
            if gate is None:
                hint = 'write one such as ">0.8", in quotes'
                errors.add(f"`{figure}` takes a comparison, not `{text}`", place(text), hint)
            elif gate.bound > 1 and figure in ("skill", "accuracy", "auc"):
                errors.add(f"`{figure}` is at most 1", place(text), f'for a percentage, write "{text}%"')

    def list_gates(self) -> list[Gate]:
        """Return a gate for each figure that the spec states."""
        gates = (_read_gate(figure, text) for figure, text in self._list_stated().items())
        return [gate for gate in gates if gate]

    def _list_stated(self) -> dict[str, str]:
        """Return the text of each stated comparison, by its figure."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {figure: text for figure, text in values.items() if isinstance(text, str)}


def _read_gate(figure: str, text: str) -> Gate | None:
    """Read a comparison such as `>= 80%`. None means that the text is not one."""
    match = _BOUND.fullmatch(text)
    bound = read_share(match[2]) if match else None
    if match is None or bound is None:
        return None
    return Gate(figure, text, comparison=match[1], bound=bound)
