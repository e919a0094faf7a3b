"""How well a model did on rows that it had not seen."""

from dataclasses import dataclass
from typing import Literal

Method = Literal["cross-validation", "held-out", "test"]
Gap = Literal["overconfident", "underconfident"]
FEW_CASES = 10


@dataclass(frozen=True)
class CalibrationBin:
    predicted: float  # The mean probability given.
    observed: float  # How often that outcome was the true one.
    cases: float
    interval: tuple[float, float]  # Of `observed`: Wilson's, at 95%.


@dataclass(frozen=True)
class OutcomeReport:
    """One outcome against all the others. A figure is None where no case defines it."""

    cases: float
    expected: float  # The sum of the chances that it was given.
    sensitivity: float | None
    specificity: float | None
    precision: float | None
    auc: float | None
    roc: list[tuple[float, float]]  # (false positive rate, sensitivity), thinned for drawing.
    calibration: list[CalibrationBin]  # Of the chances that it was given.


@dataclass(frozen=True)
class DecisionCurve:
    """The net benefit of acting on one of two outcomes wherever its chance reaches a threshold."""

    outcome: int  # The focus, or else the rarer one.
    thresholds: list[float]
    model: list[float]  # At each threshold.
    everyone: list[float]  # Of acting on every case. That of acting on none is 0.


@dataclass(frozen=True)
class FewAnswers:
    """The skill where each case answers only some questions, chosen at random."""

    answers: int
    skill: float
    textbook_skill: float | None


@dataclass(frozen=True)
class LongForm:
    """The model that `max_questions` cut short."""

    questions: int
    skill: float


@dataclass(frozen=True)
class Report:
    """Probabilities are judged with the priors of the training rows and no costs, as the rows themselves have them."""

    method: Method
    """`held-out` is one split of the rows; `test` is the spec's own `test:` data."""
    folds: int
    cases: float  # How many were scored.
    cases_counted: float  # How many the model learned from. More than `cases` for a sample, or with saved counts.
    is_survey: bool  # Whether both are effective cases, worked out from a survey's weights.
    kept_together: Literal["people", "copies"] | None  # The rows that no fold split.
    questions: int
    skill: float  # 1 − log loss / the log loss of the base rates.
    skill_interval: tuple[float, float]  # At 95%.
    textbook_skill: float | None  # On the same folds. None for a model that is the textbook's, or a network.
    few_answers: list[FewAnswers]
    long_form: LongForm | None
    gap: Gap | None  # How the chances clearly failed to come true, if they did.
    accuracy: float
    accuracy_interval: tuple[float, float]  # Wilson's, at 95%.
    baseline: float  # The accuracy of always guessing the commonest outcome.
    log_loss: float
    brier: float  # Summed over the outcomes, and halved for two, as scikit-learn has it.
    auc: float | None  # The mean over the outcomes.
    confidence: float  # The mean probability given to the chosen outcome. Above `accuracy`, the model is overconfident.
    outcomes: list[OutcomeReport]
    confusion: list[tuple[int, int, float]]  # (true outcome, chosen outcome, cases), where there are any.
    calibration: list[CalibrationBin]
    """Of the chosen outcome's probability, in up to ten bins; with two outcomes, of the second outcome's."""
    decision_curve: DecisionCurve | None  # Only for two outcomes.
    page_accuracy: float | None
    """Where stated priors or costs change some decisions: the accuracy of the decisions that the page makes."""

    @property
    def beats_guessing(self) -> bool:
        """Whether the chances were clearly better than quoting the base rates."""
        return self.skill_interval[0] > 0

    @property
    def barely_scored(self) -> list[int]:
        """The outcomes with too few scored cases for their figures to mean much."""
        return [index for index, each in enumerate(self.outcomes) if each.cases < FEW_CASES]


def round_skill(skill: float) -> int:
    """Return a skill in whole points out of 100, as it is quoted everywhere. No model is quoted as perfect."""
    return min(round(skill * 100), 99)
