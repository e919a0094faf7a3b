"""What a model says of a batch of cases: the three views, the decision and a network's marginals."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints, log, shares_of_logs
from .decision import UNDECIDED, decide
from .groups import Groups
from .guidance import Guidance

VIEWS = ("likelihood", "posterior", "adjusted")
HALF_UP = 0.5 + 1e-7
"""Added before rounding down. The excess makes Python and JavaScript round a half alike when its last bit differs."""


def format_probability(probability: float, decimals: int = 4) -> str:
    """Write a probability with a fixed number of decimals. A half rounds up, as it does in the page."""
    return f"{int(probability * 10**decimals + HALF_UP) / 10**decimals:.{decimals}f}"


def normalise(logs: Floats) -> Floats:
    """Turn log weights [cases, outcomes] into probabilities. A case with no possible outcome gets zeros."""
    by_outcome = np.ascontiguousarray(logs.T)  # numpy reduces long rows much faster than short ones.
    probabilities, _ = shares_of_logs(by_outcome, axis=0)
    return probabilities.T


class Marginal(NamedTuple):
    """The chances of one node's states, given each case's answers."""

    states: Sequence[str]
    probabilities: Floats  # [cases, states]; zeros where the evidence is impossible.


@dataclass(frozen=True, eq=False)
class Results:
    """The results of a batch of cases. Each is worked out when it is first read.

    The views are [cases, outcomes]. Where every outcome is ruled out, they are 0 and the decision is UNDECIDED.
    """

    outcomes: Sequence[str]
    logs: Floats  # [cases, outcomes]: the log-likelihoods, already weighed.
    priors: Floats
    costs: Floats
    ignored: Mapping[str, Flags] = field(default_factory=dict)  # Only the predictors with some ignored answer.
    scored: bool = False  # Whether the likelihoods come from Fisher's scores.
    marginals: Mapping[str, Marginal] | None = None
    unusual: Mapping[str, Flags] = field(default_factory=dict)  # Only the predictors with some far-off number.
    unmet: Mapping[str, Flags] = field(default_factory=dict)  # The ignored answers whose `when` does not hold.
    guidance: Guidance | None = None  # Only a model with rules has any.
    groups: Groups = field(default_factory=Groups)

    def __len__(self) -> int:
        return len(self.logs)

    @cached_property
    def likelihood(self) -> Floats:
        """The view of the evidence alone, as if the priors were equal."""
        return normalise(self.logs) * self._possible

    @cached_property
    def posterior(self) -> Floats:
        """The view of the evidence and the priors: each outcome's chance."""
        if len(set(self.costs.tolist())) <= 1:
            return self.adjusted
        return normalise(self.logs + log(self.priors)) * self._possible

    @cached_property
    def adjusted(self) -> Floats:
        """The view of the evidence, the priors and the costs."""
        return normalise(self.logs + log(self.priors * self.costs))

    @cached_property
    def _possible(self) -> Flags:
        """[cases, 1]: whether the adjusted view leaves any outcome."""
        return np.not_equal(self.decision, UNDECIDED)[:, None]

    @cached_property
    def scores(self) -> Floats:
        """Under Fisher's method, the scores that `likelihood` normalises."""
        return np.exp(self.logs)

    @cached_property
    def group_totals(self) -> Floats:
        """[cases, groups]: the posterior of each group's outcomes together."""
        return self.groups.add_up(self.posterior)

    @cached_property
    def decision(self) -> Ints:
        """[cases]: the index of the chosen outcome."""
        return decide(self.adjusted, self.outcomes)

    @property
    def is_unusual(self) -> Flags:
        """[cases]: whether some number is outside its limits."""
        flags: Flags = np.logical_or.reduce([np.zeros(len(self), dtype=np.bool_), *self.unusual.values()])
        return flags

    def _list_names(self, flags_by_name: Mapping[str, Flags]) -> list[list[str]]:
        """List, for each case, the names that are flagged in it."""
        names: list[list[str]] = [[] for _ in range(len(self))]
        for name, flags in flags_by_name.items():
            for row in np.flatnonzero(flags).tolist():
                names[row].append(str(name))
        return names

    def records(self) -> list[dict[str, Any]]:
        """Return each case as plain values, as `predict --format jsonl` prints it."""
        columns: dict[str, Sequence[object]] = {}
        undecided = self.decision == UNDECIDED
        if self.outcomes:
            outcomes = [str(outcome) for outcome in self.outcomes]
            decisions = [*outcomes, None]  # UNDECIDED indexes the last.
            columns["decision"] = [decisions[index] for index in self.decision.tolist()]
            views = (*VIEWS, "scores") if self.scored else VIEWS
            for view in views:
                by_outcome = _label_rows(outcomes, getattr(self, view).tolist())
                columns[view] = _blank_rows(by_outcome, undecided)
        if self.groups.names:
            by_group = _label_rows(self.groups.names, self.group_totals.tolist())
            columns["groups"] = _blank_rows(by_group, undecided)
        if self.marginals:
            columns["marginals"] = _list_marginals(self.marginals)
        columns["ignored"] = self._list_names(self.ignored)
        if self.guidance:
            columns |= self.guidance.list_fields(self.posterior, self.is_unusual)
        records = _label_rows(list(columns), zip(*columns.values(), strict=True))
        if self.unusual:
            for record, names in zip(records, self._list_names(self.unusual), strict=True):
                if names:
                    record["unusual"] = names
        return records


def _list_marginals(marginals: Mapping[str, Marginal]) -> list[object]:
    """Return, for each case, the chances by node and then by state. An impossible case gets None."""
    nodes = [_label_rows(states, table.tolist()) for states, table in marginals.values()]
    cases = _label_rows([str(name) for name in marginals], zip(*nodes, strict=True))
    any_node = next(iter(marginals.values()))
    return _blank_rows(cases, any_node.probabilities.sum(axis=1) == 0)


def _label_rows(keys: Sequence[str], rows: Iterable[Iterable[object]]) -> list[dict[str, object]]:
    """Make each row a dict with these keys."""
    return list(map(dict, map(zip, repeat(keys), rows)))


def _blank_rows(rows: Iterable[object], blank: Flags) -> list[object]:
    """Return the rows, with None in place of the flagged ones."""
    result = list(rows)
    for row in blank.nonzero()[0].tolist():
        result[row] = None
    return result
