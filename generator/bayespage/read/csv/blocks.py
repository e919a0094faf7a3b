"""The rows of delimited text: cutting them into blocks of whole records, and parsing each block with Arrow.

Blocks can be parsed side by side. Python reads a block again only to find the line of a fault.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from ... import limits
from ...arrays import Flags, Ints
from ...cells.arrow import CODED, get_stored_strings, join_bytes, to_arrow, to_flags, to_ints, to_string_array
from ...errors import InputError, Place
from ...storage.encoding import count_line_breaks
from .dialect import Content, Dialect, Record
from .footers import is_short_note
from .header import Layout

_PADDING = ' \t\r\xa0\ufeff"'
_FEW_VALUES = 10
_FEW_STRINGS = 50  # Python compares so many in less time than Arrow takes to start.
_QUOTE_HINT = 'remove it, or put quotes around the whole cell and write each quote inside as `""`'


class CsvBlock(NamedTuple):
    """Whole records, as UTF-8."""

    content: Content
    first_line: int
    lines: int
    is_last: bool


class ParsedBlock(NamedTuple):
    """The cases in a block."""

    block: CsvBlock  # Its content is tidied.
    arrays: list[pa.Array]  # One for each column of the file.
    row_numbers: Ints | None  # Which of the block's rows these are. It is None if none was dropped.
    empty_rows: int  # How many rows held delimiters and nothing else.
    short_notes: Sequence[str] = ()  # The text of each note that was passed over for its width.

    def drop(self, is_dropped: Flags) -> "ParsedBlock":
        """Return the block without the flagged rows."""
        if not is_dropped.any():
            return self
        kept = np.flatnonzero(~is_dropped)
        indices = to_arrow(kept)
        arrays = [array.take(indices) for array in self.arrays]
        return self._replace(arrays=arrays, row_numbers=kept if self.row_numbers is None else self.row_numbers[kept])


def cut_blocks(chunks: Iterator[bytes], chunks_per_block: int, dialect: Dialect, at: Place) -> Iterator[CsvBlock]:
    """Join chunks into blocks that end where a record ends. The first of many is shorter, so counting starts soon."""
    peeked = deque(islice(chunks, chunks_per_block + 2))
    size = chunks_per_block // 4 + 1 if len(peeked) == chunks_per_block + 2 else chunks_per_block
    chunks = chain(_drain(peeked), chunks)
    line = at.line
    unfinished = b""
    following = next(chunks, None)
    while following is not None:
        content = bytearray().join([unfinished, following, *islice(chunks, size - 1)])
        size = chunks_per_block
        following = next(chunks, None)
        if following is None:
            while content.endswith(b"\x1a"):  # Old Windows programs end a file with Ctrl-Z.
                content.pop()
            end = len(content)
        else:
            end = _find_last_record_end(content, dialect)
        _check_row_lengths(content, end, at._replace(line=line))
        unfinished = bytes(content[end:])
        del content[end:]  # A bytearray can lose its end without a copy.
        if content:
            breaks = count_line_breaks(content)
            lines = breaks if content.endswith(b"\n") else breaks + 1
            yield CsvBlock(content, line, lines, is_last=following is None)
            line += breaks


def _drain(chunks: deque[bytes]) -> Iterator[bytes]:
    """Yield the chunks, removing each from the queue so that its memory is freed once it is used."""
    while chunks:
        yield chunks.popleft()


def _find_last_record_end(content: Content, dialect: Dialect) -> int:
    """Return the position after the last line break that lies outside quotes, or 0."""
    end = content.rfind(b"\n")
    while end >= 0:
        opening = dialect.find_open_quote(content, end)
        if opening is None:
            break
        end = content.rfind(b"\n", 0, opening)
    return end + 1


def _check_row_lengths(content: Content, end: int, at: Place) -> None:
    """Refuse a row that is too long. Each stretch of the longest allowed length must hold a line break before `end`."""
    most = limits.ROW_BYTES.most
    start = 0
    while len(content) - start > most:
        next_start = content.rfind(b"\n", start, min(start + most + 1, end)) + 1
        if not next_start:
            row = at._replace(line=at.line + count_line_breaks(content, start))
            limits.ROW_BYTES.check(len(content) - start, "this row is too long", row, "is a closing quote missing?")
        start = next_start


class BlockParser:
    """Parses the blocks of one file into columns of strings. It is safe to use from several threads."""

    def __init__(self, layout: Layout, file: str, allows_notes: bool) -> None:
        self._layout = layout
        self._allows_notes = allows_notes
        self._dialect = layout.dialect
        self._header = layout.header
        self._names = layout.names
        self._file = file
        types = {str(column): pa.string() for column in range(len(layout.names))}
        for column, cells in enumerate(layout.columns):
            if _seem_repetitive(cells):  # Both types hold any text, so a wrong guess costs only speed.
                types[str(column)] = CODED
        self._reading = arrow_csv.ReadOptions(column_names=list(types), use_threads=False, block_size=2**30)
        self._syntax = partial(
            arrow_csv.ParseOptions,
            delimiter=self._dialect.delimiter,
            quote_char=self._dialect.quote,
            escape_char="\\" if self._dialect.is_arff else False,
            newlines_in_values=True,
        )
        self._types = arrow_csv.ConvertOptions(column_types=types, check_utf8=False)

    def parse(self, block: CsvBlock) -> ParsedBlock:
        """Return the block's cases. Raise an error for a stray quote or a row of the wrong width."""
        block = block._replace(content=self._dialect.tidy(block.content))
        self._check_quotes_close(block)
        notes: list[str] = []
        syntax = self._syntax(invalid_row_handler=partial(self._handle_wrong_width, notes))
        try:
            table = arrow_csv.read_csv(pa.BufferReader(block.content or b"\n"), self._reading, syntax, self._types)
        except pa.ArrowInvalid as error:
            raise self._explain_failure(block, error) from None
        arrays = [column.chunk(0) if column.num_chunks == 1 else column.combine_chunks() for column in table.columns]
        if block.lines > table.num_rows:
            self._check_swallowed_rows(block, arrays)
        return self._keep_cases(block, arrays)._replace(short_notes=notes)

    def locate_row(self, block: CsvBlock, row_numbers: Ints | None, row: int) -> Place:
        """Return where a row of a parsed block stands in the file."""
        number = row if row_numbers is None else row_numbers[row]
        records = (record for record in self._read_records(block) if len(record.cells) == len(self._names))
        record = next(islice(records, number, None), None)
        return self._locate_line(block, record.line) if record else Place(self._file)

    def find_line(self, block: CsvBlock, text: str) -> int:
        """Return the first line of a block that starts with this text."""
        position = block.content.find(b"\n" + text.encode())
        return block.first_line + block.content.count(b"\n", 0, position + 1)

    def _keep_cases(self, block: CsvBlock, arrays: list[pa.Array]) -> ParsedBlock:
        """Drop the rows that are empty or repeat the header."""
        empty = _match_rows(arrays, [""] * len(arrays))
        dropped = empty
        if self._header and len(arrays) > 1:
            dropped = empty | _match_rows(arrays, self._names)
        return ParsedBlock(block, arrays, None, int(empty.sum())).drop(dropped)

    def _handle_wrong_width(self, notes: list[str], row: arrow_csv.InvalidRow) -> str:
        """Tell Arrow what to do with a row of the wrong width. Only a case is an error. A note is added to `notes`."""
        records = list(self._dialect.read_records(row.text))
        if any(map(self._is_case, records)):
            return "error"
        if any(map(self._is_note, records)):
            notes.append(row.text)
        return "skip"

    def _is_case(self, record: Record) -> bool:
        """Say whether a record is a case, and not an empty row, a repeated header or a note."""
        is_header = self._header is not None and record.cells == self._header.cells
        return record.is_filled and not is_header and not self._is_note(record)

    def _is_note(self, record: Record) -> bool:
        """Say whether a record of the wrong width is a note or a total that may be skipped."""
        return self._allows_notes and record.is_filled and is_short_note(record.cells, self._layout)

    def _check_quotes_close(self, block: CsvBlock) -> None:
        """Refuse a block that ends inside a quoted cell."""
        opening = self._dialect.find_open_quote(block.content, len(block.content))
        if opening is not None:
            line = block.first_line + block.content.count(b"\n", 0, opening)
            raise InputError("a quote opens here and never closes", self._locate_line(block, line), _QUOTE_HINT)

    def _check_swallowed_rows(self, block: CsvBlock, arrays: list[pa.Array]) -> None:
        """Refuse a pair of stray quotes in one column.

        They turn the rows between them into one cell, and yet leave every row with the right width.
        """
        delimiter = self._dialect.delimiter
        if len(arrays) < 3 or delimiter == " ":
            return
        for column, array in enumerate(arrays):
            for cell in _find_multiline_cells(array):
                if _looks_like_rows(cell, delimiter, column, len(arrays)):
                    at = self.locate_row(block, None, array.to_pylist().index(cell))
                    raise InputError("a quote here takes in the rows below it", at, _QUOTE_HINT)

    def _explain_failure(self, block: CsvBlock, error: Exception) -> InputError:
        """Return an error that names the first case of the wrong width. Without one, it quotes Arrow's error."""
        width = len(self._names)
        for record in self._read_records(block):
            if len(record.cells) != width and self._is_case(record):
                if len(record.cells) < width:
                    hint = "fill the row out (`?` is not known), or remove it"
                else:
                    hint = "put quotes around a cell that holds the separator"
                fault = f"this row has {len(record.cells)} cells where the table has {width}"
                return InputError(fault, self._locate_line(block, record.line), hint)
        return InputError(f"the rows cannot be read: {str(error)[:200]}", Place(self._file, block.first_line))

    def _read_records(self, block: CsvBlock) -> Iterator[Record]:
        return self._dialect.read_records(block.content.decode(), block.first_line)

    def _locate_line(self, block: CsvBlock, line: int) -> Place:
        """Return the place of one of a block's lines, with its text."""
        text = block.content.split(b"\n")[line - block.first_line]
        return Place(self._file, line, source=text[:500].decode(errors="ignore"))


