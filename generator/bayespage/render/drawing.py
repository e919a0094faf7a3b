"""Where a network's cards and arrows go, in pixels at full size.

Arrays of centres, positions and sizes have the shape (cards, 2), with x before y.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from graphlib import TopologicalSorter
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..model.network.arcs import Arc, list_arcs
from .layers import Slots, assign_layers

Point = tuple[float, float]

_RIGHTWARDS = 0  # The axis along which arrows run.
_DOWNWARDS = 1
_MARGIN = 20
_CARD_GAP = 22  # Between the cards of one layer.
_LAYER_GAP = 44
_HEAD_LENGTH = 8
_WINDOW = np.array([900, 700])  # The drawing should fit a window of about this shape.
_STRETCHES = (1, 0.8, 1.25, 0.64, 1.56, 0.5, 2)  # Of height against width, for the author's arrangement.
_SPARSEST = 40  # The author's arrangement is not used if it needs this many times the cards' own area.
_MOST_ARRANGED_CARDS = 1000
_COLUMN_CARDS = 2  # So many cards fit side by side on a phone.


class Drawing(NamedTuple):
    size: tuple[int, int]
    corners: list[tuple[int, int]]  # Each card's top left.
    paths: list[str]  # Each arc's SVG path, with its head.


def draw_network(
    parents: Sequence[Sequence[int]], card_sizes: Sequence[Point], positions: Sequence[Point | None]
) -> Drawing:
    """Lay a network out as its author arranged it, or in layers if there is no usable arrangement."""
    arcs = list_arcs(parents)
    sizes = np.array(card_sizes, dtype=float)
    if None not in positions and len(sizes) <= _MOST_ARRANGED_CARDS:
        centres = _spread_cards(np.array(positions, dtype=float), sizes)
        if centres is not None:
            return _draw_in_place(centres, sizes, arcs)
    layers = assign_layers(parents)
    axis = min((_DOWNWARDS, _RIGHTWARDS), key=lambda axis: _estimate_shrinkage(layers, sizes, axis))
    return _LayeredDrawer(layers, arcs, sizes, axis).draw()


def draw_column(parents: Sequence[Sequence[int]], card_sizes: Sequence[Point]) -> Drawing:
    """Lay a network out for a phone: downwards, with each card in the first layer under its parents that has room."""
    layers = [0] * len(parents)
    filled: Counter[int] = Counter()
    for node in TopologicalSorter(dict(enumerate(parents))).static_order():
        layer = max((layers[parent] + 1 for parent in parents[node]), default=0)
        while filled[layer] == _COLUMN_CARDS:
            layer += 1
        layers[node] = layer
        filled[layer] += 1
    return _LayeredDrawer(layers, list_arcs(parents), np.array(card_sizes, dtype=float), _DOWNWARDS).draw()


def _spread_cards(positions: Floats, sizes: Floats) -> Floats | None:
    """Stretch the author's arrangement until no cards touch. Return the centres, or None if they are too sparse."""
    first, second = np.triu_indices(len(sizes), 1)
    clearances = (sizes[first] + sizes[second]) / 2 + _LAYER_GAP * 0.75
    with np.errstate(all="ignore"):  # Cards in the same place need an infinite scale, which fails the last test.
        scales = clearances / abs(positions[first] - positions[second])  # What parts each pair, along either axis.
        candidates: list[Floats] = []
        for stretch in _STRETCHES:
            shape = np.array([1, stretch])
            scale = (scales / shape).min(axis=1).max(initial=0)
            candidates.append(positions * shape * scale)

        def extent(centres: Floats) -> Floats:
            span: Floats = np.ptp(centres, axis=0)
            return span + sizes[0, :]

        best = min(candidates, key=lambda centres: (extent(centres) / _WINDOW).max())
        return best if extent(best).prod() <= _SPARSEST * sizes.prod(axis=1).sum() else None


def _draw_in_place(centres: Floats, sizes: Floats, arcs: list[Arc]) -> Drawing:
    """Draw the cards at their centres, with a straight arrow from edge to edge for each arc."""
    top_left = (centres - sizes / 2).min(axis=0)
    centres = centres - (top_left - _MARGIN)
    paths = []
    for parent, child in arcs:
        step = centres[child] - centres[parent]
        inside = 1 / (abs(step) / (sizes[[parent, child]] / 2 + 2)).max(axis=1)  # The step's share in each card.
        start = centres[parent] + step * inside[0]
        end = centres[child] - step * inside[1]
        head = _draw_head(math.atan2(step[1], step[0]))
        paths.append(f"M{start[0]:.0f} {start[1]:.0f} {end[0]:.0f} {end[1]:.0f}{head}")
    return _frame(centres, sizes, paths)


def _estimate_shrinkage(layers: list[int], sizes: Floats, axis: int) -> float:
    """Return about how many times the drawing must shrink to fit the window, with its arrows along an axis."""
    along = (max(layers) + 1) * (np.quantile(sizes[:, axis], 0.75) + _LAYER_GAP)
    across = np.bincount(layers, sizes[:, 1 - axis] + _CARD_GAP).max()
    return float(max(along / _WINDOW[axis], across / _WINDOW[1 - axis], 1))


