"""Rows whose columns have types already: data frames and Parquet files."""

import json
import sys
from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from functools import partial
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..cells.arrow import as_strings, to_arrow, to_string_array
from ..cells.python_values import as_cell
from ..cells.spelling import trim
from ..errors import InputError, Place
from .batches import Declaration, RowBatch, RowReader, check_distinct
from .files import open_file
from .formats import check_format
from .sources import Source
from .threads import map_ahead
from .times import convert_times, spell_periods

_BATCH_CELLS = 2**20  # Few enough for a batch's columns to stay in the processor's cache.
_SAMPLED_ROWS = 1000
_TEXT_TYPES = (pa.string(), pa.large_string(), pa.string_view())


@contextmanager
def open_typed_rows(source: Source, holds_answers: bool) -> Iterator[RowReader]:
    """Open a frame or a Parquet file. An error of Arrow's within the context becomes an InputError."""
    try:
        if source.path is None:
            yield FrameReader(source.name, source.frame, holds_answers)
        else:
            with open_file(source.path) as stream:
                yield ParquetReader(source, stream, holds_answers)
    except pa.ArrowException as error:
        raise InputError(f"the rows cannot be read: {str(error)[:200]}", Place(source.name)) from None


class TypedReader(RowReader):
    """Turns Arrow batches of any types into batches of strings, coded strings and numbers.

    Lists and maps are read only where the rows hold answers to a model. Rows to learn from cannot be uncertain.
    """

    def __init__(self, source_name: str, names: list[str], holds_answers: bool = False) -> None:
        self._source_name = source_name
        self._holds_answers = holds_answers
        self.names = ["" if name.startswith("__index_level_") else trim(name) for name in names]
        check_distinct(self.names, Place(source_name))

    @abstractmethod
    def _read(self, wanted: Sequence[int], size: int) -> Iterator[pa.RecordBatch]:
        """Yield the wanted columns in their own types, at most `size` rows at a time."""

    def batches(self, wanted: Sequence[int], verbatim: Collection[int] = ()) -> Iterator[RowBatch]:
        size = max(2048, min(_BATCH_CELLS // max(len(wanted), 1), 2**17))
        typed = self._read(wanted or [0], size)  # It takes a column to count the rows.
        start = 0
        for columns, rows in map_ahead(partial(self._convert, wanted), typed, 3):
            if rows:
                yield RowBatch(columns, rows, partial(self._locate, start))
            start += rows

    def _convert(self, wanted: Sequence[int], batch: pa.RecordBatch) -> tuple[list[pa.Array], int]:
        """Return the batch's columns in simple types, and its number of rows."""
        columns = []
        for column, array in zip(wanted, batch.columns, strict=False):
            if self._holds_answers and pa.types.is_nested(array.type):
                columns.append(_spell_several_values(array))
                continue
            try:
                codes = self.declared[column].missing if column in self.declared else ()
                columns.append(_blank_codes(_simplify_type(array), codes))
            except pa.ArrowException:
                fault = f"`{self.names[column]}` holds values of type {array.type}, which are neither text nor numbers"
                raise InputError(fault, Place(self._source_name), "leave it out with `ignore:`") from None
        return columns, batch.num_rows

    def _locate(self, start: int, row: int) -> Place:
        """Return the place of a row in the batch that begins at row `start`."""
        return Place(f"{self._source_name}, row {start + row + 1}")


class ParquetReader(TypedReader):
    """Reads a Parquet file. Repetitive text is read as dictionaries, which is how the file stores it."""

    def __init__(self, source: Source, stream: BinaryIO, holds_answers: bool) -> None:
        from pyarrow.parquet import ParquetFile  # It is slow to import, and only this format needs it.

        start = stream.read(64)
        if not start.startswith(b"PAR1"):
            check_format(start, "", source.name)
        file = ParquetFile(stream)
        schema = file.schema_arrow
        texts = [field.name for field in schema if field.type in _TEXT_TYPES]
        ordered = [field.name for field in schema if _is_ordered(field.type)]
        sampled = texts + ordered
        sample = next(file.iter_batches(_SAMPLED_ROWS, columns=sampled), None) if sampled else None
        repetitive = [name for name in texts if sample is not None and _encode_if_repetitive(sample[name])]
        self._file = ParquetFile(stream, metadata=file.metadata, read_dictionary=repetitive, buffer_size=2**20)
        self._partitions = {name: value for name, value in source.partitions if name not in schema.names}
        self._stored_names = [*schema.names, *self._partitions]
        self._frequencies = {field.name: _find_frequency(field) for field in schema}
        super().__init__(source.name, self._stored_names, holds_answers)
        index = (schema.pandas_metadata or {}).get("index_columns", ())
        self.empty = {column for column, name in enumerate(schema.names) if name in index}
        if sample is not None:
            self.declared = {schema.names.index(name): _declare_order(sample[name].dictionary) for name in ordered}

    def _read(self, wanted: Sequence[int], size: int) -> Iterator[pa.RecordBatch]:
        names = [self._stored_names[column] for column in wanted]
        in_file = [name for name in names if name not in self._partitions]
        for batch in self._file.iter_batches(size, columns=in_file or self._stored_names[:1]):
            yield pa.record_batch([self._get_column(batch, name) for name in names], names=names)

    def _get_column(self, batch: pa.RecordBatch, name: str) -> pa.Array:
        """Return a column of a batch, or one that repeats the value of its folder. Periods become text."""
        if name in self._partitions:
            codes = to_arrow(np.zeros(batch.num_rows, dtype=np.int32))
            return pa.DictionaryArray.from_arrays(codes, to_string_array([self._partitions[name]]))
        array = batch[name]
        frequency = self._frequencies[name]
        return spell_periods(getattr(array, "storage", array), frequency) if frequency else array


def _find_frequency(field: pa.Field) -> str | None:
    """Return the frequency of a column of pandas' periods. Its type is known to Arrow only once pandas has used it."""
    if getattr(field.type, "extension_name", "") == "pandas.period":
        return str(field.type.freq)
    metadata = field.metadata or {}
    if metadata.get(b"ARROW:extension:name") == b"pandas.period":
        return str(json.loads(metadata[b"ARROW:extension:metadata"])["freq"])
    return None


def _is_ordered(data_type: pa.DataType) -> bool:
    return bool(pa.types.is_dictionary(data_type) and data_type.ordered)


def _declare_order(categories: pa.Array) -> Declaration:
    """Return the declaration that keeps an ordered categorical's order as that of its attributes."""
    return Declaration(attributes=tuple(as_strings(convert_times(categories)).to_pylist()))


def _find_ordered_categories(cells: Iterable[object]) -> pa.Array | None:
    """Return the categories of a frame's column, if it is an ordered categorical."""
    if isinstance(cells, pa.Array | pa.ChunkedArray):
        if not _is_ordered(cells.type):
            return None
        return (cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells).dictionary
    dtype = getattr(cells, "dtype", None)
    return to_array(list(dtype.categories)) if dtype is not None and getattr(dtype, "ordered", False) else None


class FrameReader(TypedReader):
    """Reads a caller's frame. Only the wanted columns are converted, so the others may hold anything."""

    def __init__(self, source_name: str, frame: object, holds_answers: bool = False) -> None:
        self._columns = _list_columns(frame)
        if not self._columns:
            raise InputError("the frame has no columns", Place(source_name))
        super().__init__(source_name, [name for name, _ in self._columns], holds_answers)
        orders = enumerate(_find_ordered_categories(cells) for _, cells in self._columns)
        self.declared = {column: _declare_order(order) for column, order in orders if order is not None}

    def _read(self, wanted: Sequence[int], size: int) -> Iterator[pa.RecordBatch]:
        arrays = [to_array(self._columns[column][1]) for column in wanted]
        table = pa.table(arrays, names=[str(column) for column in wanted])
        for start in range(0, table.num_rows, size):  # The frame's own chunks may be too small to be quick.
            yield from table.slice(start, size).combine_chunks().to_batches()


def _list_columns(frame: object) -> list[tuple[str, Iterable[object]]]:
    """Return each column's name and cells."""
    pandas = sys.modules.get("pandas")
    if isinstance(frame, Mapping) or (pandas is not None and isinstance(frame, pandas.DataFrame)):
        return [(str(name), cells) for name, cells in frame.items()]
    if hasattr(frame, "__arrow_c_stream__"):
        table = pa.table(frame)
        return list(zip(table.column_names, table.columns, strict=True))
    raise TypeError(f"expected a pandas, polars or Arrow frame, or a dict of columns, not {type(frame).__name__}")


def to_array(cells: Iterable[object]) -> pa.Array | pa.ChunkedArray:
    """Convert a column to Arrow. It becomes text if it mixes types, or holds pandas' periods or intervals."""
    if isinstance(cells, pa.Array | pa.ChunkedArray):
        return cells
    try:
        stored = getattr(cells, "array", None)  # What a pandas column wraps, which may be Arrow's already.
        array = pa.array(stored if hasattr(stored, "__arrow_array__") else cells, from_pandas=True)
        is_extension = isinstance(getattr(array.type, "value_type", array.type), pa.BaseExtensionType)
        if not is_extension and not _was_coerced(cells, array):
            return array
    except (pa.ArrowException, OverflowError, UnicodeError, TypeError):
        pass
    return pa.array([as_cell(cell).encode(errors="replace") for cell in cells], pa.string())


def _was_coerced(cells: Iterable[object], array: pa.Array) -> bool:
    """Say whether Arrow changed values: among Python objects it takes `True` for 1, and a datetime for its date."""
    if array.type in (pa.string(), pa.bool_()) or (hasattr(cells, "dtype") and cells.dtype != object):
        return False
    types = set(map(type, cells))
    return bool in types or (date in types and any(issubclass(each, datetime) for each in types))


def _simplify_type(array: pa.Array) -> pa.Array:
    """Return the array as strings, coded strings, integers or doubles."""
    if array.type in _TEXT_TYPES:
        coded = _encode_if_repetitive(array)
        if coded is None:
            return as_strings(array)
        return pa.DictionaryArray.from_arrays(coded.indices, as_strings(coded.dictionary), safe=False)
    if pa.types.is_dictionary(array.type):
        return pa.DictionaryArray.from_arrays(array.indices, as_strings(convert_times(array.dictionary)), safe=False)
    array = convert_times(array)
    if pa.types.is_float32(array.type):  # It goes through text, so that 0.1 does not become 0.10000000149.
        return array.cast(pa.string()).cast(pa.float64())
    return array if pa.types.is_integer(array.type) or pa.types.is_float64(array.type) else as_strings(array)


def _spell_several_values(array: pa.Array) -> pa.Array:
    """Return a column of lists, or of weights by name, as the texts of those answers."""
    cells = array.to_pylist()
    if pa.types.is_map(array.type) or pa.types.is_struct(array.type):
        cells = [cell and _drop_null_weights(dict(cell)) for cell in cells]
    return to_string_array([as_cell(cell) for cell in cells])


def _drop_null_weights(weights: dict[object, object]) -> dict[object, object]:
    """Return the weights that are not null. In an Arrow struct, every row has the names that any row has."""
    return {name: weight for name, weight in weights.items() if weight is not None}


def _blank_codes(array: pa.Array, codes: Sequence[str]) -> pa.Array:
    """Return the array with an empty cell in place of each of these codes for "not known"."""
    if not codes:
        return array
    strings = as_strings(array)
    return pc.if_else(pc.is_in(strings, to_string_array(codes)), to_string_array([""])[0], strings)


def _encode_if_repetitive(strings: pa.Array) -> pa.Array | None:
    """Return the strings as codes if the first ones occur three times each, on average. Otherwise return None."""
    start = strings.slice(0, _SAMPLED_ROWS).dictionary_encode()
    if 3 * len(start.dictionary) > len(start):
        return None
    return start if len(start) == len(strings) else strings.dictionary_encode()
