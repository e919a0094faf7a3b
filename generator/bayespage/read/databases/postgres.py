"""PostgreSQL servers, through ADBC. The address stays in this module: no message, name or cache holds it."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from urllib.parse import unquote

import pyarrow as pa
from adbc_driver_manager import Error as DriverError
from adbc_driver_manager.dbapi import Cursor
from adbc_driver_postgresql import StatementOptions, dbapi

from ...errors import InputError, Place, join_names
from ...spec.data_files import DataFile
from ..batches import check_distinct
from .connection import Connection, QueryColumn, describe_field, explain_failure, quote, select_no_rows

_BATCH_BYTES = 2**23
_CONNECT_SECONDS = 20
_FAILURES = (DriverError, OSError, pa.ArrowException)  # Arrow raises the last two while rows are streamed.
_SETUP = (
    "BEGIN READ ONLY",
    # With either of these, a large table's rows come in another order each time.
    "SET LOCAL synchronize_seqscans = off",
    "SET LOCAL max_parallel_workers_per_gather = 0",
)
_TABLES = """
    SELECT CASE WHEN pg_table_is_visible(c.oid) THEN relname::text ELSE nspname || '.' || relname END,
           c.oid::regclass::text
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname NOT IN ('pg_catalog', 'information_schema')
    ORDER BY 1"""
# The compiled functions with side effects that take text, which may be a path or more SQL, or that are not for every
# role. Among them are pg_read_file, lo_export, dblink, query_to_xml and set_config.
_UNSAFE_FUNCTIONS = """
    SELECT DISTINCT proname::text
    FROM pg_proc p JOIN pg_language l ON l.oid = prolang
    WHERE provolatile = 'v' AND lanname IN ('c', 'internal')
      AND ('text'::regtype = ANY (proargtypes) OR NOT has_function_privilege('public', p.oid, 'execute'))"""


@contextmanager
def connect_postgres(stated: DataFile, at: Place) -> Iterator[Connection]:
    """Connect to the server whose address is in the environment, in a transaction that can only read."""
    address = _read_address(stated.variable, at)
    try:
        server = dbapi.connect(address, autocommit=True)
    except DriverError:  # Its message quotes the address.
        hint = "check that the server is running, and the address's host, database, user and password\n"
        hint += f'to see the reason, which quotes the address, run `psql "${stated.variable}"`'
        raise InputError("the database could not be reached, or refused the connection", at, hint) from None
    with closing(server):
        try:
            with server.cursor() as cursor:
                yield PostgresConnection(cursor, at)
        except _FAILURES as error:
            if not _is_alive(server):
                raise InputError("the connection to the database was lost", at, "build again") from None
            reason = str(error).split("ERROR:", 1)[-1]  # The server's own words follow the driver's.
            raise explain_failure(_hide_address(reason, address, stated.query or stated.table or ""), at) from None


class PostgresConnection(Connection):
    """One transaction. The driver streams a query with a binary COPY, in batches of a size in bytes."""

    def __init__(self, cursor: Cursor, at: Place) -> None:
        self._cursor = cursor
        self._at = at
        for statement in _SETUP:
            cursor.execute(statement)
        cursor.adbc_statement.set_options(**{StatementOptions.BATCH_SIZE_HINT_BYTES.value: str(_BATCH_BYTES)})

    def list_tables(self) -> dict[str, str]:
        return {row[0]: row[1] for row in self._fetch_texts(_TABLES)}

    def describe(self, query: str) -> list[QueryColumn]:
        self._check_functions(query)
        self._cursor.execute(select_no_rows(query))
        schema = self._cursor.fetch_arrow_table().schema
        check_distinct(schema.names, self._at)
        columns = {field.name: describe_field(field) for field in schema}
        for name in self._find_money(query, schema.names):
            columns[name] = QueryColumn(name, f"CAST(CAST({quote(name)} AS NUMERIC) AS TEXT)")
        return list(columns.values())

    def stream(self, query: str, size: int) -> Iterator[pa.RecordBatch]:
        self._cursor.execute(query)
        yield from self._cursor.fetch_record_batch()

    def _fetch_texts(self, query: str) -> list[tuple[str, ...]]:
        """Run a query whose columns are all text, and return its rows."""
        self._cursor.execute(query)
        return self._cursor.fetchall()

    def _find_money(self, query: str, names: list[str]) -> list[str]:
        """Return the columns of the type `money`, which the driver would give as whole numbers of cents."""
        types = ", ".join(f"pg_typeof(result.{quote(name)})::text" for name in names)
        null_row = f"(SELECT) AS one LEFT JOIN ({select_no_rows(query)}) AS result ON true"
        found = self._fetch_texts(f"SELECT unnest(ARRAY[{types}]::text[]) FROM {null_row}")
        return [name for name, (type_name,) in zip(names, found, strict=True) if type_name == "money"]

    def _check_functions(self, query: str) -> None:
        """Refuse a query that could reach the server's files, as a superuser can even in a read-only transaction."""
        if 'u&"' in query.lower():
            raise InputError('a `query` may not spell a name with `U&"…"`', self._at, "write its letters as they are")
        unsafe = {name for (name,) in self._fetch_texts(_UNSAFE_FUNCTIONS)}
        named = sorted(unsafe.intersection(re.findall(r"[a-z_]\w*", query.lower())))
        if named:
            hint = "it may read only the tables of this database"
            raise InputError(f"a `query` may not use {join_names(named)}", self._at, hint)


def _read_address(variable: str, at: Place) -> str:
    """Return the address in an environment variable, with a limit on the wait for a connection."""
    address = os.environ.get(variable, "").strip()
    hint = "set it to an address such as postgresql://USER:PASSWORD@HOST/DATABASE"
    if not address:
        raise InputError(f"the environment variable {variable} is not set", at, hint)
    if not address.startswith(("postgresql://", "postgres://")):
        raise InputError(f"the environment variable {variable} holds no address of PostgreSQL", at, hint)
    if "connect_timeout=" in address:
        return address
    separator = "&" if "?" in address else "?"
    return f"{address}{separator}connect_timeout={_CONNECT_SECONDS}"


def _is_alive(server: dbapi.Connection) -> bool:
    """Say whether the server still answers after an error."""
    try:
        with server.cursor() as cursor:
            cursor.execute("ROLLBACK")
    except DriverError:
        return False
    return True


def _hide_address(message: str, address: str, written: str) -> str:
    """Replace each part of the address in a server's message with `…`, unless the spec's `written` SQL holds it too."""
    parts = {unquote(part) for part in re.split(r"[:/@,]|[?&]\w+=", address.partition("://")[2])}
    for part in sorted(parts, key=len, reverse=True):
        if part not in written:
            message = re.sub(rf"(?<!\w){re.escape(part)}(?!\w)", "…", message)
    return message
