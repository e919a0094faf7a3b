"""The fitted model: the one thing that crosses from Python to JavaScript."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any, Literal

import numpy as np

from ..arrays import Floats
from ..cells.column import Column, Labels
from ..cells.python_values import as_cell
from ..cells.spelling import Matcher, Missing
from ..errors import InputError, suggestion
from ..kinds import Discrete, Predictor, Smoothing
from ..kinds.categorical import Categorical
from ..spec.predictors import Options
from ..spec.values import place
from . import naive_bayes
from .calibration import Calibration
from .decision import order_ties
from .evidence import add_terms
from .groups import Groups
from .network import Likeliest, Network, Query
from .plain import PlainAnswers, PlainScorer
from .results import Results
from .rules import Rules
from .unusual import find_unusual

FORMAT = 2

PriorsOrigin = Literal["stated", "counted", "network", "assumed"]
"""`network` means that they follow from a network's stated tables, and `assumed` that nobody gave any."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Model:
    """A naive Bayes model, or a Bayesian network if `network` is set."""

    outcomes: tuple[str, ...]  # Empty for a network that names no outcome.
    predictors: tuple[Predictor, ...]
    """In a network, these are all nodes but the outcome. Each is Discrete, with `probabilities` found by inference."""
    priors: Floats  # [outcomes], with a sum of 1.
    costs: Floats  # [outcomes], with a sum of 1.
    priors_from: PriorsOrigin
    focus: int | None = None  # The outcome whose chance is the headline.
    groups: Groups = field(default_factory=Groups)
    settings: Mapping[str, Floats] = field(default_factory=dict)  # Priors by name. The first are the model's own.
    outcome: str = ""  # The name of the outcome column or node.
    cases: Floats | None = None  # How many were counted for each outcome.
    smoothing: Smoothing | None = None  # None where probabilities are taken as given.
    missing: Missing = field(default_factory=Missing)
    calibration: Calibration | None = None
    """If it is set, the predictors that have a table in it only read the answers, and it says what they tell."""
    network: Network | None = None
    rules: Rules | None = None

    @cached_property
    def names(self) -> list[str]:
        """The predictors' names."""
        return [predictor.name for predictor in self.predictors]

    @cached_property
    def matcher(self) -> Matcher:
        """Finds a predictor's position from any spelling of its name."""
        return Matcher(self.names)

    @cached_property
    def scored(self) -> bool:
        """Whether the results are Fisher's scores, which are not probabilities."""
        return any(predictor.gives_scores for predictor in self.predictors)

    @cached_property
    def has_ratios(self) -> bool:
        """Whether some predictor is stated by its likelihood ratios."""
        return any(isinstance(predictor, Discrete) and predictor.ratios for predictor in self.predictors)

    @cached_property
    def has_limits(self) -> bool:
        """Whether some number could be unusual."""
        return any(predictor.limits for predictor in self.predictors)

    @property
    def takes_only_text(self) -> bool:
        return len(self.predictors) == 1 and self.predictors[0].family == "prose"

    @cached_property
    def baseline(self) -> Floats:
        """[outcomes]: a network's own chances for the outcome, with no evidence. It is empty for any other model."""
        if self.network is None or not self.outcomes:
            return np.zeros(0)
        no_evidence = self.network.make_evidence(cases=1)
        return self.network.marginal(no_evidence, self.network.index[self.outcome]).reshape(-1)

    def choose_setting(self, name: str | None) -> "Model":
        """Return the model with the priors of one of its settings. None leaves it as it is."""
        if name is None:
            return self
        if name not in self.settings:
            hint = suggestion(name, self.settings) if self.settings else "the spec has no `settings`"
            raise InputError(f"`{name}` is not a setting", place(name), hint)
        return self._by_setting[name]

    @cached_property
    def _by_setting(self) -> dict[str, "Model"]:
        """The model with each setting's priors. These are kept, so that each works out its own look-ups only once."""
        return {name: replace(self, priors=priors) for name, priors in self.settings.items()}

    def get_missing(self, predictor: Predictor) -> Missing:
        """Return the answers to a predictor that mean "not known": its own list, or else the model's."""
        return self.missing.adapt(predictor.options.missing)

    def ask(self, cases: Iterable[Mapping[str, object]]) -> Results:
        """Evaluate cases that each map predictors' names to answers. Other names are not read."""
        rows = [self._match_names(case) for case in cases]
        if len(rows) == 1 and self.rules is None and self.network is None:
            return self._weigh_case(rows[0])
        return self.evaluate(self._make_columns(rows), len(rows), unusual=True)

    @cached_property
    def _plain_scorer(self) -> PlainScorer:
        """In a calibrated model, only a predictor that has a table can have a plain answer."""
        predictors = dict(enumerate(self.predictors))
        if self.calibration is not None:
            predictors = {index: predictors[index] for index, table in enumerate(self.calibration.tables) if table}
        missing = list(map(self.get_missing, self.predictors))
        return PlainScorer(predictors, missing, (len(self.predictors), len(self.outcomes)))

    def _weigh_case(self, answers: Mapping[int, str]) -> Results:
        """Evaluate a single case. Only the answers that are not plain are made into columns."""
        plain, others = self._plain_scorer.split(answers)
        has_plain = plain.attributes or plain.numbers
        columns = self._make_columns([others])
        return self._weigh_answers(columns, 1, marginals=False, unusual=True, plain=plain if has_plain else None)

    def find_likeliest(self, case: Mapping[str, object]) -> Likeliest | None:
        """Return a network's most probable state, or None if the case is impossible. It may name the outcome too."""
        if self.network is None:
            raise InputError("only a network has a likeliest state", None, "`explain` gives the likeliest outcome")
        columns = self._make_columns([self._match_names(case)])
        if self.rules is not None:
            columns = self.rules.sift(self.predictors, columns, 1, self._score_alone).counted
        query = Query(self.network, self.outcome, self.baseline, self.predictors, columns, cases=1)
        priors = self.priors
        for name, answer in case.items():
            if self.outcomes and self.matcher.find(name) is None and Matcher([self.outcome]).find(name) == 0:
                priors = priors * self._weigh_outcomes(answer)
        return query.find_likeliest(priors)

    def _weigh_outcomes(self, answer: object) -> Floats:
        """Return the weight [outcomes] that an answer for the outcome itself gives to each."""
        certain = np.eye(len(self.outcomes))
        question = Categorical(name=self.outcome, options=Options(), attributes=self.outcomes, probabilities=certain)
        logs, _ = question.score(Column(Labels.of([as_cell(answer)]), self.missing))
        weights: Floats = np.exp(logs[0])
        return weights

    def _make_columns(self, rows: Sequence[Mapping[int, str]]) -> dict[str, Column]:
        """Return a column for each predictor that some row answers."""
        asked = {index for row in rows for index in row}
        codes = np.arange(len(rows))
        columns = {}
        for index in asked:
            cells = [row.get(index, "") for row in rows]
            columns[self.names[index]] = Column(Labels(cells, codes), self.get_missing(self.predictors[index]))
        return columns

    def _match_names(self, case: Mapping[str, object]) -> dict[int, str]:
        """Return a case's answers as cells, by their predictors' positions. Unknown names are dropped."""
        positions = zip(map(self.matcher.find, case), case.values(), strict=True)
        return {index: as_cell(answer) for index, answer in positions if index is not None}

    def evaluate(
        self, columns: Mapping[str, Column], cases: int, marginals: bool = True, unusual: bool = False
    ) -> Results:
        """Evaluate columns of answers, keyed by the predictors' exact names. A column that is absent is unanswered.

        In a network, `marginals` also asks for the chances of every node's states. `unusual` also asks which numbers
        are outside their limits.
        """
        if self.rules is None:
            return self._weigh_answers(columns, cases, marginals, unusual)
        sifting = self.rules.sift(self.predictors, columns, cases, self._score_alone)
        results = self._weigh_answers(sifting.counted, cases, marginals, unusual)
        ignored = sifting.add_ignored(results.ignored, self.names)
        guidance = self.rules.guide(self.predictors, sifting, cases, self.focus)
        return replace(results, ignored=ignored, unmet=sifting.unmet, guidance=guidance)

    def _score_alone(self, name: str, column: Column) -> Floats:
        """Return the log-likelihoods [cases, outcomes] of one predictor's answers, with no others."""
        return self._weigh_answers({name: column}, len(column), marginals=False).logs

    def _weigh_answers(
        self,
        columns: Mapping[str, Column],
        cases: int,
        marginals: bool,
        unusual: bool = False,
        plain: PlainAnswers | None = None,
    ) -> Results:
        """Evaluate answers that all count. A single case may have some in `plain`, which then have no column."""
        shape = (cases, len(self.outcomes))
        nodes = None
        if self.calibration is not None:
            evidence = add_terms(self.calibration.score_answers(self.predictors, columns, cases, plain), shape)
        elif self.network is None:
            plain_terms = [] if plain is None else [self._plain_scorer.score(plain)]
            evidence = add_terms(chain(plain_terms, naive_bayes.score_answers(self.predictors, columns)), shape)
        else:
            query = Query(self.network, self.outcome, self.baseline, self.predictors, columns, cases)
            evidence = query.term
            if marginals:
                nodes = query.find_marginals(self.priors)
        ignored = {name: flags for name, flags in evidence.ignored.items() if np.count_nonzero(flags)}
        far_off = find_unusual(self.predictors, columns) if unusual and columns else {}
        return Results(
            self.outcomes,
            evidence.logs,
            self.priors,
            self.costs,
            ignored,
            self.scored,
            nodes,
            far_off,
            groups=self.groups,
        )

    def _export_predictor(self, index: int) -> dict[str, object]:
        """Return one predictor's entry in the model's JSON."""
        predictor = self.predictors[index]
        entry = predictor.export() if self.calibration is None else self.calibration.export_predictor(index, predictor)
        if predictor.options.missing is not None:
            entry["missing"] = self.get_missing(predictor).texts
        if predictor.limits:
            entry["limits"] = predictor.limits
        return entry

    def export(self) -> dict[str, Any]:
        """Return all that the script needs, ready for JSON. templates/runtime/types.d.ts describes it."""
        fields = {
            "format": FORMAT,
            "outcomes": self.outcomes,
            "priors": self.priors,
            "costs": self.costs,
            "tieOrder": order_ties(self.outcomes),
            "missing": self.missing.texts,
            "predictors": [self._export_predictor(index) for index in range(len(self.predictors))],
        }
        if self.calibration is not None:
            fields["usual"] = self.calibration.usual
        if self.focus is not None:
            fields["focus"] = self.focus
        fields |= self.groups.export()
        if self.settings:
            fields["settings"] = [{"name": name, "priors": priors} for name, priors in self.settings.items()]
        if self.rules is not None:
            fields["rules"] = self.rules.export()
        if self.network is not None:
            fields |= {"outcome": self.outcome, "network": self.network.export()}
        return fields
