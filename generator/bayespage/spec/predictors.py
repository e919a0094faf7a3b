"""The keys of one entry under `predictors`: how its question is worded, and how it is fitted."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Literal

from ..cells import tokens
from ..cells.numbers import DATA_UNITS, Units
from ..cells.unit_spellings import list_spellings
from ..errors import Errors, InputError
from .listed import ListedValue, check_listing, list_aliases
from .record import NOT_A_KEY, SpecRecord
from .rules import Conditions, Conversion
from .values import AtMost, Measure, Names, Positive, place


@dataclass(frozen=True, kw_only=True)
class Attribute(ListedValue):
    """How one possible answer is shown, and which values of the data it stands for."""

    image: Annotated[str, "The path of a picture."] = ""


@dataclass(frozen=True, kw_only=True)
class QuestionWording(SpecRecord):
    """What a reader sees of a predictor."""

    label: Annotated[str, "The question as the reader sees it."] = ""
    help: Annotated[str, "A line under the question."] = ""
    source: Annotated[str, "Where this predictor's numbers come from, in Markdown."] = ""
    section: Annotated[str, "The heading that the question stands under in the form."] = ""
    ask: Annotated[bool, "`false` keeps the question out of the form."] = True
    attributes: Annotated[
        Names | dict[str, str | Attribute] | None, "The possible answers in order, or a map to their labels."
    ] = None

    @cached_property
    def aliases(self) -> dict[str, str]:
        """The labels and the `from` values of the attributes, each with its attribute's name."""
        return list_aliases(self.attributes)

    def attribute(self, name: str) -> Attribute:
        """Return how to show an attribute. Its label is its name unless the spec gives one."""
        stated = self.attributes.get(name, "") if isinstance(self.attributes, dict) else ""
        if isinstance(stated, Attribute):
            return Attribute(label=stated.label or name, image=stated.image)
        return Attribute(label=stated or name)


@dataclass(frozen=True, kw_only=True)
class Options(QuestionWording):
    """How a predictor is read and fitted. A kind with keys of its own extends this."""

    has_independent_keys = True

    kind: Annotated[str | None, "How the column is modelled. Inferred if absent."] = None
    unit: Annotated[str, "Shown beside a number field."] = ""
    units: Annotated[dict[str, float | Conversion], "Other units, each with the factor that gives `unit`."] = field(
        default_factory=dict
    )
    when: Annotated[Conditions, "The answers without which this question does not apply."] = field(default_factory=dict)
    evidence: Annotated[bool, "`false` keeps the answer for `when` and `alerts` alone."] = True
    range: Annotated[list[Measure] | None, "The lowest and highest plausible number."] = None
    missing: Annotated[list[str] | None, 'The cell texts that mean "not known" in this column.'] = None
    signs: Units = field(default=(), metadata=NOT_A_KEY)  # Each spelling of the unit that the data's numbers carried.

    @cached_property
    def answer_units(self) -> Units:
        """The units and signs that a reader's answer may have beside its number."""
        own = self._unit_spellings[self.unit] if self.unit else []
        return tuple(dict.fromkeys([*own, *self.signs]))

    @cached_property
    def _unit_spellings(self) -> dict[str, list[str]]:
        return list_spellings([self.unit, *map(str, self.units)])

    @property
    def data_units(self) -> Units:
        """The units and signs that a cell of the data may have. Counting checks that a column keeps to one."""
        return (*filter(None, [self.unit, *self.signs]), *DATA_UNITS)

    @cached_property
    def factors(self) -> dict[str, tuple[float, float]]:
        """For each spelling of each other unit, what a number is multiplied by and what is then added."""
        factors: dict[str, tuple[float, float]] = {}
        for unit, stated in self.units.items():
            conversion = stated if isinstance(stated, Conversion) else Conversion(times=stated)
            factors |= dict.fromkeys(self._unit_spellings[unit], (float(conversion.times), float(conversion.plus)))
        return factors

    def _check_units(self, name: str, errors: Errors) -> None:
        """Add the errors of `units`, which must differ from a stated `unit` and have positive factors."""
        if self.units and not self.unit:
            errors.add(f"`{name}` has `units` and no `unit`", place(self.units), "add the `unit` that they convert to")
        for unit in self.units:
            times, _ = self.factors[unit]
            if unit == self.unit:
                errors.add(f"`{unit}` is already the `unit` of `{name}`", place(self.units), "take it out of `units`")
            elif times <= 0:
                hint = f"write how many {self.unit} make one {unit}"
                errors.add(f"the factor of `{unit}` is not above 0", place(self.units[unit]), hint)

    def check(self, name: str, errors: Errors) -> None:
        self._check_units(name, errors)
        check_listing(self.attributes, errors)
        if self.range is not None and not (len(self.range) == 2 and self.range[0] < self.range[1]):
            errors.add(f"the `range` of `{name}` is not `[lowest, highest]`", place(self.range))

    def export_units(self) -> dict[str, object]:
        """Return the unit, and any other signs and units that an answer may carry, as the page's script takes them."""
        exported: dict[str, object] = {"unit": self.unit}
        signs = [sign for sign in self.answer_units if sign != self.unit]
        if signs:
            exported["signs"] = signs
        if self.units:
            exported["units"] = [(unit, times, plus) for unit, (times, plus) in self.factors.items()]
        return exported

    def tally_keys(self) -> dict[str, object]:
        """Return the keys that shape the tally. Tallies merge only where these are equal."""
        return {}

    def with_kind(self, kind: str) -> "Options":
        """Return these options for another kind, with that kind's own keys at their defaults."""
        if self.kind == kind:
            return self
        shared = {each.name: getattr(self, each.name) for each in fields(Options)}
        shared["kind"] = kind
        return KINDS[kind](**shared)


