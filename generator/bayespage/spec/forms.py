"""The forms that a value of a spec may take: text, a choice, a number, a list, a map, or one of several.

Each form gives pydantic's engine a schema. A scalar stays text until its form asks for a number. What is read
keeps its place in the file, and what is refused is explained in the author's terms.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from pydantic_core import CoreSchema, core_schema
from pydantic_core.core_schema import ValidationInfo, ValidatorFunctionWrapHandler

from ..cells.numbers import format_number, is_ambiguous, read_cell, read_share
from ..cells.spelling import trim
from ..errors import Errors, InputError, Problem, suggestion
from .tree import BlockText
from .values import Items, Number, Pairs, SpecText, Tree, place

Validate = ValidatorFunctionWrapHandler
"""Checks the parts of a value against its form's inner schema, and returns them."""

MAP_WORDS = "a map of `key: value`"
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class TooManyMistakes(Exception):
    """Stops the check. It is not a ValueError, as pydantic would catch that and carry on."""


@dataclass
class Mistakes:
    """The problems that are found while one tree is read."""

    problems: list[Problem] = field(default_factory=list)
    faulty_keys: set[str] = field(default_factory=set)
    """The keys, at any depth, that were left out because they are faulty or misspelt."""

    def add(self, problems: Iterable[Problem]) -> None:
        """Note the problems. Once there are very many, stop the check."""
        self.problems += problems
        if len(self.problems) >= Errors.MOST:
            raise TooManyMistakes


class Form(ABC):
    """One way to write a value."""

    @property
    @abstractmethod
    def words(self) -> str:
        """What a message calls this form."""

    @abstractmethod
    def takes(self, tree: Tree) -> bool:
        """Return whether the value is written in this form. Its parts may still be faulty."""

    @abstractmethod
    def inner_schema(self) -> CoreSchema:
        """Return the schema of the value's parts."""

    @abstractmethod
    def read(self, tree: Tree, validate: Validate, mistakes: Mistakes) -> object:
        """Return the typed value, or raise an InputError."""

    def schema(self) -> CoreSchema:
        """Return the schema that reads this form. Its context is a Mistakes."""
        return core_schema.with_info_wrap_validator_function(self._read_and_report, self.inner_schema())

    def _read_and_report(self, tree: Tree, validate: Validate, info: ValidationInfo[Mistakes]) -> object:
        """Read a value for pydantic, and add its problems to the Mistakes before passing the error on."""
        try:
            return self.read(tree, validate, info.context)
        except InputError as error:
            info.context.add(error.problems)
            raise


def omit_if_faulty(schema: CoreSchema) -> CoreSchema:
    """Return a schema whose faulty value is left out of its map, and does not spoil it."""
    return core_schema.with_default_schema(schema, on_error="omit")


def wrong_form(tree: Tree, forms: Sequence[Form]) -> InputError:
    """Return the error for a value that is written in none of these forms."""
    wanted = " or ".join(dict.fromkeys(form.words for form in forms))
    if isinstance(tree, SpecText):
        word = trim(tree)
        found = f"`{word[:60]}`" if word else "nothing"
        hint = _suggest_scalar(word, forms)
    else:
        found = "a list" if isinstance(tree, Items) else "a map"
        is_text = isinstance(forms[0], TextForm)
        hint = "put quotes around text that holds `: ` or starts with a bracket" if is_text else ""
    return InputError(f"`{tree.key}` takes {wanted}, not {found}", tree.at, hint)


def _suggest_scalar(word: str, forms: Sequence[Form]) -> str:
    """Return the hint for a piece of text that none of these forms takes, or "" if there is none."""
    if is_ambiguous(word):
        return f"write {word.replace(',', '')} or {word.replace(',', '.')}"
    if word and isinstance(forms[0], ListForm):
        return f"write `[{word}]`, with commas between the items"
    choices = [choice for form in forms if isinstance(form, ChoiceForm) for choice in form.choices]
    return suggestion(word, choices) if len(choices) > 1 else ""


