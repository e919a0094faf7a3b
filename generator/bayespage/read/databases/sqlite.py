"""SQLite files, through Python's own driver."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pyarrow as pa

from ...errors import Place
from ..frames import to_array
from .connection import Connection, QueryColumn, explain_failure, quote, select_no_rows

_TABLES = r"SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\_%' ESCAPE '\'"


@contextmanager
def connect_sqlite(path: Path, at: Place) -> Iterator[Connection]:
    """Open the file read-only. Python runs one statement at a time, and loads no extension unless it is told to."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as database:
            yield SqliteConnection(database)
    except sqlite3.Error as error:
        raise explain_failure(str(error), at) from None


class SqliteConnection(Connection):
    """A connection to an SQLite file.

    Each cell has its own type there, so a column that mixes types is read as text.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def list_tables(self) -> dict[str, str]:
        return {name: quote(name) for (name,) in self._database.execute(_TABLES)}

    def describe(self, query: str) -> list[QueryColumn]:
        names = [column[0] for column in self._database.execute(select_no_rows(query)).description]
        return [QueryColumn(name, _spell_blobs(quote(name))) for name in names]

    def stream(self, query: str, size: int) -> Iterator[pa.RecordBatch]:
        cursor = self._database.execute(query)
        names = [column[0] for column in cursor.description]
        while rows := cursor.fetchmany(size):
            yield pa.record_batch([to_array(cells) for cells in zip(*rows, strict=True)], names=names)


def _spell_blobs(column: str) -> str:
    """Return SQL for a column's cells, with any blob in hexadecimal."""
    return f"CASE typeof({column}) WHEN 'blob' THEN hex({column}) ELSE {column} END"
