"""The files, typed rows and frames of one model: counting them, reading them again, and finding a cell in them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

import numpy as np

from ..cells.column import Column
from ..cells.numbers import DATA_UNITS, explain_ambiguous_number, is_ambiguous, read_bound, strip_unit
from ..cells.spelling import Matcher, Missing, trim
from ..errors import Errors, InputError, Place, default_place
from ..kinds import Tally, Unreadable
from ..progress import Progress
from ..read.rows import ArrowColumn, join_small_files, open_rows
from ..read.sources import Source, is_spark_frame, list_sources
from ..spec import Spec
from ..storage.cache import CountCache, hash_file, is_large
from .batches import BatchStore, CaseBatch, CaseReader
from .continuation import continue_plan, restore_counts
from .counter import CellError, RowCounter
from .counts import Counts, merge_counts
from .counts_file import load_counts_file
from .plan import Plan

if TYPE_CHECKING:
    from .cluster import Cluster

_NETWORK_ROOM = 2**26  # Bytes of rows that a network keeps for its second pass.
_SMALL_BATCHES = 40  # So many small files are joined, as some work is done once a batch for each column.


def find_sources(spec: Spec, frame: object = None) -> list[Source]:
    """Return the sources that a spec's `data` names, or the frame that stands in for them."""
    assert spec.data is not None
    return list_sources(spec.data, spec.folder) if frame is None else [Source("the frame", frame=frame)]


@contextmanager
def open_cases(source: Source, plan: Plan) -> Iterator[CaseReader]:
    """Open a source as batches of cases."""
    with open_rows(source, plan.hints) as rows:
        yield CaseReader(rows, plan, Place(source.name), source.joined)


