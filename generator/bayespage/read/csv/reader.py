"""The reader of delimited text. It finds a file's layout, then parses its blocks on two threads."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from ... import limits
from ...arrays import Ints
from ...cells.numbers import read_cell
from ...cells.spelling import trim
from ...errors import Place, Problem, join_names
from ...spec.data_files import DataFile
from ...storage.encoding import count_line_breaks, detect_encoding, read_utf8_chunks
from ..arff import has_whole_header, read_arff_layout
from ..batches import ColumnHints, Declaration, RowBatch, RowReader
from ..files import OpenText
from ..formats import check_format
from ..sources import WORKBOOKS, Source
from ..threads import map_ahead
from .blocks import BlockParser, CsvBlock, ParsedBlock, cut_blocks
from .dialect import WHOLE_LINES, Dialect, detect_dialect, take_sep_line
from .footers import FooterFinder, report_footers
from .header import SAMPLED_BYTES, SAMPLED_ROWS, Layout, find_layout
from .marks import Marks
from .strings import BlockStrings
from .subheaders import take_subheaders
from .tick_boxes import TickBoxes, find_tick_boxes

_CHUNK = 3 * 2**20  # Bytes that are read at a time.
_CHUNKS_AHEAD = 4  # How many are being parsed, or waiting to be, while one is counted.
_FEWEST_SAMPLED_LINES = 40
_LARGE_SAMPLE = 2**20  # Bytes.
_FEWEST_LONG_LINES = 15  # These are enough in a large sample.
_DELIMITER_NAMES = {"\t": "tabs", ";": "semicolons", "|": "bars", " ": "spaces"}


class CsvReader(RowReader):
    """Reads delimited text, ARFF, or a workbook's sheet that was turned into CSV."""

    def __init__(self, source: Source, opened: OpenText, expected: ColumnHints) -> None:
        at = Place(source.name, source.first_line)
        stated = opened.stated
        is_arff = source.format == ".arff"
        text = _Utf8Text(opened.stream, stated.encoding, source.format, at)
        is_long = len(text.start) > _CHUNK // 2
        if is_arff and source.path:
            layout = _find_arff_layout(text, source.path)
        else:
            layout = _find_text_layout(text, stated, expected, at)
        # Some columns may yet be ignored, so the exact check comes later.
        limits.PREDICTORS.check(len(layout.names) / 2, f"there are {len(layout.names):,} columns", Place(at.file))

        self._source = source
        self._file = at.file
        self._expected = expected
        self.names = list(layout.names)
        self.declared = layout.declared
        self.headed = is_arff or layout.header is not None
        self.empty = {column for column, cells in enumerate(layout.columns) if not any(map(trim, cells))}
        self.guesses = _describe_guesses(None if stated.encoding else text.encoding, layout)
        self.notices = [*opened.notices, *layout.notices]
        self._leave_out_hidden(opened.hidden_columns)
        runs = find_tick_boxes(layout, expected, self.find_role("ignored"))
        self._runs = {run.columns[0]: run for run in runs}
        for run in runs:
            self._declare_run(run)

        self._chunks_per_block = _choose_chunks_per_block(layout) if is_long else 1
        first_row = at._replace(line=at.line + layout.lines_above)
        self._blocks = cut_blocks(
            text.skip_lines(layout.lines_above), self._chunks_per_block, layout.dialect, first_row
        )
        may_have_footers = expected.predictors is None and not is_arff  # Each case to answer gets its result.
        self._parser = BlockParser(layout, at.file, may_have_footers)
        self._footers = FooterFinder(layout, expected) if may_have_footers else None
        self._footer_count = 0
        self._first_footer = 0  # Its line.
        has_plain_numbers = (is_arff or source.format in WORKBOOKS) and not stated.decimal
        self._marks = None if has_plain_numbers else Marks(stated.decimal, layout.dialect.delimiter)

    def batches(self, wanted: Sequence[int], verbatim: Collection[int] = ()) -> Iterator[RowBatch]:
        to_respell = [column for column in wanted if column not in verbatim and column not in self._runs]
        blocks_ahead = max(_CHUNKS_AHEAD // self._chunks_per_block, 2)
        for parsed, strings in map_ahead(self._parse, self._blocks, blocks_ahead):
            self.empty_rows += parsed.empty_rows
            cases = self._drop_footers(parsed, strings)
            arrays = cases.arrays
            if not len(arrays[0]):
                continue
            if cases is not parsed:
                strings = BlockStrings(arrays)
            at = partial(self._locate_row, cases.block, cases.row_numbers)
            rewritten = self._marks.respell(strings, to_respell, at) if self._marks else {}
            rewritten |= {column: run.join(arrays, at) for column, run in self._runs.items() if column in wanted}
            yield RowBatch([rewritten.get(column, arrays[column]) for column in wanted], len(arrays[0]), at)
        if self._marks and self._marks.decimal == ",":
            self.guesses = [*self.guesses, "decimal commas"]
        if self._footer_count:
            self.notices = [*self.notices, report_footers(self._footer_count, Place(self._file, self._first_footer))]

    def _parse(self, block: CsvBlock) -> tuple[ParsedBlock, BlockStrings]:
        """Parse a block, and join its strings for the searches that follow. This runs on a worker thread."""
        parsed = self._parser.parse(block)
        return parsed, BlockStrings(parsed.arrays)

    def _locate_row(self, block: CsvBlock, row_numbers: Ints | None, row: int) -> Place:
        """Return where a block's row stands in its own file, which may be one of several that were joined."""
        return self._source.trace(self._parser.locate_row(block, row_numbers, row))

    def _leave_out_hidden(self, hidden: Collection[int]) -> None:
        """Mark a workbook's hidden columns as ignored, unless the spec names them, and add a notice."""
        expected = self._expected
        self.empty = {*self.empty, *hidden}
        columns = [column for column, name in enumerate(self.names) if column in hidden and not expected.is_named(name)]
        self.declared = {**self.declared, **dict.fromkeys(columns, Declaration(role="ignored"))}
        names = [self.names[column] for column in columns if self.names[column]]
        if names and expected.predictors is None:
            hint = f"to confirm, write `ignore: [{', '.join(names[:8])}]`\n"
            hint += "to use and publish a column, give it a `kind:` under `predictors:`"
            notice = Problem(f"left out {join_names(names)}, which the workbook hides", Place(self._file), hint)
            self.notices = [*self.notices, notice]

    def _declare_run(self, run: TickBoxes) -> None:
        """Let a run's first column stand for all its tick boxes. The others lose their names and count as empty."""
        first, *others = run.columns
        for column in others:
            self.names[column] = ""
        self.names[first] = run.name
        self.empty = {*self.empty, *others} - {first}
        self.declared = {**self.declared, first: Declaration("choices", run.label, attributes=tuple(run.options))}
        message = f"the tick boxes {join_names(run.names)} are read as one question, `{run.name}`"
        hint = "an empty box means absent; to read a column on its own, give it a `kind:` under `predictors:`"
        if not self._expected.is_named(run.name):
            self.notices = [*self.notices, Problem(message, Place(self._file), hint)]

    def _drop_footers(self, parsed: ParsedBlock, strings: BlockStrings) -> ParsedBlock:
        """Return a block without its totals and notes, and keep count of them."""
        if self._footers is None:
            return parsed
        is_footer = self._footers.find(strings, parsed.block.is_last)
        if not self._footer_count:
            lines = [self._parser.find_line(parsed.block, note) for note in parsed.short_notes[:1]]
            if is_footer.any():
                lines.append(self._parser.locate_row(parsed.block, parsed.row_numbers, int(is_footer.argmax())).line)
            self._first_footer = min(lines, default=0)
        self._footer_count += int(is_footer.sum()) + len(parsed.short_notes)
        return parsed.drop(is_footer)


class _Utf8Text:
    """A stream as UTF-8. `start` holds what has been read so far, and can be extended."""

    def __init__(self, stream: BinaryIO, stated_encoding: str | None, suffix: str, at: Place) -> None:
        first = stream.read(_CHUNK)
        check_format(first, suffix, at.file)
        self.encoding = stated_encoding or detect_encoding(first)
        self._rest = read_utf8_chunks(first, stream, self.encoding, _CHUNK, at)
        self.start = next(self._rest, b"").removeprefix(b"\xef\xbb\xbf")
        has_mac_line_ends = self.start.count(b"\r", 0, SAMPLED_BYTES) > 2 * self.start.count(b"\n", 0, SAMPLED_BYTES)
        if has_mac_line_ends:
            self.start = self.start.replace(b"\r", b"\n")
            self._rest = (chunk.replace(b"\r", b"\n") for chunk in self._rest)

    def extend(self) -> bool:
        """Add the next chunk to `start`. Return whether there was one."""
        chunk = next(self._rest, b"")
        self.start += chunk
        return bool(chunk)

    def skip_lines(self, count: int) -> Iterator[bytes]:
        """Return the chunks of all the text below the first lines, which must lie within `start`."""
        return chain(self.start.split(b"\n", count)[count:], self._rest)


def _find_arff_layout(text: _Utf8Text, path: Path) -> Layout:
    """Read up to the end of an ARFF file's header, and return the layout that it declares."""
    while not has_whole_header(text.start.decode()) and len(text.start) < limits.SPEC_BYTES.most:
        if not text.extend():
            break
    return read_arff_layout(text.start, path)


def _find_text_layout(text: _Utf8Text, stated: DataFile, expected: ColumnHints, at: Place) -> Layout:
    """Find the dialect and the header from a sample. A header on the first line is noted in `expected.headers`."""
    size = _read_sample(text)
    sample, sep_delimiter = take_sep_line(text.start[:size].decode(errors="ignore").rstrip("\x1a"))
    first_line = sample.partition("\n")[0]
    limits.ROW_BYTES.check(len(first_line), "this row is too long", at)
    known_delimiter = expected.headers.get(first_line)
    dialect = _choose_dialect(sample, stated.delimiter or sep_delimiter or known_delimiter, expected)
    records = dialect.read_sample(sample, SAMPLED_ROWS, at.line)
    if size < len(text.start) and len(records) > 2:
        records.pop()  # It may be cut short.
    layout = find_layout(records, dialect, expected, stated.header, bool(known_delimiter), at)
    if layout.header and layout.header.line == at.line:
        expected.headers[first_line] = dialect.delimiter
    return take_subheaders(layout, expected, stated.skip, at)


def _read_sample(text: _Utf8Text) -> int:
    """Read enough of the text to hold a few dozen lines, or fewer if they are very long. Return its number of bytes."""
    size = SAMPLED_BYTES
    while size <= limits.ROW_BYTES.most:
        lines = count_line_breaks(text.start[:size].strip())
        if lines >= (_FEWEST_SAMPLED_LINES if size < _LARGE_SAMPLE else _FEWEST_LONG_LINES):
            break
        size *= 2
        while len(text.start) <= size:
            if not text.extend():
                break
    return size


def _choose_dialect(sample: str, stated: str | None, expected: ColumnHints) -> Dialect:
    """Detect the dialect. Cases for a model with one predictor may be whole lines, commas and all."""
    if expected.predictors is None:
        return detect_dialect(sample, stated)
    dialect = detect_dialect(sample, stated, expected.count_predictors)
    if stated or len(expected.predictors) != 1:
        return dialect
    split_rows = [record.cells for record in dialect.read_sample(sample, 20) if len(record.cells) > 1]
    if any(map(expected.count_predictors, split_rows)):
        return dialect
    lines = [line for line in sample.split("\n")[:200] if line.strip()]
    is_one_column = expected.prose or dialect.delimiter == " " or all(read_cell(line) is not None for line in lines)
    return Dialect(WHOLE_LINES) if is_one_column else dialect


def _describe_guesses(detected: str | None, layout: Layout) -> list[str]:
    """Name each way in which the file differs from UTF-8 with commas and a header on top."""
    guesses = []
    if detected and not detected.startswith("utf-8"):
        guesses.append(f"a guess of `encoding: {detected}`")
    if layout.dialect.is_arff:
        return guesses
    if layout.dialect.delimiter in _DELIMITER_NAMES:
        guesses.append(_DELIMITER_NAMES[layout.dialect.delimiter])
    if layout.header is None:
        guesses.append("no header")
    if layout.titles:
        first = layout.header or layout.body[0]
        guesses.append(f"a title above line {first.line}")
    return guesses


def _choose_chunks_per_block(layout: Layout) -> int:
    """Return how many chunks make a block. Wide or wordy files get more, as their blocks have a high fixed cost."""
    chunks = min(1 + len(layout.names) // 200, 14)
    return chunks + 2 if any(map(_is_wordy, layout.columns[:100])) else chunks


def _is_wordy(cells: Sequence[str]) -> bool:
    """Say whether most cells are different words."""
    words = [cell for cell in set(cells) if cell[:1].isalpha()]
    return len(words) > len(cells) / 2
