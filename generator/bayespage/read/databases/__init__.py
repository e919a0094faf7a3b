"""Rows from a database: an SQLite or DuckDB file, or a PostgreSQL server.

`reader` turns a table or a query into batches. It talks to a `connection`, of which `sqlite`, `duckdb` and `postgres`
each have one. The last two drivers are optional, so each is imported only when its database is opened.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from ...errors import InputError, Place
from ..batches import RowReader
from ..extras import require_extra
from ..files import open_file
from ..formats import check_format
from ..sources import Database, Source
from .connection import Connection
from .reader import DatabaseReader
from .sqlite import connect_sqlite


@contextmanager
def open_database(source: Source) -> Iterator[RowReader]:
    """Open a source's table or query. A driver's error within the context becomes an InputError."""
    assert source.database is not None
    with _connect(source, source.database) as connection:
        yield DatabaseReader(source, source.database, connection)


def _connect(source: Source, database: Database) -> AbstractContextManager[Connection]:
    """Connect with the right driver: PostgreSQL's for a server, and for a file the one that its first bytes show."""
    at = Place(source.name)
    if database.path is None:
        with require_extra("postgres", at):
            from .postgres import connect_postgres
        return connect_postgres(source.stated, at)
    with open_file(database.path) as stream:
        start = stream.read(64)
    if start.startswith(b"SQLite format 3\0"):
        return connect_sqlite(database.path, at)
    if start[8:12] == b"DUCK":
        with require_extra("duckdb", at):
            from .duckdb import connect_duckdb
        return connect_duckdb(database.path, at)
    check_format(start, "", source.name)
    hint = "only a database has a `table` or a `query`, and a name that ends in .db, .sqlite or .duckdb"
    raise InputError("this is neither an SQLite nor a DuckDB database", at, hint)
