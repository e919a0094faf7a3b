"""What the templates know of a publication: they see it as `page`."""

from collections.abc import Sequence
from functools import cached_property
from urllib.parse import quote

from markupsafe import Markup
from msgspec import Raw

from ..kinds import Discrete, Predictor
from ..kinds.text import Text
from ..learn.networks.watch import find_watched
from ..spec.values import place
from ..storage.json import encode_json
from .bundle import locate_modules
from .card import ModelCard
from .example import make_example
from .form import FormQuestion, arrange_form
from .graph import NetworkDiagram
from .key import describe_groups
from .markup import escape_all
from .pictures import inline_picture
from .prose import render_prose, summarise
from .publication import Publication
from .reference import ReferenceTable, make_reference_table
from .script import script_around
from .sections import SECTIONS, list_sections
from .streams import DATA
from .tables import ModelTables, find_telling_words
from .wide import is_wide, plan_wide_form
from .wording import Wording

_NO_SOURCE = Markup()
_WORD_PAIRS = ({"positive", "negative"}, {"present", "absent"})  # The attributes of a test, and of a finding.


class Page:
    """A publication as the templates see it. Authors' own templates use these attributes, so their names are public."""

    def __init__(self, publication: Publication) -> None:
        self._publication = publication
        self.spec = publication.spec
        self.model = publication.model
        self.report = publication.report
        self.outcomes = publication.outcomes
        self.has_rarer_outcomes = publication.has_rarer_outcomes
        self.tests = publication.tests
        self.key = publication.key
        self.groups = describe_groups(self.model.groups, self.key)
        self.title = self.spec.title or self.spec.name
        self.address = quote(self.spec.name)
        self.say = Wording(self.spec.language, self.spec.words, self._choose_variant())
        self.sections = list_sections(publication)
        self.below = [name for name in self.sections if SECTIONS[name].place == "below"]
        self.questions = [self._make_question(*numbered) for numbered in enumerate(self.model.predictors)]
        self.form = arrange_form(self.spec, self.model)
        form_order = [question for part in self.form for question in part.questions]
        self.wide = plan_wide_form(self.questions, form_order) if is_wide(publication) else None
        self.reorders_form = form_order != sorted(form_order)
        if self.wide:
            self.form = [part.keep_printed(self.wide.copies) for part in self.form]

    def _choose_variant(self) -> str:
        """Return the prefix of the words that suit this kind of model, or "" for the usual words."""
        if not self.model.outcomes:
            return "no_outcome"
        if self.key:
            return "traits"
        return "only_text" if self.model.takes_only_text else ""

    def _make_question(self, index: int, predictor: Predictor) -> FormQuestion:
        """Return a predictor as the form asks it, with its attributes' labels and pictures, and its source."""
        options = predictor.options
        names = predictor.attributes if isinstance(predictor, Discrete) else ()
        labels = self._translate_attributes(predictor, names)
        images = {}
        if options.attributes:
            stated = {name: options.attribute(name) for name in options.attributes}
            own_labels = {name: attribute.label for name, attribute in stated.items() if attribute.label != name}
            labels = [own_labels.get(name, label) for name, label in zip(names, labels, strict=True)]
            images = {name: attribute.image for name, attribute in stated.items() if attribute.image}
        source = self.prose(options.source) if options.source else _NO_SOURCE
        return FormQuestion(index, predictor, labels, images, source)

    def _translate_attributes(self, predictor: Predictor, names: Sequence[str]) -> Sequence[str]:
        """Return the attributes' labels in the page's language. Only those that bayespage named itself are changed."""
        if predictor.is_numeric:
            return [self.say.texts.get(f"{predictor.kind}.{name}") or self.say.local(name) for name in names]
        if len(names) == 2 and set(names) in _WORD_PAIRS:
            return [self.say(f"attributes.{name}") for name in names]
        return names

    def named(self, outcomes: Sequence[int], most: int = 6) -> str:
        """List the labels of these outcomes, with `…` if there are more than `most`."""
        labels = [self.outcomes[index].label for index in outcomes[:most]]
        if len(outcomes) > most:
            labels.append("…")
        return ", ".join(labels)

    def prose(self, text: str) -> Markup:
        """Turn the author's Markdown into safe HTML."""
        return render_prose(text, self.spec.folder)

    def picture(self, path: str) -> str:
        """Return a picture that the spec names, as a data URL."""
        return inline_picture(self.spec.folder, path, place(path))

    @property
    def summary(self) -> str:
        """The start of the description, as plain text."""
        return summarise(self.spec.description)

    @cached_property
    def outcome_headers(self) -> Markup:
        """A table's header cell for each outcome."""
        labels = escape_all([outcome.label for outcome in self.outcomes])
        return Markup("".join(f'<th scope="col">{label}</th>' for label in labels))

    @property
    def unanswered(self) -> list[float]:
        """The adjusted probabilities before any answer."""
        shares: list[float] = self.model.evaluate({}, 1, marginals=False).adjusted[0].tolist()
        return shares

    @cached_property
    def cost_unit(self) -> float:
        """The smallest cost above 0. Costs are shown as multiples of it."""
        return float(min(self.model.costs[self.model.costs > 0], default=1))

    @cached_property
    def reference(self) -> ReferenceTable:
        return make_reference_table(self.model, [question.labels for question in self.questions], self.say)

    @cached_property
    def tables(self) -> ModelTables:
        return ModelTables(self.model, self.say, self.wide is not None)

    @cached_property
    def graph(self) -> NetworkDiagram | None:
        if self.model.network is None:
            return None
        labels = [question.labels for question in self.questions]
        outcomes = [self.spec.describe_outcome(name).label for name in self.model.outcomes]
        return NetworkDiagram(self.model, self.model.network, labels, outcomes)

    @property
    def telling(self) -> list[tuple[str, list[list[str]]]]:
        """For each text, its label and each outcome's most telling words."""
        texts = [predictor for predictor in self.model.predictors if isinstance(predictor, Text)]
        return [(text.label, find_telling_words(text)) for text in texts]

    @cached_property
    def card(self) -> ModelCard | None:
        return ModelCard(self.report) if self.report else None

    @property
    def example(self) -> dict[str, str | float]:
        """A case for the snippet that calls the function."""
        return make_example(self.model)

    @property
    def source(self) -> list[str]:
        """NAME.js in three parts: before the model, an empty place for it, and after it.

        The page holds the model and its evaluator once. ui/sections/code.js copies them into their places.
        """
        before, between, after = script_around(self._publication, DATA).split(DATA)
        runtime = locate_modules(self._publication.runtime.script_modules)
        marker = Markup('<span data-start="{}" data-end="{}"></span>').format(runtime.start, runtime.stop)
        return [before, "", between + marker + after]

    @cached_property
    def encoded_questions(self) -> Raw:
        """What the scripts know of each question, as JSON."""
        return encode_json([self._describe_question(question) for question in self.questions])

    def data(self) -> dict[str, object]:
        """Return what the scripts know. templates/ui/types.d.ts describes it."""
        model = self.model
        cases = self._publication.cases
        data: dict[str, object] = {
            "name": self.spec.name,
            "language": self.spec.language,
            "model": self._publication.lean,
            "outcomes": [outcome.label for outcome in self.outcomes],
            "questions": self.encoded_questions,
            "priorsFrom": model.priors_from,
            "cases": model.cases,
            "scored": model.scored,
            "chancesHold": self.report is None or self.report.gap is None,
            "published": encode_json(cases._asdict()) if cases and "cases" in self.sections else None,
            **({"nodes": self.graph.describe_nodes(), "watch": find_watched(self.spec, model)} if self.graph else {}),
        }
        if self.wide:
            data["wide"] = encode_json(self.wide._asdict())
        if self._publication.design_effects:
            data["designEffects"] = self._publication.design_effects
        if self.key:
            data["key"] = {"mistakes": self.key.mistakes, "unknown": self.key.unknown}
        return data

    def _describe_question(self, question: FormQuestion) -> dict[str, object]:
        """Return what the scripts know of a question. Labels are sent only where they differ from the names."""
        predictor = question.predictor
        data: dict[str, object] = {"label": predictor.label, "family": predictor.family}
        if not predictor.options.ask:
            data["unasked"] = True
        data |= predictor.export_counts(self.model.smoothing)
        if self.model.calibration:
            data |= self.model.calibration.export_counts(question.index)
        if isinstance(predictor, Discrete) and tuple(question.labels) != predictor.attributes:
            data["labels"] = question.labels
        return data