class AnyForm(Form):
    """A value that stays as it was written, to be checked later."""

    words = "anything"

    def takes(self, tree: Tree) -> bool:
        return True

    def inner_schema(self) -> CoreSchema:
        return core_schema.any_schema()

    def read(self, tree: Tree, validate: Validate, mistakes: Mistakes) -> Tree:
        return tree


class ScalarForm(Form):
    """A value that is written as one piece of text."""

    @abstractmethod
    def parse(self, text: SpecText) -> object | None:
        """Return the value of the text, or None if it is not written in this form."""

    @abstractmethod
    def json_schema(self) -> dict[str, object]:
        """Return what an editor should accept."""

    def takes(self, tree: Tree) -> bool:
        return isinstance(tree, SpecText) and self.parse(tree) is not None

    def inner_schema(self) -> CoreSchema:
        return core_schema.any_schema(metadata={"json_schema": self.json_schema()})

    def read(self, tree: Tree, validate: Validate, mistakes: Mistakes) -> object:
        value = self.parse(tree) if isinstance(tree, SpecText) else None
        if value is None:
            raise wrong_form(tree, [self])
        return value


class TextForm(ScalarForm):
    """Text. It is trimmed, unless it is typed under `|` or is all spaces."""

    words = "text"

    def parse(self, text: SpecText) -> SpecText:
        word = trim(text)
        if word == text or isinstance(text, BlockText) or text.isspace():
            return text
        return SpecText(word).with_place(text.at)

    def json_schema(self) -> dict[str, object]:
        # An editor gives `yes`, `1` and `null` their YAML types before it checks them. In a spec they are text.
        return {"type": ["string", "number", "boolean", "null"]}


class BooleanForm(ScalarForm):
    """Yes or no."""

    words = "`true` or `false`"

    def parse(self, text: SpecText) -> bool | None:
        return _BOOLEANS.get(trim(text).lower())

    def json_schema(self) -> dict[str, object]:
        return {"type": "boolean"}


@dataclass
class ChoiceForm(ScalarForm):
    """One of a few words, in any case."""

    choices: tuple[str, ...]

    @property
    def words(self) -> str:
        return " or ".join(f"`{choice}`" for choice in self.choices)

    def parse(self, text: SpecText) -> SpecText | None:
        word = trim(text).lower()
        return SpecText(word).with_place(text.at) if word in self.choices else None

    def json_schema(self) -> dict[str, object]:
        return {"enum": list(self.choices)}


@dataclass
class NumberForm(ScalarForm):
    """A number between two bounds. `2%` is 0.02, or 2 at face value."""

    is_whole: bool
    low: float | None
    high: float | None
    at_face_value: bool

    @property
    def words(self) -> str:
        return "a whole number" if self.is_whole else "a number"

    def takes(self, tree: Tree) -> bool:
        return isinstance(tree, SpecText) and self._read_number(trim(tree)) is not None

    def parse(self, text: SpecText) -> float | None:
        word = trim(text)
        value = self._read_number(word)
        if value is None:
            return None
        self._check(value, text)
        if self.is_whole:
            return int(value)
        number = Number(value)
        number.at = text.at
        number.text = word
        return number

    def json_schema(self) -> dict[str, object]:
        schema: dict[str, object] = {"type": ["number", "string"], "pattern": "^[-+]?[0-9.,]+([eE][-+]?[0-9]+)? ?%?$"}
        if self.low is not None:
            schema["minimum"] = self.low
        if self.high is not None:
            schema["maximum"] = self.high
        return schema

    def _read_number(self, word: str) -> float | None:
        return read_cell(word) if self.at_face_value else read_share(word)

    def _check(self, value: float, text: SpecText) -> None:
        """Refuse a number that is not whole where it must be, or that lies outside the bounds."""
        if self.is_whole and not value.is_integer():
            raise InputError(f"`{text.key}` takes a whole number, not `{text}`", text.at)
        if self.low is not None and value < self.low:
            raise InputError(f"`{text.key}` takes {format_number(self.low)} or more, not `{text}`", text.at)
        if self.high is not None and value > self.high:
            hint = f"for a percentage, write `{text}%`" if self.high == 1 and value <= 100 else ""
            raise InputError(f"`{text.key}` takes at most {format_number(self.high)}, not `{text}`", text.at, hint)


