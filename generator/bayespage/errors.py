"""What is wrong with an input, where it stands, and what to write instead."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import NamedTuple

# In an address, all from the password to the last `@`. A message may have cut the address short before that.
_PASSWORD_IN_ADDRESS = re.compile(
    r"(\w\w://?[^\s/:`]{0,200}:)(?!\d+(?:[/\s`]|$)(?!\S{0,200}@))([^`\n]{0,200}(?=@)|[^\s`]+)"
)
_NAMED_PASSWORD = re.compile(r"""(?i)((?:password|pwd)["']? ?(?:= ?|: +))('[^']*'|"[^"]*"|[^\s`{\[][^\s`]*)""")


class Place(NamedTuple):
    """A spot in a file. Lines and columns count from 1; 0 is "not known"."""

    file: str
    line: int = 0
    column: int = 0
    source: str = ""  # The text of the line.

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass(frozen=True)
class Problem:
    """An error or a notice. `hint` says what to write instead. No password that it quotes is kept."""

    message: str
    at: Place | None = None
    hint: str = ""
    is_cacheable: bool = False  # Whether it is sure to quote no cell of the data, so that the cache may keep it.

    def __post_init__(self) -> None:
        object.__setattr__(self, "message", _hide_passwords(self.message))
        object.__setattr__(self, "hint", _hide_passwords(self.hint))
        if self.at:
            at = self.at._replace(file=_hide_passwords(self.at.file), source=_hide_passwords(self.at.source))
            object.__setattr__(self, "at", at)

    def __str__(self) -> str:
        lines = [f"{self.at}: {self.message}" if self.at else self.message]
        if self.at and self.at.source.strip():
            lines += _format_excerpt(self.at)
        if self.hint:
            lines.append("  help: " + self.hint.replace("\n", "\n        "))
        return "\n".join(lines)


def _hide_passwords(text: str) -> str:
    """Return the text with a star for each letter of a password, so that its columns stay where they are."""
    for pattern in (_PASSWORD_IN_ADDRESS, _NAMED_PASSWORD):
        text = pattern.sub(lambda found: found[1] + "*" * len(found[2]), text)
    return text


def _format_excerpt(at: Place, width: int = 100) -> list[str]:
    """Return the place's line, cut to a width, and under it a pointer to the column."""
    start = max(0, at.column - width + 20)
    text = "".join(letter if letter.isprintable() else " " for letter in at.source[start : start + width])
    gutter = f"  {at.line} | "
    pointer = ["| ".rjust(len(gutter)) + "^".rjust(at.column - start)] if at.column else []
    return [gutter + text.rstrip(), *pointer]


class InputError(ValueError):
    """Bad input. `problems` holds everything that was found wrong with it."""

    def __init__(self, message: str | Sequence[Problem], at: Place | None = None, hint: str = "") -> None:
        self.problems = [Problem(message, at, hint)] if isinstance(message, str) else list(message)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


@contextmanager
def default_place(at: Place | None) -> Iterator[None]:
    """Give this place to errors raised by code that does not know where its input came from."""
    try:
        yield
    except InputError as error:
        raise InputError([replace(problem, at=problem.at or at) for problem in error.problems]) from None


class Errors:
    """Gathers the errors of independent steps, so that one run reports them all."""

    MOST = 50

    def __init__(self) -> None:
        self.problems: list[Problem] = []

    def add(self, message: str, at: Place | None = None, hint: str = "") -> None:
        """Add one error."""
        self.extend([Problem(message, at, hint)])

    @contextmanager
    def catch(self) -> Iterator[None]:
        """Gather the errors that the block raises, and go on after it."""
        try:
            yield
        except InputError as error:
            self.extend(error.problems)

    def extend(self, problems: Iterable[Problem]) -> None:
        """Add the problems that are new. Once there are very many, raise them."""
        for problem in problems:
            if problem not in self.problems:
                self.problems.append(problem)
        if len(self.problems) >= self.MOST:
            self.raise_any()

    def raise_any(self) -> None:
        """Raise all the errors together, if there are any."""
        if self.problems:
            raise InputError(self.problems)


def sort_by_line(problems: Iterable[Problem]) -> list[Problem]:
    """Return the problems in the order of their lines, keeping the files in the order that they first appear."""
    by_file: dict[str, list[Problem]] = {}
    for problem in problems:
        by_file.setdefault(problem.at.file if problem.at else "", []).append(problem)
    return [problem for group in by_file.values() for problem in sorted(group, key=_get_line)]


def _get_line(problem: Problem) -> int:
    return problem.at.line if problem.at else 0


def join_names(names: Iterable[object], most: int = 8) -> str:
    """Return names as a message lists them: `a`, `b` and 3 more."""
    quoted = [f"`{str(name)[:60]}`" for name in names]
    if len(quoted) > most:
        return f"{', '.join(quoted[:most])} and {len(quoted) - most:,} more"
    if len(quoted) > 1:
        return f"{', '.join(quoted[:-1])} and {quoted[-1]}"
    return "".join(quoted)


def find_nearest(word: str, choices: Iterable[str]) -> str | None:
    """Return the choice that the word is most likely a misspelling of, if any is near."""
    by_lower = {choice.lower(): choice for choice in choices}
    close = get_close_matches(word.lower()[:100], by_lower, n=1)
    return by_lower[close[0]] if close else None


def suggestion(word: str, choices: Iterable[str], otherwise: str | None = None) -> str:
    """Return a hint that names the nearest choice. If none is near, return `otherwise`, or else list the choices."""
    distinct = {choice.lower(): choice for choice in choices}.values()
    nearest = find_nearest(word, distinct)
    if nearest is not None:
        return f"did you mean `{nearest}`?"
    if otherwise is not None:
        return otherwise
    return f"the choices are {join_names(distinct, most=20)}" if distinct else ""
