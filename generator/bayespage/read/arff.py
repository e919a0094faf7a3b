"""Reads Weka's ARFF. Its header declares the columns, and its rows are rewritten as plain delimited text."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..errors import InputError, Place
from .batches import Declaration
from .csv.dialect import Content, Dialect
from .csv.header import SAMPLED_BYTES, SAMPLED_ROWS, Layout
from .files import open_file

_DATA = re.compile(r"^[ \t]*@data\b.*\n?", re.IGNORECASE | re.MULTILINE)
_QUOTED = r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\""""
_ATTRIBUTE = re.compile(rf"\s*@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{|\w*)(.*)", re.IGNORECASE)
_COMMENT_LINE = re.compile(r"^[ \t]*%.*", re.MULTILINE)
_COMMENT = re.compile(rf"({_QUOTED})|[ \t]*(?<![^\s,])%.*".encode())
_WORD = re.compile(rf"{_QUOTED}|[^\s,{{}}]+")
_CELL = re.compile(rf"(?:^|,)\s*({_QUOTED}|[^,]*)")
_WEIGHT = r"\{[ \t]*([-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?)[ \t]*\}"
_WEIGHT_AT_END = re.compile(rf"(?<=[,\s}}]){_WEIGHT}$")
_WEIGHT_COLUMN = "{weight}"
_KINDS = {
    "{": "categorical",
    "numeric": "gaussian",
    "real": "gaussian",
    "integer": "gaussian",
    "string": None,
    "date": None,
}


@dataclass(frozen=True)
class ArffDialect(Dialect):
    """How an ARFF file's rows are written. Python rewrites only the rows that Arrow could not parse."""

    zeros: tuple[str, ...] = ()  # For each column, what a sparse row means by leaving it out.
    has_weights: bool = False

    def tidy(self, lines: Content) -> Content:
        """Return the lines as Arrow can parse them: with no comments, no escaped line breaks and no sparse rows."""
        if b"%" in lines:
            lines = _COMMENT.sub(rb"\1", lines)
        if b"\\" in lines:
            lines = re.sub(rb"(\\\\)|\\[nrt]", lambda found: found[1] or b" ", lines)
        if self._needs_rewriting(lines):
            lines = b"\n".join(map(self._tidy_row, lines.split(b"\n")))
        return super().tidy(lines)

    def _tidy_row(self, row: Content) -> Content:
        """Return one row, rewritten if it needs to be."""
        return self._rewrite(row.decode()).encode() if self._needs_rewriting(row) else row

    def _needs_rewriting(self, lines: Content) -> bool:
        """Say whether some lines may be sparse, lack a weight, use the other quote or end in a comma."""
        other_quote = b"'" if self.quote == '"' else b'"'
        if self.has_weights or b"{" in lines or other_quote in lines:
            return True
        return any(ending in lines for ending in (b",\n", b",\r", b", \n", b", \r")) or lines.rstrip().endswith(b",")

    def _rewrite(self, row: str) -> str:
        """Return a row with every cell in this dialect's quotes, and its weight last if the file has weights."""
        row = row.strip()
        if not row:
            return row
        weight = _WEIGHT_AT_END.search(row) if self.has_weights else None
        if weight:
            row = row[: weight.start()].rstrip()
        if row.startswith("{"):
            cells = self._expand(row)
        else:
            cells = _split_values(row)
            if len(cells) > len(self.zeros) and not cells[-1]:
                cells.pop()
        if self.has_weights:
            cells.append(weight[1] if weight else "1")
        escaped = (cell.replace("\\", "\\\\").replace(self.quote, "\\" + self.quote) for cell in cells)
        return self.delimiter.join(self.quote + cell + self.quote for cell in escaped)

    def _expand(self, row: str) -> list[str]:
        """Return all the cells of a sparse row such as `{1 X, 3 Y}`.

        A faulty row gets one cell too many, so that the CSV reader reports it with its line.
        """
        cells = list(self.zeros)
        words = _WORD.findall(row)
        for index, value in zip(words[::2], words[1::2], strict=False):
            if not (index.isdecimal() and len(index) < 9 and int(index) < len(cells)):
                return [*cells, row]
            cells[int(index)] = _unquote(value)
        is_complete = len(words) % 2 == 0 and row.rstrip(", ").endswith("}")
        return cells if is_complete else [*cells, row]


