"""Binds a tree of text to typed values. Each type annotation has a `Form`, which reads and checks its values."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import MISSING, dataclass, fields, replace
from functools import cache
from keyword import iskeyword
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from pydantic_core import CoreSchema, SchemaValidator, ValidationError, core_schema

from ..cells.spelling import trim
from ..errors import Errors, Place, Problem, find_nearest, join_names, suggestion
from . import forms
from .forms import Form, Mistakes, TooManyMistakes, Validate
from .predictors import KINDS, Options
from .record import SpecRecord
from .values import AtLeast, AtMost, Distinct, FaceValue, Independent, Pairs, SpecText, Tree, place

AnyRecord = TypeVar("AnyRecord", bound=SpecRecord)


def read_tree(tree: Tree, annotation: object, mistakes: Mistakes) -> object | None:
    """Return the tree as the annotation's type, and add what is wrong with it to `mistakes`.

    Faulty parts that are independent of the rest are left out. With any other fault, the result is None.
    """
    with suppress(ValidationError, TooManyMistakes):  # Each form has already added its own problems.
        value: object = _make_validator(annotation).validate_python(tree, context=mistakes)
        return value
    return None


def bind(tree: Tree, annotation: object) -> object:
    """Return the tree as the annotation's type, or raise every error in it."""
    mistakes = Mistakes()
    value = read_tree(tree, annotation, mistakes)
    errors = Errors()
    errors.extend(mistakes.problems)
    errors.raise_any()
    return value


def bind_record(pairs: Pairs, record: type[AnyRecord]) -> AnyRecord:
    """Return the map as a record, or raise every error in it."""
    return cast(AnyRecord, bind(pairs, record))


@cache
def _make_validator(annotation: object) -> SchemaValidator:
    return SchemaValidator(form_of(annotation).schema())


def form_of(annotation: object, marks: Sequence[object] = ()) -> Form:
    """Return the form that an annotation stands for. `marks` are those of an Annotated around it."""
    origin = get_origin(annotation)
    arguments = get_args(annotation)
    if origin is Annotated:
        return form_of(arguments[0], [*arguments[1:], *marks])
    if origin in (Union, UnionType):
        return _union_form([form_of(member, marks) for member in arguments if member is not NoneType])
    if origin is Literal:
        return forms.ChoiceForm(arguments)
    if origin is list:
        return forms.ListForm(form_of(arguments[0]), Distinct() in marks)
    if origin is dict:
        return forms.MapForm(form_of(arguments[1]), Independent() in marks)
    if annotation in (int, float):
        low = next((mark.bound for mark in marks if isinstance(mark, AtLeast)), None)
        high = next((mark.bound for mark in marks if isinstance(mark, AtMost)), None)
        return forms.NumberForm(annotation is int, low, high, FaceValue() in marks)
    if annotation is Options:
        return OptionsForm()
    if isinstance(annotation, type) and issubclass(annotation, SpecRecord):
        return RecordForm(annotation, keys_of(annotation))
    plain: dict[object, Form] = {str: forms.TextForm(), bool: forms.BooleanForm(), object: forms.AnyForm()}
    return plain[annotation]


def _union_form(members: list[Form]) -> Form:
    """Return the form of a union. Beside a free map, a record takes only the maps that its `claims` accepts."""
    if any(isinstance(member, forms.MapForm) for member in members):
        members = [replace(each, must_claim=True) if isinstance(each, RecordForm) else each for each in members]
    return members[0] if len(members) == 1 else forms.EitherForm(members)


class RecordKey(NamedTuple):
    """One key of a record."""

    form: Form
    is_required: bool
    description: str


def keys_of(record: type[SpecRecord]) -> dict[str, RecordKey]:
    """Return the keys that an author may write in a record, by name."""
    annotations = get_type_hints(record, include_extras=True)
    keys = {}
    for field in fields(record):
        if field.metadata.get("key", True):
            annotation = annotations[field.name]
            marks = get_args(annotation)[1:] if get_origin(annotation) is Annotated else ()
            description = " ".join(mark for mark in marks if isinstance(mark, str))
            is_required = field.default is MISSING and field.default_factory is MISSING
            keys[field.name.removesuffix("_")] = RecordKey(form_of(annotation), is_required, description)
    return keys


