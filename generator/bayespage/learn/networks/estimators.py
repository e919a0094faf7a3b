"""Networks from a dataset. Their tables are counted, and their arrows are stated or searched for."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...count.dataset import Dataset
from ...count.sample import Fold, Sample
from ...errors import InputError, default_place
from ...kinds import Smoothing
from ...model import Model
from ...model.network import Network
from ...progress import Progress, silent
from ...read.networks.nodes import StatedNode
from ...spec import Spec
from ...spec.networks import Search
from ...spec.values import place
from ..assembly import make_fitting
from ..estimator import Cost, Estimator
from ..naive_bayes import fit_predictors
from ..structure import StateRows, learn_parents, starts_from_sketch
from .arrows import StatedArrows, read_search
from .families import Family, FamilyTables, Nodes
from .model import build_network_model, describe_network
from .smoothing import choose_smoothing

_ONE_PASS = ("tan", "chow-liu", "k2")
_CHEAP_SEARCH = 3e6  # Pairs of nodes × sampled rows, up to which a one-pass search is run again for every fold.


class NetworkEstimator(Estimator):
    """The base of the networks' estimators. A node's states are the attributes that naive Bayes gives its column."""

    def __init__(self, spec: Spec, dataset: Dataset, progress: Progress, arrows: StatedArrows) -> None:
        super().__init__(spec, dataset, progress)
        self._arrows = arrows
        self._saved = list(dataset.inputs.saved.values())
        self._at = place(spec.network) or dataset.inputs.at
        self._fitting = make_fitting(spec, len(dataset.outcomes))
        self._nodes = Nodes.of(fit_predictors(spec, dataset, self.notices), dataset)

    @abstractmethod
    def count_tables(self) -> FamilyTables:
        """Find the arrows, and count each node's table in all the rows."""

    @abstractmethod
    def _find_families(self, rows: StateRows) -> Sequence[Family]:
        """Return each node's family, as this estimator would find it from these rows alone."""

    @cached_property
    def _tables(self) -> FamilyTables:
        return self.count_tables()

    def fit(self) -> Model:
        smoothing = self.find_smoothing(self._tables, self.sample)
        network = self._compile(self._tables, smoothing)
        self.summary.append(self._describe(network))
        return build_network_model(
            self.spec,
            network,
            self._nodes.outcome,
            self._nodes.questions,
            cases=self.dataset.cases,
            smoothing=smoothing,
        )

    def fit_without(self, fold: Fold) -> Model:
        rest = fold.invert().take()
        return self._replace_tables(self._learn_from(rest), rest)

    def find_smoothing(self, tables: FamilyTables, sample: Sample) -> Smoothing:
        """Return the smoothing for tables that have counted this sample: chosen by validation, or else the spec's."""
        return choose_smoothing(tables, sample, self._saved) if self.is_calibrated else self._fitting.smoothing

    @property
    def is_calibrated(self) -> bool:
        """Whether the smoothing is chosen by validation. Saved cases count towards that only if they saved a choice."""
        without_choice = sum(sum(saved.cases) for saved in self._saved if saved.pseudocount is None)
        return self.spec.should_calibrate(float(self.dataset.cases.sum()) - without_choice * self.dataset.scale)

    def _describe(self, network: Network) -> str:
        return describe_network(network)

    def _learn_from(self, sample: Sample) -> FamilyTables:
        """Learn the cuts, the arrows and the tables afresh from these rows alone."""
        questions = []
        for question in self._nodes.questions:
            if self.dataset.columns[question.name].is_prepared:
                tally = question.tally(sample.columns[question.name], sample.cases, question.options)
                question = question.fit(question.name, tally, question.options, self._fitting)
            questions.append(question)
        nodes = self._nodes._replace(questions=questions)
        rows = nodes.encode(sample.columns, sample.cases)
        tables = FamilyTables(nodes, self._find_families(rows), self._at)
        tables.add_rows(rows)
        return tables

    def _replace_tables(self, tables: FamilyTables, sample: Sample) -> Model:
        """Return the fitted model with its nodes and tables replaced by these, which were learned from this sample."""
        network = self._compile(tables, self.find_smoothing(tables, sample))
        return replace(self.model, network=network, predictors=tuple(tables.nodes.questions))

    def _compile(self, tables: FamilyTables, smoothing: Smoothing) -> Network:
        """Smooth the tables, and compile them with the labels and positions that the author gave."""
        names = tables.nodes.names
        states = tables.nodes.states
        nodes = []
        for (*parents, node), table in zip(tables.families, tables.smooth(smoothing), strict=True):
            name = names[node]
            label = self._arrows.nodes[name].label if name in self._arrows.nodes else ""
            parent_names = tuple(names[parent] for parent in parents)
            position = self._arrows.positions.get(name)
            nodes.append(StatedNode(name, states[node], parent_names, table, label, position=position))
        return Network.compile(nodes, self._at)


