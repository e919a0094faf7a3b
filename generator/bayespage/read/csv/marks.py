"""Decimal and thousands marks, found from a file's own numbers.

`37,8` and `1,200.5` each show their decimal mark. `1,200` and `1.200` are ambiguous: they are numbers with either mark.
An ambiguous cell is read with the mark that its column shows, or else the one that the other columns agree on. Where
that evidence is weak, it is an error.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Flags, Ints
from ...cells.arrow import get_offsets, get_stored_strings, join_bytes, to_arrow, to_flags, to_ints
from ...cells.choices import find_code_list
from ...cells.numbers import GROUPING, SYMBOLS, WORD_AFTER, WORD_BEFORE, WRITTEN, explain_ambiguous_number
from ...errors import Place
from .strings import BlockStrings

_DIGIT = re.compile(b"[0-9]")
# In these two, `#` stands for the decimal mark.
_PLAIN_OR_SHORT = "^(?:-?[0-9]+(?:[#][0-9]+)?(?:[eE][-+]?[0-9]+)?|[^0-9]{0,4})$"
_UNAMBIGUOUS = "^-?(?:[0-9]+[#](?:[0-9]{1,2}|[0-9]{4,})|(?:0|[0-9]{4,})[#][0-9]+)$"
_QUICK_CELLS = 16  # So many of its sampled cells can show a column's decimal mark, if all are plain.
_FEW_STRINGS = 600  # Python matches so many in less time than Arrow takes to compile a pattern.
_SAMPLED_CELLS = 200  # These are tried first. The rest are looked at only if they give no answer.
_PADDING = f"[ \xa0\u202f(){''.join(SYMBOLS)}]*"
_PATTERNS = {
    mark: f"^[-+<>≤≥]?=?{_PADDING}(?:{WORD_BEFORE} ?)?{pattern}{_PADDING}(?:{WORD_AFTER}[ )]*)?$"
    for mark, pattern in WRITTEN.items()
}
_THOUSANDS = {".": ",", ",": "."}  # The thousands mark that goes with each decimal mark.


class MarkedColumn:
    """One column of a batch, tested against both decimal marks.

    Flags are [strings]. For a coded column those are the strings of its dictionary, and otherwise they are its rows.
    """

    def __init__(self, array: pa.Array) -> None:
        self.array = array
        self.strings = get_stored_strings(array)
        self.content = join_bytes(self.strings)
        self._is_coded = pa.types.is_dictionary(array.type)
        self._fits: dict[str, Flags] = {}

    def fits(self, decimal: str) -> Flags:
        """Return which strings are numbers when read with this decimal mark."""
        if decimal not in self._fits:
            self._fits[decimal] = _match_strings(self.strings, _PATTERNS[decimal])
        return self._fits[decimal]

    def fits_only(self, decimal: str) -> Flags:
        """Return which strings are numbers with this decimal mark and not with the other."""
        return self.fits(decimal) & ~self.fits(_THOUSANDS[decimal])

    def fits_both(self) -> Flags:
        """Return which strings are numbers with either decimal mark. Whole numbers are among them."""
        return self.fits(".") & self.fits(",")

    def contains(self, mark: str) -> Flags:
        """Return which strings hold this mark."""
        return to_flags(pc.match_substring(self.strings, mark))

    def find_ambiguous(self, mark: str) -> Flags:
        """Return which strings are numbers in which this mark could stand for decimals or for thousands."""
        return self.fits_both() & self.contains(mark)

    def find_rows(self, flags: Flags) -> Ints:
        """Return the numbers of the rows that hold one of the flagged strings."""
        if self._is_coded and flags.any():
            flags = flags[to_ints(self.array.indices)]
        return np.flatnonzero(flags)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether numbers outnumber long words. Short words are not counted, as they may mean "not known"."""
        for part in (self._sample, self):
            numbers = part.fits(".") | part.fits(",")
            words = ~numbers & (np.diff(get_offsets(part.strings)) > 4)
            if numbers.any() or words.any():
                return bool(numbers.sum() > words.sum())
        return False

    def find_code_list(self) -> str:
        """Return the longest of the first strings if they may be lists of options, such as `1,4`.

        Otherwise return "".
        """
        has_comma = b"," in self.content and b"," in self._sample.content
        return find_code_list(self._sample.strings.to_pylist()) if has_comma else ""

    def find_decimal(self) -> str | None:
        """Return the decimal mark with which more strings are numbers, or None for a tie."""
        for part in (self._sample, self):
            with_point = part.fits(".").sum()
            with_comma = part.fits(",").sum()
            if with_point != with_comma:
                return "." if with_point > with_comma else ","
        return None

    def respell(self, decimal: str) -> pa.Array:
        """Return the array with a point for this decimal mark and with no thousands marks. Words stay as they are."""
        content = self.content
        thousands = [mark for mark in GROUPING + _THOUSANDS[decimal] if mark.encode() in content]
        if not thousands and (decimal == "." or b"," not in content):
            return self.array
        may_hold_words = bool(content.translate(None, b"0123456789-" + decimal.encode()))
        strings = self.strings
        if content.translate(None, b"0123456789-.,"):  # A unit keeps its own spaces and full stop.
            mark_or_rate = f"([0-9])[{GROUPING}{_THOUSANDS[decimal]}]([0-9])|(/.*)"  # As in `mL/min/1.73m2`.
            strings = pc.replace_substring_regex(strings, mark_or_rate, r"\1\2\3")
        elif thousands:
            strings = pc.replace_substring(strings, _THOUSANDS[decimal], "")
        if decimal == ",":
            strings = pc.replace_substring(strings, ",", ".")
        if may_hold_words and not self.fits(decimal).all():
            strings = pc.if_else(to_arrow(self.fits(decimal)), strings, self.strings)
        return pa.DictionaryArray.from_arrays(self.array.indices, strings) if self._is_coded else strings

    @cached_property
    def _sample(self) -> "MarkedColumn":
        return self if len(self.strings) <= _SAMPLED_CELLS else MarkedColumn(self.strings.slice(0, _SAMPLED_CELLS))