class _LayeredDrawer:
    """Draws cards in layers, with curved arrows.

    "Along" is the way that the arrows run, and "across" is the other axis. A card's depth is its size along, and its
    breadth is its size across. Tops and bottoms are named as if the arrows ran downwards.
    """

    def __init__(self, layers: list[int], arcs: list[Arc], sizes: Floats, axis: int) -> None:
        self._sizes = sizes
        self._axis = axis
        self._breadths: list[float] = sizes[:, 1 - axis].tolist()
        self._depths: list[float] = sizes[:, axis].tolist()
        self._slots = Slots(layers, arcs, [breadth + _CARD_GAP for breadth in self._breadths])
        self._across = self._place_slots()

        thicknesses = np.zeros(max(layers) + 1)
        np.maximum.at(thicknesses, layers, self._depths)
        self._tops: list[float] = list(accumulate((thicknesses + self._measure_gaps()).tolist(), initial=_MARGIN))
        self._bottoms: list[float] = (self._tops[:-1] + thicknesses).tolist()
        self._along = [(self._tops[layer] + self._bottoms[layer]) / 2 for layer in layers]

    def draw(self) -> Drawing:
        """Return the drawing: where each card goes, and each arrow's path."""
        starts = self._place_ports(card_at=0, neighbour_at=1)
        ends = self._place_ports(card_at=-1, neighbour_at=-2)
        paths = [self._draw_arrow(route, starts[arc], ends[arc]) for arc, route in enumerate(self._slots.routes)]
        centres = np.array([self._to_point(self._across[node], along) for node, along in enumerate(self._along)])
        return _frame(centres, self._sizes, paths, reach=self._to_point(max(self._across), 0))

    def _place_slots(self) -> list[float]:
        """Return each slot's centre across the drawing, with the first card or lane at the margin."""
        places = self._slots.places
        card_edges = [places[node] - breadth / 2 for node, breadth in enumerate(self._breadths)]
        first_edge = min(card_edges + places)
        return [place - first_edge + _MARGIN for place in places]

    def _measure_gaps(self) -> Floats:
        """Return the gap after each layer. It is wider where many arrows need room to fan out."""
        layers = self._slots.layers
        arrows = np.zeros(max(layers) + 1)
        for route in self._slots.routes:
            for slot in route[:-1]:
                arrows[layers[slot]] += 1
        return _LAYER_GAP + np.clip(arrows - 4, 0, 40) * 2

    def _place_ports(self, card_at: int, neighbour_at: int) -> dict[int, float]:
        """Return where each arc meets its card, across the drawing.

        The card, and the slot next to it, are at these indices of the arc's route. The arcs of one card lie side by
        side in the order of those slots.
        """
        routes = self._slots.routes
        arcs_by_card = defaultdict(list)
        for arc in sorted(range(len(routes)), key=lambda arc: self._across[routes[arc][neighbour_at]]):
            arcs_by_card[routes[arc][card_at]].append(arc)
        ports = {}
        for card, arcs in arcs_by_card.items():
            spacing = min(16, (self._breadths[card] - 24) / len(arcs))
            for rank, arc in enumerate(arcs):
                ports[arc] = self._across[card] + (rank - (len(arcs) - 1) / 2) * spacing
        return ports

    def _draw_arrow(self, route: list[int], start: float, end: float) -> str:
        """Return an SVG path that runs straight through each layer of a route, and curves between them."""
        parent, *lanes, child = route
        layers = self._slots.layers
        # Each straight stretch after the first: its place across, and where it starts and stops along.
        stretches = [(self._across[lane], self._tops[layers[lane]], self._bottoms[layers[lane]]) for lane in lanes]
        stretches.append((end, self._tops[layers[child]] - 10, self._along[child] - self._depths[child] / 2 - 2))

        line = "V" if self._axis == _DOWNWARDS else "H"
        across = start
        along = self._bottoms[layers[parent]]
        path = f"M{self._write_point(start, self._along[parent] + self._depths[parent] / 2)}{line}{along:.0f}"
        for next_across, top, bottom in stretches:
            turn = (along + top) / 2
            curve = [(across, turn), (next_across, turn), (next_across, top)]
            path += "C" + " ".join(self._write_point(*point) for point in curve) + f"{line}{bottom:.0f}"
            across = next_across
            along = bottom
        return path + _draw_head(self._axis * math.pi / 2)

    def _to_point(self, across: float, along: float) -> Point:
        """Return a place across and along the layers as (x, y)."""
        return (across, along) if self._axis == _DOWNWARDS else (along, across)

    def _write_point(self, across: float, along: float) -> str:
        """Return a place across and along the layers as the coordinates of an SVG path."""
        x, y = self._to_point(across, along)
        return f"{x:.0f} {y:.0f}"


def _draw_head(angle: float) -> str:
    """Return the two strokes of an arrow's head, to follow a path that ends at this angle in radians."""
    x1 = _HEAD_LENGTH * math.cos(angle + 0.5)
    y1 = _HEAD_LENGTH * math.sin(angle + 0.5)
    x2 = _HEAD_LENGTH * math.cos(angle - 0.5)
    y2 = _HEAD_LENGTH * math.sin(angle - 0.5)
    return f"m{-x1:.0f} {-y1:.0f}l{x1:.0f} {y1:.0f} {-x2:.0f} {-y2:.0f}"


def _frame(centres: Floats, sizes: Floats, paths: list[str], reach: Point = (0, 0)) -> Drawing:
    """Make a drawing that is large enough for the cards, and for arrows that go as far as `reach`."""
    width, height = np.maximum((centres + sizes / 2).max(axis=0), reach) + _MARGIN
    corners = [(round(x), round(y)) for x, y in centres - sizes / 2]
    return Drawing((round(width), round(height)), corners, paths)