class StatedArrowsEstimator(NetworkEstimator):
    """A network whose arrows the author gives."""

    def count_tables(self) -> FamilyTables:
        tables = FamilyTables(self._nodes, self._arrows.list_families(self._nodes.names), self._at)
        tables.add_dataset(self.dataset, self.progress)
        return tables

    def fit_without(self, fold: Fold) -> Model:
        """Fit again by subtracting the fold's counts, where that removes every trace of the fold.

        It does not if cuts were learned from the fold, or if its people have rows outside the sample.
        """
        has_learned_cuts = any(column.is_prepared for column in self.dataset.columns.values())
        if has_learned_cuts or self.has_unsampled_relatives:
            return super().fit_without(fold)
        assert self.model.network
        held = fold.take()
        left = self._tables.minus(self._nodes.encode(held.columns, held.cases))
        smoothing = self.find_smoothing(left, fold.invert().take())
        return replace(self.model, network=self.model.network.with_tables(left.smooth(smoothing)))

    def _find_families(self, rows: StateRows) -> Sequence[Family]:
        return self._tables.families


class SearchEstimator(NetworkEstimator):
    """A network whose arrows a search finds.

    A large search starts from a sketch: the network that it finds in the sample without the first fold.
    The model card asks for that very network, so it is kept.
    """

    def __init__(self, spec: Spec, dataset: Dataset, progress: Progress, search: Search) -> None:
        super().__init__(spec, dataset, progress, StatedArrows({}, {}))
        self._search = read_search(search, self._nodes.names)
        self._sketch: tuple[Fold, FamilyTables] | None = None

    @property
    def cost(self) -> Cost:
        effort = len(self._nodes.names) ** 2 * max(self.dataset.sample.size, 1000)
        most = _CHEAP_SEARCH * (1 if self._search.method in _ONE_PASS else 0.05)
        return Cost.HIGH if effort > most else Cost.LOW

    def count_tables(self) -> FamilyTables:
        if self.dataset.inputs.saved:
            message = "saved counts cannot teach arrows: a search needs the rows"
            raise InputError(message, self._at, "state each node's `parents:`")
        rows = self._nodes.encode_all(self.dataset, self.progress)
        tables = FamilyTables(self._nodes, self._run_search(rows, self.progress, self._find_sketch()), self._at)
        tables.add_rows(rows)
        return tables

    def fit_without(self, fold: Fold) -> Model:
        if self._sketch and np.array_equal(fold.weights, self._sketch[0].weights):
            return self._replace_tables(self._sketch[1], fold.invert().take())
        return super().fit_without(fold)

    def _describe(self, network: Network) -> str:
        return f"{describe_network(network)}, found by {self._search.method}"

    def _find_families(self, rows: StateRows) -> Sequence[Family]:
        return self._run_search(rows, silent)

    def _find_sketch(self) -> list[Family] | None:
        """Search the sample for the sketch, and return each node's parents in it. Return None if none is needed."""
        fold = self.folds[0]
        rest = fold.invert()
        if not starts_from_sketch(self._search, len(rest.rows)):
            return None
        tables = self._learn_from(rest.take())
        self._sketch = fold, tables
        return [family[:-1] for family in tables.families]

    def _run_search(self, rows: StateRows, progress: Progress, start: list[Family] | None = None) -> list[Family]:
        """Search for the arrows, from the parents in `start` if there are any. Return each node's family."""
        with default_place(self._at):
            parents = learn_parents(rows, self._search, progress, start)
        return [(*each, node) for node, each in enumerate(parents)]