class Marks:
    """Respells a file's numbers with a plain decimal point. What one batch shows holds for the batches after it."""

    def __init__(self, stated: str | None, delimiter: str) -> None:
        self._stated = stated
        self._delimiter = delimiter
        self._shown: dict[int, str] = {}  # The decimal mark of each column whose own numbers have shown it.
        self._assumed: set[int] = set()  # The columns in which `1.200` was read as 1.2, with no evidence either way.
        self._lists: set[int] = set()  # The columns that may list options. They stay as they are written.

    @property
    def decimal(self) -> str | None:
        """The file's decimal mark: the stated one, or the one that all columns have shown so far."""
        marks = set(self._shown.values())
        return self._stated or (marks.pop() if len(marks) == 1 else None)

    def respell(self, block: BlockStrings, wanted: Sequence[int], at: Callable[[int], Place]) -> dict[int, pa.Array]:
        """Return the wanted columns that needed respelling, by position. Raise an error for a doubtful cell.

        `block` holds all the file's columns. Each may give evidence, so the choice of wanted ones changes no number.
        """
        candidates = self._find_marked(block, wanted)
        numeric = {column: cells for column, cells in candidates.items() if column in self._shown or cells.is_numeric}
        self._note_marks(numeric)
        if any(column not in self._shown for column in numeric):
            others = [column for column in range(len(block.arrays)) if column not in numeric]
            self._note_marks(self._find_marked(block, others))
        respelled = {}
        for column, cells in numeric.items():
            decimal = self._stated or self._shown.get(column) or self.decimal
            if not self._stated:
                self._check_certain(column, cells, decimal, at)
            if decimal:
                respelled[column] = cells.respell(decimal)
            elif cells.find_ambiguous(".").any():
                self._assumed.add(column)
        return respelled

    def _find_marked(self, block: BlockStrings, columns: Iterable[int]) -> dict[int, MarkedColumn]:
        """Return those of the columns that may need respelling. One that may list options, as `1,4` may, never does."""
        marked = {}
        for column in self._list_candidates(block, columns):
            cells = MarkedColumn(block.arrays[column])
            longest = "" if column in self._shown else cells.find_code_list()
            if longest.count(",") > (1 if self._stated == "," else 0):
                self._lists.add(column)
            else:
                marked[column] = cells
        self._note_obvious_marks(block, [column for column, cells in marked.items() if b"." not in cells.content], ",")
        return marked

    def _list_candidates(self, block: BlockStrings, columns: Iterable[int]) -> list[int]:
        """Return the columns that may need respelling, judged by their bytes. It notes any that clearly use a point."""
        candidates = []
        dotted = []  # Those that have points and no other mark.
        for column in columns:
            content = block.get_content(column)
            if _has_other_marks(content):
                candidates.append(column)
            elif b"." in content and (self._stated or self._shown.get(column)) != ".":
                dotted.append(column)
        self._note_obvious_marks(block, dotted, ".")
        candidates += [column for column in dotted if self._shown.get(column) != "."]
        others = set(candidates) - self._lists
        return [column for column in sorted(others) if _DIGIT.search(block.get_content(column))]

    def _note_obvious_marks(self, block: BlockStrings, columns: list[int], decimal: str) -> None:
        """Note `decimal` as the mark of each of these columns that a few sampled cells prove it for.

        The cells must all be plain numbers or short words, and one must be a number that only this mark explains.
        """
        columns = [column for column in columns if column not in self._shown and column not in self._lists]
        if self._stated or not columns:
            return
        cells = block.take_spread(columns, _QUICK_CELLS, _SAMPLED_CELLS)
        is_plain = _match_strings(cells, _PLAIN_OR_SHORT.replace("#", decimal)).reshape(len(columns), -1)
        needs_mark = _match_strings(cells, _UNAMBIGUOUS.replace("#", decimal)).reshape(len(columns), -1)
        for index in np.flatnonzero(is_plain.all(axis=1) & needs_mark.any(axis=1)).tolist():
            self._shown[columns[index]] = decimal

    def _note_marks(self, columns: Mapping[int, MarkedColumn]) -> None:
        """Note the decimal mark of each numeric column that shows one for the first time."""
        if self._stated:
            return
        for column, cells in columns.items():
            if column not in self._shown and cells.is_numeric:
                decimal = cells.find_decimal()
                if decimal:
                    self._shown[column] = decimal

    def _check_certain(self, column: int, cells: MarkedColumn, decimal: str | None, at: Callable[[int], Place]) -> None:
        """Raise an error for a column's first number that could be read in two ways, if it has one."""
        doubtful = self._find_doubtful(column, cells, decimal) if decimal else self._find_doubtful_without_mark(cells)
        rows = cells.find_rows(doubtful)
        if len(rows):
            row = int(rows[0])
            raise explain_ambiguous_number(str(cells.array[row].as_py()), at(row))

    def _find_doubtful_without_mark(self, cells: MarkedColumn) -> Flags:
        """Return which strings could be read in two ways, when no decimal mark is known.

        `1,200` always could. `1.200` could in a file with semicolons, or if it ends in 0 and stands among whole
        numbers.
        """
        dotted = cells.find_ambiguous(".")
        has_last_zero = (dotted & to_flags(pc.ends_with(cells.strings, "0"))).any()
        has_undotted = (cells.fits_both() & ~dotted).any()
        dots_may_group = self._delimiter == ";" or (has_last_zero and has_undotted)
        return cells.find_ambiguous(",") | (dotted & dots_may_group)

    def _find_doubtful(self, column: int, cells: MarkedColumn, decimal: str) -> Flags:
        """Return the strings that remain in doubt although this decimal mark has been found."""
        if decimal == "," and column in self._assumed:  # Earlier batches were read with a point.
            return cells.find_ambiguous(".") | cells.fits_only(",")
        thousands = _THOUSANDS[decimal]
        if thousands.encode() not in cells.content:
            return np.zeros(len(cells.strings), dtype=np.bool_)
        ambiguous = cells.find_ambiguous(thousands)
        evidence = cells.fits_only(decimal)
        # A stray `1,5` must not turn a column of `1.125` into thousands.
        is_outnumbered = 0 < 4 * len(cells.find_rows(evidence)) < len(cells.find_rows(ambiguous))
        is_stray = is_outnumbered and not (evidence & cells.contains(thousands)).any()
        # Between commas, a decimal comma is too unusual to carry over from another column.
        is_borrowed = decimal == self._delimiter == "," and column not in self._shown
        return ambiguous & (is_stray or is_borrowed)


def _match_strings(strings: pa.Array, pattern: str) -> Flags:
    """Return which strings match a pattern from end to end."""
    if len(strings) > _FEW_STRINGS:
        return to_flags(pc.match_substring_regex(strings, pattern))
    return np.array(list(map(re.compile(pattern).fullmatch, strings.to_pylist())), dtype=np.bool_)


def _has_other_marks(content: bytes) -> bool:
    """Tell from its bytes whether a column may hold a mark other than a point."""
    if b"," in content or b"'" in content or not content.isascii():
        return True
    return b" " in content[:200].replace(b"  ", b"")
