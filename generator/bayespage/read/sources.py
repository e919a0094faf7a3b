"""Where rows or a table come from: a file, text typed in the spec, a stream, a database or a frame."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, NamedTuple
from urllib.parse import unquote

from ..errors import Errors, InputError, Place, suggestion
from ..spec import Spec
from ..spec.data_files import Data, DataFile
from ..spec.tree import BlockText
from ..spec.values import place
from ..storage.paths import match_files
from .files import OpenText, get_format, open_file

PARQUET = frozenset({".parquet", ".pq"})
WORKBOOKS = frozenset({".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"})
STATISTICS = {
    ".sav": ("SPSS", "read_sav"),
    ".zsav": ("SPSS", "read_sav"),
    ".por": ("SPSS", "read_por"),
    ".dta": ("Stata", "read_dta"),
    ".sas7bdat": ("SAS", "read_sas7bdat"),
    ".xpt": ("SAS", "read_xport"),
}
"""For each suffix, the program that writes it and the function of pyreadstat that reads it."""
DATABASES = frozenset({".db", ".db3", ".sqlite", ".sqlite3", ".duckdb", ".ddb"})
_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


@dataclass
class Database:
    """A database's file, or None for a server, and what this build has read of it so far.

    Its file is not a source's `path`, since the same bytes may give other rows: through a log of writes that lies
    beside them, or a query that asks for the date. So nothing is ever cached by them.
    """

    path: Path | None
    names: list[str] = field(default_factory=list)  # Of its columns.
    digests: dict[tuple[int, ...], str] = field(default_factory=dict)  # The columns of each pass, and their hash.


class JoinedFile(NamedTuple):
    """One of the small files whose cases make up a text. Each case has one line, and the first is on line 2."""

    name: str
    rows: int


@dataclass(frozen=True)
class Source:
    """One source of rows or of a table. Just one of `path`, `text`, `stream`, `database` and `frame` is given."""

    name: str  # As messages show it.
    stated: DataFile = DataFile(file="")  # noqa: RUF009  (It is frozen.)
    path: Path | None = None
    text: str | None = None
    first_line: int = 1
    stream: BinaryIO | None = None
    database: Database | None = None
    frame: object = None
    identity: str = ""  # Sets it apart from the spec's other sources, wherever the spec's folder is.
    partitions: tuple[tuple[str, str], ...] = ()  # The columns that a Parquet file's folders give, with their values.
    catalog: Path | None = None  # The file that holds a SAS file's value labels.
    joined: tuple[JoinedFile, ...] = ()  # The files that `text` was made of, if any.

    @cached_property
    def format(self) -> str:
        """The suffix that says what the file holds, or "" if the source is not a file."""
        return get_format(self.path) if self.path else ""

    @property
    def is_saved_counts(self) -> bool:
        return self.format == ".json"

    @property
    def origin(self) -> object:
        """A value that two sources share if they name one file, or one table of a database. Others have None."""
        if self.database:
            where = self.database.path.resolve() if self.database.path else self.stated.variable
            return where, self.stated.part
        return self.path.resolve() if self.path else None

    def trace(self, at: Place) -> Place:
        """Return the place in its own file of a row of joined text. Any other place is returned as it is."""
        line = at.line
        for file in self.joined:
            if line <= file.rows + 1:
                return at._replace(file=file.name, line=line)
            line -= file.rows
        return at

    @contextmanager
    def open(self) -> Iterator[OpenText]:
        """Open the source as delimited text."""
        if self.database:
            raise InputError("a database can be read only as `data` or `test`", Place(self.name), "save it as CSV")
        if self.path and self.format in WORKBOOKS:
            from .workbooks import open_sheet  # Only a workbook waits for calamine's import.

            yield open_sheet(self.path, self.stated)
        elif self.path:
            with open_file(self.path) as stream:
                yield OpenText(stream, self.stated)
        elif self.stream:
            yield OpenText(self.stream, self.stated)
        else:
            yield OpenText(io.BytesIO((self.text or "").encode()), replace(self.stated, encoding="utf-8"))


def is_spark_frame(frame: object) -> bool:
    """Say whether a frame is Spark's. A library that the caller has not imported cannot have made it."""
    spark = sys.modules.get("pyspark.sql")
    return spark is not None and isinstance(frame, spark.DataFrame)


