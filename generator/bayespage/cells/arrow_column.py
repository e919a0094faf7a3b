"""An Arrow array as a Column. It gives the same readings, without making a Python object for each cell."""

import re
from collections.abc import Collection
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Flags, Floats, Ints
from .arrow import (
    as_strings,
    get_offsets,
    get_stored_strings,
    join_bytes,
    mask_strings,
    to_arrow,
    to_flags,
    to_floats,
    to_ints,
    to_string_array,
)
from .column import Column, Labels, Numbers
from .numbers import GROUPING, SYMBOLS, Units, find_unit, unit_pattern
from .spelling import Missing

_PLAIN_NUMBER = r"^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?$"
_FIRST_NUMBER = f"^([^0-9]*?)[.,]?[0-9]+(?:[.,][0-9]+|[{GROUPING}][0-9]{{3}})*"
_NONZERO_DIGIT = re.compile(b"[1-9]")
_FEW_SPELLINGS = 40  # Python reads so many in less time than Arrow takes to start.
_LONG_CAST = 500  # A cast of more cells is slow to fail, so one cell is tried first.
_PADDING_BYTES = 12  # Room for spaces around a text that means "not known".


class ArrowColumn(Column):
    """A column of strings, coded strings or numbers. Arrow reads the plain cells, and Column reads the others."""

    def __init__(self, array: pa.Array, missing: Missing) -> None:
        self.array = array
        self.missing = missing
        self.is_coded = isinstance(array, pa.DictionaryArray)
        self._is_text = isinstance(array, pa.StringArray)
        self._numbers: dict[Units, Numbers] = {}

    @cached_property
    def _labels(self) -> Labels:  # type: ignore[override]
        return _to_labels(self.array)

    def __len__(self) -> int:
        return len(self.array)

    def cell(self, row: int) -> str:
        return super().cell(row) if self.is_coded else str(as_strings(self.array.slice(row, 1))[0])

    def take(self, rows: Ints) -> Column:
        return super().take(rows) if self.is_coded else ArrowColumn(self.array.take(to_arrow(rows)), self.missing)

    def head(self, rows: int) -> "ArrowColumn":
        """Return the first rows, without copying them."""
        return ArrowColumn(self.array.slice(0, rows), self.missing)

    def content(self) -> bytes:
        """Return the spellings end to end, for a quick search. One digit stands for a column of typed numbers."""
        return join_bytes(get_stored_strings(self.array)) if self._is_text or self.is_coded else b"1"

    def filled(self) -> Flags:
        return self._filled_strings.copy() if self._is_text else super().filled()

    @cached_property
    def _filled_strings(self) -> Flags:
        # Only a short cell can mean "not known". A character takes one byte in ASCII, and otherwise at most four.
        longest = max(map(len, self.missing.texts))
        sizes = np.diff(get_offsets(self.array)) - _PADDING_BYTES
        short = np.flatnonzero(sizes <= 4 * longest)
        is_ascii = to_flags(pc.string_is_ascii(self.array.take(to_arrow(short))))
        short = short[~is_ascii | (sizes[short] <= longest)]
        filled = np.ones(len(self), dtype=np.bool_)
        filled[short] = Column.filled(self.take(short))
        return filled

    def numbers(self, units: Units = SYMBOLS) -> Numbers:
        if units not in self._numbers:
            self._numbers[units] = self._read_coded_numbers(units) if self.is_coded else self._read_numbers(units)
        return self._numbers[units]

    def find_units(self, units: Units) -> set[str]:
        content = self.content()
        if not _NONZERO_DIGIT.search(content):
            return set()
        if np.frombuffer(content, np.uint8).max() <= ord("9") and not any(sign in content for sign in b"%$*"):
            return {""}
        if self.is_coded:
            if len(self.array.dictionary) <= _FEW_SPELLINGS or self.array.null_count:
                return super().find_units(units)
            used = np.flatnonzero(np.bincount(to_ints(self.array.indices)))
            return ArrowColumn(as_strings(self.array.dictionary), self.missing).take(used).find_units(units)
        is_number = ~np.isnan(self.numbers(units).values)
        is_plain = ~np.isnan(self._plain_values)
        others = self.array.take(to_arrow(np.flatnonzero(is_number & ~is_plain)))
        # With 1 for their number, the cells that have one unit are alike.
        shapes = pc.unique(pc.replace_substring_regex(others, _FIRST_NUMBER, r"\11"))
        found = {find_unit(shape, units) for shape in shapes.to_pylist()}
        if self._plain_values[is_number & is_plain].any():
            found.add("")
        return {unit for unit in found if unit is not None}

    def find_texts(self, texts: Collection[str]) -> set[str]:
        content = self.content()
        if not any(text.encode() in content for text in texts):
            return set()
        if not self._is_text:
            return super().find_texts(texts)
        is_found = to_flags(pc.is_in(self.array, to_string_array(texts)))
        return Column.find_texts(self.take(np.flatnonzero(is_found)), texts)

    def find_leading_zeros(self) -> Ints:
        if not self._is_text:
            return super().find_leading_zeros() if self.is_coded else np.zeros(0, np.intp)
        rows = np.flatnonzero(to_flags(pc.starts_with(pc.ascii_ltrim_whitespace(self.array), "0")))
        return rows[Column.find_leading_zeros(self.take(rows))]

    def pieces(self) -> tuple[Labels, Ints]:
        split = pc.ascii_split_whitespace(as_strings(self.array))
        rows = np.repeat(np.arange(len(self)), np.diff(to_ints(split.offsets)))
        return _to_labels(split.flatten()), rows

    def _read_coded_numbers(self, units: Units) -> Numbers:
        """Read each string of the dictionary once."""
        if len(self.array.dictionary) <= _FEW_SPELLINGS or self.array.null_count:
            return super().numbers(units)
        distinct = ArrowColumn(as_strings(self.array.dictionary), self.missing)
        return distinct.numbers(units).take(to_ints(self.array.indices))

    @cached_property
    def _plain_values(self) -> Floats:
        """The numbers that are written plainly and with no unit, and NaN for every other cell."""
        array = _cast_plain_numbers(self.array) if self._is_text else self.array.cast(pa.float64(), safe=False)
        return to_floats(array)

    def _cast_with_units(self, units: Units) -> Floats:
        """Return the numbers that Arrow can read in bulk, bare or followed by one of these units. Others are NaN."""
        rows = np.flatnonzero(np.isnan(self._plain_values))
        if not (units and self._is_text and len(rows) > _FEW_SPELLINGS):
            return self._plain_values
        others = self.array.take(to_arrow(rows))
        if not _NONZERO_DIGIT.search(join_bytes(others)):
            return self._plain_values
        bare = pc.replace_substring_regex(pc.ascii_trim_whitespace(others), unit_pattern(units).pattern, r"\1")
        values = self._plain_values.copy()
        values[rows] = to_floats(_cast_plain_numbers(bare))
        return values

    def _read_numbers(self, units: Units) -> Numbers:
        """Cast the cells with Arrow. Column then reads those that gave no number, or one that may mean "not known"."""
        values = self._cast_with_units(units)
        unread = np.zeros(len(self), dtype=np.bool_)
        unsure = ~np.isfinite(values)
        if self.missing.numbers:
            unsure |= np.isin(values, self.missing.numbers)
        if unsure.any():
            rows = np.flatnonzero(unsure)
            values = values.copy()
            values[rows], unread[rows] = Column.numbers(self.take(rows), units)
        return Numbers(values, unread)


