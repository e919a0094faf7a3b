"""How well a model did on rows that it had not seen."""

from dataclasses import dataclass
from typing import Literal

Method = Literal["cross-validation", "held-out", "test"]
FEW_CASES = 10


@dataclass(frozen=True)
class OutcomeReport:
    """One outcome against all the others. A figure is None where no case defines it."""

    cases: float
    sensitivity: float | None
    specificity: float | None
    precision: float | None
    auc: float | None
    roc: list[tuple[float, float]]  # (false positive rate, sensitivity), thinned for drawing.


@dataclass(frozen=True)
class CalibrationBin:
    predicted: float  # The mean probability given.
    observed: float  # How often that outcome was the true one.
    cases: float


@dataclass(frozen=True)
class Report:
    """Probabilities are judged with the priors of the training rows and no costs, as the rows themselves have them."""

    method: Method
    """`held-out` is one split of the rows; `test` is the spec's own `test:` data."""
    folds: int
    cases: float  # How many were scored.
    cases_counted: float  # How many the model learned from. More than `cases` for a sample, or with saved counts.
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
    temperature: float = 1.0
    page_accuracy: float | None = None
    """Where stated priors or costs change some decisions: the accuracy of the decisions that the page makes."""

    @property
    def beats_guessing(self) -> bool:
        return self.accuracy_interval[0] > self.baseline

    @property
    def barely_scored(self) -> list[int]:
        """The outcomes with too few scored cases for their figures to mean much."""
        return [index for index, each in enumerate(self.outcomes) if each.cases < FEW_CASES]
