"""The `bayespage` command. It parses the arguments, runs one of `commands/`, and prints the messages."""

from .main import main, run

__all__ = ["main", "run"]
