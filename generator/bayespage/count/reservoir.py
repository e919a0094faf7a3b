"""A fair sample of the cases, of bounded size, drawn as they stream past."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ..arrays import Floats, Ints, scramble
from ..cells.arrow import concatenate, to_arrow, to_string_array
from ..cells.arrow_column import SampledColumn
from ..cells.spelling import Missing
from ..kinds import Cases
from ..read.rows import ArrowColumn
from .sample import Sample

_MOST_ROWS = 20_000
_MOST_CELLS = 1_000_000
_MOST_TEXT = 2**23  # Bytes.
_FEWEST_ROWS = 300
_MOST_PIECES = 64


class _Piece(NamedTuple):
    """Some rows, each with its lot."""

    lots: Floats
    numbers: Ints  # Where each row stood among all that were offered.
    cells: pa.RecordBatch
    outcomes: Ints
    weights: Floats

    def select(self, threshold: float) -> "_Piece":
        """Return the rows whose lot is below the threshold."""
        rows = np.flatnonzero(self.lots < threshold)
        is_unchanged = len(rows) == len(self.lots) or not self.cells.num_columns
        cells = self.cells if is_unchanged else self.cells.take(to_arrow(rows))
        return _Piece(self.lots[rows], self.numbers[rows], cells, self.outcomes[rows], self.weights[rows])

    def __reduce__(self) -> tuple[Callable[..., "_Piece"], tuple[object, ...]]:
        """Pickle the cells as one Arrow stream, which is much quicker than a column at a time."""
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, self.cells.schema) as writer:
            writer.write_batch(self.cells)
        return _load_piece, (self.lots, self.numbers, sink.getvalue(), self.outcomes, self.weights)


def _load_piece(lots: Floats, numbers: Ints, stream: pa.Buffer, outcomes: Ints, weights: Floats) -> _Piece:
    """Rebuild a piece that `_Piece.__reduce__` pickled."""
    return _Piece(lots, numbers, pa.ipc.open_stream(stream).read_next_batch(), outcomes, weights)


class Reservoir:
    """Samples rows by giving each a random number from 0 to 1, its lot, and keeping the lowest (bottom-k sampling).

    The lowest lots of two reservoirs are the lowest of all their rows, so reservoirs merge. A row of n cases has n
    lots, 1/n apart, and keeps one case for each lot that is low enough. Only its lowest lot is stored.
    """

    def __init__(self, is_bounded: bool = True, seed: int = 0) -> None:
        self.rows_seen = 0
        self._is_bounded = is_bounded
        self._first_lot = seed << 30
        self._threshold = 1.0  # A row is kept while its lot is below this.
        self._room = _FEWEST_ROWS
        self._pieces: list[_Piece] = []
        self._is_trimmed = True

    def add(self, columns: Mapping[str, ArrowColumn], cases: Cases) -> None:
        """Offer a batch of rows."""
        count = len(cases.outcomes)
        lots = _draw_lots(self._first_lot + self.rows_seen, count)
        if cases.weights is not None:
            lots /= _count_parts(cases.weights)
        cells = pa.record_batch([column.array for column in columns.values()], list(columns))
        self._add_piece(_Piece(lots, self.rows_seen + np.arange(count), cells, cases.outcomes, cases.amounts))
        self.rows_seen += count

    def absorb(self, other: "Reservoir", outcomes: Ints, names: Mapping[str, str]) -> None:
        """Offer another reservoir's rows, with its outcomes renumbered and its columns renamed. It does not change."""
        self._threshold = min(self._threshold, other._threshold)
        for piece in other._pieces:
            cells = piece.cells.rename_columns([names[name] for name in piece.cells.schema.names])
            numbers = piece.numbers + self.rows_seen
            self._add_piece(piece._replace(numbers=numbers, cells=cells, outcomes=outcomes[piece.outcomes]))
        self.rows_seen += other.rows_seen

    def trim(self) -> None:
        """Keep only as many rows as there is room for, and join them into one piece."""
        if not self._pieces or self._is_trimmed:
            return
        self._is_trimmed = True
        if self._is_bounded:
            self._lower_threshold()
        pieces = [piece.select(self._threshold) for piece in self._pieces]
        self._pieces = [_join_pieces(pieces)]

    def as_sample(self, missing: Missing) -> Sample:
        """Return the kept rows in the order that they came."""
        self.trim()
        if not self._pieces:
            return Sample({}, Cases(np.zeros(0, dtype=np.intp)))
        lots, _, cells, outcomes, weights = self._pieces[0]
        columns = {name: SampledColumn(array, missing.of(name)) for name, array in _name_arrays(cells).items()}
        if self._threshold < 1:
            parts = _count_parts(weights)
            parts_kept = np.ceil(parts * (self._threshold - lots))
            weights = weights / parts * parts_kept
        return Sample(columns, Cases.with_weights(outcomes, weights))

    def list_row_numbers(self) -> Ints:
        """Return where each row of the sample stood among all the rows that were offered."""
        self.trim()
        return self._pieces[0].numbers if self._pieces else np.zeros(0, dtype=np.intp)

    def _add_piece(self, piece: _Piece) -> None:
        """Keep a piece's rows that are below the threshold, and trim the reservoir once it has grown too far."""
        self._is_trimmed = False
        piece = piece.select(self._threshold)
        if len(piece.lots):
            self._pieces.append(piece)
        rows = sum(len(each.lots) for each in self._pieces)
        if self._is_bounded and (len(self._pieces) > _MOST_PIECES or rows > 3 * self._room):
            self.trim()

    def _lower_threshold(self) -> None:
        """Work out how many rows of this width and length fit, and lower the threshold to keep that many."""
        lots = np.concatenate([piece.lots for piece in self._pieces])
        width = max(piece.cells.num_columns for piece in self._pieces)
        room = min(_MOST_ROWS, _MOST_CELLS // max(width, 1))
        if room > _FEWEST_ROWS:
            text = sum(_measure_text(piece.cells) for piece in self._pieces)
            room = min(room, _MOST_TEXT * len(lots) // max(text, 1))
        self._room = max(_FEWEST_ROWS, room)
        if len(lots) > self._room:
            self._threshold = min(self._threshold, float(np.partition(lots, self._room)[self._room]))


def _draw_lots(start: int, count: int) -> Floats:
    """Return a fixed pseudo-random number for each row number, so batch sizes change nothing."""
    hashes = scramble(np.arange(start + 1, start + count + 1, dtype=np.uint64))
    lots: Floats = (hashes >> np.uint64(11)) / 2.0**53
    return lots


def _count_parts(weights: Floats) -> Floats:
    """Return how many equal parts, of one case at most, each row has."""
    return np.maximum(np.ceil(weights), 1)


def _name_arrays(cells: pa.RecordBatch) -> dict[str, pa.Array]:
    return dict(zip(cells.schema.names, cells.columns, strict=True))


def _measure_text(cells: pa.RecordBatch) -> int:
    """Return the bytes that a table's strings take, beyond the 16 that any short cell may."""
    strings = [column for column in cells.columns if isinstance(column, pa.StringArray)]
    return sum(column.get_total_buffer_size() - 16 * len(column) for column in strings)


def _join_pieces(pieces: Sequence[_Piece]) -> _Piece:
    """Put pieces one after another. A column that some piece lacks is empty there."""
    tables = [_name_arrays(piece.cells) for piece in pieces]
    columns = {}
    for name in dict.fromkeys(name for table in tables for name in table):
        chunks = []
        for table, piece in zip(tables, pieces, strict=True):
            chunks.append(table[name] if name in table else to_string_array([""] * len(piece.lots)))
        columns[name] = concatenate(chunks)
    return _Piece(
        lots=np.concatenate([piece.lots for piece in pieces]),
        numbers=np.concatenate([piece.numbers for piece in pieces]),
        cells=pa.record_batch(list(columns.values()), list(columns)),
        outcomes=np.concatenate([piece.outcomes for piece in pieces]),
        weights=np.concatenate([piece.weights for piece in pieces]),
    )
