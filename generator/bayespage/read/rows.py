"""Opening rows from any source, as batches of Arrow columns. Importing this loads pyarrow."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..cells.arrow_column import ArrowColumn
from ..errors import InputError, Place
from .batches import ColumnHints, ColumnRole, Declaration, RowBatch, RowReader
from .csv.joining import join_small_files
from .csv.reader import CsvReader
from .extras import require_extra
from .frames import open_typed_rows
from .sources import PARQUET, STATISTICS, Source, is_spark_frame

__all__ = [
    "ArrowColumn",
    "ColumnHints",
    "ColumnRole",
    "Declaration",
    "RowBatch",
    "RowReader",
    "join_small_files",
    "open_rows",
]


@contextmanager
def open_rows(source: Source, expected: ColumnHints) -> Iterator[RowReader]:
    """Open the source with the reader that suits its format. Its batches can be read until the context ends."""
    if is_spark_frame(source.frame):
        message = "`publish_cases` and a search for arrows need every row, and a Spark frame's stay on its executors"
        hint = "state each node's `parents`, or bring some rows here: `fit(frame.sample(0.01, seed=1).toArrow(), …)`"
        raise InputError(message, Place(source.name), hint)
    if source.database:
        from .databases import open_database

        with open_database(source) as rows:
            yield rows
    elif source.format in STATISTICS:
        with require_extra("statistics", Place(source.name)):
            from .statistics import StatisticsReader
        yield StatisticsReader(source, expected)
    elif source.frame is not None or source.format in PARQUET:
        with open_typed_rows(source, holds_answers=expected.predictors is not None) as rows:
            yield rows
    else:
        with source.open() as opened:
            yield CsvReader(source, opened, expected)
