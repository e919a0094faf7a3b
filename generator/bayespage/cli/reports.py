"""What the command says of each model."""

from collections.abc import Iterator

from ..assess.report import Report, round_skill
from ..cells.numbers import clamp_share
from ..site import ModelBuild
from ..storage.paths import has_spec_suffix
from .console import Console, blank_controls, format_command


def report_build(console: Console, build: ModelBuild) -> None:
    """Say how a model was understood and how well it does, with its notices, advice and errors."""
    if build.summary:
        console.say(str(build.path), heading=True)
    for line in build.summary:
        console.say(f"  {line}")
    if build.assessment:
        console.say(f"  {_format_skill(build.assessment)}")
    console.show_problems("notice", build.notices, "  ", even_if_quiet=bool(build.errors))
    console.show_problems("advice", build.advice, "  ")
    console.show_problems("error", build.errors)
    if build.errors and not has_spec_suffix(build.path):
        console.say(f"if the fix is a key, it goes in a spec, which {format_command('init', build.path)} starts")


def format_card(build: ModelBuild) -> str:
    """Return the model card as text: the overall figures, and a row for each outcome."""
    report = build.assessment
    if report is None:
        return blank_controls(f"{build.path}: not validated, as there are no rows to score")
    figures = {"log loss": report.log_loss, "Brier score": report.brier, "ROC area": report.auc}
    width = max(len(name) for name in [*build.outcomes, "outcome"])
    lines = [
        f"{build.path}: {_format_skill(report)}",
        *(f"  {line}" for line in _list_comparisons(report)),
        f"  {_format_accuracy(report)}",
        "  " + ", ".join(f"{name} {value:.3f}" for name, value in figures.items() if value is not None),
        f"  {'outcome':{width}}      cases  sensitivity  specificity    precision",
    ]
    for name, outcome in zip(build.outcomes, report.outcomes, strict=True):
        shares = (outcome.sensitivity, outcome.specificity, outcome.precision)
        cells = "".join(f"{_format_percent(share):>13}" for share in shares)
        lines.append(f"  {name:{width}} {_format_cases(outcome.cases):>10}{cells}")
    return blank_controls("\n".join(lines))


def _format_skill(report: Report) -> str:
    """Return one line on the model's skill, with its interval and how it was measured."""
    low, high = map(round_skill, report.skill_interval)
    methods = {
        "cross-validation": f"{report.folds}-fold cross-validation",
        "held-out": "one held-out split",
        "test": "the test data",
    }
    cases = f"{_format_cases(report.cases)} {'effective cases' if report.is_survey else 'cases'}"
    line = f"skill {round_skill(report.skill)} of 100 ({low} to {high}) on {cases} by {methods[report.method]}"
    return f"{line}; its chances are {report.gap}" if report.gap else line


def _list_comparisons(report: Report) -> Iterator[str]:
    """Yield a line for the skill of the textbook model, of fewer answers, and of all the questions."""
    if report.textbook_skill is not None:
        yield f"the textbook model has a skill of {round_skill(report.textbook_skill)}"
    for few in report.few_answers:
        yield f"with {few.answers} of {report.questions} questions answered, the skill is {round_skill(few.skill)}"
    if report.long_form:
        yield f"without `max_questions`, the skill is {round_skill(report.long_form.skill)}"


def _format_accuracy(report: Report) -> str:
    """Return one line on the accuracy, beside that of always guessing the commonest outcome."""
    low, high = map(_format_percent, report.accuracy_interval)
    accuracy = f"accuracy {_format_percent(report.accuracy)} ({low} to {high})"
    return f"{accuracy}; always guessing the commonest gives {_format_percent(report.baseline)}"


def _format_cases(cases: float) -> str:
    """Return a number of cases with at most one decimal. Weights can make it fractional."""
    return f"{cases:,.1f}".removesuffix(".0")


def _format_percent(share: float | None) -> str:
    """Return a share as a percentage, or a dash if there is none."""
    if share is None:
        return "–"
    sign, shown = clamp_share(share)
    return f"{sign}{shown:.1%}"
