"""The nodes of a network that the spec's `watch` keeps in view."""

from ...errors import InputError
from ...model import Model
from ...spec import Spec
from ...spec.names import find_positions
from ...spec.values import place


def find_watched(spec: Spec, model: Model) -> list[int]:
    """Return the indices of the watched nodes, in the spec's order. A name that is no node is an error."""
    if not spec.watch:
        return []
    if model.network is None:
        raise InputError("`watch` names nodes, and this model is no network", place(spec.watch), "remove it")
    return find_positions(spec.watch, list(model.network.index), "a node", place(spec.watch))
