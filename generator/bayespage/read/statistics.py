"""The files of SPSS, Stata and SAS, through pyreadstat. It empties the cells that hold a declared missing code."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Protocol

import pyarrow as pa
import pyarrow.compute as pc
import pyreadstat

from ..cells.arrow import to_string_array
from ..cells.numbers import format_number
from ..cells.spelling import Matcher
from ..errors import InputError, Place, Problem
from .batches import ColumnHints, Declaration
from .frames import TypedReader, to_array
from .sources import STATISTICS, Source
from .spss_weight import find_portable_weight, find_system_weight

_CHUNK_CELLS = 2**22
_MOST_CHUNKS = 32  # A compressed file is unpacked from its start for each chunk, so a huge one gets larger chunks.
_MOST_UNLABELLED = 10  # With more values that have no label, a column holds measurements.

Code = float | str
Chunk = dict[str, list[object]]


class Metadata(Protocol):
    """What pyreadstat says of a file."""

    column_names: list[str]
    column_labels: list[str | None]
    variable_value_labels: dict[str, dict[Code, str]]
    variable_to_label: dict[str, str]  # The name of each column's set of labels.
    value_labels: dict[str, dict[Code, str]]  # Each such set, by its name.
    variable_storage_width: dict[str, int]
    number_rows: int | None


class StatisticsReader(TypedReader):
    """Gives a labelled column's cells as their labels, in the order of their codes, as those programs show them."""

    def __init__(self, source: Source, expected: ColumnHints) -> None:
        assert source.path is not None
        self._program, function = STATISTICS[source.format]
        if source.path.suffix.lower() == ".gz":
            message = f"a file of {self._program} cannot be read while it is zipped"
            raise InputError(message, Place(source.name), "unpack it")
        encoding = {"encoding": source.stated.encoding} if source.stated.encoding and function != "read_por" else {}
        self._read_file = partial(self._call, getattr(pyreadstat, function), source.path, **encoding)
        _, self._metadata = self._read_file(metadataonly=True)
        if source.catalog:
            _, catalog = self._call(pyreadstat.read_sas7bcat, source.catalog, **encoding)
            for name, labels in self._metadata.variable_to_label.items():
                self._metadata.variable_value_labels[name] = catalog.value_labels.get(labels, {})
        super().__init__(source.name, self._metadata.column_names)
        self._spellings = self._choose_spellings(expected)
        self.declared = {column: self._declare(column) for column in range(len(self.names))}
        self._weight = self._find_weight(source.path, source.format, expected)
        if self._weight is not None and not expected.weight:
            self._declare_weight(self._weight, source.path)

    def _find_weight(self, path: Path, suffix: str, expected: ColumnHints) -> int | None:
        """Return the position of an SPSS file's weight, unless the spec has another weight or another use for it."""
        names = self._metadata.column_names
        column = None
        if suffix == ".por":
            column = find_portable_weight(path, names)
        elif self._program == "SPSS":
            column = find_system_weight(path, [self._metadata.variable_storage_width[name] for name in names])
        if column is None or expected.predictors is not None:
            return None
        if expected.weight:
            return column if Matcher(names).find(expected.weight) == column else None
        return None if expected.is_named(names[column]) else column

    def _declare_weight(self, column: int, path: Path) -> None:
        """Declare a column to be the weight, and add a notice."""
        names = self._metadata.column_names
        self._spellings.pop(names[column], None)
        self.declared = {**self.declared, column: Declaration(role="weight", may_be_survey=True)}
        message = f"the cases are weighted by `{names[column]}`, as the file says"
        hint = f"to confirm, write `weight: {names[column]}`; to count each row once, write `ignore: [{names[column]}]`"
        self.notices = [*self.notices, Problem(message, Place(str(path)), hint)]

    def _read(self, wanted: Sequence[int], size: int) -> Iterator[pa.RecordBatch]:
        names = [self._metadata.column_names[column] for column in wanted]
        for chunk in self._read_chunks(names):
            arrays = [_spell_codes(to_array(chunk[name]), self._spellings.get(name)) for name in names]
            if self._weight in wanted:
                place = wanted.index(self._weight)
                arrays[place] = _fill_weights(arrays[place])
            yield from pa.table(arrays, names=names).to_batches(size)

    def _read_chunks(self, names: list[str]) -> Iterator[Chunk]:
        """Yield the cells of these columns, some rows at a time."""
        rows = self._metadata.number_rows  # Not every file says.
        size = max(_CHUNK_CELLS // len(names), (rows or 0) // _MOST_CHUNKS, 1)
        for start in count(0, size):
            chunk, _ = self._read_file(usecols=list(dict.fromkeys(names)), row_offset=start, row_limit=size)
            yield chunk
            if len(chunk[names[0]]) < size or start + size == rows:
                return

    def _call(
        self, read: Callable[..., tuple[Chunk, Metadata]], path: Path, **options: object
    ) -> tuple[Chunk, Metadata]:
        """Run one of pyreadstat's functions on a file. Its failure becomes an InputError."""
        try:
            return read(path, output_format="dict", **options)
        except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError) as error:
            hint = "save it again; if its letters are the trouble, state its `encoding:`"
            message = f"this cannot be read as a file of {self._program}: {error}"
            raise InputError(message, Place(str(path)), hint) from None

    def _choose_spellings(self, expected: ColumnHints) -> dict[str, dict[Code, str]]:
        """Return the text of each code, for the columns whose values are labels.

        A column of ages may label only its 99. So the labelled columns are read first, to see which codes they have.
        """
        numeric = Matcher(expected.numeric)
        labels = {name: each for name, each in self._metadata.variable_value_labels.items() if each}
        used: dict[str, set[object]] = {name: set() for name in labels if numeric.find(name) is None}
        for chunk in self._read_chunks(list(used)) if used else ():
            for name in list(used):
                used[name].update(to_array(chunk[name]).drop_null().unique().to_pylist())
                if len(used[name].difference(labels[name])) > _MOST_UNLABELLED:
                    del used[name]
        spellings = {}
        for name, values in used.items():
            codes = [value for value in values if isinstance(value, int | float | str)]  # Dates are not.
            if codes and len(codes) == len(values):
                spellings[name] = {code: labels[name].get(code) or _spell_code(code) for code in sorted(codes)}
        return spellings

    def _declare(self, column: int) -> Declaration:
        """Return a column's declaration: its label and, if its values have labels, its attributes."""
        label = self._metadata.column_labels[column] or ""
        spellings = self._spellings.get(self._metadata.column_names[column])
        if spellings is None:
            return Declaration(label=label)
        return Declaration("categorical", label, attributes=tuple(dict.fromkeys(spellings.values())))


def _fill_weights(weights: pa.Array) -> pa.Array:
    """Return the weights with 0 for each that is missing or negative. SPSS leaves those cases out too."""
    return pc.max_element_wise(weights.cast(pa.float64()), 0.0, skip_nulls=True)


def _spell_code(code: Code) -> str:
    return code if isinstance(code, str) else format_number(code)


def _spell_codes(array: pa.Array, spellings: Mapping[Code, str] | None) -> pa.Array:
    """Return a column of codes as coded text. Without spellings, it is returned as it is."""
    if spellings is None or array.null_count == len(array):
        return array
    coded = array.dictionary_encode()
    texts = [spellings.get(code) or _spell_code(code) for code in coded.dictionary.to_pylist()]
    return pa.DictionaryArray.from_arrays(coded.indices, to_string_array(texts))
