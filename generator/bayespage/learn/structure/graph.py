"""A network under search, and its moves.

There is one kind of move: toggle an arc. That drops it if it is there, reverses the opposite arc if that is
there, and otherwise adds it.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from math import fsum

import numpy as np

from ...arrays import Floats
from ...model.network.arcs import Arc, list_arcs
from .request import Parents
from .scores import Scorer, toggle_parent


class SearchGraph:
    """An acyclic graph that knows what each move would gain.

    It starts with the required arcs, and then takes each of `arcs` that the constraints allow.
    """

    def __init__(self, scorer: Scorer, arcs: Iterable[Arc] = ()) -> None:
        self.scorer = scorer
        self.parents: list[Parents] = [()] * scorer.nodes
        self._ancestor_bits = [1 << node for node in range(scorer.nodes)]  # A bit for the node and for each ancestor.
        # These two have an entry for each move that the constraints allow, in the order of `constraints.moves`.
        moves = len(scorer.constraints.moves.parents)
        self._gains = np.empty(moves)  # What it gains for its child.
        self._arcs = np.zeros(moves, np.bool_)  # Whether its arc is in the graph.
        self._stale = set(range(scorer.nodes))  # The children whose entries in those two are out of date.
        for arc in list_arcs(scorer.constraints.required):
            self.toggle(*arc)
        for arc in arcs:
            self.add(*arc)

    def copy(self) -> "SearchGraph":
        """Return a graph that can be changed apart from this one. They share the scorer."""
        twin = copy(self)
        twin.parents = self.parents.copy()
        twin._ancestor_bits = self._ancestor_bits.copy()
        twin._gains = self._gains.copy()
        twin._arcs = self._arcs.copy()
        twin._stale = self._stale.copy()
        return twin

    def score(self) -> float:
        """Return the sum of its families' scores."""
        return fsum(map(self.scorer.score_family, range(len(self.parents)), self.parents))

    def beats(self, other: "SearchGraph") -> bool:
        """Say whether it scores higher than the other, by more than rounding error."""
        return self.score() > other.score() + self.scorer.tolerance

    def arcs(self) -> list[Arc]:
        return list_arcs(self.parents)

    def add(self, parent: int, child: int) -> bool:
        """Add the arc, or reverse the opposite arc, if that is allowed. Return whether the graph changed."""
        allowed = self.scorer.constraints.may_join(child, self.parents[child])[parent]
        if not allowed or self.closes_cycle(parent, child):
            return False
        self.toggle(parent, child)
        return True

    def toggle(self, parent: int, child: int) -> None:
        """Make a move. The caller has checked that it is allowed."""
        if child in self.parents[parent]:
            self.toggle(child, parent)
        self.parents[child] = toggle_parent(self.parents[child], parent)
        self._stale.add(child)
        self._update_ancestors(child)

    def _update_ancestors(self, changed: int) -> None:
        """Work out again the ancestors of a node whose parents have changed, and those of its descendants."""
        ancestor_bits = self._ancestor_bits
        bit = 1 << changed
        below = [node for node, bits in enumerate(ancestor_bits) if bits & bit]
        below.sort(key=lambda node: ancestor_bits[node].bit_count())  # A parent has fewer ancestors than its child.
        for node in below:
            bits = 1 << node
            for parent in self.parents[node]:
                bits |= ancestor_bits[parent]
            ancestor_bits[node] = bits

    def closes_cycle(self, parent: int, child: int) -> bool:
        """Say whether toggling the arc would close a cycle."""
        bit = 1 << child
        if not self._ancestor_bits[parent] & bit:
            return False
        if child not in self.parents[parent]:
            return True
        return any(self._ancestor_bits[node] & bit for node in self.parents[parent] if node != child)

    def score_move(self, parent: int, child: int) -> float:
        """Return what toggling the arc gains, or -inf if the constraints rule it out. This does not look for cycles."""
        gain = self.scorer.score_toggles(child, self.parents[child])[parent]
        if child in self.parents[parent]:
            gain += self.scorer.score_toggles(parent, self.parents[parent])[child]
        return float(gain)

    def _score_moves(self) -> Floats:
        """Return what each of `constraints.moves` would gain."""
        moves = self.scorer.constraints.moves
        for child in self._stale:
            own = slice(moves.starts[child], moves.starts[child + 1])
            is_parent = np.zeros(len(self.parents), np.bool_)
            is_parent[[*self.parents[child]]] = True
            self._gains[own] = self.scorer.score_toggles(child, self.parents[child])[moves.parents[own]]
            self._arcs[own] = is_parent[moves.parents[own]]
        self._stale.clear()
        gains = self._gains.copy()
        gains[moves.opposites[self._arcs]] += self._gains[self._arcs]  # A reversal drops the opposite arc too.
        return gains

    def rank_moves(self, floor: float) -> Iterator[Arc]:
        """Yield the legal moves that gain more than `floor`, best first."""
        gains = self._score_moves()
        moves = self.scorer.constraints.moves
        above = (gains > floor).nonzero()[0]
        # Gains are rounded so that the two directions of an arc tie, whatever the machine's last digits.
        losses = np.rint(gains[above] / -self.scorer.tolerance)
        ranked = above[losses.argsort(kind="stable")]
        for parent, child in zip(map(int, moves.parents[ranked]), map(int, moves.children[ranked]), strict=True):
            if not self.closes_cycle(parent, child):
                yield parent, child
