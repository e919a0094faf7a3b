"""The totals that people add to a table."""

import numpy as np

from ..arrays import Floats
from ..cells.numbers import ROUNDING
from ..cells.spelling import Matcher, is_total
from ..errors import InputError, Place, Problem
from .tables import StatedTable, TableRow

_HINT = "remove it if it is a total; if it is a label, list it under `attributes:` or `outcomes:`"


def drop_totals(table: StatedTable, of_counts: bool, listed: Matcher, notices: list[Problem]) -> StatedTable:
    """Drop the columns and rows that are called totals and add up the others, unless the spec lists the name."""

    def may_be_total(label: str) -> bool:
        return is_total(label) and listed.find(label) is None

    def report(label: str, at: Place) -> None:
        notices.append(Problem(f"`{label}` adds up the others, so it is not counted", at, _HINT))

    outcomes, rows, at = table
    for column, name in enumerate(outcomes):
        if not may_be_total(name):
            continue
        numbers = np.array([row.numbers for row in rows])
        others = np.delete(numbers, column, axis=1)
        if _adds_up(others.sum(axis=1), numbers[:, column], name, at):
            report(name, at)
            rows = [row._replace(numbers=rest) for row, rest in zip(rows, others.tolist(), strict=True)]
            outcomes = outcomes[:column] + outcomes[column + 1 :]
            break
    kept: list[TableRow] = []
    for row in rows:
        is_large_enough = of_counts or min(row.numbers) > 0.9  # Probabilities total about 1.
        if may_be_total(row.attribute) and is_large_enough and _sums_rows_above(kept, row):
            report(row.attribute, row.at)
        else:
            kept.append(row)
    return StatedTable(outcomes, kept, at)


def _sums_rows_above(above: list[TableRow], total: TableRow) -> bool:
    """Say whether a row is the sum of the two or more rows just above it."""
    if len(above) < 2:
        return False
    sums = np.cumsum([row.numbers for row in reversed(above)], axis=0)[1:]
    nearest = sums[np.abs(sums - total.numbers).sum(axis=1).argmin()]
    return _adds_up(nearest, np.array(total.numbers), total.attribute, total.at)


def _adds_up(sums: Floats, stated: Floats, label: str, at: Place) -> bool:
    """Say whether the stated numbers are these sums. Raise an error for a near miss, which is probably a mistake.

    Numbers that are far off belong to an ordinary label, as in partial and total blindness.
    """
    if np.allclose(sums, stated, rtol=0, atol=ROUNDING):
        return True
    if np.abs(sums - stated).sum() <= 0.1 * stated.sum():
        raise InputError(f"`{label}` is not quite the sum of the others", at, _HINT)
    return False
