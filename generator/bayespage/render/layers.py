"""A layered layout of a directed graph: arrows run one way, cross seldom and pass between the cards.

The method is that of Sugiyama, Tagawa and Toda (1981): put each node in a layer, order each layer so that few arrows
cross, and then place the nodes along it. Layers are kept short and lanes narrow, so that the drawing fits a window.
"""

import math
from bisect import bisect, insort
from collections import Counter
from collections.abc import Sequence
from graphlib import TopologicalSorter
from itertools import accumulate, pairwise
from statistics import fmean, median_low

from ..model.network.arcs import Arc

_LANE_BREADTH = 9  # The room that an arrow takes in a layer that it passes.
_MOST_LANES = 10_000  # Past so many, arrows go straight.
_EFFORT = 16_000  # The number of slots times the number of sweeps.


def assign_layers(parents: Sequence[Sequence[int]]) -> list[int]:
    """Return each node's layer. It comes after its parents' layers, is near its neighbours', and is not crowded."""
    order = list(TopologicalSorter(dict(enumerate(parents))).static_order())
    children: list[list[int]] = [[] for _ in parents]
    layers = [0] * len(parents)

    def after_parents(node: int) -> int:
        return max((layers[parent] + 1 for parent in parents[node]), default=0)

    for node in order:
        layers[node] = after_parents(node)
        for parent in parents[node]:
            children[parent].append(node)

    # Move nodes towards their neighbours, in three passes from the last node. Children pull twice as hard.
    for node in order[::-1] * 3:
        if children[node]:
            neighbours = [*parents[node], *children[node], *children[node]]
            middle = median_low(layers[other] for other in neighbours)
            before_children = min(layers[child] for child in children[node]) - 1
            layers[node] = max(layers[node], min(middle, before_children))

    # A full layer spills into the next. The nodes with most children keep their places.
    room = max(6, round(1.5 * math.sqrt(len(parents))))
    sizes: Counter[int] = Counter()
    for node in sorted(order, key=lambda node: (layers[node], -len(children[node]))):
        layers[node] = max(layers[node], after_parents(node))
        while sizes[layers[node]] == room:
            layers[node] += 1
        sizes[layers[node]] += 1

    without_gaps = {layer: rank for rank, layer in enumerate(sorted(sizes))}
    return [without_gaps[layer] for layer in layers]


class Slots:
    """Where nodes and arrows lie along their layers.

    A slot is a node, or an arrow's lane through a layer that it passes. The nodes are numbered first. `layers` and
    `places` give each slot's layer and its centre along that layer. `routes` gives each arc's slots, parent first.
    """

    def __init__(self, layers: Sequence[int], arcs: Sequence[Arc], breadths: Sequence[float]) -> None:
        self.layers = list(layers)
        self._breadths = list(breadths)
        lanes = sum(layers[child] - layers[parent] - 1 for parent, child in arcs)
        self.routes = [self._add_route(*arc) if lanes <= _MOST_LANES else list(arc) for arc in arcs]
        self.places = [0.0] * len(self.layers)

        self._before: list[list[int]] = [[] for _ in self.layers]
        self._after: list[list[int]] = [[] for _ in self.layers]
        for route in self.routes:
            for start, end in pairwise(route):
                self._after[start].append(end)
                self._before[end].append(start)
        self._rows: list[list[int]] = [[] for _ in range(max(layers) + 1)]  # Each layer's slots, in order.
        for slot, layer in enumerate(self.layers):
            self._rows[layer].append(slot)

        sweeps = min(max(_EFFORT // len(self.layers), 2), 16)
        self._reduce_crossings(sweeps)
        self._straighten(sweeps)

    def _add_route(self, parent: int, child: int) -> list[int]:
        """Add a lane in each layer between two nodes, and return the slots from the one to the other."""
        first_lane = len(self.layers)
        passed = range(self.layers[parent] + 1, self.layers[child])
        self.layers += passed
        self._breadths += [_LANE_BREADTH] * len(passed)
        return [parent, *range(first_lane, len(self.layers)), child]

    def _find_target(self, slot: int, neighbours: list[int]) -> float:
        """Return the mean place of the neighbours. A slot with none stays where it is."""
        return fmean([self.places[other] for other in neighbours]) if neighbours else self.places[slot]

    def _reduce_crossings(self, sweeps: int) -> None:
        """Sort each layer by where its neighbours are, down and up in turn, and keep the order that crosses least."""
        fewest_crossings = math.inf
        best_rows = self._rows
        for sweep in range(sweeps):
            is_upwards = sweep % 2 == 1
            neighbours = self._after if is_upwards else self._before
            for row in reversed(self._rows) if is_upwards else self._rows:
                targets = {slot: self._find_target(slot, neighbours[slot]) for slot in row}
                row.sort(key=targets.__getitem__)
                for rank, slot in enumerate(row):
                    self.places[slot] = (rank + 0.5) / len(row)
            crossings = sum(map(self._count_crossings, self._rows))
            if crossings < fewest_crossings:
                fewest_crossings = crossings
                best_rows = [list(row) for row in self._rows]
        self._rows = best_rows

    def _count_crossings(self, row: list[int]) -> int:
        """Count the crossings among the arrows that leave a layer."""
        earlier_ends: list[float] = []
        crossings = 0
        for slot in row:
            for end in sorted(self.places[other] for other in self._after[slot]):
                crossings += len(earlier_ends) - bisect(earlier_ends, end)
                insort(earlier_ends, end)
        return crossings

    def _straighten(self, sweeps: int) -> None:
        """Draw slots towards their neighbours, within little more than the breadth of the fullest layer."""
        fullest = max(sum(self._breadths[slot] for slot in row) for row in self._rows)
        reach = 0.55 * fullest
        for row in self._rows:
            self._place_row(row, [0.0] * len(row), reach)
        for sweep in range(sweeps):
            for row in reversed(self._rows) if sweep % 2 else self._rows:
                targets = [self._find_target(slot, self._before[slot] + self._after[slot]) for slot in row]
                self._place_row(row, targets, reach)

    def _place_row(self, row: list[int], targets: list[float], reach: float) -> None:
        """Put slots as near their targets as they can be: in order, without overlap, and within `reach` of 0."""
        ends = list(accumulate(self._breadths[slot] for slot in row))
        packed = [end - self._breadths[slot] / 2 for slot, end in zip(row, ends, strict=True)]
        shifts = _fit_rising([target - centre for target, centre in zip(targets, packed, strict=True)])
        for slot, centre, shift in zip(row, packed, shifts, strict=True):
            self.places[slot] = centre + min(max(shift, -reach), reach - ends[-1])


def _fit_rising(values: list[float]) -> list[float]:
    """Return the nearest sequence that never falls: isotonic regression, by pooling adjacent violators."""
    pools: list[tuple[float, int]] = []  # The total and the size of each run that shares one value.
    for total in values:
        size = 1
        while pools and pools[-1][0] / pools[-1][1] > total / size:
            earlier_total, earlier_size = pools.pop()
            total += earlier_total
            size += earlier_size
        pools.append((total, size))
    return [total / size for total, size in pools for _ in range(size)]
