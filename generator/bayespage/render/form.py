"""The form's questions, their order, and the headings that they stand under."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from markupsafe import Markup

from ..kinds import Discrete, Predictor
from ..model import Model
from ..spec import Spec
from .markup import escape_all

MOST_BUTTONS = 8  # page/fields.html gives a question with more attributes a search.


@dataclass
class FormQuestion:
    """A predictor as the form asks it."""

    index: int
    predictor: Predictor
    labels: Sequence[str]  # Of its attributes, if it has any.
    images: Mapping[str, str]  # By attribute.
    source: Markup  # Where its numbers come from. It may be empty.

    @property
    def option_tags(self) -> Markup:
        """Its attributes as a list's options. There may be thousands, which a template's loop is slow to write."""
        names = cast(Discrete, self.predictor).attributes
        pairs = zip(escape_all(names), escape_all(self.labels), strict=True)
        return Markup("".join([f'<option value="{name}">{label}</option>\n' for name, label in pairs]))


class FormPart(NamedTuple):
    """The questions under one heading. Those that have no section come first, with an empty heading."""

    heading: str
    questions: list[int]
    is_asked: bool  # Whether any of them is.

    def keep_printed(self, copies: Sequence[object]) -> "FormPart":
        """Return the part without the questions whose fields the script makes as copies."""
        return self._replace(questions=[question for question in self.questions if copies[question] is None])


def arrange_form(spec: Spec, model: Model) -> list[FormPart]:
    """Return the form's parts, in the order that the spec first names their sections.

    Within a part the questions keep the model's order. Those with `evidence: false` come first, as the `when` of others
    may depend on them.
    """
    headings = ["", *(options.section for options in spec.predictors.values())]
    by_heading: dict[str, list[int]] = {heading: [] for heading in headings}
    options = [predictor.options for predictor in model.predictors]
    for question in sorted(range(len(options)), key=lambda index: options[index].evidence):
        by_heading.setdefault(options[question].section, []).append(question)
    parts = []
    for heading, questions in by_heading.items():
        if questions:
            parts.append(FormPart(heading, questions, any(options[question].ask for question in questions)))
    return parts
