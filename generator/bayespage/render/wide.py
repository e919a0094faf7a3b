"""Which fields of a wide form are printed. ui/features/wide.js copies the others from those, as they are wanted."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ..kinds import Predictor
from ..kinds.binned import Binned
from ..kinds.gaussian import Gaussian
from .form import MOST_BUTTONS, FormQuestion
from .overrides import find_overrides
from .publication import Publication

# A form is wide past either of these.
MOST_QUESTIONS = 500
_MOST_ATTRIBUTES = 100_000

# A wide form lists about so many at a time.
_LISTED_QUESTIONS = 50
_LISTED_ATTRIBUTES = 20_000

_MEASURES = (Gaussian, Binned)
_FIELD_TEMPLATES = ("page/form.html", "page/fields.html", "page/kinds/")


class WideForm(NamedTuple):
    """What templates see as `page.wide`. ui/types.d.ts describes it too."""

    step: int  # How many questions are listed at first, and how many more at a time.
    order: list[int]  # The questions, as the form has them.
    copies: list[dict[str, object] | None]  # By question: how to make its field, or None if that is printed.


def is_wide(publication: Publication) -> bool:
    """Say whether a form is too large to print. One whose fields come from the author's templates is printed whole."""
    if len(publication.model.predictors) <= MOST_QUESTIONS and sum(publication.list_lengths) <= _MOST_ATTRIBUTES:
        return False
    return not any(name.startswith(_FIELD_TEMPLATES) for name in find_overrides(publication.spec))


def plan_wide_form(questions: Sequence[FormQuestion], order: list[int]) -> WideForm:
    """Choose the fields to print: the first few, the first of each shape, and those that cannot be copied."""
    attributes = sum(len(question.labels) for question in questions)
    step = max(1, min(_LISTED_QUESTIONS, _LISTED_ATTRIBUTES * len(questions) // max(attributes, 1)))
    copies: list[dict[str, object] | None] = [None] * len(questions)
    originals: dict[Hashable, int] = {}
    for place, index in enumerate(order):
        question = questions[index]
        if not _can_copy(question):
            continue
        details = _list_details(question.predictor)
        original = originals.setdefault((_find_shape(question), *details), index)
        if original != index and place >= step:
            copies[index] = {"like": original, **details}
    return WideForm(step, order, copies)


def _can_copy(question: FormQuestion) -> bool:
    """Say whether a field is a plain number or a plain choice, which is always asked."""
    predictor = question.predictor
    options = predictor.options
    has_extras = question.images or options.source or options.units or options.when
    is_plain = predictor.is_numeric or predictor.family == "discrete"
    return is_plain and options.ask and options.evidence and not has_extras


def _find_shape(question: FormQuestion) -> Hashable:
    """Return what two questions must share for their fields to have the same elements, in the same part of the form."""
    predictor = question.predictor
    options = predictor.options
    buttons = 0 if predictor.is_measure else min(len(question.labels), MOST_BUTTONS + 1)
    return type(predictor), buttons, bool(predictor.limits), options.section, options.unit, tuple(options.range or ())


def _list_details(predictor: Predictor) -> dict[str, object]:
    """Return what a field shows that the script does not know already. It leaves out what the field lacks."""
    details: dict[str, object] = {}
    if predictor.options.help:
        details["help"] = predictor.options.help
    if isinstance(predictor, _MEASURES) and predictor.extent and not predictor.options.range:
        details["extent"] = predictor.extent
    return details
