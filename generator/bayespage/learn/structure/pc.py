"""The PC algorithm: two nodes are joined unless a test finds them independent, given some of their neighbours.

See Spirtes and Glymour (1991). Neighbours are fixed for each round of tests, as in Colombo and Maathuis (2014).
`strength` is [nodes, nodes] throughout: how surely two nodes are joined, or 0 if they are not.
"""

from itertools import combinations

import numpy as np

from ...arrays import Flags, Floats
from ...progress import Progress
from .contingency import FamilyCounts
from .graph import SearchGraph
from .request import MOST_CELLS, Parents, SearchRequest
from .scores import Scorer, measure_information

CRITICAL_Z = 2.326  # A significance level of 1%.
MOST_GIVEN = 4
MOST_NEIGHBOURS = 8  # Tests are conditional on a node's strongest neighbours only, which bounds their number.

Separators = dict[frozenset[int], Parents]
"""For each pair of nodes that were found independent, the nodes that the test was given."""


def learn_by_pc(scorer: Scorer, search: SearchRequest, progress: Progress) -> SearchGraph:
    """Start with every allowed edge, remove those that fail a test, and then direct the rest."""
    graph = SearchGraph(scorer)
    possible = np.array([scorer.constraints.may_join(node, graph.parents[node]) for node in range(scorer.nodes)])
    strength = np.where(possible | possible.T, np.inf, 0)
    required = np.zeros_like(possible)
    for parent, child in search.require:
        required[parent, child] = True
        required[child, parent] = True
    strength[required] = np.inf
    separators = _thin_edges(scorer, strength, required, progress)
    one_way = (strength > 0) & possible & ~possible.T
    for child, parent in np.argwhere(one_way).tolist():
        graph.add(parent, child)
    _add_colliders(graph, strength, separators)
    _direct_other_edges(graph, strength)
    return graph


def _thin_edges(scorer: Scorer, strength: Floats, required: Flags, progress: Progress) -> Separators:
    """Lower each edge's strength, in place, to that of its weakest test. Return the separators that were found.

    Tests are given no other node at first, then one, and so on. Required edges are not tested.
    """
    separators: Separators = {}
    for depth in range(MOST_GIVEN + 1):
        before = strength.copy()  # Neighbours are fixed for a round, so that column order does not pick the edges.
        for node in range(scorer.nodes):
            progress(f"tests given {depth} of at most {MOST_GIVEN}, node {node + 1:,} of {scorer.nodes:,}")
            for given in combinations(_rank_neighbours(before[node])[:MOST_NEIGHBOURS], depth):
                # A test needs at least as many cases as its table has cells.
                room = min(max(scorer.counter.cases, 100), MOST_CELLS) // scorer.counter.count_cells((*given, node))
                fits = (scorer.counter.sizes <= room) | (depth == 0)
                tested = (strength[node] > 0) & ~required[node] & fits
                tested[[*given]] = False
                for batch in scorer.counter.count_batches(given, node, np.flatnonzero(tested)):
                    weakest = np.minimum(strength[node, batch.others], _test_dependence(batch))
                    strength[node, batch.others] = strength[batch.others, node] = weakest
                    separators |= {frozenset((node, other)): given for other in batch.others[weakest == 0].tolist()}
    return separators


def _rank_neighbours(strengths: Floats) -> list[int]:
    """Return a node's neighbours, strongest first, from its row of strengths."""
    ranked = np.argsort(-strengths, kind="stable")
    return [int(node) for node in ranked[: np.count_nonzero(strengths)]]


def _test_dependence(batch: FamilyCounts) -> Floats:
    """Return each table's G² statistic as a normal deviate (Wilson and Hilferty, 1931), or 0 if not significant."""
    # Within each joint state of the given nodes, only the states that occur add degrees of freedom.
    own = np.count_nonzero(batch.sum_by_node(batch.counts), axis=1)
    other = batch.sum_by_node(np.sign(batch.counts.sum(axis=1)))
    by_state = np.maximum(own - 1, 0) * np.maximum(other - 1, 0)
    freedom = np.maximum(by_state.sum(axis=0), 1)
    variance = 2 / (9 * freedom)
    deviate = (np.cbrt(2 * measure_information(batch) / freedom) - 1 + variance) / np.sqrt(variance)
    return np.where(deviate > CRITICAL_Z, deviate.round(6), 0)


def _add_colliders(graph: SearchGraph, strength: Floats, separators: Separators) -> None:
    """Point two nodes at their common neighbour if they were found independent without it. The strongest go first."""
    colliders = []
    for node, strengths in enumerate(strength):
        for one, other in combinations(_rank_neighbours(strengths)[:MOST_NEIGHBOURS], 2):
            separator = separators.get(frozenset((one, other)))
            if separator is not None and node not in separator:
                colliders.append((-min(strengths[one], strengths[other]), node, one, other))
    for _, node, *ends in sorted(colliders):
        if not any(node in graph.parents[end] for end in ends):
            for end in ends:
                graph.add(end, node)


def _direct_other_edges(graph: SearchGraph, strength: Floats) -> None:
    """Direct the remaining edges by taking away one sink at a time, after Dor and Tarsi (1992).

    The next sink is the node that makes the fewest new colliders.
    """
    neighbours = {node: set(_rank_neighbours(row)) for node, row in enumerate(strength)}

    def count_new_colliders(node: int) -> int:
        loose = neighbours[node].difference(graph.parents[node])
        return sum(len(neighbours[node] - neighbours[other]) - 1 for other in loose)

    while neighbours:
        sources = {parent for node in neighbours for parent in graph.parents[node]}
        sink = min((node for node in reversed(neighbours) if node not in sources), key=count_new_colliders)
        for other in _rank_neighbours(strength[sink]):
            if other in neighbours and other in neighbours[sink]:
                graph.add(other, sink)
                neighbours[other].remove(sink)
        del neighbours[sink]