def _seem_repetitive(cells: Sequence[str]) -> bool:
    """Say whether a column's first cells come three times each, on average, or are a few values of which some recur."""
    distinct = len(set(cells))
    return 3 * distinct <= len(cells) or distinct <= min(_FEW_VALUES, 0.7 * len(cells))


def _find_multiline_cells(array: pa.Array) -> list[str]:
    """Return a column's cells that hold a line break."""
    strings = get_stored_strings(array)
    if b"\n" not in join_bytes(strings):
        return []
    cells: list[str] = strings.filter(pc.match_substring(strings, "\n")).to_pylist()
    return cells


def _looks_like_rows(cell: str, delimiter: str, column: int, width: int) -> bool:
    """Say whether a cell holds the end of one row, any whole rows, and the start of another up to the same column."""
    counts = [line.count(delimiter) for line in cell.split("\n")]
    whole_rows = [width - 1] * (len(counts) - 2)
    is_prose = f"{delimiter} " in cell
    return counts == [width - 1 - column, *whole_rows, column] and not is_prose


def _match_rows(arrays: list[pa.Array], texts: Sequence[str]) -> Flags:
    """Return which rows have these texts as their cells: [rows].

    Coded columns come first, because a look at one short dictionary mostly shows that no row matches.
    """
    matches = np.ones(len(arrays[0]), dtype=np.bool_)
    for array, text in sorted(zip(arrays, texts, strict=True), key=lambda pair: pair[0].type != CODED):
        found = _match_strings(get_stored_strings(array), text)
        if not found.any():
            return np.zeros_like(matches)
        matches &= found[to_ints(array.indices)] if array.type == CODED else found
        if not matches.any():
            break
    return matches


def _match_strings(strings: pa.Array, text: str) -> Flags:
    """Return which strings are the text, in any usual letter case and with any padding."""
    spellings = {text, text.lower(), text.upper(), text.title(), text.capitalize()}
    if len(strings) < _FEW_STRINGS:
        return np.array([cell.strip(_PADDING) in spellings for cell in strings.to_pylist()], dtype=np.bool_)
    return to_flags(pc.is_in(pc.utf8_trim(strings, _PADDING), to_string_array(spellings)))