class SampledColumn(ArrowColumn):
    """A sample's column, from which many folds are taken. Its numbers are read once for them all."""

    def take(self, rows: Ints) -> Column:
        return super().take(rows) if self.is_coded else _ColumnPart(self, rows)


class _ColumnPart(ArrowColumn):
    """Some rows of a column that is not coded. Their text is copied only if it is asked for."""

    def __init__(self, whole: ArrowColumn, rows: Ints) -> None:
        self.missing = whole.missing
        self.is_coded = False
        self._is_text = whole._is_text
        self._whole = whole
        self._rows = rows

    @cached_property
    def array(self) -> pa.Array:
        return self._whole.array.take(to_arrow(self._rows))

    def __len__(self) -> int:
        return len(self._rows)

    def take(self, rows: Ints) -> Column:
        return _ColumnPart(self._whole, self._rows[rows])

    def numbers(self, units: Units = SYMBOLS) -> Numbers:
        return self._whole.numbers(units).take(self._rows)


def _to_labels(array: pa.Array) -> Labels:
    """Return the cells as Labels in which no spelling comes twice. A null is spelled ""."""
    was_coded = isinstance(array, pa.DictionaryArray)
    coded = array if was_coded else pc.dictionary_encode(array)
    spellings = as_strings(coded.dictionary).to_pylist()
    codes = to_ints(coded.indices, null=len(spellings))
    if coded.null_count:
        spellings.append("")
    may_repeat = was_coded or coded.null_count
    if may_repeat and len(set(spellings)) < len(spellings):
        distinct = Labels.of(spellings)
        return Labels(distinct.spellings, distinct.codes.take(codes))
    return Labels(spellings, codes)


def _cast_plain_numbers(strings: pa.Array) -> pa.Array:
    """Return the plainly written numbers as floats, and null for every other cell."""
    numbers = _try_direct_cast(strings)
    if numbers is not None:
        return numbers
    strings = pc.ascii_trim_whitespace(strings)
    is_plain = to_flags(pc.match_substring_regex(strings, _PLAIN_NUMBER))
    return mask_strings(strings, is_plain).cast(pa.float64())


def _try_direct_cast(strings: pa.Array) -> pa.Array | None:
    """Cast the cells that end in a digit, which sets blanks and `NA` aside. Return None if few do, or if one fails."""
    offsets = get_offsets(strings)
    if not offsets[-1]:
        return None
    last_bytes = np.frombuffer(strings.buffers()[2], np.uint8).take(offsets[1:] - 1, mode="clip")
    ends_in_digit = (last_bytes >= ord("0")) & (last_bytes <= ord("9")) & (offsets[1:] > offsets[:-1])
    candidates = np.count_nonzero(ends_in_digit)
    if candidates < 0.05 * len(strings):
        return None
    try:
        if candidates > _LONG_CAST:
            strings.slice(int(ends_in_digit.argmax()), 1).cast(pa.float64())
        return (strings if candidates == len(strings) else mask_strings(strings, ends_in_digit)).cast(pa.float64())
    except pa.ArrowInvalid:
        return None