@dataclass(frozen=True, kw_only=True)
class BinnedOptions(Options):
    """The options of a number that is put into ranges."""

    cuts: Annotated[list[Measure] | None, "Where one range ends and the next begins. Learned if absent."] = None

    def __post_init__(self) -> None:
        cuts = self.cuts or []
        if any(low >= high for low, high in pairwise(cuts)):
            raise InputError("`cuts` must rise", place(cuts), f"write {sorted(set(cuts))}")

    def tally_keys(self) -> dict[str, object]:
        return {"cuts": self.cuts}


@dataclass(frozen=True, kw_only=True)
class TextOptions(Options):
    """The options of a column of prose."""

    method: Annotated[
        Literal["multinomial", "bernoulli", "complement"] | None,
        "How words are weighed. Stating one gives the textbook model.",
    ] = None
    ngrams: Annotated[Positive, AtMost(3), "2 adds pairs of neighbouring tokens, and 3 triples."] = 1
    min_documents: Annotated[Positive, "Publish only the tokens found in this many different messages."] = 2
    max_words: Annotated[Positive | None, "Keep only this many of the commonest tokens."] = None
    stop_words: Annotated[list[str] | None, "Words to leave out."] = None

    @cached_property
    def stop_tokens(self) -> frozenset[str]:
        """The stop words, split and folded as the text is."""
        return frozenset(token for word in self.stop_words or () for token in tokens.split_tokens(word))

    def tally_keys(self) -> dict[str, object]:
        return {"tokeniser": tokens.VERSION, "ngrams": self.ngrams, "stop_words": sorted(self.stop_tokens)}


KINDS: dict[str, type[Options]] = {
    "bernoulli": Options,
    "binned": BinnedOptions,
    "categorical": Options,
    "choices": Options,
    "count": Options,
    "gaussian": Options,
    "lognormal": Options,
    "text": TextOptions,
}
"""The name of each kind of predictor, with the keys that it takes. Each has a module of that name in `kinds`."""
