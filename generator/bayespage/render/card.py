"""The model card: a report, as the verdicts and shapes that templates/page/card.html shows."""

from ..assess.report import FEW_CASES, FewAnswers, Report, round_skill
from .plots import CalibrationPlot, DecisionPlot, draw_line, plot_calibration, plot_decisions

_MOST_MATRIX_OUTCOMES = 20  # With more, the commonest mistakes are listed instead.
_MOST_MISTAKES = 12
_MOST_CURVES = 24
_FEWEST_PLOTTED_CASES = 50  # A plot of fewer shows only noise.


def format_skill(skill: float) -> str:
    """Write a skill in whole points out of 100, with a true minus sign."""
    return str(round_skill(skill)).replace("-", "−")


class ModelCard:
    """What the card's template sees as `page.card`."""

    points = staticmethod(format_skill)

    def __init__(self, report: Report) -> None:
        self._report = report

    @property
    def honesty(self) -> str:
        """The key of the words that say whether the chances can be taken at face value."""
        return f"card.{self._report.gap or 'calibrated'}"

    @property
    def warning(self) -> str:
        """The key of the words that stand beside the result's figure if the chances do not come true, or ""."""
        return f"card.{self._report.gap}_figure" if self._report.gap else ""

    @property
    def has_plots(self) -> bool:
        return self._report.cases >= _FEWEST_PLOTTED_CASES

    @property
    def skills(self) -> list[FewAnswers]:
        """The skills with all answers and with fewer. The list is empty where there is nothing to compare."""
        report = self._report
        if not report.few_answers and report.textbook_skill is None:
            return []
        return [FewAnswers(report.questions, report.skill, report.textbook_skill), *report.few_answers]

    @property
    def page_accuracy(self) -> float:
        """The accuracy of the decisions that the page makes, with its priors and costs."""
        return self._report.accuracy if self._report.page_accuracy is None else self._report.page_accuracy

    @property
    def matrix(self) -> list[list[float]] | None:
        """The cases by true outcome and chosen outcome, or None if there are too many outcomes to show."""
        size = len(self._report.outcomes)
        if size > _MOST_MATRIX_OUTCOMES:
            return None
        rows = [[0.0] * size for _ in range(size)]
        for true, chosen, cases in self._report.confusion:
            rows[true][chosen] = cases
        return rows

    @property
    def mistakes(self) -> list[tuple[int, int, float]]:
        """The commonest mistakes, each as the true outcome, the chosen outcome and the number of cases."""
        mistakes = [(true, chosen, cases) for true, chosen, cases in self._report.confusion if true != chosen]
        mistakes.sort(key=lambda mistake: -mistake[2])
        return mistakes[:_MOST_MISTAKES]

    @property
    def roc(self) -> list[tuple[int, str]]:
        """Each outcome's index, and its ROC curve as an SVG path. Two outcomes need only one curve."""
        outcomes = self._report.outcomes
        curves = [(index, draw_line(outcome.roc)) for index, outcome in enumerate(outcomes) if outcome.roc]
        if len(outcomes) == 2:
            return [curve for curve in curves if curve[0] == self.subject]
        return curves[:_MOST_CURVES]

    @property
    def subject(self) -> int | None:
        """The outcome that the plots are about: one of two. None means whichever outcome was chosen."""
        if self._report.decision_curve:
            return self._report.decision_curve.outcome
        return 1 if len(self._report.outcomes) == 2 else None

    @property
    def calibration(self) -> CalibrationPlot:
        """The main calibration plot: of the subject's chances, or else of the chosen outcome's."""
        report = self._report
        bins = report.calibration if self.subject is None else report.outcomes[self.subject].calibration
        return plot_calibration(bins)

    @property
    def outcome_calibrations(self) -> list[tuple[int, CalibrationPlot]]:
        """The commonest outcomes' indices, each with its own calibration. Two outcomes need only the main plot."""
        outcomes = self._report.outcomes
        if len(outcomes) == 2:
            return []
        tested = [index for index, outcome in enumerate(outcomes) if outcome.cases >= FEW_CASES]
        tested.sort(key=lambda index: -outcomes[index].cases)
        return [(index, plot_calibration(outcomes[index].calibration)) for index in sorted(tested[:_MOST_CURVES])]

    @property
    def decisions(self) -> DecisionPlot | None:
        """The plot of the decision curve, or None where the report has no such curve."""
        curve = self._report.decision_curve
        return plot_decisions(curve) if curve else None
