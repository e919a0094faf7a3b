"""Exact inference on a junction tree, for many cases at once.

Arrays have one axis for each node of a clique and a last one for cases, of length 1 until evidence arrives.
Collecting is done in logarithms, so thousands of findings cannot underflow. It leaves P(node | separator, evidence)
in each clique, and distributing multiplies those together from the roots down.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from math import exp, prod
from types import MappingProxyType

import numpy as np

from ...arrays import LOWEST, Flags, Floats, Ints, log, shares_of_logs
from .tree import JunctionTree

Uncertain = Mapping[int, Floats]
"""For some nodes, the likelihoods [answers, states] of the uncertain answers that the evidence refers to."""

NONE_UNCERTAIN: Uncertain = MappingProxyType({})
NUMBERS_AT_ONCE = 4_000_000
TIE = 1e-9
"""Logarithms this close are tied, and the first state wins. So rounding cannot make the script choose another."""


class Propagator:
    """Holds a network's tables in the cliques of its junction tree (Lauritzen and Spiegelhalter, 1988)."""

    def __init__(self, tree: JunctionTree, families: Sequence[Sequence[int]], log_tables: Sequence[Floats]) -> None:
        self.tree = tree
        self.sizes = [table.shape[-1] for table in log_tables]
        self.potentials = [np.zeros(self._shape(clique, clique)) for clique in tree.cliques]
        for family, table, host in zip(families, log_tables, tree.hosts, strict=True):
            aligned = table.transpose(np.argsort([tree.homes[node] for node in family]))
            self.potentials[host] += aligned.reshape(self._shape(family, tree.cliques[host]))
        self.message_shapes = [
            self._shape(clique[:-1], tree.cliques[parent])[:-1] if parent >= 0 else ()
            for clique, parent in zip(tree.cliques, tree.parents, strict=True)
        ]
        self._idle: dict[int, tuple[Floats, Floats]] = {}  # `_sum_out` of a clique with no evidence in or below it.

    def marginals(self, evidence: Ints, uncertain: Uncertain, wanted: Sequence[int]) -> list[Floats]:
        """Return the chances [cases, states] of each wanted node. An impossible case is a row of zeros."""
        needed = self._add_ancestors(self.tree.homes[node] for node in wanted)
        sizes = np.array([self.sizes[node] for node in wanted])
        starts = sizes.cumsum() - sizes
        spans = list(map(slice, starts.tolist(), (starts + sizes).tolist()))
        results = np.empty((sizes.sum(), len(evidence)))  # The states of each node in turn.
        step = max(1, NUMBERS_AT_ONCE // sum(potential.size for potential in self.potentials))
        for start in range(0, len(evidence), step):
            beliefs, possible = self._collect(evidence[start : start + step], uncertain, needed)
            self._distribute(beliefs)
            chances = results[:, start : start + step]
            for node, span in zip(wanted, spans, strict=True):
                belief = beliefs[self.tree.homes[node]]
                chances[span] = belief.reshape(-1, *belief.shape[-2:]).sum(axis=0)
            # Scaled again so that rounding leaves an observed state at exactly 1.
            chances /= np.maximum(np.add.reduceat(chances, starts), 0.5).repeat(sizes, axis=0)
            chances *= possible
        return [results[span].T for span in spans]

    def find_likeliest(self, evidence: Ints, uncertain: Uncertain) -> tuple[Ints, float] | None:
        """Return the most probable states [nodes] of one case together, and their probability given its evidence.

        `evidence` is [1, nodes]. If it is impossible, the result is None. Maxima are passed up the tree in place of
        sums, and the best states are then read off from the roots down (Dawid, 1992).
        """
        cliques = self.tree.cliques
        conditionals, possible = self._collect(evidence, uncertain, set(range(len(cliques))))
        if not possible.all():
            return None
        logs = {position: log(table[..., 0]) for position, table in conditionals.items()}
        total = 0.0
        for position in reversed(range(len(cliques))):
            best = logs[position].max(axis=-1)
            parent = self.tree.parents[position]
            if parent < 0:
                total += float(best)
            else:
                logs[parent] += best.reshape(self.message_shapes[position])
        states = np.zeros(len(cliques), np.intp)
        for position, (*separator, node) in enumerate(cliques):
            row = logs[position][tuple(states[separator])]
            states[node] = np.argmax(row >= row.max() - TIE)
        return states, exp(total)

    def _shape(self, nodes: Sequence[int], clique: Sequence[int]) -> tuple[int, ...]:
        """The shape in which a table over these nodes broadcasts against the clique."""
        return *(self.sizes[node] if node in nodes else 1 for node in clique), 1

    def _add_ancestors(self, positions: Iterable[int]) -> set[int]:
        """Return these cliques and all that lie between them and their roots."""
        found: set[int] = set()
        for position in positions:
            while position >= 0 and position not in found:
                found.add(position)
                position = self.tree.parents[position]
        return found

    def _collect(self, evidence: Ints, uncertain: Uncertain, kept: set[int]) -> tuple[dict[int, Floats], Flags]:
        """Pass messages up to the roots. Return the kept cliques' conditional tables, and which cases are possible."""
        pending = dict(enumerate(self.potentials))
        conditionals = {}
        possible = np.ones(len(evidence), dtype=bool)
        observed = (evidence.max(axis=0) >= 0).tolist()
        informed = self._add_ancestors(compress(self.tree.homes, observed))
        for position in reversed(range(len(pending))):
            node = self.tree.cliques[position][-1]
            parent = self.tree.parents[position]
            logs = pending.pop(position)
            if observed[node]:
                logs = logs + self._log_likelihoods(node, evidence[:, node], uncertain)
            if position not in informed and position not in self._idle:
                self._idle[position] = _sum_out(logs)
            conditional, message = _sum_out(logs) if position in informed else self._idle[position]
            if position in kept:
                conditionals[position] = conditional
            if parent < 0:
                possible &= message > -np.inf
            else:
                pending[parent] = pending[parent] + message.reshape(*self.message_shapes[position], -1)
        return conditionals, possible

    def _log_likelihoods(self, node: int, codes: Ints, uncertain: Uncertain) -> Floats:
        """Return log P(answer | state) as [states, cases]. A plain answer rules out all states but one."""
        states = self.sizes[node]
        logs = np.where((codes < 0) | (codes == np.arange(states)[:, None]), 0.0, -np.inf)
        if len(uncertain.get(node, ())):
            cases = np.flatnonzero(codes >= states)
            logs[:, cases] = log(uncertain[node][codes[cases] - states]).T
        return logs

    def _distribute(self, beliefs: dict[int, Floats]) -> None:
        """Turn each conditional table into the clique's joint one."""
        for position in sorted(beliefs):
            parent = self.tree.parents[position]
            if parent >= 0:
                others = tuple(axis for axis, size in enumerate(self.message_shapes[position]) if size == 1)
                beliefs[position] = beliefs[position] * beliefs[parent].sum(axis=others)[..., None, :]


def _sum_out(logs: Floats) -> tuple[Floats, Floats]:
    """Return a clique's table of P(node | separator), and its message: the logarithms with its node summed out."""
    conditional, message = shares_of_logs(logs, axis=-2)
    # Only ratios matter, and small logarithms keep more digits.
    message -= message.reshape(prod(message.shape[:-1]), -1).max(axis=0, initial=LOWEST)
    return conditional, message
