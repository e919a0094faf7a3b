"""YAML text to a tree of SpecText, Items and Pairs. No scalar is interpreted, and no tag is obeyed."""

import re
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple, Protocol

import yaml

from .. import limits
from ..errors import Errors, InputError, Place
from .values import Items, Pairs, SpecText, Tree


class BlockText(SpecText):
    """Text typed under `|`. Its first line is the one after `at`."""


def parse_tree(text: str, file: str, errors: Errors, first_line: int = 1) -> Tree:
    """Return the text's tree. Repeated keys and tags are added to `errors`, and what stops the reading is raised."""
    composer = _Composer(text, file, errors, first_line)
    try:
        return composer.read_document()
    except yaml.MarkedYAMLError as error:
        raise composer.explain(error) from None
    except (yaml.reader.ReaderError, UnicodeError):
        raise InputError("this is not a text file: it holds control characters", Place(file)) from None


class _Mark(Protocol):
    """A position as PyYAML gives it, counted from 0."""

    line: int
    column: int


class _Anchor(NamedTuple):
    """A tree that an alias can repeat, with its number of values and of levels."""

    tree: Tree
    values: int
    height: int


class _Composer:
    """Builds a tree from the parser's events, and holds it to the limits as if its aliases were written out."""

    def __init__(self, text: str, file: str, errors: Errors, first_line: int) -> None:
        self._events: Iterator[yaml.Event] = yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        self._lines = re.split("\r\n|[\r\n\x85\u2028\u2029]", text)
        self._file = file
        self._first_line = first_line
        self._errors = errors
        self._anchors: dict[str, _Anchor] = {}
        self._values = 0
        self._deepest = 0

    def read_document(self) -> Tree:
        """Return the one document that is not empty."""
        starts = (event for event in self._events if isinstance(event, yaml.DocumentStartEvent))
        documents = [self._read_node(next(self._events), "", depth=1) for _ in starts]
        documents = [tree for tree in documents if tree != ""]
        if len(documents) > 1:
            hint = "one file is one model: remove `---`"
            raise InputError("a second YAML document starts here", documents[1].at, hint)
        return documents[0] if documents else SpecText("").with_place(Place(self._file))

    def explain(self, error: yaml.MarkedYAMLError) -> InputError:
        """Return a syntax error with its likely fix. PyYAML's errors have no codes, so only their text tells."""
        problem = error.problem or ""
        context = error.context or ""
        is_unclosed = any(word in context for word in ("flow", "quoted", "simple key"))
        at = self._place(error.context_mark if is_unclosed else error.problem_mark)
        if "nest" in problem or "depth" in problem:
            return InputError(f"the spec is nested too deeply, past the limit of {limits.SPEC_DEPTH.spelled}", at)
        if "\t" in at.source[: at.column + 1]:
            hint = "indent with spaces, not tabs"
        elif "simple key" in context:
            hint = "write `key: value`, with a space after the colon, or indent this line to continue the one above"
        elif "escape" in problem or "hexdecimal" in problem:
            hint = "use single quotes around text with a backslash, or `/` in a path"
        elif is_unclosed:
            hint = "close what opens here, and put quotes around any text in it that holds `:`, `?`, `#` or a bracket"
        elif "mapping values" in problem:
            hint = "put quotes around text that holds `: `, and line each key up with its neighbours"
        else:
            hint = "line each key up with its neighbours, and put quotes around text that starts with punctuation"
        return InputError(f"this is not valid YAML: {problem}", at, hint)

    def _place(self, mark: _Mark | None) -> Place:
        """Return the place in the spec's file of a position that PyYAML gives."""
        if mark is None:
            return Place(self._file)
        source = self._lines[mark.line] if mark.line < len(self._lines) else ""
        return Place(self._file, mark.line + self._first_line, mark.column + 1, source)

    def _read_node(self, event: yaml.Event, key: str, depth: int) -> Tree:
        """Return the value that starts with this event and stands under `key`."""
        at = self._place(event.start_mark)
        if isinstance(event, yaml.AliasEvent):
            return self._read_alias(event.anchor or "", key, depth, at)
        assert isinstance(event, (yaml.ScalarEvent, yaml.CollectionStartEvent))
        values_before = self._values
        deepest_before = self._deepest
        self._deepest = 0
        self._count(1, depth, at)
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            hint = "put quotes around text that starts with `!`"
            self._errors.add(f"`{event.tag}` is a YAML tag, and a spec has none", at, hint)
        tree: Tree
        if isinstance(event, yaml.ScalarEvent):
            tree = BlockText(event.value) if event.style == "|" else SpecText(event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            name = str(key)  # Without the key's place, since each item has its own.
            tree = Items([self._read_node(child, name, depth + 1) for child in self._children()])
        else:
            tree = self._read_pairs(depth + 1)
        tree.at = at
        tree.key = key
        if event.anchor:
            self._anchors[event.anchor] = _Anchor(tree, self._values - values_before, self._deepest - depth)
        self._deepest = max(self._deepest, deepest_before)
        return tree

    def _children(self) -> Iterator[yaml.Event]:
        """Yield the first event of each child of the list or map that has just started."""
        for event in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield event

    def _read_alias(self, name: str, key: str, depth: int, at: Place) -> Tree:
        """Return the tree that an alias repeats, and count its values towards the limits again."""
        if name not in self._anchors:
            hint = "put quotes around text that starts with `*`"
            raise InputError(f"`*{name}` refers to nothing above it", at, hint)
        tree, values, height = self._anchors[name]
        self._count(values, depth + height, at)
        if isinstance(tree, Pairs):  # A record's place is its key's, so each use needs a map of its own.
            tree = copy(tree)
            tree.key = key
        return tree

    def _read_pairs(self, depth: int) -> Pairs:
        """Return the map that has just started, with any keys that it inherits through `<<`."""
        pairs = Pairs()
        first_lines: dict[str, int] = {}
        inherited: list[tuple[str, Tree]] = []
        for event in self._children():
            key = self._read_node(event, "", depth)
            value = self._read_node(next(self._events), key if isinstance(key, SpecText) else "", depth)
            if not isinstance(key, SpecText):
                hint = "put quotes around text that starts with `{` or `[`"
                self._errors.add("a key must be plain text", key.at, hint)
            elif key == "<<" and isinstance(value, Pairs):
                inherited += value.items()
            elif key in pairs:
                self._errors.add(f"`{key}` is given twice", key.at, f"remove it here or on line {first_lines[key]}")
            else:
                pairs[key] = value
                first_lines[key] = key.at.line if key.at else 0
        for name, value in inherited:
            pairs.setdefault(name, value)
        return pairs

    def _count(self, values: int, depth: int, at: Place) -> None:
        """Count values that reach down to a depth, and refuse a spec that is past a limit."""
        self._values += values
        self._deepest = max(self._deepest, depth)
        limits.SPEC_VALUES.check(self._values, "the spec is too large once its aliases are expanded", at)
        limits.SPEC_DEPTH.check(depth, "the spec is nested too deeply", at)