@dataclass
class RecordForm(Form):
    """A map with fixed keys. A key with no value is left at its default, and so is every key of an empty record."""

    record: type[SpecRecord]
    keys: dict[str, RecordKey]
    must_claim: bool = False  # Whether it takes only the maps that `record.claims` accepts.
    words = forms.MAP_WORDS

    def takes(self, tree: Tree) -> bool:
        if isinstance(tree, Pairs):
            return not self.must_claim or self.record.claims(tree)
        return isinstance(tree, SpecText) and not trim(tree)

    def inner_schema(self) -> CoreSchema:
        schemas = {}
        for name, key in self.keys.items():
            schema = key.form.schema()
            if self.record.has_independent_keys:
                schema = forms.omit_if_faulty(schema)
            metadata = {"description": key.description}
            schemas[name] = core_schema.typed_dict_field(schema, required=key.is_required, metadata=metadata)
        return core_schema.typed_dict_schema(schemas, extra_behavior="forbid")

    def read(self, tree: Tree, validate: Validate, mistakes: Mistakes) -> SpecRecord:
        if not self.takes(tree):
            raise forms.wrong_form(tree, [self])
        pairs = tree if isinstance(tree, Pairs) else Pairs()
        at = place(tree.key) or tree.at
        known = self.known_keys(pairs)
        unknown = [name for name in pairs if name not in known]
        for name in unknown:
            mistakes.add([self._explain_unknown_key(name, pairs, known)])
            mistakes.faulty_keys.add(find_nearest(name, known) or name)
        for name, key in self.keys.items():
            if key.is_required and name not in pairs:
                hint = f"add `{name}:`. {key.description}".strip()
                mistakes.add([Problem(f"`{tree.key}` lacks `{name}`", at, hint)])

        given = {name: value for name, value in pairs.items() if name in known and self._is_given(name, value)}
        values = validate(given)
        mistakes.faulty_keys.update(given.keys() - values.keys())
        record = self.build(values, at)
        errors = Errors()
        record.check(tree.key, errors)
        mistakes.add(errors.problems)
        if (unknown or errors.problems) and not record.has_independent_keys:
            raise ValueError("the record is faulty")
        return record

    def known_keys(self, pairs: Pairs) -> Collection[str]:
        """Return the keys that this map may have."""
        return self.keys

    def build(self, values: dict[str, Any], at: Place | None) -> SpecRecord:
        """Return the record that has these values."""
        named = {f"{key}_" if iskeyword(key) else key: value for key, value in values.items()}  # `from` is `from_`.
        return self.record(**named, at=at)

    def hint_for(self, name: str, value: Tree, known: Collection[str]) -> str:
        """Return what to write in place of an unknown key."""
        hint = suggestion(name, known, otherwise=f"the choices are {join_names(known, most=len(known))}")
        if value == "":
            return f"put a space after each colon, and quotes around text that holds a comma; {hint}"
        return hint

    def _is_given(self, name: str, value: Tree) -> bool:
        """Say whether a key's value is to be read. An optional key with no value keeps its default."""
        return value != "" or self.keys[name].is_required

    def _explain_unknown_key(self, name: str, pairs: Pairs, known: Collection[str]) -> Problem:
        owner = f"`{pairs.key}`" if pairs.key else "a spec"
        return Problem(f"`{name}` is not a key of {owner}", place(name), self.hint_for(name, pairs[name], known))


class OptionsForm(RecordForm):
    """A predictor's entry, whose `kind` says which further keys it may have."""

    def __init__(self) -> None:
        self._kind = forms.ChoiceForm(tuple(KINDS))
        self._own_keys = {options: keys_of(options) for options in dict.fromkeys(KINDS.values())}
        keys = {name: key for own in self._own_keys.values() for name, key in own.items()}
        keys["kind"] = keys["kind"]._replace(form=self._kind)
        super().__init__(Options, keys)

    def known_keys(self, pairs: Pairs) -> Collection[str]:
        written = pairs.get("kind", "")
        if written == "":
            return self._own_keys[Options]
        kind = self._kind.parse(written) if isinstance(written, SpecText) else None
        return self._own_keys[KINDS[kind]] if kind else self.keys  # A misspelt kind may have been meant as any.

    def build(self, values: dict[str, Any], at: Place | None) -> SpecRecord:
        if "kind" not in values:
            return Options(**{name: values[name] for name in values if name in self._own_keys[Options]}, at=at)
        kind = str(values.pop("kind"))  # Plain text, since it is written to saved counts.
        return KINDS[kind](**values, kind=kind, at=at)

    def hint_for(self, name: str, value: Tree, known: Collection[str]) -> str:
        for kind, options in KINDS.items():
            if name in self._own_keys[options]:
                return f"it needs `kind: {kind}` beside it"
        return super().hint_for(name, value, known)
