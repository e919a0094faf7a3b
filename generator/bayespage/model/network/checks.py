"""What makes stated nodes a Bayesian network."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

import numpy as np

from ...arrays import Flags, Floats
from ...cells.numbers import ROUNDING
from ...errors import Errors, InputError, Place, join_names, suggestion
from ...read.networks.nodes import StatedNode


def order_nodes(parents: Mapping[str, Sequence[str]], at: Place | None) -> list[str]:
    """Return the nodes with each after its parents. A cycle is an error. A parent that is not a node is left out."""
    try:
        return [name for name in TopologicalSorter(parents).static_order() if name in parents]
    except CycleError as error:
        cycle = " → ".join(f"`{name}`" for name in error.args[1])
        raise InputError(f"the arrows form a cycle: {cycle}", at, "remove or reverse one of them") from None


def check_nodes(nodes: Sequence[StatedNode], at: Place) -> tuple[StatedNode, ...]:
    """Return the nodes with each row of their tables scaled to a sum of 1, or raise all of their errors.

    The caller has checked that their names are distinct.
    """
    if not nodes:
        raise InputError("the network has no nodes", at, "give it at least one node, with its states and table")
    errors = Errors()
    by_name = {node.name: node for node in nodes}
    for node in nodes:
        for message, hint in _find_faults(node, by_name):
            errors.add(message, node.at or at, hint)
    with errors.catch():
        order_nodes({node.name: node.parents for node in nodes}, at)
    errors.raise_any()
    return tuple(replace(node, table=node.table / node.table.sum(axis=-1, keepdims=True)) for node in nodes)


def _find_faults(node: StatedNode, by_name: Mapping[str, StatedNode]) -> Iterable[tuple[str, str]]:
    """Yield a message and a hint for each fault in a node's states, parents and table."""
    for kind, names in (("state", node.states), ("parent", node.parents)):
        repeated = [name for name, count in Counter(names).items() if count > 1]
        if repeated:
            yield f"`{node.name}` repeats the {kind} {join_names(repeated)}", f"list each {kind} once"
    unknown = [parent for parent in node.parents if parent not in by_name]
    for parent in unknown:
        yield f"`{node.name}` has the parent `{parent}`, which is not a node", suggestion(parent, by_name)
    if not node.states:
        yield f"`{node.name}` has no states", "list the values that it can take"
    elif not unknown:
        yield from _find_table_faults(node, [by_name[parent] for parent in node.parents])


def _find_table_faults(node: StatedNode, parents: Sequence[StatedNode]) -> Iterable[tuple[str, str]]:
    """Yield a message and a hint if the table has the wrong shape, a bad number, or a row that does not sum to 1."""

    def describe_rows(faulty: Flags) -> str:
        """Name the first faulty row by its parents' states, and count the others."""
        states = np.unravel_index(faulty.argmax(), faulty.shape)
        given = ", ".join(f"`{one.name}` is `{one.states[state]}`" for one, state in zip(parents, states, strict=True))
        others = f" (and in {faulty.sum() - 1:,} more of its rows)" if faulty.sum() > 1 else ""
        return f" where {given}{others}" if parents else ""

    shape = tuple(len(member.states) for member in (*parents, node))
    if node.table.shape != shape:
        found = " × ".join(map(str, node.table.shape))
        needed = " × ".join(map(str, shape))
        hint = "give one row for each combination of the parents' states, with one number for each state"
        yield f"the table of `{node.name}` has {found} numbers, not {needed}", hint
        return
    unusable = np.asarray(~(np.isfinite(node.table) & (node.table >= 0)).all(axis=-1))
    if unusable.any():
        fault = f"the table of `{node.name}` has a negative or non-finite number{describe_rows(unusable)}"
        yield fault, "write probabilities from 0 to 1"
        return
    with np.errstate(over="ignore"):
        sums: Floats = np.asarray(node.table.sum(axis=-1))
    is_off = np.asarray(abs(sums - 1) > ROUNDING)
    if is_off.any():
        fault = f"the probabilities of `{node.name}` sum to {sums[is_off][0]:.6g}{describe_rows(is_off)}"
        yield fault, "make each row sum to 1"
