"""The entry to structure learning: it runs the search that a spec names."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from ...model.network.arcs import list_arcs
from ...progress import Progress, silent
from .candidates import flag_candidates
from .contingency import StateRows
from .graph import SearchGraph
from .hill_climb import climb, climb_with_reversals, list_all_reversals, refine
from .k2 import learn_k2
from .metaheuristics import anneal, evolve, search_tabu
from .pc import learn_by_pc
from .request import Parents, SearchRequest
from .scores import Scorer
from .trees import learn_chow_liu, learn_tan

DIRECT_METHODS = {"tan": learn_tan, "chow-liu": learn_chow_liu, "k2": learn_k2, "independence-tests": learn_by_pc}
"""These build a graph in one go. Every other method ends with hill climbing."""
METAHEURISTICS = {"tabu": search_tabu, "annealing": anneal, "genetic": evolve}
SKETCH_ROWS = 4000  # The fewest that a sketch is made from.
_LEAST_STEP = 4  # A sketch is made from every fourth, fifth or sixth row.
_MOST_STEP = 6
_MOST_UNSCREENED = 50  # With more nodes than this, a search explores only the likely pairs.


def learn_parents(
    rows: StateRows, search: SearchRequest, progress: Progress = silent, sketch: Sequence[Parents] | None = None
) -> list[Parents]:
    """Run the search, and return each node's parents in rising order.

    A sketch is what the same search found in a sample of the rows, where moves are cheap. The search then only refines
    it. If there are many rows and no sketch is given, one is made here.
    """

    def report(line: str) -> None:
        progress(f"{search.method}: {line}")

    if search.method in DIRECT_METHODS:
        return DIRECT_METHODS[search.method](Scorer(rows, search), search, report).parents
    step = min(rows.codes.shape[1] // SKETCH_ROWS, _MOST_STEP)
    if sketch is None and step >= _LEAST_STEP:
        sketch = learn_parents(_take_sample(rows, step), search, progress)
    if sketch is not None:
        return refine(rows, search, list_arcs(sketch), report).parents
    scorer = Scorer(rows, search)
    if scorer.nodes <= _MOST_UNSCREENED:
        return _explore(SearchGraph(scorer), search, report).parents
    # Among many nodes, nearly all of the counting would go on pairs that have nothing to do with each other.
    pairs = flag_candidates(climb(SearchGraph(scorer), progress=report))
    found = _explore(SearchGraph(scorer.narrow(pairs)), search, report)
    return climb(SearchGraph(scorer, found.arcs())).parents


def _explore(graph: SearchGraph, search: SearchRequest, progress: Progress) -> SearchGraph:
    """Run the search's metaheuristic, if it has one, and then climb with every reversal."""
    if search.method in METAHEURISTICS:
        graph = METAHEURISTICS[search.method](graph, Random(search.seed), progress)
    return climb_with_reversals(graph, list_all_reversals, progress)


def starts_from_sketch(search: SearchRequest, sampled: int) -> bool:
    """Say whether this search can start from arcs that were found in a sample of `sampled` rows."""
    return search.method not in DIRECT_METHODS and sampled >= SKETCH_ROWS


def _take_sample(rows: StateRows, step: int) -> StateRows:
    """Return one row in every `step`."""
    weights = None if rows.weights is None else rows.weights[::step]
    return replace(rows, codes=np.ascontiguousarray(rows.codes[:, ::step]), weights=weights)
