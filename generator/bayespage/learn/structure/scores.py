"""How well a node's parents explain it. A network's score is the sum of its nodes' scores.

The functions here take a batch of tables, and return one number for each table.
"""

from collections.abc import Callable
from copy import copy
from functools import lru_cache
from math import log, pi
from typing import NamedTuple

import numpy as np

from ...arrays import Flags, Floats, Ints, n_log_n
from .contingency import FamilyCounts, StateRows, TableCounter
from .request import Constraints, Parents, SearchRequest

BDEU_CASES = 1.0  # The equivalent sample size.
CACHED_NUMBERS = 2**23
ONE_STATE = np.ones(1, np.intp)


class Scorer:
    """Scores families, which are a node with its parents, and remembers the scores."""

    def __init__(self, rows: StateRows, search: SearchRequest) -> None:
        self.counter = TableCounter(rows)
        self.constraints = Constraints(self.counter, search)
        self.nodes = len(rows.sizes)
        self.tolerance = 1e-10 * max(self.counter.cases, 1e3)  # A smaller gain is rounding error.
        self._fit = SCORES[search.score].fit
        self._price = SCORES[search.score].price(self.counter.cases)
        self._fit_alone = [self._fit(self._count_family(node, ()))[0] for node in range(self.nodes)]
        self._cached = lru_cache(CACHED_NUMBERS // (self.nodes + 32))
        self._additions: dict[tuple[int, Parents], Floats] = {}  # A family's scores with each node added to it.
        self.score_family = self._cached(self._score_family)
        self.score_toggles = self._cached(self._score_toggles)

    def narrow(self, pairs: Flags) -> "Scorer":
        """Return a scorer that tries new arcs only where `pairs` [child, parent] allows them, and so counts less."""
        narrowed = copy(self)
        narrowed.constraints = self.constraints.narrow(pairs)
        narrowed.score_toggles = self._cached(narrowed._score_toggles)
        return narrowed

    def _score_family(self, child: int, parents: Parents) -> float:
        """Return the child's score with these parents. Higher is better."""
        for place, parent in enumerate(parents):
            additions = self._additions.get((child, parents[:place] + parents[place + 1 :]))
            if additions is not None and additions[parent] > -np.inf:
                return float(additions[parent])
        return float(self._score_batch(child, parents, self._count_family(child, parents))[0])

    def _score_toggles(self, child: int, parents: Parents) -> Floats:
        """Return [nodes]: the gain from adding each node to the child's parents, or dropping it if it is one.

        The gain is -inf where the constraints rule the change out.
        """
        scores: Floats = np.full(self.nodes, -np.inf)
        for batch in self.counter.count_batches(parents, child, self._list_candidates(child, parents)):
            scores[batch.others] = self._score_batch(child, parents, batch)
        if len(self._additions) * self.nodes > CACHED_NUMBERS:
            self._additions.clear()
        self._additions[child, parents] = scores
        for parent in parents:
            if parent not in self.constraints.required[child]:
                scores[parent] = self.score_family(child, toggle_parent(parents, parent))
        return scores - self.score_family(child, parents)

    def _list_candidates(self, child: int, parents: Parents) -> Ints:
        """Return the nodes that are worth trying as one more parent.

        A fit is at most 0. So a parent cannot help if its table's penalty is already worse than the present score.
        """
        parent_states = self.counter.count_cells(parents) * self.counter.sizes
        affordable = self._find_penalty(child, parent_states) <= -self.score_family(child, parents)
        return np.flatnonzero(self.constraints.may_join(child, parents) & affordable)

    def _count_family(self, child: int, parents: Parents) -> FamilyCounts:
        """Count a family's table, as a batch of one table whose other node has a single state."""
        counts = self.counter.count_table((*parents, child))
        return FamilyCounts(np.array([child]), ONE_STATE, counts.reshape(-1, self.counter.sizes[child], 1))

    def _score_batch(self, child: int, parents: Parents, batch: FamilyCounts) -> Floats:
        """Return the child's score with each of the batch's other nodes added to these parents."""
        fit = self._fit(batch)
        if not self.counter.complete[[*parents, *batch.others.tolist()]].all():
            # A table with missing cells has fewer rows, and would seem to fit better. So it scores what the child
            # scores alone on all rows, plus what the parents add on the rows that they fill.
            fit += self._fit_alone[child] - self._fit(drop_parents(batch))
        return fit - self._find_penalty(child, len(batch.counts) * batch.sizes)

    def _find_penalty(self, child: int, parent_states: Ints) -> Floats:
        """Return the penalty for the free parameters of the child's table, for each number of its parents' states."""
        cost: Floats = parent_states.astype(np.float64) * float(self._price * (self.counter.sizes[child] - 1))
        return cost


def toggle_parent(parents: Parents, node: int) -> Parents:
    """Return the parents without the node if it is one of them, or else with it."""
    return tuple(sorted({*parents} ^ {node}))


def score_likelihood(batch: FamilyCounts) -> Floats:
    """Return the log-likelihood of the child, given the other nodes of its table."""
    joint = n_log_n(batch.counts).sum(axis=(0, 1))
    parents = n_log_n(batch.counts.sum(axis=1)).sum(axis=0)
    return batch.sum_by_node(joint - parents)


def measure_information(batch: FamilyCounts) -> Floats:
    """Return the cases times the mutual information of the child and the other node, conditional on the given nodes."""
    without = FamilyCounts(batch.others, np.ones_like(batch.sizes), batch.sum_by_node(batch.counts))
    return score_likelihood(batch) - score_likelihood(without)


def score_dependence(batch: FamilyCounts) -> Floats:
    """Return what the parents add to the K2 score of the child alone, on the rows that fill the table."""
    return _score_k2(batch) - _score_k2(drop_parents(batch))


def drop_parents(batch: FamilyCounts) -> FamilyCounts:
    """Return the child's own counts, on the rows of each table."""
    counts = batch.sum_by_node(batch.counts.sum(axis=0, keepdims=True))
    return FamilyCounts(batch.others, np.ones_like(batch.sizes), counts)


def _score_bdeu(batch: FamilyCounts) -> Floats:
    """Return the BDeu score, whose prior is spread equally over the table (Heckerman, Geiger and Chickering, 1995)."""
    given, states, _ = batch.counts.shape
    return _log_evidence(batch, np.repeat(BDEU_CASES / (given * states * batch.sizes), batch.sizes))


def _score_k2(batch: FamilyCounts) -> Floats:
    """Return the K2 score, whose prior adds one case to every cell (Cooper and Herskovits, 1992)."""
    return _log_evidence(batch, np.ones(batch.counts.shape[2]))


class Score(NamedTuple):
    """A way to score a family: its fit, less a price for each free parameter."""

    fit: Callable[[FamilyCounts], Floats]
    price: Callable[[float], float]  # Of one free parameter, from the number of cases.


SCORES = {
    "bic": Score(score_likelihood, lambda cases: log(max(cases, 1)) / 2),  # Schwarz, 1978.
    "aic": Score(score_likelihood, lambda cases: 1),  # Akaike, 1974.
    "bdeu": Score(_score_bdeu, lambda cases: 0),
    "k2": Score(_score_k2, lambda cases: 0),
}


def _log_evidence(batch: FamilyCounts, prior: Floats) -> Floats:
    """Return the log marginal likelihood under a Dirichlet prior.

    `prior` follows the last axis of the counts, and gives the cases that it adds to each cell there.
    """
    states = batch.counts.shape[1]
    cells = _log_rising(prior, batch.counts)
    totals = _log_rising(prior * states, batch.counts.sum(axis=1))
    return batch.sum_by_node(cells - totals)


def _log_rising(prior: Floats, counts: Floats) -> Floats:
    """Return log Γ(prior + count) - log Γ(prior), summed over all axes but the last. Empty cells add nothing."""
    filled = np.flatnonzero(counts)
    columns = filled % len(prior)
    terms = _log_gamma(prior[columns] + counts.ravel()[filled]) - _log_gamma(prior)[columns]
    return np.bincount(columns, terms, len(prior)).astype(np.float64)


def _log_gamma(x: Floats) -> Floats:
    """Return log Γ(x), which numpy lacks. Stirling's series is taken at x + 8, where it is good to 1e-11."""
    z = x + 8
    inverse = 1 / (z * z)
    series = (1 / 12 - inverse * (1 / 360 - inverse * (1 / 1260 - inverse / 1680))) / z
    pair = x * (x + 7)  # The eight factors from x to x + 7, two at a time.
    steps = pair * (pair + 6) * (pair + 10) * (pair + 12)
    result: Floats = (z - 0.5) * np.log(z) - z + log(2 * pi) / 2 + series - np.log(steps)
    return result
