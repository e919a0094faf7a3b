"""A database's table or query as batches of rows, which must be the same in every pass."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import pyarrow as pa
import xxhash

from ...cells.arrow import as_strings, get_offsets, join_bytes, to_floats, to_ints
from ...cells.spelling import Matcher
from ...errors import InputError, Place, join_names, suggestion
from ...spec.values import place
from ..batches import RowBatch
from ..frames import TypedReader
from ..sources import Database, Source
from .connection import Connection, select_from

_LAST_SEMICOLON = re.compile(r";(?:\s|--[^\n']*+)*+\Z")


class DatabaseReader(TypedReader):
    """Selects the wanted columns from the source's table or query.

    Some models read their rows more than once, and no transaction is held open in between. So a later pass repeats the
    SQL of an earlier one, and is refused unless its cells have the same hash.
    """

    def __init__(self, source: Source, database: Database, connection: Connection) -> None:
        self._at = Place(source.name)
        self._database = database
        self._connection = connection
        self._query = _write_query(source, connection)
        self._columns = connection.describe(self._query)
        super().__init__(source.name, [column.name for column in self._columns])
        if not self.names:
            raise InputError("the query has no columns", self._at)
        database.names = database.names or self.names
        if database.names != self.names:
            raise self._explain_change()

    def batches(self, wanted: Sequence[int], verbatim: Collection[int] = ()) -> Iterator[RowBatch]:
        digests = self._database.digests
        # An earlier selection that has all the wanted columns is repeated, so that the hashes can be compared.
        selected = next((earlier for earlier in digests if set(wanted) <= set(earlier)), tuple(wanted))
        digest = xxhash.xxh3_128()
        for batch in super().batches(selected):
            for array in batch.columns:
                _hash_cells(array, digest)
            arrays = dict(zip(selected, batch.columns, strict=True))
            yield replace(batch, columns=[arrays[column] for column in wanted])
        if digests.setdefault(selected, digest.hexdigest()) != digest.hexdigest():
            raise self._explain_change()

    def _read(self, wanted: Sequence[int], size: int) -> Iterator[pa.RecordBatch]:
        expressions = ", ".join(f"{self._columns[column].expression} AS c{column}" for column in wanted)
        return self._connection.stream(select_from(self._query, expressions), size)

    def _explain_change(self) -> InputError:
        """Return the error for rows or columns that differ from those of an earlier pass."""
        hint = "build again; if the table is in use, write a `query` for rows that no longer change, with an ORDER BY"
        return InputError("this model reads its rows more than once, and they changed in between", self._at, hint)


def _write_query(source: Source, connection: Connection) -> str:
    """Return the source's query, or one for its table. A file with one table need not name it."""
    stated = source.stated
    if stated.query is not None:
        return _LAST_SEMICOLON.sub("", stated.query)
    tables = connection.list_tables()
    names = list(tables)
    if stated.table is None:
        if len(names) != 1:
            found = f"the tables {join_names(names)}" if names else "no table"
            hint = f"write `data: {{file: {stated.file}, table: NAME}}`, or give a `query`"
            raise InputError(f"this database has {found}", Place(source.name), hint)
        return f"SELECT * FROM {tables[names[0]]}"
    index = Matcher(names).find(stated.table)
    if index is None:
        at = place(stated.table) or Place(source.name)
        raise InputError(f"the database has no table `{stated.table}`", at, suggestion(stated.table, names))
    return f"SELECT * FROM {tables[names[index]]}"


def _hash_cells(array: pa.Array, digest: xxhash.xxh3_128) -> None:
    """Add a column to a hash. Nulls are filled first, as the bytes beneath them may be anything."""
    if pa.types.is_dictionary(array.type):
        _hash_cells(array.indices, digest)
        _hash_cells(array.dictionary, digest)
    elif pa.types.is_integer(array.type):
        digest.update(to_ints(array.cast(pa.int64(), safe=False), null=-(2**63)).data)
    elif pa.types.is_floating(array.type):
        digest.update(to_floats(array).data)
    else:
        strings = as_strings(array)
        offsets = get_offsets(strings)
        digest.update((offsets - offsets[0]).data)
        digest.update(join_bytes(strings))