class Inputs:
    """Sources of rows and of saved counts, in the spec's order."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        self.at = Place(sources[0].name)
        self.row_sources = [source for source in sources if not source.is_saved_counts]
        self.saved = {
            source.name: load_counts_file(source.path, "data")
            for source in sources
            if source.is_saved_counts and source.path
        }
        self.cache: CountCache[Counts] = CountCache(_is_long)
        self.cluster = _find_cluster(sources[0])
        """Where the rows are, if they are a Spark frame's. That is then the only source."""
        self._store = BatchStore(0)
        _refuse_copies(self.sources)

    def complete_plan(self, plan: Plan) -> Plan:
        """Add to a plan the outcome and the kinds that the saved counts fix."""
        for name, saved in self.saved.items():
            plan = continue_plan(plan, saved, Place(name))
        return plan

    def count(self, plan: Plan, progress: Progress) -> Counts:
        """Count every source. For a network, keep the batches for `read_again` while they fit in memory."""
        self._store = BatchStore(_NETWORK_ROOM if plan.is_network else 0)
        counts = merge_counts(self._count_groups(plan, progress, self._store))
        if self.saved:
            self._refuse_repeats()  # A database has its hash only once it has been read.
        return counts

    def count_again(self, plan: Plan, first: Counts, progress: Progress) -> dict[str, Tally]:
        """Return the tallies of another plan's columns, with the outcomes numbered as in the first counts."""
        again = merge_counts(self._count_groups(plan, progress, BatchStore(0)))
        numbers = np.array([first.outcomes[spelling] for spelling in again.outcomes], dtype=np.intp)
        return {name: tally.regroup(numbers) for name, tally in again.tallies.items()}

    def read_again(self, source: Source, plan: Plan) -> Iterator[CaseBatch[Column]]:
        """Yield a source's cases once more: from memory if they were kept, and otherwise from the source."""
        stored = self._store.pop(id(source))
        if stored is not None:
            yield from stored
            return
        with open_cases(source, plan) as cases:
            yield from cases

    def digest_files(self) -> list[tuple[Source, str]]:
        """Return each file of rows with its hash, sheet and partition, and each database with the hash of its rows."""
        digests = []
        for source in self.row_sources:
            if source.path:
                folders = "".join(f"/{name}={value}" for name, value in source.partitions)
                digests.append((source, hash_file(source.path).hex() + (source.stated.sheet or "") + folders))
            elif source.database:
                digests.append((source, next(iter(source.database.digests.values()))))
        return digests

    def _refuse_repeats(self) -> None:
        """Refuse saved counts or rows that other saved counts hold already."""
        holders: dict[str, str] = {}
        digests = [(name, digest) for name, saved in self.saved.items() for digest in saved.digests]
        digests += [(source.name, digest) for source, digest in self.digest_files()]
        for name, digest in digests:
            holder = holders.setdefault(digest, name)
            if holder != name and holder in self.saved:
                message = f"`{Path(holder).name}` holds some or all of these rows already, so they would count twice"
                raise InputError(message, Place(name), "name only one of the two")

    @contextmanager
    def blame(self, column: str, plan: Plan, errors: Errors, listing: str = "") -> Iterator[None]:
        """Add any error that the block raises about a column to `errors`. A bad cell's error gets that cell's line."""
        try:
            yield
        except (InputError, Unreadable) as error:
            with errors.catch(), default_place(self.at):
                if isinstance(error, Unreadable):
                    raise explain_cell(column, error, self.sources, plan, listing) from None
                raise

    def _count_groups(self, plan: Plan, progress: Progress, store: BatchStore) -> Iterator[Counts]:
        """Yield the counts of each group of sources, and at the end raise the errors of all."""
        errors = Errors()
        for group in self._group_sources():
            with errors.catch():
                counts = self._count_group(group, plan, progress, store)
                plan = replace(plan, outcome=plan.outcome or counts.outcome or None)
                yield counts
        errors.raise_any()

    def _group_sources(self) -> Iterator[list[Source]]:
        """Yield the sources in the groups that are counted together: a run of small files, or any other source alone.

        The first source is always alone, as it may settle which column is the outcome.
        """

        def is_small(source: Source) -> bool:
            is_later_file = source is not self.sources[0] and not source.is_saved_counts
            return is_later_file and source.path is not None and not is_large(source.path)

        for are_small, run in groupby(self.sources, is_small):
            if are_small:
                yield list(run)
            else:
                yield from ([source] for source in run)

    def _count_group(self, group: list[Source], plan: Plan, progress: Progress, store: BatchStore) -> Counts:
        """Return a group's counts: saved ones, cached ones, or new ones."""
        first = group[0]
        if self.cluster:
            try:
                return self.cluster.count(plan)
            except CellError as error:
                raise explain_cell(error.column, error.fault, group, plan) from None
        if first.name in self.saved:
            return restore_counts(self.saved[first.name], plan, Place(first.name))
        # Without a seed of its own, every file would give the sample the same row numbers.
        seed = 0 if first is self.sources[0] else crc32(first.identity.encode(errors="replace"))
        settings = f"{seed} {first.partitions} {plan.fingerprint()} {replace(first.stated, file='', at=None)}"
        settings += hash_file(first.catalog).hex() if first.catalog else ""
        return self.cache.load_or_count(
            first.path, settings, partial(count_sources, group, plan, seed, progress, store)
        )


def _is_long(counts: Counts) -> bool:
    """Say whether a table has more rows than columns. Otherwise its counts take about as long to store as to make."""
    return counts.rows > len(counts.columns)


def _find_cluster(source: Source) -> "Cluster | None":
    """Return the cluster that holds a Spark frame's rows, or None for any other source."""
    if not is_spark_frame(source.frame):
        return None
    from .cluster import Cluster

    return Cluster(source.frame, Place(source.name))


