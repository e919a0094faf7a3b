"""A batch of answers put to a network: what they say of the outcome, and of every other node."""

from collections.abc import Mapping, Sequence
from typing import cast

import numpy as np

from ...arrays import Flags, Floats, Ints, log
from ...cells.column import Column
from ...kinds import BLANK, UNREAD, Discrete, Predictor
from ..evidence import Term
from ..results import Marginal
from .network import Likeliest, Network
from .propagation import Uncertain


class Query:
    """The answers of a batch of cases, entered in a network as evidence.

    `baseline` is [outcomes], the network's own chances for the node named `outcome`. It is empty if there is none.
    """

    def __init__(
        self,
        network: Network,
        outcome: str,
        baseline: Floats,
        predictors: Sequence[Predictor],
        columns: Mapping[str, Column],
        cases: int,
    ) -> None:
        self._network = network
        self._outcome = network.index[outcome] if len(baseline) else None
        self._baseline = baseline
        self._evidence = network.make_evidence(cases)
        self._uncertain: dict[int, Floats] = {}
        ignored: dict[str, Flags] = {}
        for predictor in predictors:
            if predictor.name in columns:
                node = network.index[predictor.name]
                answers = cast(Discrete, predictor).read_answers(columns[predictor.name])
                self._evidence[:, node] = np.maximum(answers.codes, BLANK)
                self._uncertain[node] = answers.uncertain
                ignored[predictor.name] = answers.codes == UNREAD
        self.term = Term(self._score_outcomes(), ignored)

    def find_marginals(self, priors: Floats) -> dict[str, Marginal]:
        """Return every node's chances, such that the outcome's own are the posterior."""
        tables = self._network.marginals(*self._enter_priors(priors))
        nodes = self._network.nodes
        return {node.name: Marginal(node.states, table) for node, table in zip(nodes, tables, strict=True)}

    def find_likeliest(self, priors: Floats) -> Likeliest | None:
        """Return the most probable state of all nodes, or None if there is none. The batch must be of one case."""
        return self._network.find_likeliest(*self._enter_priors(priors))

    def _enter_priors(self, priors: Floats) -> tuple[Ints, Uncertain]:
        """Return the evidence with the priors added to it.

        The priors move the outcome away from what the network alone says. That move is entered as an uncertain answer
        for the outcome (Pearl's virtual evidence), so the other nodes follow it.
        """
        evidence = self._evidence
        uncertain = self._uncertain
        if self._outcome is not None:
            uncertain = uncertain | {self._outcome: self._divide_by_baseline(priors)[None]}
            evidence = evidence.copy()
            evidence[:, self._outcome] = len(priors)
        return evidence, uncertain

    def _score_outcomes(self) -> Floats:
        """Return the log-likelihoods [cases, outcomes]. By Bayes' rule they are the chances over the baseline."""
        if self._outcome is None:
            return np.zeros((len(self._evidence), 0))
        chances = self._network.marginal(self._evidence, self._outcome, self._uncertain)
        return log(self._divide_by_baseline(chances))

    def _divide_by_baseline(self, chances: Floats) -> Floats:
        """Divide chances [..., outcomes] by the network's own. An outcome that the network rules out gets 0."""
        ratios: Floats = np.divide(chances, self._baseline, out=np.zeros_like(chances), where=self._baseline > 0)
        return ratios
