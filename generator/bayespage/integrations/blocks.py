"""A `bayespage` block in any document: the model that it names or holds, and how to show it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Literal

from ..api import list_input_files, spec_at
from ..checking import all_errors
from ..errors import Errors, InputError, Place, Problem
from ..spec import Spec, parse_spec
from ..spec.binding import bind_record, keys_of
from ..spec.page import Section
from ..spec.record import SpecRecord
from ..spec.tree import parse_tree
from ..spec.values import Pairs, place


@dataclass(frozen=True, kw_only=True)
class Embedding(SpecRecord):
    """The keys that a block has besides those of a spec."""

    model: str | None = None
    sections: list[Section] | Literal["all"] | None = None
    answers: dict[str, str] = field(default_factory=dict)


_OWN_KEYS = frozenset(keys_of(Embedding))


@dataclass(frozen=True)
class SpecBlock:
    """The text of one block, and where it stands."""

    text: str
    folder: Path  # Where its paths start.
    file: str
    first_line: int

    @property
    def at(self) -> Place:
        return Place(self.file, self.first_line)

    @cached_property
    def embedding(self) -> Embedding:
        """The block's own keys, checked."""
        own = Pairs({key: value for key, value in self._keys.items() if key in _OWN_KEYS})
        embedding = bind_record(own, Embedding)
        others = [key for key in self._keys if key not in _OWN_KEYS]
        if embedding.model and others:
            hint = f"write it in {embedding.model}; beside `model`, a block takes `sections` and `answers`"
            raise InputError(f"`{others[0]}` cannot be given beside `model`", place(others[0]), hint)
        return embedding

    @property
    def path(self) -> Path | None:
        """The file that `model` names."""
        return Path(os.path.normpath(self.folder / self.embedding.model)) if self.embedding.model else None

    @cached_property
    def spec(self) -> Spec:
        """The spec that the block holds, or that of the file which it names."""
        if self.path is None:
            text = self._blank_own_keys()
            with all_errors():
                return parse_spec(text, name="model", folder=self.folder, file=self.file, first_line=self.first_line)
        if not self.path.is_file():
            hint = "give its path from this page's folder"
            raise InputError(f"there is no file `{self.embedding.model}`", place(self.embedding.model), hint)
        return spec_at(self.path)

    def list_inputs(self) -> list[Path]:
        """Return the files that the block reads. For a faulty block, these are the ones found before the fault."""
        found: list[Path] = []
        with Errors().catch():
            if self.path:
                found.append(self.path)
            found += list_input_files(self.spec)
        return [path.resolve() for path in found]

    @contextmanager
    def locate_errors(self) -> Iterator[None]:
        """Add this block's place to errors that lie in other files."""
        try:
            yield
        except InputError as error:
            if any(problem.at and problem.at.file == self.file and problem.at.line for problem in error.problems):
                raise
            raise InputError([Problem("this block's model cannot be built", self.at), *error.problems]) from None

    @cached_property
    def _keys(self) -> Pairs:
        errors = Errors()
        tree = parse_tree(self.text, self.file, errors, self.first_line)
        errors.raise_any()
        return tree if isinstance(tree, Pairs) else Pairs()

    def _blank_own_keys(self) -> str:
        """Return the text with the block's own keys left as empty lines, so that the others keep their numbers."""
        lines = self.text.split("\n")
        starts = [(place(key) or self.at).line - self.first_line for key in self._keys]
        for key, (start, end) in zip(self._keys, pairwise([*starts, len(lines)]), strict=True):
            if key in _OWN_KEYS:
                lines[start:end] = [""] * (end - start)
        return "\n".join(lines)
