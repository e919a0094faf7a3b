"""Recognises the matrix of an identification key in a file that has no spec."""

from contextlib import suppress

from ..errors import InputError
from ..read.sources import list_sources
from ..spec import Spec

_LARGEST_KEY = 5_000_000  # Bytes. A larger file is not read twice to tell.


def find_key_outcome(spec: Spec) -> str | None:
    """Return the column of names if the spec's `data` is the matrix of a key, and otherwise None."""
    if spec.data is None or spec.weight or spec.group:
        return None
    from ..read.matrix import find_name_column, read_matrix
    from ..read.rows import ColumnHints

    with suppress(InputError):  # Counting the rows reports the file's faults.
        sources = list_sources(spec.data, spec.folder)
        path = sources[0].path
        if path and path.is_file() and not sources[0].is_saved_counts and path.stat().st_size <= _LARGEST_KEY:
            return find_name_column(read_matrix(sources, ColumnHints(outcome=spec.outcome)), spec.outcome)
    return None


def refuse_key(spec: Spec) -> None:
    """Raise an error if a file with no spec looks like the matrix of a key, and no outcome was named."""
    column = None if spec.outcome else find_key_outcome(spec)
    if column is not None:
        hint = "`bayespage init` writes a spec for it, with `traits:` in place of `data:`\n"
        hint += "if its rows are cases, name the column to predict with --outcome"
        raise InputError(f"this looks like an identification key, with one row for each `{column}`", spec.at, hint)
