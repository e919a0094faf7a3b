"""Results for a Spark frame, which its executors work out."""

from collections.abc import Iterable, Iterator
from functools import partial

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import StructType

from ..errors import Place, Problem
from ..model import Model
from ..read.spark import explain_spark_errors
from .frames import ResultParts, predict_frame

_ROWS_CHECKED = 1000


def predict_spark_frame(model: Model, frame: DataFrame, parts: ResultParts, notices: list[Problem]) -> DataFrame:
    """Return the frame with the results as further columns, since Spark's rows have no order to match them by.

    A result replaces a column of the same name. The results are worked out only when the caller asks for rows,
    which is too late for a warning. So the first rows are tried at once, for their notices.
    """
    with explain_spark_errors(Place("the frame")):
        no_rows = pa.table([pa.array([], pa.string()) for _ in frame.columns], names=frame.columns)
        results = _predict_batch(model, no_rows, parts, notices).schema
        replaced = {name.lower() for name in results.names}  # Spark ignores the case of names.
        kept = [field for field in frame.schema if field.name.lower() not in replaced]
        schema = StructType([*kept, *from_arrow_schema(results)])
        add_results = partial(_add_results, model, parts, frame.columns, [field.name for field in kept])
        numbered = frame.toDF(*map(str, range(len(frame.columns))))  # Spark would take a dot in a name for a path.
        if not frame.isStreaming:
            list_notices = partial(_list_notices, model, parts, frame.columns)
            found = numbered.limit(_ROWS_CHECKED).mapInArrow(list_notices, "message string, hint string").collect()
            known = {notice.message for notice in notices}
            at = Place(f"the frame's first {_ROWS_CHECKED:,} rows")
            notices += [Problem(message, at, hint) for message, hint in found if message not in known]
        return numbered.mapInArrow(add_results, schema)


def _list_notices(
    model: Model, parts: ResultParts, names: list[str], batches: Iterable[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    """Yield the message and the hint of each notice that the batches give rise to."""
    for batch in batches:
        notices: list[Problem] = []
        predict_frame(model, pa.table(batch.columns, names=names), parts, notices)
        if notices:
            messages = [notice.message for notice in notices]
            yield pa.record_batch({"message": messages, "hint": [notice.hint for notice in notices]})


def _add_results(
    model: Model, parts: ResultParts, names: list[str], kept: list[str], batches: Iterable[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    """Yield each batch's kept columns, followed by its results."""
    for batch in batches:
        cases = pa.table(batch.columns, names=names)
        results = _predict_batch(model, cases, parts, [])
        columns = [*cases.select(kept).columns, *results.columns]
        yield from pa.table(columns, names=[*kept, *results.column_names]).to_batches()


def _predict_batch(model: Model, cases: pa.Table, parts: ResultParts, notices: list[Problem]) -> pa.Table:
    """Return the results of some cases. Dictionary columns become plain strings, as Spark does not take them."""
    table: pa.Table = predict_frame(model, cases, parts, notices)
    columns = [column.cast(pa.string()) if pa.types.is_dictionary(column.type) else column for column in table.columns]
    return pa.table(columns, names=table.column_names)