def has_whole_header(text: str) -> bool:
    """Say whether the start of a file reaches the `@data` line that ends its header."""
    return bool(_DATA.search(text))


def read_arff_layout(start: bytes, path: Path) -> Layout:
    """Return the layout of an ARFF file from its start, which is UTF-8 and holds the whole header."""
    file = str(path)
    text = start.decode()
    data_line = _DATA.search(text)
    if not data_line:
        raise InputError("this ARFF file has no `@data` line", Place(file))
    header = text[: data_line.start()].split("\n")
    columns = _read_attributes(header, file)
    if not columns:
        raise InputError("this ARFF file has no `@attribute` line", Place(file, len(header)))
    rows = text[data_line.end() :]
    zeros = tuple(map(_find_zero, columns.values()))
    dialect = _detect_dialect(_COMMENT_LINE.sub("", rows).strip(), zeros, _has_weights(path))
    if dialect.has_weights:
        columns[_WEIGHT_COLUMN] = Declaration(role="weight")
    sample = rows.encode()[:SAMPLED_BYTES].decode(errors="ignore")
    most_rows = min(SAMPLED_ROWS, 10 + SAMPLED_BYTES // len(columns))  # Sparse rows grow when they are filled out.
    body = dialect.read_sample("\n".join(sample.split("\n")[:most_rows]), most_rows)
    return Layout(dialect, list(columns), len(header), body, declared=dict(enumerate(columns.values())))


def _read_attributes(header: list[str], file: str) -> dict[str, Declaration]:
    """Return what the header declares of each column, by its name."""
    columns: dict[str, Declaration] = {}
    for number, line in enumerate(header, 1):
        found = _ATTRIBUTE.match(line)
        if not found:
            continue
        name = _unquote(found[1])
        type_name = found[2].lower()
        at = Place(file, number, source=line)
        if name in columns:
            raise InputError(f"`{name}` is declared twice", at)
        if type_name not in _KINDS:
            raise InputError(f"`{name}` has the type `{type_name}`, which cannot be read", at)
        values = _split_values(found[3].rpartition("}")[0].strip()) if type_name == "{" else []
        columns[name] = Declaration(_KINDS[type_name], attributes=tuple(value for value in values if value != "?"))
    return columns


def _split_values(text: str) -> list[str]:
    """Return the values between commas or, where there is no comma, between spaces."""
    has_commas = "," in re.sub(_QUOTED, "", text)
    pattern = _CELL if has_commas else _WORD
    return [_unquote(value.strip()) for value in pattern.findall(text)]


def _unquote(word: str) -> str:
    """Return a value without its quotes and their backslash escapes."""
    is_quoted = len(word) > 1 and word[0] == word[-1] and word[0] in "'\""
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if is_quoted else word


def _find_zero(column: Declaration) -> str:
    """Return what a sparse row means by leaving a column out: 0, or the first of its declared values."""
    if column.attributes:
        return column.attributes[0]
    return "0" if column.kind == "gaussian" else "?"


def _has_weights(path: Path) -> bool:
    """Say whether any row ends in a weight such as `{5}`.

    It reads the whole file, as only the last row may have one.
    """
    pattern = re.compile(rf"(?m)^[ \t]*[^@%\s].*[,\s}}]{_WEIGHT}[ \t\r]*(?:%.*)?$".encode())
    with open_file(path) as stream:
        for chunk in iter(partial(stream.read, 2**22), b""):
            lines = chunk + stream.readline(2**22)
            if b"}" in lines and re.search(_WEIGHT.encode(), lines) and pattern.search(lines):
                return True
    return False


def _detect_dialect(rows: str, zeros: tuple[str, ...], has_weights: bool) -> ArffDialect:
    """Return the rows' dialect. Its quote is the one that opens more cells, so that few rows need rewriting."""

    def count_openings(quote: str) -> int:
        return len(re.findall(rf"(?m)(?:^|[,{{])\s*{quote}", rows[:SAMPLED_BYTES]))

    first_row = rows.partition("\n")[0]
    delimiter = "," if "," in first_row or first_row.startswith("{") else " "
    padded = bool(re.search(",[ \t]", rows))
    quote = max("'\"", key=count_openings)
    return ArffDialect(delimiter, padded, quote, is_arff=True, zeros=zeros, has_weights=has_weights)
