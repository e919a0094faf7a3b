"""Compiles a block into a widget: the element for the page, and the script that runs it."""

from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote, urlencode

from ..api import Classifier, make_classifier
from ..errors import InputError, Problem, join_names
from ..spec.names import find_positions
from ..spec.values import place
from ..storage.atomic import write_atomically
from .blocks import SpecBlock

SUFFIX = ".widget.js"


@dataclass(frozen=True)
class Widget:
    """One calculator. Its name ends in a hash of its content."""

    name: str
    element: str
    script: str
    notices: list[Problem]

    def render_html(self, scripts: str | None = None) -> str:
        """Return the element and its script.

        `scripts` is the address of the folder that the script was written to. Without one, the script is inline.
        """
        if scripts is None:
            return f"{self.element}<script>{self.script}</script>"
        return f'{self.element}<script defer src="{escape(scripts)}/{quote(self.name)}{SUFFIX}"></script>'

    def write(self, folder: Path) -> None:
        """Write the widget's script into a folder."""
        write_atomically(folder / (self.name + SUFFIX), self.script.encode())


def compile_widget(block: SpecBlock) -> Widget:
    """Fit a block's model, and render it with the block's sections and answers."""
    with block.locate_errors():
        spec = block.spec
        embedding = block.embedding
        classifier = make_classifier(spec)
        _check_answers(classifier, embedding.answers)
        name, script = classifier.unique_widget()
    attributes = {
        "model": name,
        "sections": " ".join(embedding.sections) if isinstance(embedding.sections, list) else embedding.sections,
        "answers": urlencode(embedding.answers) or None,
    }
    written = " ".join(f'{key}="{escape(value)}"' for key, value in attributes.items() if value is not None)
    return Widget(name, f"<bayes-page {written}>{escape(spec.title)}</bayes-page>", script, classifier.notices)


def _check_answers(classifier: Classifier, answers: dict[str, str]) -> None:
    """Refuse a starting answer that names no predictor, or that the model would ignore."""
    found = find_positions(answers, classifier.predictors, "a predictor")
    ignored = classifier.explain(answers)["ignored"]
    for index, answer in zip(found, answers.values(), strict=True):
        name = classifier.predictors[index]
        if name in ignored:
            raise InputError(f"{join_names([answer])} is no answer that the model knows for `{name}`", place(answer))
