"""Improves an order of elimination by simulated annealing (Kjærulff, 1992).

An order is held as its elimination tree, in which a node's parent is the first of its neighbours to go after it.
A move lets a node's parent go before it. That changes only those two nodes' cliques, so it is quick to weigh.
"""

from collections.abc import Collection, Sequence
from math import log, prod
from random import Random

Step = tuple[int, frozenset[int]]
"""A node, with its neighbours at the moment when it is summed out."""

HOTTEST = 0.025  # At first, a move that adds this share to the size is taken about one time in three.
MOVES_PER_ROUND = 2_000
LEAST_SHARE = 1e-5  # A smaller clique, as a share of the size, is not worth moving.
ROOT = -1


class _EliminationTree:
    """An order of elimination, up to swaps that change no clique."""

    def __init__(self, steps: Sequence[Step], graph: Sequence[Collection[int]], sizes: Sequence[int]) -> None:
        self._graph = graph
        self._sizes = sizes
        self._separators = dict(steps)
        positions = {node: position for position, (node, _) in enumerate(steps)}
        self._parents = {node: min(around, key=positions.__getitem__, default=ROOT) for node, around in steps}
        self._children: dict[int, list[int]] = {node: [] for node in (ROOT, *positions)}
        for node, parent in self._parents.items():
            self._children[parent].append(node)
        self.weights = {node: self._weigh(node, around) for node, around in steps}
        self.size = sum(self.weights.values())

    def try_raising(self, node: int, most: float) -> None:
        """Put the node above its parent, unless that adds more than `most` numbers to the size."""
        parent = self._parents[node]
        if parent == ROOT:
            return
        separators = self._separators
        # The node's children that touch its parent must still go before that parent.
        handed = [child for child in self._children[node] if parent in separators[child]]
        below = [child for child in self._children[parent] if child != node] + handed
        own = separators[parent].intersection(self._graph[parent])
        lower = own.union([node], *(separators[child] for child in below)) - {parent}
        lower_weight = self._weigh(parent, lower)
        upper_weight = self.weights[parent] // self._sizes[parent] * self._sizes[node]
        added = lower_weight + upper_weight - self.weights[parent] - self.weights[node]
        if added > most:
            return
        self._move(node, self._parents[parent])
        self._move(parent, node)
        for child in handed:
            self._move(child, parent)
        separators[node] = separators[parent]
        separators[parent] = lower
        self.weights[node] = upper_weight
        self.weights[parent] = lower_weight
        self.size += added

    def list_steps(self) -> list[Step]:
        """Return an order in which each node goes before its parent."""
        downwards = list(self._children[ROOT])
        for node in downwards:
            downwards.extend(self._children[node])
        return [(node, self._separators[node]) for node in reversed(downwards)]

    def _move(self, node: int, parent: int) -> None:
        """Make a node the child of another parent."""
        self._children[self._parents[node]].remove(node)
        self._children[parent].append(node)
        self._parents[node] = parent

    def _weigh(self, node: int, around: frozenset[int]) -> int:
        """Return the number of joint states of a node and its neighbours: the size of its clique's table."""
        return self._sizes[node] * prod(map(self._sizes.__getitem__, around))


def anneal_order(
    steps: Sequence[Step], graph: Sequence[Collection[int]], sizes: Sequence[int], rounds: int
) -> list[Step]:
    """Return the order that annealing ends at. It is usually better than `steps`, and the same on every run."""
    tree = _EliminationTree(steps, graph, sizes)
    random = Random(0)
    for done in range(rounds):
        temperature = HOTTEST * (1 - done / rounds)
        heavy = [node for node, weight in tree.weights.items() if weight > tree.size * LEAST_SHARE]
        for node in random.choices(heavy or list(tree.weights), k=MOVES_PER_ROUND):
            tree.try_raising(node, -tree.size * temperature * log(1 - random.random()))
    return tree.list_steps()
