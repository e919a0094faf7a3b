"""Counting a Spark frame where it lies: each partition is counted by its executor, and only the results travel."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql import DataFrame

from ..errors import InputError, Place
from ..read.spark import PartitionReader, explain_spark_errors, select_columns
from .batches import CaseReader
from .counter import CellError, RowCounter
from .counts import CountedTable, Counts, merge_counts
from .plan import Plan

Result = TypeVar("Result")
Work = Callable[[CaseReader], Result]
Merge = Callable[[Iterable[Result]], Result]

_SHARES = 8  # The most results that reach the driver, however many partitions there are.
_BAD_INPUT = (InputError, CellError)
_PARTS_SCHEMA = "share int, partition int, part binary"


class _Part(NamedTuple, Generic[Result]):
    """What came of some partitions: their result, or else the first error in their rows."""

    result: Result | InputError | CellError
    checksums: Counter[int]


class Cluster:
    """A Spark frame, whose rows never come to the driver."""

    def __init__(self, frame: DataFrame, at: Place) -> None:
        self._frame = frame
        self._at = at
        self._checksums: dict[int, int] = {}  # Of each column, from the first pass that read it.

    def count(self, plan: Plan) -> Counts:
        """Return the frame's counts, as those of one table. Raises CellError."""
        counts = self.reduce(plan, _count_partition, merge_counts)
        counts.columns = Counter(list(counts.columns))
        counts.tables = [CountedTable(self._at.file, counts.reservoir.rows_seen)]
        return counts

    def reduce(self, plan: Plan, work: Work[Result], merge: Merge[Result]) -> Result:
        """Run `work` on the cases of each partition, and give its merged results.

        Each result may hold a whole sample. So the executors first merge them into a few shares, in a fixed order.
        """
        with explain_spark_errors(self._at):
            names = self._frame.columns
            wanted = CaseReader(PartitionReader(self._at.file, names), plan, self._at).wanted
            run = partial(_run_partition, names, plan, self._at, work)
            parts = select_columns(self._frame, wanted).mapInArrow(run, _PARTS_SCHEMA)
            parts = parts.repartition("share").sortWithinPartitions("share", "partition")
            shares = parts.mapInArrow(partial(_merge_shares, merge), _PARTS_SCHEMA).collect()
        if not shares:
            raise InputError("the frame has no rows", self._at)
        whole = _merge_parts(merge, (row.part for row in sorted(shares, key=itemgetter("share"))))
        if isinstance(whole.result, _BAD_INPUT):
            raise whole.result
        self._check_unchanged(whole.checksums)
        return whole.result

    def _check_unchanged(self, checksums: Counter[int]) -> None:
        """Refuse a frame in which a column's checksum differs from that of an earlier pass."""
        for column, checksum in checksums.items():
            if self._checksums.setdefault(column, checksum) != checksum:
                hint = "fit a frame that stays the same, such as `frame.localCheckpoint()` or one version of a table"
                raise InputError("this model reads its rows more than once, and they changed", self._at, hint)


def _get_partition() -> int:
    """Return the number of the partition that this executor is reading."""
    return int(TaskContext.get().partitionId())


def _count_partition(cases: CaseReader) -> Counts:
    """Count one partition. Its number seeds its sampling, so that the merged sample is fair."""
    counter = RowCounter(cases, seed=_get_partition())
    for batch in cases:
        counter.add_batch(batch)
    counter.end_table(cases)
    return counter.finish()


def _run_partition(
    names: list[str], plan: Plan, at: Place, work: Work[Result], batches: Iterable[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    """Run `work` on one partition, and yield the result as a row.

    An error in the input is yielded as a result too. If it were raised, Spark would retry it and bury its message.
    """
    partition = _get_partition()
    rows = PartitionReader(f"{at.file}, partition {partition}", names, batches)
    result: Result | InputError | CellError
    try:
        result = work(CaseReader(rows, plan, at))
    except _BAD_INPUT as error:
        result = error
    yield _pack_part(partition % _SHARES, partition, _Part(result, rows.checksums))


def _merge_shares(merge: Merge[Result], batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    """Yield one part for each share among these parts, which are sorted."""
    rows = (row for batch in batches for row in batch.to_pylist())
    for share, members in groupby(rows, itemgetter("share")):
        yield _pack_part(share, 0, _merge_parts(merge, (row["part"] for row in members)))


def _merge_parts(merge: Merge[Result], packed: Iterable[bytes]) -> _Part[Result]:
    """Merge pickled parts, one at a time."""
    checksums: Counter[int] = Counter()

    def unpack() -> Iterator[Result]:
        for part in map(pickle.loads, packed):
            if isinstance(part.result, _BAD_INPUT):
                raise part.result
            checksums.update(part.checksums)
            yield part.result

    try:
        return _Part(merge(unpack()), checksums)
    except _BAD_INPUT as error:
        return _Part(error, checksums)


def _pack_part(share: int, partition: int, part: _Part[Result]) -> pa.RecordBatch:
    """Return a part as one row of `_PARTS_SCHEMA`."""
    schema = pa.schema({"share": pa.int32(), "partition": pa.int32(), "part": pa.binary()})
    return pa.record_batch([[share], [partition], [pickle.dumps(part)]], schema=schema)
