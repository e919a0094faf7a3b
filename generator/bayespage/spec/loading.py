"""A spec from a file, from text or from Python values, with the checks that span its keys."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from .. import limits
from ..cells.spelling import Matcher
from ..errors import Errors, InputError, Place, Problem, join_names, sort_by_line
from ..storage.encoding import decode
from .binding import read_tree
from .forms import Mistakes
from .keys import Spec
from .networks import Search
from .sources import SOURCES
from .tree import parse_tree
from .values import Items, Pairs, SpecText, Tree, place

_SOURCE_KEYS = [source.key for source in SOURCES]
_SHAPING_KEYS = frozenset([*_SOURCE_KEYS, "outcome", "outcomes", "attributes"])
"""The keys that say what a model's outcomes and predictors are."""


class SpecError(InputError):
    """A faulty spec, with what is left of it, so that later checks can add their errors to the same run.

    `good_keys` is the spec with each faulty key at its default. `can_fit` says whether a model can be made from
    that without errors that only follow from these.
    """

    def __init__(self, problems: Sequence[Problem], good_keys: Spec | None = None, can_fit: bool = False) -> None:
        super().__init__(sort_by_line(problems))
        self.good_keys = good_keys
        self.can_fit = can_fit


def load_spec(path: Path) -> Spec:
    """Return the spec in a YAML file."""
    at = Place(str(path))
    try:
        limits.SPEC_BYTES.check(path.stat().st_size, "the spec is too large", at, "move its rows to a data file")
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"the spec cannot be read: {error.strerror}", at) from None
    if content.startswith(rb"{\rtf"):
        raise InputError("this is rich text", at, "save it as plain text; in TextEdit, choose Format > Make Plain Text")
    return parse_spec(decode(content, at), name=path.stem, folder=path.parent, file=str(path))


def parse_spec(text: str, *, name: str, folder: Path, file: str, first_line: int = 1) -> Spec:
    """Return the spec in YAML text. `file` and `first_line` say where the text stands, for messages."""
    limits.SPEC_BYTES.check(len(text), "the spec is too large", Place(file))
    errors = Errors()
    tree = parse_tree(text, file, errors, first_line)
    return _read_spec(tree, errors, name, folder, Place(file))


def spec_from(keys: Mapping[str, object], *, name: str, folder: Path = Path(), file: str = "spec") -> Spec:
    """Return the spec that has these keys. Their values are checked as if they were written in YAML."""
    return _read_spec(_as_tree(keys), Errors(), name, folder, Place(file))


def _as_tree(value: object, key: str = "") -> Tree:
    """Return a Python value as the tree that its YAML would give. `key` is the key that it stands under."""
    tree: Tree
    if isinstance(value, Mapping):
        tree = Pairs({SpecText(name): _as_tree(each, str(name)) for name, each in value.items()})
    elif isinstance(value, Iterable) and not isinstance(value, str):
        tree = Items(_as_tree(each, key) for each in value)
    elif isinstance(value, os.PathLike):
        tree = SpecText(os.fspath(value))
    else:
        tree = SpecText("" if value is None else value)
    tree.key = key
    return tree


def _read_spec(tree: Tree, errors: Errors, name: str, folder: Path, at: Place) -> Spec:
    """Return the tree as a Spec, or raise its errors together with those already found."""
    if not isinstance(tree, Pairs):
        hint = "a spec is lines of `key: value`, with a space after the colon; `bayespage init` writes one"
        raise InputError("this is not a spec" if tree else "the spec is empty", tree.at or at, hint)
    mistakes = Mistakes()
    spec = read_tree(tree, Spec, mistakes)
    errors.extend(mistakes.problems)
    if not isinstance(spec, Spec):
        raise SpecError(errors.problems)
    spec = replace(spec, name=name, folder=folder, at=at)

    given = {key: place(key) or at for key, value in tree.items() if value != ""}
    has_one_source = _check_source(spec, given, mistakes.faulty_keys, errors)
    _check_own_keys(given, errors)
    if errors.problems:
        can_fit = has_one_source and _SHAPING_KEYS.isdisjoint(mistakes.faulty_keys)
        spec = replace(spec, faulty_keys=frozenset(mistakes.faulty_keys))
        raise SpecError(errors.problems, _without_predictors(spec, mistakes.faulty_keys), can_fit)
    return spec


def _check_source(spec: Spec, given: Mapping[str, Place], faulty_keys: set[str], errors: Errors) -> bool:
    """Add an error unless the spec names one source for its model. Return whether it does."""
    keys = [key for key in given if key in _SOURCE_KEYS]
    is_pair = any(set(keys) == {source.key, source.beside} for source in SOURCES)
    if not keys:
        if faulty_keys.isdisjoint(_SOURCE_KEYS):  # Otherwise its key is only misspelt.
            hint = f"add one of {join_names(_SOURCE_KEYS)}"
            errors.add("the spec does not say where the model comes from", spec.at, hint)
        return False
    if len(keys) > 1 and not is_pair:
        errors.add(f"the spec has both {join_names(keys)}", given[keys[-1]], "keep one of them")
        return False
    if isinstance(spec.network, Search) and "data" not in given and "data" not in faulty_keys:
        errors.add("a search needs rows to learn from", spec.network.at, "add `data:`")
        return False
    return True


def _check_own_keys(given: Mapping[str, Place], errors: Errors) -> None:
    """Add an error for each key that belongs to another source than the spec's."""
    absent = [source for source in SOURCES if source.key not in given]
    if len(absent) == len(SOURCES):
        return
    allowed = {key for source in SOURCES if source.key in given for key in source.own_keys}
    for source in absent:
        for key in source.own_keys:
            if key in given and key not in allowed:
                allowed.add(key)  # Several sources may take it, and one error is enough.
                hint = "put it under the text column in `predictors:`" if source.key == "tokens" else "remove it"
                errors.add(f"`{key}` applies only to a model from `{source.key}`", given[key], hint)


def _without_predictors(spec: Spec, names: Iterable[str]) -> Spec:
    """Return the spec without these names' entries under `predictors`."""
    faulty = Matcher(names)
    return replace(spec, predictors={name: each for name, each in spec.predictors.items() if faulty.find(name) is None})
