"""Networks whose tables are stated, in the spec or in a file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ... import limits
from ...arrays import Floats
from ...cells.spelling import spelling_key
from ...errors import Errors, InputError, Place, join_names
from ...kinds.bernoulli import ABSENT_WORDS, PRESENT_WORDS
from ...kinds.categorical import Categorical
from ...model.network import Network, order_nodes
from ...read.networks import read_network
from ...read.networks.nodes import StatedNode
from ...read.sources import find_paths
from ...spec import Spec
from ...spec.binding import bind
from ...spec.names import find_all_positions, find_positions, match_entries
from ...spec.networks import Node
from ...spec.predictors import Options
from ...spec.values import Items, Pairs, Probability, place
from ..fit import Fit
from ..networks.model import build_network_model, describe_network
from ..outcomes import check_outcomes, order_outcomes


def learn_stated_network(spec: Spec) -> Fit:
    """Return the model of a spec that has a `network` and no rows."""
    at = place(spec.network) or spec.at or Place("spec")
    assert isinstance(spec.network, str | dict)
    nodes = read_network_file(spec, spec.network) if isinstance(spec.network, str) else _read_nodes(spec.network, at)
    if spec.only is not None:
        nodes = _keep_with_ancestors(nodes, [*spec.only, spec.outcome] if spec.outcome else spec.only)
    errors = Errors()
    options = match_entries(spec.predictors, [node.name for node in nodes], "a node", errors)
    with errors.catch():
        network, outcome = _compile_network(spec, nodes, at)
        questions = []
        for node in network.nodes:
            if node.name != outcome:
                with errors.catch():
                    questions.append(_build_question(node, options.get(node.name, Options())))
        model = build_network_model(spec, network, outcome, questions)
    errors.raise_any()
    summary = describe_network(network) + (f", with the outcome `{outcome}`" if outcome else "")
    return Fit(model, [summary])


def read_network_file(spec: Spec, pattern: str) -> list[StatedNode]:
    """Return the nodes of the one network file that the pattern names."""
    paths = find_paths(pattern, spec.folder)
    if len(paths) > 1:
        raise InputError(f"this names {len(paths)} files, and a network is one", place(pattern))
    return read_network(paths[0])


def _keep_with_ancestors(nodes: Sequence[StatedNode], wanted: Sequence[str]) -> list[StatedNode]:
    """Return the wanted nodes and their ancestors. The others, while unobserved, change none of their chances."""
    parents = {node.name: node.parents for node in nodes}
    names = list(parents)
    waiting = []
    for name in wanted:  # One at a time, as the outcome may also be in `only`.
        [position] = find_positions([name], names, "a node")
        waiting.append(names[position])
    kept = set()
    while waiting:
        name = waiting.pop()
        if name not in kept:
            kept.add(name)
            waiting += parents[name]
    return [node for node in nodes if node.name in kept]


def _compile_network(spec: Spec, nodes: Sequence[StatedNode], at: Place) -> tuple[Network, str]:
    """Return the network, with its outcome's states in the spec's order, and the outcome's name or ""."""
    network = Network.compile(nodes, at)
    if not spec.outcome:
        return network, ""
    [index] = find_positions([spec.outcome], [node.name for node in network.nodes], "a node")
    outcome = network.nodes[index]
    check_outcomes(outcome.states, place(spec.outcome))
    if spec.outcomes is not None:
        states, order = order_outcomes(spec, outcome.states)
        network = Network.compile(_reorder_states(network.nodes, outcome.name, states, order), at)
    return network, outcome.name


def _reorder_states(nodes: Sequence[StatedNode], name: str, states: list[str], order: list[int]) -> list[StatedNode]:
    """Return the nodes with one node's states in another order, in every table that has them."""
    changed = []
    for node in nodes:
        family = (*node.parents, node.name)
        if name in family:
            node = replace(node, table=node.table.take(order, axis=family.index(name)))
        changed.append(replace(node, states=tuple(states)) if node.name == name else node)
    return changed


def _build_question(node: StatedNode, options: Options) -> Categorical:
    """Return the predictor that asks for a node's state. Its probabilities are filled in later."""
    if options.kind not in (None, "categorical"):
        message = f"`{node.name}` has stated states, so it cannot be {options.kind}"
        raise InputError(message, options.at, "remove its `kind:`")
    listed = list(options.attributes or ())
    positions = find_positions(listed, node.states, f"a state of `{node.name}`")
    aliases = {alias: node.states[positions[listed.index(name)]] for alias, name in options.aliases.items()}
    options = replace(options, label=options.label or node.label, help=options.help or node.description)
    probabilities = np.zeros((len(node.states), 0))
    return Categorical(
        name=node.name, options=options, attributes=node.states, aliases=aliases, probabilities=probabilities
    )


