"""The matrix of an identification key, which has one row for each outcome. Importing this loads pyarrow."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from .. import limits
from ..cells.arrow import as_strings
from ..cells.spelling import Matcher, spelling_key, trim
from ..cells.traits import has_rare_mark, read_range
from ..errors import InputError, Place, Problem
from .rows import ColumnHints, RowBatch, open_rows
from .sources import Source

_TAXON_HEADERS = frozenset(["species", "taxon", "taxa", "scientific name", "latin name"])
_FEWEST_OVERLAPS = 2


@dataclass
class Matrix:
    """Every cell of some sources, as trimmed text. A source that lacks a column has empty cells in it."""

    at: Place
    decimal: str | None  # The decimal mark, if the spec states one.
    columns: dict[str, list[str]] = field(default_factory=dict)
    notices: list[Problem] = field(default_factory=list)
    _rows: list[tuple[RowBatch, int]] = field(default_factory=list)  # Each row's batch, and its position there.

    def locate(self, row: int) -> Place:
        """Return where a row stands in its file. It is slow, so it is for errors only."""
        batch, position = self._rows[row]
        return batch.at(position)

    def add_batch(self, names: Sequence[str], batch: RowBatch) -> None:
        """Add the rows of a batch whose columns have these names."""
        before = len(self._rows)
        limits.OUTCOMES.check(before + batch.size, f"the key has {before + batch.size:,} rows or more", self.at)
        self._rows += [(batch, position) for position in range(batch.size)]
        known = list(self.columns)
        matcher = Matcher(known)
        for name, array in zip(names, batch.columns, strict=True):
            position = matcher.find(name)
            cells = self.columns.setdefault(name if position is None else known[position], [""] * before)
            cells += [trim(cell or "") for cell in as_strings(array).to_pylist()]
        for cells in self.columns.values():
            cells += [""] * (len(self._rows) - len(cells))


def read_matrix(sources: Sequence[Source], expected: ColumnHints) -> Matrix:
    """Read the sources whole. Each has a header, unless the spec says that it has none."""
    first = sources[0]
    matrix = Matrix(Place(first.name, 0 if first.text is None else first.first_line), first.stated.decimal)
    for source in sources:
        stated = replace(source.stated, header=source.stated.header is not False)
        with open_rows(replace(source, stated=stated), expected) as rows:
            ignored = rows.find_role("ignored")
            wanted = [column for column, name in enumerate(rows.names) if name and column not in ignored]
            for batch in rows.batches(wanted, verbatim=wanted):
                matrix.add_batch([rows.names[column] for column in wanted], batch)
            matrix.notices += rows.notices
    if not matrix.columns:
        raise InputError("there are no rows below the header", matrix.at, "give each outcome a row")
    return matrix


def find_name_column(matrix: Matrix, outcome: str | None) -> str | None:
    """Return the column that names the rows, if the matrix is plainly that of a key.

    A key publishes its rows' names. A survey too has names, lists and bands of age, so those are not enough. The
    names must be the stated `outcome` or be headed as species, or the cells must have marks that only a key has.
    """
    candidates = [name for name, cells in matrix.columns.items() if _are_names(cells)]
    if outcome is not None:
        position = Matcher(candidates).find(outcome)
        return None if position is None else candidates[position]
    for name in candidates:
        if spelling_key(name).replace("_", " ") in _TAXON_HEADERS:
            return name
    has_marks = any(_has_overlaps(cells) or any(map(has_rare_mark, cells)) for cells in matrix.columns.values())
    return candidates[0] if candidates and has_marks else None


def _are_names(cells: Sequence[str]) -> bool:
    """Say whether the cells are words, and all differ."""
    are_distinct = len(set(cells)) == len(cells) > 2
    return are_distinct and all(cell[:1].isalpha() for cell in cells)


def _has_overlaps(cells: Sequence[str]) -> bool:
    """Say whether a column is of ranges, some of which begin inside others. Bands, such as those of age, never do."""
    distinct = set(filter(None, cells))
    found = filter(None, map(read_range, distinct))
    ranges = sorted(each for each in found if each.low < each.high)
    overlaps = sum(later.low < earlier.high for earlier, later in pairwise(ranges))
    return overlaps >= _FEWEST_OVERLAPS and len(ranges) > 0.8 * len(distinct)
