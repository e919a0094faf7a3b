"""The entry point."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from ..errors import InputError, Problem
from .arguments import make_parser
from .console import Console

_INTERRUPTED = 130  # The shell's status for Ctrl-C.


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command. Return 0, or 1 for bad input. A wrong call exits with 2."""
    options = make_parser().parse_args(arguments)
    console = Console(quiet=getattr(options, "quiet", False))
    command = import_module(f".commands.{options.command}", __package__)
    try:
        command.run(options, console)
    except InputError as error:
        console.show_problems("error", error.problems)
    return int(console.failed)


def run() -> NoReturn:
    """Run `main` as a whole process and exit. It writes UTF-8, and reports a system failure without a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = main()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except MemoryError:
        _show_failure("there is not enough memory for this model")
        status = 1
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # That only means that a reader such as `head` has seen enough.
            _show_failure(str(error))
        # Python flushes the output again as it exits, which must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)


def _show_failure(message: str) -> None:
    Console(quiet=False).show_problems("error", [Problem(message)])
