"""The three formats of `bayespage predict`. Each writes its results a batch at a time."""

from collections.abc import Callable, Iterable
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from ..api.cases import ResultBatch
from ..api.frames import ResultParts, make_result_columns
from ..cells.arrow import as_strings, join_bytes, to_arrow, to_string_array
from ..errors import InputError, join_names
from ..model.results import HALF_UP, format_probability
from ..storage.json import to_json_lines
from .console import blank_controls

_SCALE = 1e4  # A table shows four decimals.


def write_jsonl(batches: Iterable[ResultBatch], parts: ResultParts, out: BinaryIO) -> None:
    """Write a JSON object for each case, with every view."""
    for batch in batches:
        records = batch.results.records()
        for name, array in batch.kept.items():
            for record, cell in zip(records, as_strings(array).to_pylist(), strict=True):
                record.setdefault("kept", {})[name] = cell
        out.write(to_json_lines(records))


def write_csv(batches: Iterable[ResultBatch], parts: ResultParts, out: BinaryIO) -> None:
    """Write CSV with every digit, in which no text is a formula to a spreadsheet."""
    for number, batch in enumerate(batches):
        columns = _gather_columns(batch, parts)
        names = _escape_formulas(to_string_array(columns)).to_pylist()
        table = pa.table([_escape_formulas(array) for array in columns.values()], names)
        text = pa.BufferOutputStream()
        arrow_csv.write_csv(table, text, arrow_csv.WriteOptions(include_header=number == 0, batch_size=8192))
        out.write(text.getvalue())


def write_table(batches: Iterable[ResultBatch], parts: ResultParts, out: BinaryIO) -> None:
    """Write aligned columns for a person to read. The first batch sets their widths, and may call for `unusual`."""
    widths: list[int] = []
    for batch in batches:
        if not widths and batch.results.unusual:
            parts = parts._replace(unusual=True)
        columns = _gather_columns(batch, parts)
        cells = [_format_cells(array) for array in columns.values()]
        if not widths:
            headers = [to_string_array([_format_header(name, parts.views)]) for name in columns]
            cells = [pa.concat_arrays([header, body]) for header, body in zip(headers, cells, strict=True)]
            widths = [pc.max(pc.utf8_length(column)).as_py() for column in cells]
        padded = []
        for array, column, width in zip(columns.values(), cells, widths, strict=True):
            pad = pc.utf8_lpad if pa.types.is_floating(array.type) else pc.utf8_rpad
            padded.append(pad(column, width))
        lines = pc.utf8_rtrim_whitespace(pc.binary_join_element_wise(*padded, _to_scalar("  ")))
        out.write(join_bytes(pc.binary_join_element_wise(lines, _to_scalar(""), _to_scalar("\n"))))


WRITERS: dict[str, Callable[[Iterable[ResultBatch], ResultParts, BinaryIO], None]] = {
    "table": write_table,
    "csv": write_csv,
    "jsonl": write_jsonl,
}


def _gather_columns(batch: ResultBatch, parts: ResultParts) -> dict[str, pa.Array]:
    """Return the kept columns, and then those of the results."""
    results = make_result_columns(batch.results, parts)
    clashes = batch.kept.keys() & results.keys()
    if clashes:
        raise InputError(f"the results have their own {join_names(clashes)}", hint="rename that column to keep it")
    return {name: as_strings(array) for name, array in batch.kept.items()} | results


def _escape_formulas(array: pa.Array) -> pa.Array:
    """Put `'` before any text that a spreadsheet would run as a formula. A number such as -1 is left as it is."""
    if pa.types.is_dictionary(array.type):
        return _escape_formulas(array.dictionary).take(array.indices)
    if array.type != pa.string():
        return array
    starts_as_formula = pc.match_substring_regex(array, r"^\s*[-+=@]|^[\t\r]")
    is_number = pc.match_substring_regex(array, r"^[-+]?[0-9]*\.?[0-9]+$")
    escaped = pc.binary_join_element_wise(_to_scalar("'"), array, _to_scalar(""))
    return pc.if_else(pc.and_not(starts_as_formula, is_number), escaped, array)


def _format_cells(array: pa.Array) -> pa.Array:
    """Return a column as the table shows it. Figures are rounded first, so that each distinct one is formatted once."""
    is_figures = pa.types.is_floating(array.type)
    if is_figures:
        array = pc.floor(pc.add(pc.multiply(array, _to_scalar(_SCALE)), _to_scalar(HALF_UP)))
    coded = array if pa.types.is_dictionary(array.type) else array.dictionary_encode()
    values = coded.dictionary.to_pylist()
    texts = [format_probability(value / _SCALE) if is_figures else _format_text(value) for value in values]
    return to_string_array(texts).take(coded.indices).fill_null(_to_scalar("–"))


def _format_header(name: str, views: list[str]) -> str:
    """Return a column's heading. With only one view, it is the outcome's name alone."""
    return _format_text(name.removeprefix(f"{views[0]}_") if len(views) == 1 else name)


def _format_text(text: str) -> str:
    """Return a text on one line, with no control characters."""
    return blank_controls(text).replace("\n", " ")


def _to_scalar(value: str | float) -> pa.Scalar:
    """Return a value as an Arrow scalar. `pa.scalar` would load pandas."""
    array = to_string_array([value]) if isinstance(value, str) else to_arrow(np.array([value]))
    return array[0]
