"""Reading a table of counts or probabilities, and finding which of its rows belong to which predictor."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ...arrays import Floats
from ...cells.spelling import Matcher, default_name, merge_spellings
from ...errors import InputError, Problem, join_names
from ...read.sources import list_sources
from ...read.tables import StatedTable, TableRow, read_table
from ...read.totals import drop_totals
from ...spec import Spec
from ...spec.data_files import DataFile
from ...spec.values import SpecText, place


def read_stated_table(spec: Spec, stated: str | DataFile, notices: list[Problem]) -> StatedTable:
    """Return the one table that `counts` or `probabilities` names or holds, without its totals."""
    sources = list_sources(stated, spec.folder)
    if len(sources) > 1:
        raise InputError(f"this names {len(sources)} files, and a table is one", place(stated))
    labels = list(spec.outcomes or ())
    for options in spec.predictors.values():
        labels += options.attributes or ()
    of_counts = spec.counts is not None
    return drop_totals(read_table(sources[0], of_counts, notices), of_counts, Matcher(labels), notices)


def group_rows(table: StatedTable, spec: Spec, notices: list[Problem]) -> dict[str, list[TableRow]]:
    """Return each predictor's rows: by the table's first column, by the spec's `attributes`, or by their totals."""
    if table.rows[0].predictor is not None:
        return _group_by_first_column(table.rows)
    stated = {name: list(options.attributes) for name, options in spec.predictors.items() if options.attributes}
    if stated:
        return _group_by_attributes(table.rows, stated)
    groups = _group_by_totals(table, of_counts=spec.counts is not None)
    examples = []
    for name, rows in list(groups.items())[:6]:
        examples.append(f"`{name}` is {join_names([row.attribute for row in rows], most=4)}")
    hint = "name them in a first column, or under `predictors:` with their `attributes:`"
    notices.append(Problem(f"the table names no predictors, so {'; '.join(examples)}", table.at, hint))
    return groups


def _group_by_first_column(rows: Sequence[TableRow]) -> dict[str, list[TableRow]]:
    """Group the rows by the predictor in their first column. Spellings of one name are merged."""
    shown = merge_spellings({row.predictor or "": 1 for row in rows})
    groups: dict[str, list[TableRow]] = {}
    for row in rows:
        name = SpecText(shown[row.predictor or ""]).with_place(row.at)
        groups.setdefault(name, []).append(row)
    return groups


def _group_by_attributes(rows: Sequence[TableRow], stated: dict[str, list[str]]) -> dict[str, list[TableRow]]:
    """Give each row to the first predictor that lists its attribute and still lacks it, as `yes` may recur."""
    wanting = {name: (Matcher(attributes), set(range(len(attributes)))) for name, attributes in stated.items()}
    groups: dict[str, list[TableRow]] = {name: [] for name in stated}
    for row in rows:
        for name, (matcher, lacking) in wanting.items():
            found = matcher.find(row.attribute)
            if found is not None and found in lacking:
                lacking.remove(found)
                groups[name].append(row)
                if not lacking:
                    del wanting[name]
                break
        else:
            raise InputError(f"no predictor takes the row `{row.attribute}`", row.at, "add it to some `attributes:`")
    for name, group in groups.items():
        if not group:
            raise InputError(f"the table has no row for `{name}`", place(name))
    return groups


def _group_by_totals(table: StatedTable, of_counts: bool) -> dict[str, list[TableRow]]:
    """Cut the rows into runs whose counts have equal totals, or whose probabilities total 1."""
    numbers = np.array([row.numbers for row in table.rows])
    ends = _find_equal_totals(numbers) if of_counts else _find_totals_of_one(numbers)
    if of_counts and len(ends) == 1 and len(table.rows) >= 4:
        first = ", ".join(row.attribute for row in table.rows[:2])
        hint = "add a first column that names each row's predictor, or list their attributes:\n"
        hint += f"predictors:\n  first: {{attributes: [{first}, …]}}"
        raise InputError("these rows could be one predictor, or several with unequal totals", table.at, hint)
    return {default_name(index): table.rows[start:end] for index, (start, end) in enumerate(pairwise([0, *ends]))}


def _find_totals_of_one(numbers: Floats) -> list[int]:
    """Return where each run of [rows, outcomes] ends: at the row where its columns come nearest to totals of 1."""
    ends = []
    totals = np.zeros(numbers.shape[1])
    for end, (row, next_row) in enumerate(pairwise(numbers), start=1):
        totals += row
        if np.abs(totals - 1).sum() < np.abs(totals + next_row - 1).sum():
            ends.append(end)
            totals[:] = 0
    return [*ends, len(numbers)]


def _find_equal_totals(numbers: Floats) -> list[int]:
    """Return where each run of [rows, outcomes] ends, for the most runs of two or more rows with the same totals."""
    running = numbers.cumsum(axis=0)
    overall = running.sum(axis=1)
    for last in range(1, len(numbers) // 2):  # Try each row as the last of the first run.
        runs = round(overall[-1] / overall[last]) if overall[last] else 0
        if 1 < runs <= len(numbers) // 2 and np.allclose(running[last] * runs, running[-1], rtol=1e-9):
            steps = np.arange(1, runs + 1)
            ends = np.searchsorted(overall, overall[last] * steps * (1 + 1e-12), side="right")
            are_long_enough = (np.diff(ends, prepend=0) >= 2).all()
            if are_long_enough and np.allclose(running[ends - 1], np.outer(steps, running[last]), rtol=1e-9):
                return [int(end) for end in ends]
    return [len(numbers)]
