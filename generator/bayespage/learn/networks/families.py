"""A network's nodes, and the counts of each node with its parents."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ... import limits
from ...arrays import Floats
from ...cells.column import Column
from ...cells.spelling import Matcher
from ...count.batches import CaseBatch, CaseReader
from ...count.counts_file import SavedFamily
from ...count.dataset import Dataset
from ...errors import InputError, Place, join_names
from ...kinds import BLANK, UNREAD, Cases, Discrete, Predictor, Smoothing, Unreadable
from ...progress import Progress
from ..structure import StateRows

Family = tuple[int, ...]
"""The numbers of a node's parents, and then the node's own."""


class Nodes(NamedTuple):
    """The nodes of a network that is learned from rows: the questions in their order, and then the outcome."""

    questions: Sequence[Discrete]
    outcome: str
    outcomes: tuple[str, ...]

    @classmethod
    def of(cls, predictors: Sequence[Predictor], dataset: Dataset) -> "Nodes":
        """Make nodes of fitted predictors, and refuse any that has no states."""
        questions = []
        for predictor in predictors:
            if predictor.family == "choices":
                message = f"`{predictor.name}` lists several options, and a node has one state at a time"
                hint = "use `kind: categorical`, or give each option a column of its own"
                raise InputError(message, predictor.options.at, hint)
            if not isinstance(predictor, Discrete):
                message = f"`{predictor.name}` is {predictor.kind}, and a network has no continuous node"
                hint = "a node has states: use `kind: binned` for numbers, or leave the column out"
                raise InputError(message, predictor.options.at, hint)
            if not predictor.attributes:
                raise InputError(f"`{predictor.name}` is empty, so it cannot be a node", predictor.options.at)
            questions.append(predictor)
        return cls(questions, dataset.counts.outcome, dataset.outcomes)

    @property
    def names(self) -> list[str]:
        return [*(question.name for question in self.questions), self.outcome]

    @property
    def states(self) -> list[tuple[str, ...]]:
        return [*(question.attributes for question in self.questions), self.outcomes]

    def encode(self, columns: Mapping[str, Column], cases: Cases) -> StateRows:
        """Turn rows into state numbers, which are BLANK where a cell is not known. Raises Unreadable."""
        codes = np.full((len(self.questions) + 1, len(cases.outcomes)), BLANK, dtype=np.int16)
        matcher = Matcher(columns)
        for node, question in enumerate(self.questions):
            name = matcher.find_name(question.name)
            if name is not None:
                codes[node] = question.locate(columns[name])
                Unreadable.raise_first(columns[name], codes[node] == UNREAD, f"a state of `{question.name}`")
        codes[-1] = cases.outcomes
        return self._make_rows(codes, cases.weights)

    def encode_batches(self, dataset: Dataset, progress: Progress) -> Iterator[StateRows]:
        """Read every row again as state numbers, a batch at a time."""
        encoder = BatchEncoder(self, dataset)
        rows = 0
        for source in dataset.inputs.row_sources:
            for batch in dataset.inputs.read_again(source, dataset.plan):
                yield encoder.encode(batch, Place(source.name))
                rows += len(batch.outcomes.codes)
                progress(f"{source.name}: {rows:,} rows")

    def encode_all(self, dataset: Dataset, progress: Progress) -> StateRows:
        """Return every row of a dataset as state numbers."""
        if dataset.is_wholly_sampled:
            return self.encode(dataset.sample.columns, dataset.sample.cases)
        batches = list(self.encode_batches(dataset, progress))
        codes = np.concatenate([batch.codes for batch in batches], axis=1)
        weights = [batch.weights for batch in batches if batch.weights is not None]
        return self._make_rows(codes, np.concatenate(weights) * dataset.scale if weights else None)

    def _make_rows(self, codes: NDArray[np.int16], weights: Floats | None) -> StateRows:
        return StateRows(codes, [len(states) for states in self.states], weights, self.names)


class BatchEncoder:
    """Turns a dataset's batches into state numbers. It holds no rows, so it can be sent to Spark's executors."""

    def __init__(self, nodes: Nodes, dataset: Dataset) -> None:
        self._nodes = nodes
        self._outcomes = Matcher(nodes.outcomes, dataset.merged_outcomes.aliases)
        self._free_text = dataset.free_text

    def encode(self, batch: CaseBatch[Column], at: Place) -> StateRows:
        cases = Cases(batch.outcomes.map(self._find_outcome), batch.weights)
        try:
            return self._nodes.encode(self._free_text.remove(batch.columns), cases)
        except Unreadable as fault:
            raise InputError(f"`{fault.cell}` is not {fault.expected}", at) from None

    def _find_outcome(self, spelling: str) -> int:
        index = self._outcomes.find(spelling)
        return BLANK if index is None else index


class FamilyTables:
    """One table of counts for each node, with an axis for each parent and a last one for the node. They start empty."""

    def __init__(self, nodes: Nodes, families: Sequence[Family], at: Place) -> None:
        self.nodes = nodes
        self.families = families
        self._at = at
        sizes = [len(states) for states in nodes.states]
        shapes = [[sizes[node] for node in family] for family in families]
        size = sum(map(math.prod, shapes))
        limits.NUMBERS.check(size, f"the network's tables hold {size:,} numbers", at, "give the nodes fewer parents")
        self.tables: list[Floats] = [np.zeros(shape) for shape in shapes]

    def add_rows(self, rows: StateRows) -> None:
        """Count each family in the rows where all its members are known."""
        has_gaps = (rows.codes.min(axis=1, initial=0) < 0).tolist()
        for table, family in zip(self.tables, self.families, strict=True):
            slots = rows.codes[family[0]].astype(np.int16 if table.size < 2**15 else np.intp)
            for node, size in zip(family[1:], table.shape[1:], strict=True):
                slots *= size
                slots += rows.codes[node]
            incomplete = [node for node in family if has_gaps[node]]
            if incomplete:
                slots[rows.codes[incomplete].min(axis=0) < 0] = table.size  # One slot past the end, which is dropped.
            table += np.bincount(slots, rows.weights, table.size)[: table.size].reshape(table.shape)

    def add_dataset(self, dataset: Dataset, progress: Progress) -> None:
        """Count every row of a dataset, and add the tables of its saved counts."""
        if dataset.inputs.cluster:
            count = partial(self._count_partition, BatchEncoder(self.nodes, dataset))
            counted = dataset.inputs.cluster.reduce(dataset.plan, count, partial(reduce, _add_tables))
            self.tables = _add_tables(self.tables, counted)
        else:
            for rows in self.nodes.encode_batches(dataset, progress):
                self.add_rows(rows)
        if dataset.inputs.saved:
            self._add_saved_counts(dataset)
        for table in self.tables:
            table *= dataset.scale

    def minus(self, rows: StateRows) -> "FamilyTables":
        """Return the tables that are left without these rows."""
        left = FamilyTables(self.nodes, self.families, self._at)
        left.add_rows(rows)
        left.tables = [np.maximum(whole - held, 0) for whole, held in zip(self.tables, left.tables, strict=True)]
        return left

    def smooth(self, smoothing: Smoothing) -> list[Floats]:
        """Return P(state | parents) for each node. A node with no parents is smoothed as priors are."""
        return [smoothing.priors(table) if table.ndim == 1 else smoothing.shares(table, -1) for table in self.tables]

    def to_json(self) -> list[SavedFamily]:
        """Return the tables as saved counts hold them."""
        names = self.nodes.names
        states = self.nodes.states
        return [
            SavedFamily(
                nodes=[names[node] for node in family],
                states=[list(states[node]) for node in family],
                counts=table.ravel().tolist(),
            )
            for family, table in zip(self.families, self.tables, strict=True)
        ]

    def _count_partition(self, encoder: BatchEncoder, cases: CaseReader) -> list[Floats]:
        """Count one Spark partition's cases in new tables of the same shapes, and return those."""
        part = FamilyTables(self.nodes, self.families, self._at)
        for batch in cases:
            part.add_rows(encoder.encode(batch, cases.at))
        return part.tables

    def _add_saved_counts(self, dataset: Dataset) -> None:
        """Add the tables of each file of saved counts. A saved table is matched to its family by its nodes' names."""
        matcher = Matcher(self.nodes.names)
        aliases = [*(question.aliases for question in self.nodes.questions), dataset.merged_outcomes.aliases]
        finders = list(map(Matcher, self.nodes.states, aliases))
        for file, saved in dataset.inputs.saved.items():
            by_members = {frozenset(map(matcher.find, each.nodes)): each for each in saved.families}
            for table, family in zip(self.tables, self.families, strict=True):
                self._add_saved(table, family, by_members.get(frozenset(family)), finders, Place(file))

    def _add_saved(
        self, table: Floats, family: Family, saved: SavedFamily | None, finders: Sequence[Matcher], at: Place
    ) -> None:
        """Add one saved table, whose nodes and states may stand in another order. `finders` find each node's states."""
        names = self.nodes.names
        if saved is None:
            hint = f"count the rows again with {join_names(names[node] for node in family)} as one family"
            raise InputError(f"these counts were not made for the arrows into `{names[family[-1]]}`", at, hint)
        matcher = Matcher(names[node] for node in family)
        members = [matcher.find(name) for name in saved.nodes]
        axes = [members.index(member) for member in range(len(family))]
        places = [list(map(finders[node].find, saved.states[axis])) for node, axis in zip(family, axes, strict=True)]
        shape = [len(each) for each in saved.states]
        if math.prod(shape) != len(saved.counts) or any(None in each for each in places):
            message = f"the saved counts of `{names[family[-1]]}` do not fit its states"
            raise InputError(message, at, "count the rows again")
        np.add.at(table, np.ix_(*map(np.array, places)), np.reshape(saved.counts, shape).transpose(axes))


def _add_tables(first: Sequence[Floats], second: Sequence[Floats]) -> list[Floats]:
    return [one + other for one, other in zip(first, second, strict=True)]
