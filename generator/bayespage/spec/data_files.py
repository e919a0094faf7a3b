"""The keys that name a data file or a database, and say how it is written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from ..errors import Errors
from .record import SpecRecord
from .values import place

_VARIABLE = re.compile(r"\$(\w+)|\$\{(\w+)\}", re.ASCII)


@dataclass(frozen=True, kw_only=True)
class DataFile(SpecRecord):
    """A file of rows, a table or a database. What is not stated here is worked out from the file."""

    file: Annotated[str, "A path or a glob."] = ""
    database: Annotated[str | None, "The environment variable with a PostgreSQL address, such as $LOANS_URL."] = None
    table: Annotated[str | None, "The name of a database's table or view."] = None
    query: Annotated[str | None, "One SELECT that gives a database's rows."] = None
    sheet: Annotated[str | None, "The name or number of a workbook's sheet."] = None
    percent: Annotated[
        Literal["shown", "fraction"] | None, "Whether a workbook's cell that shows 12% is read as 12%, or as 0.12."
    ] = None
    catalog: Annotated[str | None, "The path of a SAS file's value labels, such as formats.sas7bcat."] = None
    header: Annotated[bool | None, "Whether the first row names the columns."] = None
    skip: Annotated[int | None, "How many rows below the names are further header rows, and no cases."] = None
    delimiter: Annotated[str | None, "What separates the columns: one character, `tab` or `space`."] = None
    decimal: Annotated[Literal[".", ","] | None, "The decimal mark."] = None
    encoding: Annotated[str | None, "Such as utf-8 or windows-1252."] = None

    @classmethod
    def claims(cls, keys: Mapping[str, object]) -> bool:
        return isinstance(keys.get("file"), str)

    @property
    def variable(self) -> str:
        """The name of the environment variable that `database` gives, or "" if it gives none."""
        found = _VARIABLE.fullmatch(self.database or "")
        return found[1] or found[2] if found else ""

    @property
    def part(self) -> str | None:
        """The sheet, table or query that picks the rows within a file or a server, if there is one."""
        return self.sheet or self.table or self.query

    def check(self, name: str, errors: Errors) -> None:
        self._check_origin(name, errors)
        if self.delimiter is not None and not _can_separate(self.delimiter):
            hint = "write one character, `tab` or `space`"
            errors.add(f"`{self.delimiter}` cannot separate columns", place(self.delimiter), hint)
        if self.skip is not None and self.skip < 0:
            errors.add("`skip` is a number of rows, 0 or more", self.at)
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            errors.add(f"`{self.encoding}` is no known encoding", place(self.encoding), "try `utf-8` or `windows-1252`")

    def _check_origin(self, name: str, errors: Errors) -> None:
        """Add the errors of the keys that say where the rows are."""
        if self.database is not None and not self.variable:
            at = place(self.database)
            hint = "put the address in an environment variable, and write its name: `database: $LOANS_URL`"
            errors.add("`database` takes no address", at and at._replace(source=""), hint)  # It may hold a password.
        elif self.database is None and not self.file:
            errors.add(f"`{name}` lacks `file`", self.at, "add `file:` with a path or a glob, or else `database:`")
        elif self.database is not None and self.file:
            errors.add("rows come from a `file` or a `database`, and this has both", self.at, "remove one")
        elif self.table is not None and self.query is not None:
            errors.add("rows come from a `table` or a `query`, and this has both", self.at, "remove one")
        elif self.database is not None and self.table is None and self.query is None:
            errors.add("`database` needs a `table` or a `query` beside it", self.at)
        elif "\n" in self.file.strip() and (self.table or self.query):
            errors.add("typed rows have no `table` or `query`", self.at, "remove it")


Data: TypeAlias = str | DataFile | list[str | DataFile]


@dataclass(frozen=True, kw_only=True)
class WeightColumn(SpecRecord):
    """A column of weights, and what they stand for."""

    column: Annotated[str, "The column's name."]
    kind: Annotated[
        Literal["frequency", "survey"] | None, "Whether a row is that many cases, or one person of a survey."
    ] = None


def _can_separate(delimiter: str) -> bool:
    """Say whether a stated delimiter is usable: a known name, or one ASCII character that CSV does not reserve."""
    if delimiter in ("tab", "\\t", "space"):
        return True
    return len(delimiter) == 1 and delimiter.isascii() and delimiter not in '"\r\n\0'
