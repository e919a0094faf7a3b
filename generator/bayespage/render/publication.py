"""Everything that the files of one model are made from."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Raw

from ..assess.design_effects import measure_design_effects
from ..assess.report import Report
from ..cells.spelling import is_default_name
from ..count.sample import Sample
from ..kinds import Discrete
from ..learn.fit import Fit, Key
from ..learn.focus import list_tests
from ..model import Model
from ..spec import Spec
from ..spec.names import find_positions
from ..spec.page import Outcome
from ..storage.json import encode_json, encode_rows
from .counted import find_counted_tables
from .runtime import Runtime, choose_runtime

_CODE = re.compile(r"[-+]?\d+|y(es)?|no?|true|false", re.IGNORECASE)


class PublishedCases(NamedTuple):
    """The training rows, where the spec says `publish_cases: true`."""

    answers: list[list[str]]  # For each row, in the order of the model's predictors.
    outcomes: list[int]  # Each row's true outcome.
    weights: list[float] | None

    @classmethod
    def of(cls, rows: Sample, names: Sequence[str]) -> "PublishedCases":
        """Take the cells of the named predictors from the rows. A predictor with no column gets empty cells."""

        def read_cells(name: str) -> list[str]:
            if name not in rows.columns:
                return [""] * rows.size
            spellings, codes = rows.columns[name].labels()
            return [spellings[code] for code in codes.tolist()]

        outcomes, weights = rows.cases
        columns = [read_cells(name) for name in names]
        answers = [list(row) for row in zip(*columns, strict=True)]
        return cls(answers, outcomes.tolist(), None if weights is None else weights.tolist())


class StatedTest(NamedTuple):
    """A predictor that the spec states as a test."""

    question: int
    label: str
    detects: int  # The outcome that a positive result points to.
    positive: int  # The attribute of a positive result.
    sensitivity: float
    specificity: float


@dataclass(frozen=True)
class Publication:
    """A model, with its spec and all else that its page tells of it."""

    spec: Spec
    model: Model
    report: Report | None = None  # None where there were no rows to score.
    cases: PublishedCases | None = None
    has_rarer_outcomes: bool = False  # Whether some outcomes were too rare to publish.
    key: Key | None = None
    design_effects: list[float] | None = None  # Of the priors and of each predictor, where people have several rows.

    @classmethod
    def of(cls, spec: Spec, fit: Fit, report: Report | None) -> "Publication":
        """Gather all that a model's files are rendered from. Where the spec publishes its rows, they are read again."""
        cases = None
        if spec.publish_cases and fit.estimator:
            cases = PublishedCases.of(fit.estimator.dataset.read_all_rows(), fit.model.names)
        has_rarer_outcomes = bool(fit.estimator and fit.estimator.dataset.rare_outcomes)
        if fit.key:
            spec = replace(spec, outcomes=fit.key.outcomes)
        return cls(spec, fit.model, report, cases, has_rarer_outcomes, fit.key, measure_design_effects(fit))

    @cached_property
    def _exported(self) -> dict[str, Any]:
        return self.model.export()

    @cached_property
    def compiled(self) -> dict[str, Raw]:
        """The compiled model, with each part encoded once for all the files that hold it."""
        parts = self._exported.items()
        return {key: encode_rows(part) if key == "predictors" else encode_json(part) for key, part in parts}

    @cached_property
    def counted_tables(self) -> list[int]:
        """The predictors whose probabilities the scripts work out from their counts."""
        return find_counted_tables(self.model)

    @cached_property
    def lean(self) -> dict[str, Raw]:
        """The compiled model as the scripts hold it, with null for each of the counted tables."""
        if not self.counted_tables:
            return self.compiled
        entries = list(self._exported["predictors"])
        for index in self.counted_tables:
            entries[index] = entries[index] | {"probabilities": None}
        return self.compiled | {"predictors": encode_rows(entries)}

    @cached_property
    def runtime(self) -> Runtime:
        return choose_runtime(self.model)

    @cached_property
    def families(self) -> Counter[str]:
        """How many predictors each family has."""
        return Counter(predictor.family for predictor in self.model.predictors)

    @cached_property
    def list_lengths(self) -> list[int]:
        """How many attributes each discrete predictor has."""
        return [len(each.attributes) for each in self.model.predictors if isinstance(each, Discrete)]

    @cached_property
    def tests(self) -> list[StatedTest]:
        """The spec's tests, but for any that it gives more attributes than `positive` and `negative`."""
        stated = list_tests(self.spec)
        tests = []
        for question, predictor in enumerate(self.model.predictors):
            if predictor.name in stated and isinstance(predictor, Discrete) and len(predictor.attributes) == 2:
                [detects] = find_positions([stated[predictor.name].detects], self.model.outcomes, "an outcome")
                [positive] = find_positions(["positive"], predictor.attributes, "an attribute")
                sensitivity = predictor.probabilities[positive, detects]
                specificity = predictor.probabilities[1 - positive, 1 - detects]
                tests.append(StatedTest(question, predictor.label, detects, positive, sensitivity, specificity))
        return tests

    @cached_property
    def outcomes(self) -> list[Outcome]:
        """The outcomes as the reader sees them.

        `1`, `yes` or `high` says little alone. Such an outcome is shown after the name of its column or node, as in
        `survived: 1`, unless the spec gives it a label.
        """
        subject = _find_subject(self.model)
        lead = subject if subject.endswith(("?", ":")) else f"{subject}:"
        outcomes = []
        for name in self.model.outcomes:
            outcome = self.spec.describe_outcome(name)
            if subject and outcome.label == name:
                outcome = replace(outcome, label=f"{lead} {name}")
            outcomes.append(outcome)
        return outcomes


def is_code(name: str) -> bool:
    """Say whether a name is one such as `1` or `yes`, which says little alone."""
    return bool(_CODE.fullmatch(name))


def _find_subject(model: Model) -> str:
    """Return the name to put before each outcome, or "" if the outcomes are clear without one."""
    if model.network is None or not model.outcomes:
        are_codes = all(map(is_code, model.outcomes))
        return model.outcome if are_codes and not is_default_name(model.outcome) else ""
    node = model.network.nodes[model.network.index[model.outcome]]
    states = set(node.states)
    shares_a_state = any(other is not node and not states.isdisjoint(other.states) for other in model.network.nodes)
    if len(node.states) == 2 or shares_a_state:
        return node.label or node.name
    return ""
