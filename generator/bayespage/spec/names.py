"""Matching the names that a spec mentions with the real ones, whatever their case or spacing."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from ..cells.spelling import Matcher
from ..errors import Errors, InputError, Place, join_names, suggestion
from .values import place

Value = TypeVar("Value")


def find_positions(stated: Iterable[str], names: Sequence[str], what: str, at: Place | None = None) -> list[int]:
    """Return where each stated name stands among `names`. `what` is "an outcome" or the like, for messages."""
    errors = Errors()
    found = _match(stated, names, what, at, errors)
    errors.raise_any()
    return list(found)


def find_all_positions(stated: Collection[str], names: Sequence[str], what: str, key: str) -> list[int]:
    """Return where each stated name stands among `names`, and refuse a list or a map under `key` that omits any."""
    order = find_positions(stated, names, what, place(stated))
    lacking = [names[index] for index in sorted(set(range(len(names))).difference(order))]
    if lacking:
        raise InputError(f"`{key}` lacks {join_names(lacking)}", place(stated), "name every one")
    return order


def match_entries(stated: Mapping[str, Value], names: Sequence[str], what: str, errors: Errors) -> dict[str, Value]:
    """Return a map's entries under their real names. Each entry that has none is added to `errors`."""
    return {names[index]: stated[name] for index, name in _match(stated, names, what, None, errors).items()}


def _match(stated: Iterable[str], names: Sequence[str], what: str, at: Place | None, errors: Errors) -> dict[int, str]:
    """Return a map from the index among `names` to each stated name. Unknown and repeated names go to `errors`."""
    matcher = Matcher(names)
    found: dict[int, str] = {}
    for name in stated:
        index = matcher.find(name)
        if index is None:
            errors.add(f"`{name}` is not {what}", place(name) or at, suggestion(name, names))
        elif index in found:
            errors.add(f"`{names[index]}` is named twice", place(name) or at)
        else:
            found[index] = name
    return found
