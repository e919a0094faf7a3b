"""Which pairs of nodes are worth joining, so that a search need not count the others (Friedman and others, 1999)."""

import numpy as np

from ...arrays import Flags
from .graph import SearchGraph

BEST_PARENTS = 10  # How many of a node's best new parents are candidates.


def flag_near_pairs(graph: SearchGraph) -> Flags:
    """Return [nodes, nodes]: whether two nodes are at most two edges apart."""
    around = [[node] for node in range(len(graph.parents))]
    for parent, child in graph.arcs():
        around[parent].append(child)
        around[child].append(parent)
    near = np.zeros((len(around), len(around)), np.bool_)
    for nodes in around:
        near[np.ix_(nodes, nodes)] = True
    return near


def flag_candidates(graph: SearchGraph) -> Flags:
    """Return [nodes, nodes]: the pairs that are near in a graph that has climbed, and each node's best new parents.

    Those are the best for the node alone, and the best beside the parents that it has. A pair may be joined either way.
    """
    pairs = flag_near_pairs(graph)
    for child, parents in enumerate(graph.parents):
        for given in ((), parents):
            gains = graph.scorer.score_toggles(child, given)
            ranked = np.argsort(np.rint(gains / -graph.scorer.tolerance), kind="stable")
            pairs[child, ranked[:BEST_PARENTS]] = True
    return pairs | pairs.T
