"""Hill climbing (Heckerman, Geiger and Chickering, 1995), with reversals of several arcs to leave a local optimum."""

from collections.abc import Callable, Collection, Iterator
from itertools import chain, permutations

from ...model.network.arcs import Arc
from ...progress import Progress, silent
from .candidates import flag_near_pairs
from .contingency import StateRows
from .graph import SearchGraph
from .request import SearchRequest
from .scores import Scorer

Reversal = tuple[Arc, ...]
"""Some arcs to reverse together. Each is written in its new direction."""


def climb(graph: SearchGraph, barred: Collection[Arc] = (), progress: Progress = silent) -> SearchGraph:
    """Make the best move that is not barred, until none gains. The graph is changed in place, and returned."""
    while True:
        moves = (move for move in graph.rank_moves(graph.scorer.tolerance) if move not in barred)
        move = next(moves, None)
        if move is None:
            return graph
        graph.toggle(*move)
        progress(f"{sum(map(len, graph.parents)):,} arcs")


def climb_with_reversals(
    graph: SearchGraph, reversals: Callable[[SearchGraph], Iterator[Reversal]], progress: Progress
) -> SearchGraph:
    """Climb, then try each reversal and climb again, for as long as that finds a better graph. Return the best."""
    climb(graph, progress=progress)
    progress(describe_graph(graph))
    tried = set()
    improved = True
    while improved:
        improved = False
        for reversal in list(reversals(graph)):
            # A reversal is tried again only after the parents of one of its nodes have changed.
            nodes = chain.from_iterable(reversal)
            attempt = (reversal, *(graph.parents[node] for node in nodes))
            if attempt in tried:
                continue
            tried.add(attempt)
            trial = graph.copy()
            undoing = _reverse_arcs(trial, reversal)
            if not undoing:
                continue
            climb(trial, barred=undoing)
            climb(trial)
            if trial.beats(graph):
                graph = trial
                improved = True
                progress(describe_graph(graph))
    return graph


def describe_graph(graph: SearchGraph) -> str:
    """Write the graph's size and score, for a line of progress."""
    return f"{sum(map(len, graph.parents)):,} arcs, score {graph.score():,.0f}"


def list_triangle_reversals(graph: SearchGraph) -> Iterator[Reversal]:
    """Yield the reversals that make each corner of each triangle its source or its sink.

    Climbing often leaves a triangle where it has drawn a collider the wrong way round.
    """
    for middle, bottom in graph.arcs():
        for top in graph.parents[middle]:
            if top in graph.parents[bottom]:
                yield ((middle, top),)
                yield ((bottom, middle),)
                yield ((bottom, middle), (bottom, top))
                yield ((middle, top), (bottom, top))


def list_all_reversals(graph: SearchGraph) -> Iterator[Reversal]:
    """Yield every reversal worth trying: covered arcs (Chickering, 1995), triangles, and all of one node's arcs."""
    arcs = graph.arcs()
    for parent, child in arcs:
        if {*graph.parents[child]} == {*graph.parents[parent], parent}:
            yield ((child, parent),)  # A covered arc: reversing it costs nothing, and opens other moves.
    yield from list_triangle_reversals(graph)
    for node, parents in enumerate(graph.parents):
        yield tuple((node, parent) for parent in parents)  # The node as a source,
        yield tuple((child, node) for parent, child in arcs if parent == node)  # and as a sink.
        for sides in permutations(parents, 2):
            if sides[0] in graph.parents[sides[1]]:
                # A triangle that ends here may belong to a diamond drawn upside down.
                above = [(side, parent) for side in sides for parent in graph.parents[side]]
                yield (*above, *((node, side) for side in sides))


def _reverse_arcs(graph: SearchGraph, reversal: Reversal) -> list[Arc]:
    """Reverse the arcs, and return the moves that would undo that.

    The arcs are gone through twice, as one that would close a cycle may fit once the others are reversed.
    """
    undoing = []
    for parent, child in reversal * 2:
        if graph.add(parent, child):
            undoing.append((child, parent))
    return undoing


def refine(rows: StateRows, search: SearchRequest, arcs: list[Arc], progress: Progress) -> SearchGraph:
    """Improve arcs that were found in a sample, using all the rows: climb, redirect triangles, and climb again."""
    scorer = Scorer(rows, search)
    graph = climb(SearchGraph(scorer, arcs), progress=progress)
    # Redirecting a triangle needs only nearby nodes, and counting the others would take most of the time.
    nearby = scorer.narrow(flag_near_pairs(graph))
    arcs = climb_with_reversals(SearchGraph(nearby, graph.arcs()), list_triangle_reversals, progress).arcs()
    return climb(SearchGraph(scorer, arcs))
