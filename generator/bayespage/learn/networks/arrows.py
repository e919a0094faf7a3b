"""What a spec says of the arrows of a network that is learned from rows."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ...cells.spelling import Matcher
from ...errors import Errors, InputError
from ...model.network import order_nodes
from ...spec import Spec
from ...spec.names import find_positions
from ...spec.networks import Arcs, Node, Search
from ...spec.predictors import Options
from ...spec.values import SpecText, place
from ..stated.network import read_network_file
from ..structure import SearchRequest
from .families import Family


class StatedArrows(NamedTuple):
    """The nodes whose parents an author gives, in the spec or in a file."""

    nodes: Mapping[str, Node]
    positions: Mapping[str, tuple[float, float] | None]  # Where a file draws each node.

    @classmethod
    def of(cls, spec: Spec, network: str | Mapping[str, Node]) -> "StatedArrows":
        """Read the arrows of a spec that has `data`. Its `network` is a file's name, or the nodes."""
        if isinstance(network, str):
            drawn = read_network_file(spec, network)
            nodes = {}
            for each in drawn:
                nodes[each.name] = Node(states=list(each.states), parents=list(each.parents), label=each.label)
            return cls(nodes, {each.name: each.position for each in drawn})
        for name, node in network.items():
            for key, stated in (("table", node.table), ("noisy_or", node.noisy_or)):
                if stated is not None:
                    message = f"`{name}` has a `{key}`, and `data` to count it from"
                    raise InputError(message, place(stated), "keep one of them")
        order_nodes({name: node.parents for name, node in network.items()}, place(network))
        return cls(network, {})

    def narrow(self, spec: Spec) -> Spec:
        """Return the spec limited to these nodes' columns, with their states as its attributes and outcomes."""
        if not self.nodes:
            return spec
        predictors = dict(spec.predictors)
        matcher = Matcher(predictors)
        for name, node in self.nodes.items():
            key = matcher.find_name(name) or name
            options = predictors.get(key, Options())
            states = node.states if options.kind in (None, "categorical") else None
            label = options.label or node.label
            predictors[key] = replace(options, attributes=options.attributes or states, label=label)
        outcome = Matcher(self.nodes).find_name(spec.outcome) if spec.outcome else None
        outcomes = None if outcome is None else self.nodes[outcome].states
        return replace(spec, only=list(self.nodes), predictors=predictors, outcomes=spec.outcomes or outcomes)

    def list_families(self, names: list[str]) -> list[Family]:
        """Return each node's family, as indices into `names`. The last name is the outcome's."""
        numbers = find_positions(self.nodes, names, "a column that can be a node (was it left out?)")
        if len(names) - 1 not in numbers:
            hint = "name a node with `outcome:`"
            raise InputError(f"the outcome, `{names[-1]}`, is not a node", place(self.nodes), hint)
        parents = {}
        for number, node in zip(numbers, self.nodes.values(), strict=True):
            parents[number] = find_positions(node.parents, names, "a node")
        return [(*parents[number], number) for number in range(len(names))]


def read_search(search: Search, names: list[str]) -> SearchRequest:
    """Check a spec's search, and return it with indices into `names` for the nodes. The last name is the outcome's."""
    errors = Errors()
    require = _read_arcs(search.require, names, errors)
    forbid = _read_arcs(search.forbid, names, errors)
    errors.raise_any()
    for parent, child in set(require) & set(forbid):
        errors.add(f"`{names[parent]}` → `{names[child]}` is both required and forbidden", place(search.forbid))
    for child, count in Counter(child for _, child in set(require)).items():
        if count > (search.max_parents or count):
            errors.add(f"`require` gives `{names[child]}` more parents than `max_parents`", place(search.require))
    parents: dict[str, list[str]] = {name: [] for name in names}
    for parent, child in require:
        parents[names[child]].append(names[parent])
    with errors.catch():
        order_nodes(parents, place(search.require))  # It refuses a cycle.
    order = None if search.order is None else find_positions(search.order, names, "a node")
    if order is not None and search.search != "k2":
        errors.add("`order` applies only to `search: k2`", place(search.order), "use `require` or `forbid`")
    errors.raise_any()
    return SearchRequest(
        method=str(search.search),
        score=str(search.score),
        outcome=len(names) - 1,
        max_parents=search.max_parents,
        require=require,
        forbid=forbid,
        order=order,
        seed=search.seed,
    )


def _read_arcs(stated: Arcs, names: list[str], errors: Errors) -> list[tuple[int, int]]:
    """Return each arrow as the indices of its parent and child. It may be written as a pair or as `a -> b`."""
    arcs = []
    for arc in stated:
        if isinstance(arc, str):
            ends: list[str] = [SpecText(end.strip()).with_place(place(arc)) for end in arc.split("->")]
        else:
            ends = arc
        if len(ends) != 2:
            errors.add("an arrow has two ends", place(arc), "write `[[parent, child]]` or `[parent -> child]`")
            continue
        with errors.catch():
            parent, child = find_positions(ends, names, "a node")
            arcs.append((parent, child))
    return arcs
