"""Many small files with one header, joined into one text. Reading and counting a file has a cost, however short it is.

A file is joined only if a quick look shows that it holds nothing but cases. The joined text then gives the same rows as
its files would, except that its numbers are judged together, as those of one file are. Any other file is read alone.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ...cells.numbers import SPACES
from ...spec.data_files import DataFile
from ..batches import ColumnHints
from ..files import open_file
from ..sources import JoinedFile, Source
from .dialect import Dialect, detect_dialect
from .footers import may_hold_footers
from .header import Layout
from .subheaders import count_subheaders

_MOST_FILE_BYTES = 2**17
_MOST_JOINED = 2**20  # Characters.
_COMMA = re.compile(",(?<=[0-9],)[0-9]")
_POINT = re.compile(r"\.(?<=[0-9]\.)[0-9]|,[0-9]{3},[0-9]")  # Commas between thousands go with a decimal point.
_SURE_MARK = re.compile(r"[.,](?<=[0-9].)(?:[0-9]{1,2}\b|[0-9]{4}|(?<=\b0.)[0-9])")  # It cannot stand for thousands.


class _Style(NamedTuple):
    """What files must share to be joined."""

    header: str
    dialect: Dialect
    stated: DataFile  # Without the file's name.
    has_commas: bool  # In its numbers. Each file has its own decimal mark.
    shows_mark: bool  # The `12.5` of one file says nothing of the `1.200` in another.


class _File(NamedTuple):
    """A source, and its cases if it can be joined."""

    source: Source
    style: _Style | None = None
    body: str = ""  # The lines below the header.
    rows: int = 0


def join_small_files(sources: Iterable[Source], expected: ColumnHints) -> Iterator[Source]:
    """Yield the sources in order, with neighbouring small files as one. Read each before you ask for the next.

    A file can be joined once an earlier one has been read and has shown that their first line is a header.
    """
    files = (_inspect_file(source, expected) for source in sources)
    for style, run in groupby(files, lambda file: file.style):
        if style is None:
            yield from (file.source for file in run)
        else:
            yield from (_join(group, style) for group in _cut_run(run))


def _cut_run(run: Iterable[_File]) -> Iterator[list[_File]]:
    """Yield the files in groups of a bounded size."""
    group: list[_File] = []
    size = 0
    for file in run:
        if size > _MOST_JOINED:
            yield group
            group = []
            size = 0
        group.append(file)
        size += len(file.body)
    yield group


def _join(files: list[_File], style: _Style) -> Source:
    """Return the source that has one header and then the cases of all the files."""
    text = "\n".join([style.header, *(file.body for file in files)])
    joined = tuple(JoinedFile(file.source.name, file.rows) for file in files)
    return Source(files[0].source.name, replace(style.stated, skip=0), text=text, joined=joined)


def _inspect_file(source: Source, expected: ColumnHints) -> _File:
    """Return a source with its style and cases, or with neither if it must be read alone."""
    stated = source.stated
    text = _read_short_text(source)
    header, _, body = text.removeprefix("\ufeff").rstrip("\r\n").partition("\n")
    if not body or header not in expected.headers or stated.skip or stated.header is False:
        return _File(source)
    dialect = detect_dialect(text, stated.delimiter or expected.headers[header])
    lines = body.count("\n") + 1
    names, *rows = dialect.read_sample(f"{header}\n{body}", lines + 1)
    layout = Layout(dialect, names.cells, 1, rows, names)
    if not _has_plain_rows(layout, lines) or _has_open_quote(body, dialect):
        return _File(source)
    if count_subheaders(layout, expected) or may_hold_footers(layout, expected):
        return _File(source)
    cells = "\0".join(map("\0".join, layout.columns))
    has_commas = bool(_COMMA.search(cells))
    if has_commas and _POINT.search(cells):
        return _File(source)
    style = _Style(header, dialect, replace(stated, file="", at=None), has_commas, bool(_SURE_MARK.search(cells)))
    return _File(source, style, body, lines)


def _read_short_text(source: Source) -> str:
    """Return a short file's text, or "" for a long one, one that is not in UTF-8, or one that Ctrl-Z ends."""
    if source.path is None or source.stated.encoding:
        return ""
    with open_file(source.path) as stream:
        content = stream.read(_MOST_FILE_BYTES)
    text = content.decode(errors="replace")
    return "" if len(content) == _MOST_FILE_BYTES or "\ufffd" in text or "\x1a" in text else text


def _has_plain_rows(layout: Layout, lines: int) -> bool:
    """Say whether each line is a row as wide as the header, and none could be a copy of the header."""
    if not layout.columns or len(layout.columns[0]) != lines:
        return False
    return not all(_fold(layout.names[end]) in map(_fold, set(layout.columns[end])) for end in (-1, 0))


def _fold(cell: str) -> str:
    return cell.strip(SPACES + '"').lower()


def _has_open_quote(body: str, dialect: Dialect) -> bool:
    """Say whether the text ends inside a quoted cell."""
    content = body.encode()
    return dialect.find_open_quote(content, len(content)) is not None