def _refuse_copies(sources: Sequence[Source]) -> None:
    """Refuse two files with the same bytes. Only those of equal size are read to tell."""
    by_size = defaultdict(list)
    for source in sources:
        if source.path and source.path.is_file():
            by_size[source.path.stat().st_size, source.stated.sheet, source.partitions].append(source.path)
    for paths in by_size.values():
        first_with: dict[bytes, Path] = {}
        for path in paths if len(paths) > 1 else ():
            first = first_with.setdefault(hash_file(path), path)
            if first != path:
                message = f"`{path.name}` is a copy of `{first.name}`, so its rows would count twice"
                raise InputError(message, Place(str(path)), "remove one of them, or name only one")


def count_sources(sources: Sequence[Source], plan: Plan, seed: int, progress: Progress, store: BatchStore) -> Counts:
    """Count one source, or several small ones together. If several fail, count each alone to show its own fault."""
    try:
        return merge_counts(_count_runs(sources, plan, seed, progress, store))
    except CellError as error:
        failure = explain_cell(error.column, error.fault, sources, plan)
    except InputError as error:
        failure = error
    if len(sources) > 1:
        errors = Errors()
        for source in sources:
            with errors.catch():
                count_sources([source], plan, seed, progress, BatchStore(0))
        errors.raise_any()
    raise failure


def _count_runs(
    sources: Sequence[Source], plan: Plan, seed: int, progress: Progress, store: BatchStore
) -> Iterator[Counts]:
    """Yield the counts of each run of neighbouring sources that have the same columns."""
    counter: RowCounter | None = None
    may_join = len(sources) > 1 and not plan.is_network  # A network reads each source again, by itself.
    for number, source in enumerate(join_small_files(sources, plan.hints) if may_join else sources):
        with open_cases(source, plan) as cases:
            if counter and not counter.accepts(cases):
                yield counter.finish()
                counter = None
            counter = counter or RowCounter(cases, seed + number, _SMALL_BATCHES if len(sources) > 1 else 1)
            for batch in store.record(id(source), cases):
                counter.add_batch(batch)
                progress(f"{source.name}: {cases.rows_read:,} rows")
            counter.end_table(cases)
    if counter:
        yield counter.finish()


def explain_cell(
    column: str, fault: Unreadable, sources: Sequence[Source], plan: Plan, listing: str = ""
) -> InputError:
    """Make the error for a cell that cannot be counted. `listing` is the key that lists the column's values, if any."""
    at = locate_cell(column, fault.cell, sources, plan)
    cell = trim(fault.cell)[:60]
    if not listing and is_ambiguous(strip_unit(cell, DATA_UNITS)):
        return explain_ambiguous_number(cell, at)
    message = f"`{column}` holds `{cell}`, which is not {fault.expected}"
    if not listing and read_bound(cell, DATA_UNITS):
        hint = f"to count it in its range, write `predictors: {{{column}: {{kind: binned}}}}`, with no cut inside it"
        return InputError(message, at, hint)
    known = plan.missing.of(column)
    missing = ", ".join(repr(text) for text in [*(known.written if known.stated else Missing.WORDS), cell])
    if listing:
        remedy = f"add it to `{listing}:`"
    else:
        remedy = f"give the column another kind: `predictors: {{{column}: {{kind: categorical}}}}`"
    hint = f"if it means not known, write `missing: [{missing}]`\notherwise correct it, or {remedy}"
    return InputError(message, at, hint)


def locate_cell(column: str, cell: str, sources: Sequence[Source], plan: Plan) -> Place:
    """Find where a column first holds this cell. It reads the rows again, so it is for errors only."""
    for source in sources:
        if source.is_saved_counts or is_spark_frame(source.frame):
            continue
        with open_rows(source, plan.hints) as rows:
            index = Matcher(rows.names).find(column)
            if index is None:
                continue
            for batch in rows.batches([index], [index]):
                has_cell = ArrowColumn(batch.columns[0], plan.missing).labels().map(cell.__eq__)
                if has_cell.any():
                    return batch.at(int(has_cell.argmax()))
    return Place(sources[0].name)
