"""What the reader needs of a database, and the SQL that all of them share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

import pyarrow as pa

from ...errors import InputError, Place

_PLAIN_TYPES = (
    pa.types.is_integer,
    pa.types.is_floating,
    pa.types.is_boolean,
    pa.types.is_string,
    pa.types.is_timestamp,
)


class QueryColumn(NamedTuple):
    """One column of a query's result."""

    name: str
    expression: str  # The SQL that gives it as text, numbers or times.


class Connection(ABC):
    """A read-only connection. While the database is unchanged, a query gives its rows in the same order."""

    @abstractmethod
    def list_tables(self) -> dict[str, str]:
        """Return the name of each table and view as an author writes it, with its name in SQL."""

    @abstractmethod
    def describe(self, query: str) -> list[QueryColumn]:
        """Return a query's columns, without reading its rows."""

    @abstractmethod
    def stream(self, query: str, size: int) -> Iterator[pa.RecordBatch]:
        """Yield a query's rows, about `size` at a time."""


def quote(name: str) -> str:
    """Return a name as an identifier of SQL."""
    return '"' + name.replace('"', '""') + '"'


def select_from(query: str, columns: str) -> str:
    """Return SQL that selects columns from a query's result. Nesting the query ensures that it is a SELECT."""
    return f"SELECT {columns} FROM (\n{query}\n) AS result"


def select_no_rows(query: str) -> str:
    """Return SQL that has a query's columns, and none of its rows."""
    return f"{select_from(query, '*')} LIMIT 0"


def describe_field(field: pa.Field) -> QueryColumn:
    """Return how to select a column of an Arrow type. A duration becomes seconds, and an unusual type becomes text."""
    name = quote(field.name)
    if any(has_type(field.type) for has_type in _PLAIN_TYPES):
        return QueryColumn(field.name, name)
    if pa.types.is_interval(field.type):
        return QueryColumn(field.name, f"CAST(EXTRACT(EPOCH FROM {name}) AS DOUBLE PRECISION)")
    return QueryColumn(field.name, f"CAST({name} AS TEXT)")


def explain_failure(reason: str, at: Place) -> InputError:
    """Make the error for a query that the database refused, or could not finish."""
    first_line = reason.strip().partition("\n")[0][:300]
    hint = "a `query` is one SELECT, which may read only the tables of this database"
    return InputError(f"the database gave an error: {first_line}", at, hint)
