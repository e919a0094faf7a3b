"""The Spec. Its keys' annotations drive the checks, the messages and the JSON Schema alike."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Literal

from ..cells.spelling import Matcher
from ..errors import Errors
from .listed import check_listing, has_merges
from .page import Outcome, PageKeys
from .predictors import Options, TextOptions
from .record import NOT_A_KEY, SpecRecord
from .rules import ExpectedInterval, RuleKeys
from .sources import SourceKeys
from .stated import MEstimate, Probabilities, Weights
from .values import Amount, Independent, Names, Positive, place

FEWEST_CALIBRATED_CASES = 50


@dataclass(frozen=True, kw_only=True)
class Expectation(SpecRecord):
    """A result that must hold for some answers."""

    given: Annotated[dict[str, str | list[str] | dict[str, str]], "The answers."] = field(default_factory=dict)
    setting: Annotated[str | None, "The one of `settings` whose priors are used. Default: the first."] = None
    decision: Annotated[str | None, "An outcome, or `null` where all are ruled out."] = None
    likelihood: Probabilities | None = None
    posterior: Probabilities | None = None
    adjusted: Probabilities | None = None
    scores: Probabilities | None = None
    groups: Annotated[Probabilities | None, "The total of each group of outcomes."] = None
    marginals: dict[str, Probabilities] | None = None
    interval: Annotated[ExpectedInterval | None, "Of the focus's chance, in a model with likelihood ratios."] = None
    action: Annotated[str | None, "What the action says, or `null` for none."] = None
    alerts: Annotated[list[str] | None, "What each alert that holds says."] = None
    ignored: Annotated[list[str] | None, "The predictors whose answers are left out."] = None


@dataclass(frozen=True, kw_only=True)
class Spec(PageKeys, RuleKeys, SourceKeys):
    """One model: where it comes from, how it is fitted, and how its page looks."""

    has_independent_keys = True

    name: str = field(default="model", metadata=NOT_A_KEY)
    folder: Path = field(default=Path(), metadata=NOT_A_KEY)

    outcome: Annotated[
        str | None, "The outcome column or node. Default: the last column, or the first of `traits`."
    ] = None
    outcomes: Annotated[Names | dict[str, str | Outcome] | None, "The outcomes, in order."] = None
    predictors: Annotated[dict[str, Options], Independent(), "Kinds and labels, by predictor."] = field(
        default_factory=dict
    )
    missing: Annotated[list[str] | None, 'The cell texts that mean "not known".'] = None

    smoothing: Annotated[Literal["none"] | Amount | MEstimate | None, "Added to every count. Default: 1."] = None
    variance: Annotated[Literal["sample", "population"] | None, "Divide by n − 1, or by n. Default: sample."] = None
    priors: Annotated[Weights | None, "How common each outcome is: a map, a list, `3:2:1` or `equal`."] = None
    costs: Annotated[Weights | None, "The relative cost of missing each outcome."] = None
    focus: Annotated[str | None, "The outcome or the group whose chance is the headline, or `none`."] = None
    settings: Annotated[
        dict[str, Weights] | None, "Priors by name, for the reader to choose from. The first is the default."
    ] = None
    max_questions: Annotated[Positive | None, "Keep only so many questions: those that tell the most together."] = None
    calibrate: Annotated[bool | None, "`false` gives the textbook model. Default: true from 50 cases up."] = None
    expect: Annotated[list[Expectation], "Results that must hold, or the build fails."] = field(default_factory=list)

    def check(self, name: str, errors: Errors) -> None:
        super().check(name, errors)
        self.check_rules(errors)
        check_listing(self.outcomes, errors)
        if self.data is None and has_merges(self.outcomes):
            hint = "add up their numbers under one name"
            errors.add("`from` merges outcomes only in a model from `data`", place(self.outcomes), hint)

    def select_predictors(self, names: Iterable[str]) -> dict[str, Options]:
        """Return the entries of `predictors` that must be among a source's names. One with no evidence need not be."""
        matcher = Matcher(names)
        return {name: each for name, each in self.predictors.items() if each.evidence or matcher.find(name) is not None}

    def should_calibrate(self, cases: float) -> bool:
        """Say whether a model from rows with so many cases is calibrated. Otherwise it is the textbook model.

        An author who sets one of the textbook model's own keys is taken to want that model.
        """
        if self.calibrate is not None:
            return self.calibrate
        methods = [options.method for options in self.predictors.values() if isinstance(options, TextOptions)]
        has_textbook_key = any(key is not None for key in (self.smoothing, self.variance, *methods))
        return cases >= FEWEST_CALIBRATED_CASES - 1e-6 and not has_textbook_key

    def describe_outcome(self, outcome: str) -> Outcome:
        """Return how to show an outcome. Its label is its name unless the spec gives one."""
        stated = self.outcomes.get(outcome, "") if isinstance(self.outcomes, dict) else ""
        if isinstance(stated, Outcome):
            return replace(stated, label=stated.label or outcome)
        return Outcome(label=stated or outcome)
