"""Further header rows, between the names and the cases: questions, units, and what survey tools and Orange write."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import prod

from ...cells.spelling import Missing, trim
from ...errors import Place, Problem
from ..batches import ColumnHints, ColumnRole, Declaration, check_distinct
from .header import SURVEY_ANSWERS, FirstRows, Layout, Role, is_survey_row

_MOST_ROWS = 3
_FEWEST_CASES = 4  # Fewer rows say too little of what a case looks like.
_LEAST_CHANCE = 0.005  # A row that is less likely than this to be a case is a header.
_UNIT = re.compile(r"[(\[](.{1,20})[)\]]|(?:in )?([^\s?]{1,12}(?:(?: / | per )\S{1,8}| [A-Z]\w?)?)")
_QUALTRICS_ID = re.compile(r"""\{["']ImportId["']:""")
_ORANGE_KINDS = {"d": "categorical", "discrete": "categorical", "c": "gaussian", "continuous": "gaussian"}
_ORANGE_TYPES = {*_ORANGE_KINDS, "s", "string", "text", "t", "time"}
_ORANGE_ROLES: dict[str, ColumnRole] = {
    "class": "outcome",
    "weight": "weight",
    "ignore": "ignored",
    "meta": "ignored",
}
_ORANGE_FLAGS = _ORANGE_ROLES | {word[0]: role for word, role in _ORANGE_ROLES.items()}


def take_subheaders(layout: Layout, expected: ColumnHints, skip: int | None, at: Place) -> Layout:
    """Return the layout without its further header rows, and with what they declare. `skip` says how many there are."""
    if layout.header is None and not skip:
        return layout
    count = count_subheaders(layout, expected) if skip is None else min(skip, len(layout.body))
    if not count:
        return layout
    first = layout.body[0]
    rows = [list(map(_collapse_spaces, row.cells)) for row in layout.body[: skip or _MOST_ROWS]]
    layout = replace(layout, body=layout.body[count:], lines_above=layout.body[count - 1].next_line - at.line)
    if skip is None:
        subject = "this row is" if count == 1 else f"{count} rows, from this one, are"
        hint = f"to confirm, write `data: {{file: …, skip: {count}}}`; if there are only cases, `skip: 0`"
        notice = Problem(f"{subject} taken to be part of the header", Place(at.file, first.line), hint)
        layout = replace(layout, notices=[notice])
    width = len(layout.names)
    rows = [(cells + [""] * width)[:width] for cells in rows]
    if _is_orange(rows):
        flags = rows[1] if count > 1 else [""] * width
        return replace(layout, declared=_read_orange(rows[0], flags))
    for cells in rows[:count]:
        if is_survey_row(cells) or _names_unnamed_columns(cells, layout.names):
            layout = _name_answers(layout, cells)
            check_distinct(layout.names, Place(at.file, first.line))
        elif not _is_qualtrics(cells):
            layout = replace(layout, declared=_read_wording(layout, cells, expected.missing))
    return layout


def _collapse_spaces(cell: str) -> str:
    return " ".join(trim(cell).split())


def count_subheaders(layout: Layout, expected: ColumnHints) -> int:
    """Return how many rows below the names are further header rows.

    In a file of cases to answer, only the rows that Orange, Qualtrics or SurveyMonkey write are counted.
    """
    rows = [row.cells for row in layout.body[:2]]
    if _is_orange(rows):
        return 2 if _is_orange_flags(rows[1]) else 1
    known = [index for index, cells in enumerate(rows[:2]) if _is_qualtrics(cells)]
    if known:
        return known[0] + 1
    if rows and is_survey_row(rows[0]) and not any(is_survey_row(row.cells) for row in layout.body[1:]):
        return 1
    if expected.predictors is not None:
        return 0
    count = 0
    most = min(_MOST_ROWS, len(layout.body) - _FEWEST_CASES)
    while count < most and _is_unlike_cases(layout, count, expected):
        count += 1
    return count


def _is_unlike_cases(layout: Layout, index: int, expected: ColumnHints) -> bool:
    """Say whether a row holds no value, and has a word above numbers or words that are too unlikely for a case.

    The chance that a case brings a new value is the share of the column's values that occur once (Good, 1953).
    """
    row = layout.body[index]
    recurs = row.cells in [other.cells for other in layout.body[index + 1 :]]
    if recurs or len(row.cells) != len(layout.names):
        return False
    roles = []
    for column, role in enumerate(FirstRows(layout.body[index:], expected).judge_cells(0)):
        is_tick_box = role is Role.VALUE and set(layout.columns[column]) == {"", row.cells[column]}
        if role is Role.VALUE and not is_tick_box:
            return False
        roles.append(role)
    if Role.WORD_ABOVE_NUMBERS in roles:
        return True
    new = [layout.columns[column] for column, role in enumerate(roles) if role is Role.NEW_WORD]
    if new and _names_unnamed_columns(row.cells, layout.names):
        return min(map(_measure_novelty, new)) < 0.1
    return len(new) > 1 and prod(map(_measure_novelty, new)) < _LEAST_CHANCE


def _measure_novelty(cells: Sequence[str]) -> float:
    """Return the share of the filled cells whose value occurs once."""
    times = Counter(filter(None, cells))
    return list(times.values()).count(1) / times.total()


def _is_qualtrics(cells: list[str]) -> bool:
    """Say whether a row holds the `ImportId` cells that Qualtrics writes."""
    return "ImportId" in "".join(cells) and any(map(_QUALTRICS_ID.match, map(_collapse_spaces, cells)))


def _is_orange(rows: list[list[str]]) -> bool:
    """Say whether the first row holds Orange's types. One letter might be a value, so it needs flags below it."""
    if len(rows) < 2:
        return False
    if not all(cell in _ORANGE_TYPES or not cell or " " in cell for cell in map(_collapse_spaces, rows[0])):
        return False
    types = _ORANGE_TYPES.intersection(map(_collapse_spaces, rows[0]))  # A cell with spaces lists a column's values.
    flags = list(map(_collapse_spaces, rows[1]))
    has_flags = _is_orange_flags(flags) and ("class" in flags or (bool(types) and "" in flags))
    return has_flags or types >= {"discrete", "continuous"}


def _is_orange_flags(cells: list[str]) -> bool:
    """Say whether a row holds only Orange's flags, such as `class` and `meta`."""
    return all(word in _ORANGE_FLAGS or "=" in word for cell in cells for word in cell.split())


def _read_orange(types: list[str], all_flags: list[str]) -> dict[int, Declaration]:
    """Return what Orange's row of types and row of flags declare."""
    declared = {}
    for column, (type_name, flags) in enumerate(zip(types, all_flags, strict=True)):
        values = tuple(type_name.split()) if " " in type_name else ()
        kind = "categorical" if values else _ORANGE_KINDS.get(type_name)
        roles = (_ORANGE_FLAGS[word] for word in flags.split() if word in _ORANGE_FLAGS)
        declared[column] = Declaration(kind, attributes=values, role=next(roles, None))
    return declared


def _names_unnamed_columns(cells: list[str], names: list[str]) -> bool:
    """Say whether the row has a cell under a gap in the header, to the right of a name."""
    return any(cell and not names[column] and any(names[:column]) for column, cell in enumerate(cells))


def _name_answers(layout: Layout, cells: list[str]) -> Layout:
    """Name each column by its question and its part. A question stands only above its first column."""
    names = list(layout.names)
    questions = {}
    question = ""
    for column, part in enumerate(cells):
        question = layout.names[column] or question
        if part and part not in SURVEY_ANSWERS and question:
            is_alone = bool(layout.names[column]) and layout.names[column + 1 : column + 2] != [""]
            names[column] = question if is_alone else f"{question} - {part}"
            questions[column] = question
    return replace(layout, names=names, questions=questions)


def _read_wording(layout: Layout, cells: list[str], missing: Missing) -> dict[int, Declaration]:
    """Add a row's cells to the declarations: as units if all those above numbers look like units, or else as labels.

    A word with a capital, such as `Years`, is a label in a row that fills every column.
    """
    filled = {column: cell for column, cell in enumerate(cells) if cell.strip("-–") and cell not in missing}
    above_numbers = {column: cell for column, cell in filled.items() if layout.holds_numbers(column)}
    units = {column: _UNIT.fullmatch(cell) for column, cell in above_numbers.items()}
    has_capital_word = any(re.fullmatch("[A-Z][a-z]{2,}", cell) for cell in above_numbers.values())
    are_units = bool(units) and all(units.values()) and not (has_capital_word and len(filled) == len(cells))
    declared = dict(layout.declared)
    for column, cell in filled.items():
        known = declared.get(column, Declaration())
        unit = units.get(column)
        if not are_units:
            declared[column] = replace(known, label=known.label or cell)
        elif unit:
            declared[column] = replace(known, unit=known.unit or unit[1] or unit[2])
    return declared
