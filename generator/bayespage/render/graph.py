"""A network as templates/page/graph.html shows it: a card for each node, and its table of chances."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from ..model import Model
from ..model.network import Network
from ..model.network.arcs import list_arcs
from .drawing import Drawing, draw_column, draw_network
from .node_sizes import FOR_PHONE, FOR_POINTER, measure_card

_MOST_COLUMN_CARDS = 16  # On a phone, a network with more is a map to pan and zoom.
_BAND_HEIGHT = 40  # Cards whose middles lie in one band are read from left to right.
_MOST_PRINTED_CELLS = 3000  # The script can build the tables that are not printed.


class NodeCard(NamedTuple):
    id: int  # Its index among the network's nodes.
    label: str
    help: str
    states: Sequence[str]
    shares: list[float]  # The chance of each state before any answer.
    question: int  # Its index among the predictors, or -1 for the outcome.
    parents: Sequence[int]
    is_asked: bool = True


class NetworkDiagram:
    """What the graph's template sees as `page.graph`."""

    def __init__(
        self, model: Model, network: Network, labels: Sequence[Sequence[str]], outcomes: Sequence[str]
    ) -> None:
        """`labels` has the labels of each predictor's states, and `outcomes` has those of the outcome's."""
        self._network = network
        self.nodes = list(_make_cards(model, network, labels, outcomes))
        self.sizes = [measure_card(node.label, node.states, FOR_POINTER) for node in self.nodes]
        self._parents = [node.parents for node in self.nodes]
        self.arcs = list_arcs(self._parents)

    @cached_property
    def drawing(self) -> Drawing:
        return draw_network(self._parents, self.sizes, [node.position for node in self._network.nodes])

    @cached_property
    def column(self) -> dict[str, object] | None:
        """A small network's second drawing, for a phone. ui/stage.js calls it `ColumnDrawing`."""
        if len(self.nodes) > _MOST_COLUMN_CARDS:
            return None
        sizes = [measure_card(node.label, node.states, FOR_PHONE) for node in self.nodes]
        return draw_column(self._parents, sizes)._asdict() | {"sizes": sizes}

    def describe_nodes(self) -> list[dict[str, object]]:
        """Return what the scripts know of each node. ui/network.d.ts calls it `NodeDescription`."""
        return [
            {"label": node.label, "labels": node.states, "question": node.question, "isAsked": node.is_asked}
            for node in self.nodes
        ]

    @property
    def in_reading_order(self) -> list[NodeCard]:
        """The cards from top to bottom, and then from left to right."""

        def reading_position(node: NodeCard) -> tuple[int, int]:
            left, top = self.drawing.corners[node.id]
            _, height = self.sizes[node.id]
            return (top + height // 2) // _BAND_HEIGHT, left

        return sorted(self.nodes, key=reading_position)

    @property
    def printed(self) -> list[NodeCard]:
        """The cards whose tables are in the HTML. The smallest tables are chosen, as many as there is room for."""
        cells = [node.table.size for node in self._network.nodes]
        room = _MOST_PRINTED_CELLS
        chosen = set()
        for index in sorted(range(len(cells)), key=cells.__getitem__):
            room -= cells[index]
            if room >= 0:
                chosen.add(index)
        return [node for node in self.nodes if node.id in chosen]

    def rows(self, node: NodeCard) -> Iterator[tuple[tuple[str, ...], list[float]]]:
        """Yield each combination of the states of a node's parents, with the chances of the node's own states."""
        table = self._network.nodes[node.id].table.reshape(-1, len(node.states))
        combinations = product(*(self.nodes[parent].states for parent in node.parents))
        return zip(combinations, table.tolist(), strict=True)


def _make_cards(
    model: Model, network: Network, labels: Sequence[Sequence[str]], outcomes: Sequence[str]
) -> Iterator[NodeCard]:
    """Yield a card for each node, with its chances before any answer."""
    questions = {name: question for question, name in enumerate(model.names)}
    marginals = model.evaluate({}, 1).marginals or {}
    for index, (node, family) in enumerate(zip(network.nodes, network.families, strict=True)):
        shares = marginals[node.name].probabilities[0].tolist()
        parents = family[:-1]
        if node.name in questions:
            question = questions[node.name]
            predictor = model.predictors[question]
            options = predictor.options
            states = labels[question]
            yield NodeCard(index, predictor.label, options.help, states, shares, question, parents, options.ask)
        else:
            yield NodeCard(index, node.label or node.name, node.description, outcomes, shares, -1, parents)