@dataclass
class ListForm(Form):
    """A list whose items share a form."""

    item: Form
    is_distinct: bool
    words = "a list"

    def takes(self, tree: Tree) -> bool:
        return isinstance(tree, Items)

    def is_lone_item(self, tree: Tree) -> bool:
        """Return whether a word stands for a list of one, as `ignore: id` does. A number never does."""
        if not isinstance(tree, SpecText) or isinstance(self.item, NumberForm):
            return False
        return bool(trim(tree)) and "," not in tree

    def inner_schema(self) -> CoreSchema:
        return core_schema.list_schema(self.item.schema())

    def read(self, tree: Tree, validate: Validate, mistakes: Mistakes) -> Items:
        if not self.takes(tree) and not self.is_lone_item(tree):
            raise wrong_form(tree, [self])
        values = validate(tree if isinstance(tree, Items) else [tree])
        if self.is_distinct:
            _check_names(values, tree.key)
        items = Items(values)
        items.at = tree.at
        return items


def _check_names(names: Iterable[str], key: str) -> None:
    """Refuse a name under `key` that is empty, or that comes twice."""
    errors = Errors()
    for name, times in Counter(names).items():
        if not name.strip():
            errors.add(f"`{key}` has an empty name", place(name))
        elif times > 1:
            errors.add(f"`{key}` has `{name}` twice", place(name))
    errors.raise_any()


@dataclass
class MapForm(Form):
    """A map from the author's own names to values that share a form."""

    value: Form
    has_independent_entries: bool
    words = MAP_WORDS

    def takes(self, tree: Tree) -> bool:
        return isinstance(tree, Pairs)

    def inner_schema(self) -> CoreSchema:
        schema = self.value.schema()
        return core_schema.dict_schema(values_schema=omit_if_faulty(schema) if self.has_independent_entries else schema)

    def read(self, tree: Tree, validate: Validate, mistakes: Mistakes) -> Pairs:
        if not isinstance(tree, Pairs):
            raise wrong_form(tree, [self])
        problems = []
        entries: dict[str, Tree] = {}
        for written, value in tree.items():
            name = SpecText(trim(written)).with_place(place(written))
            if not name or name in entries:
                fault = f"`{name}` twice" if name else "an empty name"
                problems.append(Problem(f"`{tree.key}` has {fault}", name.at))
            entries[name] = value
        mistakes.add(problems)
        pairs = Pairs(validate(entries))
        if problems:
            raise ValueError("the map is faulty")
        pairs.at = tree.at
        mistakes.faulty_keys.update(entries.keys() - pairs.keys())
        return pairs


@dataclass
class EitherForm(Form):
    """One of several forms. The way that a value is written chooses among them, so it gets one form's errors."""

    forms: Sequence[Form]

    @property
    def words(self) -> str:
        return " or ".join(form.words for form in self.forms)

    def takes(self, tree: Tree) -> bool:
        return self._choose(tree) is not None

    def inner_schema(self) -> CoreSchema:
        choices: dict[Hashable, CoreSchema] = {index: form.schema() for index, form in enumerate(self.forms)}
        return core_schema.tagged_union_schema(choices, discriminator=self._choose)

    def read(self, tree: Tree, validate: Validate, mistakes: Mistakes) -> object:
        if not self.takes(tree):
            raise wrong_form(tree, self.forms)
        return validate(tree)

    def _choose(self, tree: Tree) -> int | None:
        """Return the index of the first form that takes the value."""
        for index, form in enumerate(self.forms):
            if form.takes(tree):
                return index
        first = self.forms[0]
        return 0 if isinstance(first, ListForm) and first.is_lone_item(tree) else None
