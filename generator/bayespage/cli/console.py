"""Notices, progress and errors, on standard error."""

import os
import re
import shutil
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from ..errors import Problem

Severity = Literal["error", "notice", "advice"]

_COLOURS = {"error": "1;31", "notice": "1;33", "advice": "1;36", "heading": "1"}
_CLEAR_LINE = "\r\x1b[K"
_CONTROLS = dict.fromkeys([*range(10), *range(11, 32), *range(127, 160)], " ")  # All but the line feed.


class Console:
    """Prints messages to standard error. A quiet console shows only errors, and `failed` says whether there was one."""

    def __init__(self, quiet: bool) -> None:
        self.quiet = quiet
        self.failed = False
        self._is_terminal = sys.stderr.isatty()
        self._next_progress = time.monotonic() + (0.5 if self._is_terminal else 2)
        self._shows_progress = False

    def progress(self, line: str) -> None:
        """Show progress once the work has taken a while: in place on a terminal, and now and then in a log."""
        now = time.monotonic()
        if self.quiet or now < self._next_progress:
            return
        self._next_progress = now + (0.1 if self._is_terminal else 5)
        room = shutil.get_terminal_size().columns - 1
        self._write(blank_controls(line)[-room:], in_place=self._is_terminal)

    def say(self, text: str, heading: bool = False) -> None:
        """Print a line, unless the console is quiet."""
        if not self.quiet:
            text = blank_controls(text)
            self._write(self._colour(text, "heading") if heading else text)

    def show_problems(
        self, severity: Severity, problems: Iterable[Problem], indent: str = "", even_if_quiet: bool = False
    ) -> None:
        """Print problems under their severity. An error is always printed, and marks the command as failed."""
        for problem in problems:
            if severity == "error":
                self.failed = True
            if severity == "error" or even_if_quiet or not self.quiet:
                text = f"{self._colour(severity, severity)}: {blank_controls(str(problem))}"
                self._write(indent + text.replace("\n", "\n" + indent))

    def _colour(self, text: str, style: str) -> str:
        """Return the text in a style's colour, if this is a terminal and `NO_COLOR` is not set."""
        if self._is_terminal and not os.environ.get("NO_COLOR"):
            return f"\x1b[{_COLOURS[style]}m{text}\x1b[0m"
        return text

    def _write(self, text: str, in_place: bool = False) -> None:
        """Write a line. One that is written `in_place` is replaced by the next."""
        start = _CLEAR_LINE if self._shows_progress else ""
        print(start + text, end="" if in_place else "\n", file=sys.stderr, flush=True)
        self._shows_progress = in_place


def format_command(command: str, path: Path) -> str:
    """Return a command for the user to type. Double quotes keep an odd path whole, on Windows too."""
    is_plain = re.fullmatch(r"[\w./\\:-]+", str(path))
    argument = path if is_plain else f'"{path}"'
    return f"`bayespage {command} {argument}`"


def blank_controls(text: str) -> str:
    """Replace each control character with a space. A cell could hold one, and a terminal would obey it."""
    return text.translate(_CONTROLS)