def list_sources(data: Data, folder: Path) -> list[Source]:
    """Return the sources that a key such as `data` names, with its globs expanded."""
    errors = Errors()
    sources: list[Source] = []
    seen: set[tuple[str, str | None]] = set()
    for stated in _list_entries(data):
        at = place(stated.file) or Place("the typed rows")
        if "\n" in stated.file.strip():
            first_line = at.line + 1 if isinstance(stated.file, BlockText) else max(at.line, 1)
            sources.append(Source(at.file, stated, text=stated.file, first_line=first_line, identity=str(len(sources))))
            continue
        if stated.database is not None:
            if (stated.variable, stated.part) in seen:
                errors.add("these rows are named twice, so they would count twice", stated.at, "name them once")
            seen.add((stated.variable, stated.part))
            name = _name_database(stated.database, stated, data)
            sources.append(Source(name, stated, database=Database(None), identity=str(len(sources))))
            continue
        with errors.catch():
            for path in _find_parts(stated.file, folder) or find_paths(stated.file, folder):
                rows = (os.path.realpath(path), stated.part)
                if rows in seen:
                    errors.add(f"`{path.name}` is named twice, so its rows would count twice", at, "name it once")
                seen.add(rows)
                sources.append(_make_file_source(path, stated, data, folder))
    if not sources and not errors.problems:
        errors.add("the list names no file", place(data))
    errors.raise_any()
    return sources


def _make_file_source(path: Path, stated: DataFile, data: Data, folder: Path) -> Source:
    """Return the source for one file that an entry of `data` names. The file may be a database."""
    relative = path.relative_to(folder) if path.is_relative_to(folder) else path
    identity = f"{relative.as_posix()} {stated.part}"
    if stated.table or stated.query or get_format(path) in DATABASES:
        return Source(_name_database(str(path), stated, data), stated, database=Database(path), identity=identity)
    partitions = _read_partitions(relative, stated.file)
    catalog = find_paths(stated.catalog, folder)[0] if stated.catalog else None
    return Source(str(path), stated, path, identity=identity, partitions=partitions, catalog=catalog)


def reads_database(spec: Spec) -> bool:
    """Say whether any of a spec's rows come from a database, so that they may change while its files do not."""
    entries = [entry for data in (spec.data, spec.test) if data is not None for entry in _list_entries(data)]
    paths = (path for stated in entries for path in match_files(stated.file, spec.folder))
    names_database = any(stated.database is not None or stated.table or stated.query for stated in entries)
    return names_database or any(get_format(path) in DATABASES for path in paths)


def _list_entries(data: Data) -> list[DataFile]:
    """Return the value of a key such as `data` as a list of DataFiles."""
    entries = data if isinstance(data, list) else [data]
    return [entry if isinstance(entry, DataFile) else DataFile(file=entry) for entry in entries]


def _name_database(name: str, stated: DataFile, data: Data) -> str:
    """Return how messages show a database. Among several sources, each is told apart by its table or query."""
    if not isinstance(data, list) or len(data) == 1 or stated.part is None:
        return name
    return f"{name}, table {stated.table}" if stated.table else f"{name}, query {data.index(stated) + 1}"


def _find_parts(pattern: str, folder: Path) -> list[Path]:
    """Return the Parquet files within a folder. As in pandas, names that start with `_` or `.` are passed over."""
    root = folder / pattern.strip()
    if not os.path.isdir(root):  # noqa: PTH112  (It raises no error for a name that is too long.)
        return []
    paths = [path for path in match_files("**/*", root) if get_format(path) in PARQUET]
    return [path for path in paths if not any(part.startswith("_") for part in path.relative_to(root).parts)]


def _read_partitions(path: Path, pattern: str) -> tuple[tuple[str, str], ...]:
    """Return the name and value of each folder such as `year=2024` that the pattern found on the way to Parquet."""
    if get_format(path) not in PARQUET:
        return ()
    named = re.split(r"[/\\]", pattern.strip())
    pairs = [part.split("=", 1) for part in path.parent.parts if "=" in part and part not in named]
    return tuple((unquote(name), "" if value == _NULL_PARTITION else unquote(value)) for name, value in pairs)


def find_paths(pattern: str, folder: Path) -> list[Path]:
    """Return the files that a path or a glob names. If there is none, raise an error that suggests why."""
    paths = match_files(pattern, folder)
    if paths:
        return paths
    if "://" in pattern:
        hint = "a spec fetches nothing: download the file and give its path"
    elif len(pattern.split()) > 5:
        hint = "to type rows here, put `|` after the key and indent the rows below it"
    elif match_files(f"{pattern.strip()}/*", folder):
        hint = f"it is a folder: write `{pattern.rstrip('/')}/*`"
    else:
        beside = [path.name for path in match_files(str(Path(pattern).parent / "*"), folder)]
        hint = suggestion(Path(pattern).name, beside, otherwise="paths are relative to the spec's folder")
    raise InputError(f"there is no file `{pattern.strip()[:200]}`", place(pattern), hint)
