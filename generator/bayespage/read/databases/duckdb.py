"""DuckDB files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pyarrow as pa

from ...errors import InputError, Place
from .connection import Connection, QueryColumn, describe_field, explain_failure, quote, select_no_rows

_SETTINGS = (
    "threads = 1",  # With more, a join or a GROUP BY gives its rows in another order each time.
    "temp_directory = ''",  # A query could read the files there.
    "enable_external_access = false",
    "autoinstall_known_extensions = false",
    "autoload_known_extensions = false",
    "python_enable_replacements = false",
    "enable_progress_bar = false",
    "lock_configuration = true",
)
_TABLES = "SELECT table_schema, table_name FROM information_schema.tables ORDER BY ALL"


@contextmanager
def connect_duckdb(path: Path, at: Place) -> Iterator[Connection]:
    """Open the file read-only, and then shut off every other file.

    It is attached to a new database in memory, so that the settings touch no other connection of this process.
    """
    try:
        with duckdb.connect(":memory:") as database:
            _attach(database, path, at)
            for setting in _SETTINGS:
                database.execute(f"SET {setting}")
            yield DuckdbConnection(database, at)
    except (duckdb.Error, OSError) as error:  # Arrow raises the second for a failure while rows are streamed.
        raise explain_failure(str(error), at) from None


def _attach(database: duckdb.DuckDBPyConnection, path: Path, at: Place) -> None:
    """Attach the file read-only, and make it the connection's default database."""
    literal = str(path.absolute()).replace("'", "''")
    try:
        database.execute(f"ATTACH '{literal}' AS source (READ_ONLY); USE source")
    except duckdb.Error as error:
        hint = "if another connection has it open, close that"
        raise InputError(f"the database cannot be opened: {str(error)[:300]}", at, hint) from None


class DuckdbConnection(Connection):
    """A connection whose only database is the file."""

    def __init__(self, database: duckdb.DuckDBPyConnection, at: Place) -> None:
        self._database = database
        self._at = at

    def list_tables(self) -> dict[str, str]:
        tables = {}
        for schema, name in self._database.execute(_TABLES).fetchall():
            tables[name if schema == "main" else f"{schema}.{name}"] = f"{quote(schema)}.{quote(name)}"
        return tables

    def describe(self, query: str) -> list[QueryColumn]:
        return [describe_field(field) for field in self._run(select_no_rows(query), 1).schema]

    def stream(self, query: str, size: int) -> Iterator[pa.RecordBatch]:
        yield from self._run(query, size)

    def _run(self, query: str, size: int) -> pa.RecordBatchReader:
        """Run a query of one statement, and return a reader of its rows in batches of `size`."""
        if len(self._database.extract_statements(query)) > 1:  # DuckDB would run them all.
            raise InputError("a `query` is one SELECT, and this has several statements", self._at)
        return self._database.sql(query).to_arrow_reader(size)
