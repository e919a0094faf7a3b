"""Networks whose tables, and perhaps arrows, are learned from rows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import cast

import numpy as np

from ...kinds import Discrete
from ...model import Model
from ...rules.problems import InputError, Place, located
from ...rules.progress import Progress, silent
from ...rules.values import place
from ...spec import Spec
from ...spec.keys import Search
from .. import structure
from ..folds import Split
from ..learned import Learned, Sampled, Training, Trial
from ..network_model import described, network_model
from .arrows import narrowed, search_of, stated_families, stated_graph
from .families import Families, Family
from .fitted import Fitted, fitted, learned
from .nodes import Encoded, Nodes
from .settling import settled

_ONE_PASS = ("tan", "chow-liu", "k2")
_CHEAP = 3e6  # Pairs of nodes × sampled rows, up to which a search is run again for every fold.


def learn_network(spec: Spec, progress: Progress, frame: object) -> Learned:
    graph, drawn = stated_graph(spec)
    spec = narrowed(spec, graph)
    fit = fitted(spec, settled(spec, progress, frame))
    nodes, at = Nodes.of(fit), place(spec.network) or fit.settled.at
    search = search_of(spec.network, nodes.names) if isinstance(spec.network, Search) else None
    learner = _Learner(fit, nodes, search, at)
    if search:
        families = learner.searched(progress)
    else:
        families = Families(nodes, stated_families(graph, nodes.names), at).add_sources(fit.settled, progress)
    smoothing = fit.fitting.smoothing
    network = families.network(smoothing, {node.name: node for node in drawn} or graph)
    model = network_model(spec, network, nodes.outcome, nodes.questions, cases=fit.cases, smoothing=smoothing)
    summary = described(network) + (f", found by {search.method}" if search else "")
    return learned(spec, fit, model, Training(fit.sample, partial(learner.cross_validated, model, families)), summary)


class _Learner:
    """Learns from all the rows, and again without each fold."""

    def __init__(self, fit: Fitted, nodes: Nodes, search: structure.Search | None, at: Place) -> None:
        self._fit, self._nodes, self._search, self._at = fit, nodes, search, at
        self._last_relearned: dict[int, Families] = {}

    def searched(self, progress: Progress) -> Families:
        fit, nodes, start = self._fit, self._nodes, None
        if fit.settled.saved:
            message = "saved counts cannot teach arrows: a search needs the rows"
            raise InputError(message, self._at, "state each node's `parents:`")
        if fit.sample.size == fit.settled.counts.sample.seen:
            rows = nodes.encoded(fit.sample.columns, *fit.sample.cases)
        else:
            rows = Encoded.joined(list(nodes.batches(fit.settled, progress)))
            # A large search starts from one on a sample, and the model card needs such a one anyway.
            if self._search and structure.starts_from_sketch(self._search, self._split.rest(0).size):
                start = [family[:-1] for family in self._relearned(0, [], progress).members]
        return Families(nodes, self._found(nodes, rows, progress, start), self._at).add_rows(rows)

    def _found(
        self, nodes: Nodes, rows: Encoded, progress: Progress, start: list[structure.Parents] | None = None
    ) -> list[Family]:
        assert self._search
        given = structure.Rows(rows.codes, [len(states) for states in nodes.states], rows.weights, nodes.names)
        with located(self._at):
            parents = structure.learn_parents(given, self._search, progress, start)
        return [(*each, node) for node, each in enumerate(parents)]

    @cached_property
    def _split(self) -> Split:
        effort = len(self._nodes.names) ** 2 * max(self._fit.sample.size, 1000)
        is_quick = self._search is None or effort <= _CHEAP * (1 if self._search.method in _ONE_PASS else 0.05)
        return Split(self._fit.sample, len(self._fit.outcomes), is_lone=not is_quick)

    def _relearned(self, fold: int, members: Sequence[Family], progress: Progress) -> Families:
        """Cuts and arrows have seen every row, so they are learned afresh. Stated arrows are the `members`."""
        if fold not in self._last_relearned:
            fit, rest = self._fit, self._split.rest(fold)
            questions = [
                fit.relearned(each, rest) if each.name in fit.settled.unprepared else each
                for each in self._nodes.questions
            ]
            nodes = self._nodes._replace(questions=cast(list[Discrete], questions))
            rows = nodes.encoded(rest.columns, *rest.cases)
            members = self._found(nodes, rows, progress) if self._search else members
            self._last_relearned = {fold: Families(nodes, members, self._at).add_rows(rows)}
        return self._last_relearned[fold]

    def cross_validated(self, model: Model, families: Families, progress: Progress) -> Trial:
        split, logs, priors = self._split, [], []
        for fold, (rows, _) in enumerate(split.folds.parts):
            progress(f"validating: fold {fold + 1} of {len(split.folds.parts)}")
            held = split.held.take(rows)
            unseen = self._without(model, families, fold, held)
            logs.append(unseen.evaluate(held.columns, held.size, marginals=False).logs)
            priors.append(unseen.baseline)
        return split.trial(np.concatenate(logs), priors)

    def _without(self, model: Model, families: Families, fold: int, held: Sampled) -> Model:
        assert model.network
        smoothing = self._fit.fitting.smoothing
        if self._search or self._fit.settled.unprepared:
            left = self._relearned(fold, families.members, silent)
            return replace(model, network=left.network(smoothing, {}), predictors=tuple(left.nodes.questions))
        left = families.without(self._nodes.encoded(held.columns, *held.cases))
        return replace(model, network=model.network.with_tables(left.probabilities(smoothing)))
