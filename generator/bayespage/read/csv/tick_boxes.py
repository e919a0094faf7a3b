"""Runs of tick-box columns. Each run is handed on as one column of the kind `choices`."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from ...arrays import Flags
from ...cells.arrow import to_arrow, to_string_array
from ...cells.arrow_column import ArrowColumn
from ...cells.spelling import Missing, trim
from ...errors import InputError, Place
from ..batches import ColumnHints
from .header import Layout

_TICKS = {"x", "1", "1.0", "y", "yes", "true", "on", "checked", "selected", "✓", "✔", "ja", "oui", "sí"}
_SEPARATOR = re.compile(r"\s*[,;|]\s*")
_JOINTS = " _-:.[]()"  # What stands between a question and an option in a column's name.


class TickBoxes(NamedTuple):
    """Neighbouring columns, each of which is either ticked or empty."""

    name: str
    label: str
    columns: list[int]
    names: list[str]  # Of the columns.
    options: list[str]

    def join(self, arrays: Sequence[pa.Array], at: Callable[[int], Place]) -> pa.Array:
        """Return a column that lists each row's ticked options. `arrays` holds all the file's columns."""
        ticks = np.column_stack([self._read_box(box, arrays[column], at) for box, column in enumerate(self.columns)])
        packed = np.packbits(ticks, axis=1)
        keys = packed.view(f"V{packed.shape[1]}").ravel()
        _, firsts, codes = np.unique(keys, return_index=True, return_inverse=True)
        options = np.array(self.options)
        cells = ["; ".join(options[ticks[row]]) + ";" for row in firsts]  # A lone `;` says that none is ticked.
        return pa.DictionaryArray.from_arrays(to_arrow(codes.astype(np.int32)), to_string_array(cells))

    def _read_box(self, box: int, array: pa.Array, at: Callable[[int], Place]) -> Flags:
        """Return which rows tick a box. Refuse a cell that is neither a tick nor empty."""
        name = self.names[box]
        cells = ArrowColumn(array, Missing([])).labels()
        is_filled = cells.map(lambda cell: bool(trim(cell))) > 0
        is_other = is_filled & (cells.map(lambda cell: _is_tick(cell, f"{name} {self.options[box]}")) == 0)
        if is_other.any():
            hint = "correct it, or give the column a `kind:` under `predictors:` to read it on its own"
            fault = f"`{name}` is a tick box above, but holds something else here"
            raise InputError(fault, at(int(is_other.argmax())), hint)
        return is_filled


def find_tick_boxes(layout: Layout, expected: ColumnHints, ignored: Collection[int]) -> list[TickBoxes]:
    """Return the runs of two or more tick boxes in the sample. A column that the spec names stays on its own."""
    if layout.header is None or not layout.columns:
        return []
    if expected.predictors is None and not any("" in row.cells for row in layout.body):  # No box is in use.
        return []
    boxes = {column for column in range(len(layout.names)) if _is_box(layout, column)}
    runs = []
    for question, group in groupby(range(len(layout.names)), lambda column: _find_question(layout, column, boxes)):
        columns = [column for column in group if column not in ignored and not expected.is_named(layout.names[column])]
        if question is None or len(columns) < 2:
            continue
        run = _describe_run(layout, columns, question)
        in_use = sum(any(layout.columns[column]) and not all(layout.columns[column]) for column in columns)
        is_wanted = in_use > 1 if expected.predictors is None else expected.is_named(run.name)
        if is_wanted and run.name not in layout.names:
            runs.append(run)
    return runs


def _get_wording(layout: Layout, column: int) -> str:
    """Return a column's label if a further header row gave one, and otherwise its name."""
    declared = layout.declared.get(column)
    return (declared.label if declared else "") or layout.names[column]


def _is_tick(cell: str, wording: str) -> bool:
    """Say whether a cell is a mark, or repeats the option with which its column's wording ends."""
    text = " ".join(trim(cell).lower().split())
    ending = _hide_separators(text.strip(_JOINTS))
    words = _hide_separators(wording.lower().strip(_JOINTS))
    starts_a_word = not words.removesuffix(ending)[-1:].isalnum()
    return text in _TICKS or (bool(ending) and words.endswith(ending) and starts_a_word)


def _is_box(layout: Layout, column: int) -> bool:
    """Say whether a named column's sampled cells are all ticks or empty."""
    if not layout.names[column]:
        return False
    wording = _get_wording(layout, column)
    return all(_is_tick(cell, wording) for cell in dict.fromkeys(layout.columns[column]) if trim(cell))


def _find_question(layout: Layout, column: int, boxes: set[int]) -> str | None:
    """Return the question that a tick box belongs to, or "" if nothing shows it. Any other column gives None."""
    if column not in boxes:
        return None
    if column in layout.questions:
        return layout.questions[column]
    stem = re.match(r"(.+?)(?:_+\d+$| ?[\[(:/]| - )|([^_]+)_", layout.names[column])
    question = (stem[1] or stem[2]) if stem else ""
    neighbours = [layout.names[other] for other in (column - 1, column + 1) if other in boxes]
    return question if any(name.startswith(question) for name in neighbours) else ""


def _find_shared_start(texts: list[str]) -> str:
    """Return the longest text that all of these start with."""
    start = min(texts, key=len)
    while not all(text.startswith(start) for text in texts):
        start = start[:-1]
    return start


def _describe_run(layout: Layout, columns: list[int], question: str) -> TickBoxes:
    """Name a run and its options. What the columns' wordings share is the question, and the rest of each its option."""
    names = [layout.names[column] for column in columns]
    wordings = [_get_wording(layout, column) for column in columns]
    shared = _find_shared_start(wordings) if question else ""
    lead = re.match(r".*(?: - |[\[(:/?_])|", shared)
    start = lead.end() if lead else 0
    options = [_hide_separators(wording[start:].strip(" _[]")) for wording in wordings]
    if len(set(options) - {""}) < len(options):
        options = list(map(_hide_separators, names))
    label = shared[:start].rstrip(" _-:/[(").removesuffix(" - Selected Choice")
    return TickBoxes(question or ", ".join(names), label if wordings != names else "", columns, names, options)


def _hide_separators(option: str) -> str:
    """Return an option without the marks that separate options in a cell."""
    return _SEPARATOR.sub(" / ", option)