def _read_nodes(stated: Mapping[str, Node], at: Place) -> list[StatedNode]:
    """Return the nodes that are typed in the spec."""
    errors = Errors()
    for name, node in stated.items():
        if node.states is None or (node.table is None and node.noisy_or is None):
            lacking = "states" if node.states is None else "table"
            hint = "give `states:` and `table:`, or add `data:` to count them from rows"
            errors.add(f"the node `{name}` lacks `{lacking}`", node.at, hint)
    errors.raise_any()
    names = list(stated)
    states = {name: tuple(node.states or ()) for name, node in stated.items()}
    nodes: list[StatedNode] = []
    for name, node in stated.items():
        with errors.catch():
            parents = tuple(names[index] for index in find_positions(node.list_parents(), names, "a node"))
            if node.noisy_or is None:
                table = _read_table(node.table, (*parents, name), states)
            else:
                _check_noisy_or(node, (*parents, name), states, sum(each.table.size for each in nodes))
                table = _tabulate_noisy_or(list(node.noisy_or.values()), node.leak or 0)
            nodes.append(StatedNode(name, states[name], parents, table, node.label, at=node.at))
    with errors.catch():
        order_nodes({name: node.list_parents() for name, node in stated.items()}, at)
    errors.raise_any()
    return nodes


def _check_noisy_or(node: Node, family: Sequence[str], states: Mapping[str, Sequence[str]], numbers: int) -> None:
    """Refuse a noisy-OR unless the node and its parents have two states each and its table fits.

    `numbers` is how many the network's other tables hold so far.
    """
    errors = Errors()
    name = family[-1]
    for member in family:
        size = len(states[member])
        if size != 2:
            fault = f"the `noisy_or` of `{name}` needs nodes of two states, and `{member}` has {size}"
            errors.add(fault, place(node.noisy_or), "write a `table` instead")
        elif _starts_with_absent(states[member]):
            first, second = states[member]
            fault = f"`noisy_or` takes a node's first state as present, and that of `{member}` is `{first}`"
            hint = f"give `{member}` the states `[{second}, {first}]`, and put its numbers in that order"
            errors.add(fault, place(node.noisy_or), hint)
    errors.raise_any()
    numbers += 2 ** len(family)
    subject = f"the {len(family) - 1:,} causes of `{name}` make too large a table"
    limits.NUMBERS.check(numbers, subject, place(node.noisy_or), "gather some of them in a node of their own")


def _starts_with_absent(states: Sequence[str]) -> bool:
    """Say whether two states plainly say no and then yes."""
    first, second = map(spelling_key, states)
    return first in (*ABSENT_WORDS, "0") and second in (*PRESENT_WORDS, "1")


def _tabulate_noisy_or(chances: Sequence[float], leak: float) -> Floats:
    """Return the table [2 for each parent, 2] of a node that any present parent may cause (Pearl, 1988).

    The node is absent only if the leak and every present parent all fail to cause it.
    """
    absent = np.array(1 - leak, dtype=np.float64)
    for chance in chances:
        absent = np.multiply.outer(absent, [1 - chance, 1])
    return np.stack([1 - absent, absent], axis=-1)


def _read_table(tree: object, family: Sequence[str], states: Mapping[str, Sequence[str]]) -> Floats:
    """Return a node's table, with an axis for each of its family: its parents, and then itself.

    It is written as maps nested by each parent's state. The node's own numbers are a list, or one more map.
    """
    name, *inner = family
    own_states = states[name]
    if isinstance(tree, Pairs):
        order = find_all_positions(tree, own_states, f"a state of `{name}`", "table")
        by_state = dict(zip(order, tree.values(), strict=True))
        parts = [by_state[state] for state in range(len(own_states))]
    elif inner:
        hint = f"write `{{{own_states[0] if own_states else 'state'}: …}}`"
        raise InputError(f"the table needs a map by the states of `{name}`", place(tree), hint)
    elif isinstance(tree, Items) and len(tree) == len(own_states):
        parts = tree
    else:
        hint = f"one for each of {join_names(own_states)}"
        raise InputError(f"`{name}` needs a list of {len(own_states)} probabilities", place(tree), hint)
    if inner:
        return np.array([_read_table(part, inner, states) for part in parts], dtype=np.float64)
    for part in parts:
        part.key = "table"  # A message should not take a parent's state for the key.
    return np.array(bind(Items(parts), list[Probability]), dtype=np.float64)
