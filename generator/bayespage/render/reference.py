"""The first page of the table of every pattern of answers. ui/sections/reference.js draws the other pages."""

import math
from collections.abc import Sequence
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from ..cells.column import Column, Labels
from ..kinds import Discrete
from ..model import Model
from .markup import escape_all
from .wording import Wording

# A table within both of these limits is printed whole.
_MOST_WHOLE_ROWS = 1000
_MOST_WHOLE_CELLS = 100_000

_MOST_PAGE_ROWS = 100
_MOST_PAGE_CELLS = 25_000


class ReferenceTable(NamedTuple):
    headers: list[str]  # The labels of the predictors that have a column.
    rows: Markup
    printed: int  # The number of rows.
    whole: bool  # Whether those are all the rows.


def make_reference_table(model: Model, labels: Sequence[Sequence[str]], say: Wording) -> ReferenceTable:
    """Evaluate the first patterns of the discrete predictors. `labels` has the labels of each predictor's states."""
    discrete = {
        index: each for index, each in enumerate(model.predictors) if isinstance(each, Discrete) and each.options.ask
    }
    sizes = [len(labels[index]) for index in discrete]
    total = math.prod(sizes)
    count = _count_printed_rows(total, width=len(discrete) + len(model.outcomes))
    patterns = list(islice(product(*map(range, sizes)), count))

    codes = np.array(patterns, dtype=np.intp).reshape(count, len(discrete))
    columns = {
        predictor.name: Column(Labels(list(predictor.attributes[:count]), column), model.missing)
        for predictor, column in zip(discrete.values(), codes.T, strict=True)
    }
    results = model.evaluate(columns, count, marginals=False)

    state_labels = [escape_all(labels[index][:count]) for index in discrete]
    rows = []
    for pattern, shares, decision in zip(patterns, results.adjusted.tolist(), results.decision, strict=True):
        answers = [f'<td class="text">{states[code]}</td>' for states, code in zip(state_labels, pattern, strict=True)]
        rows.append(f"<tr>{''.join(answers)}{_write_figures(shares, decision, say)}</tr>\n")
    headers = [predictor.label for predictor in discrete.values()]
    return ReferenceTable(headers, Markup("".join(rows)), count, whole=count == total)


def _count_printed_rows(total: int, width: int) -> int:
    """Return how many of the table's rows go in the HTML: all of a small table, or else the first page."""
    if total <= _MOST_WHOLE_ROWS and total * width <= _MOST_WHOLE_CELLS:
        return total
    return min(total, _MOST_PAGE_ROWS, max(_MOST_PAGE_CELLS // width, 2))


def _write_figures(shares: list[float], decision: int, say: Wording) -> str:
    """Return a cell for each outcome, with the decision in bold. A pattern with no decision (-1) gets dashes."""
    if decision < 0:
        return "<td>–</td>" * len(shares)
    figures = list(escape_all([say.fixed(share) for share in shares]))
    figures[decision] = f"<strong>{figures[decision]}</strong>"
    return f"<td>{'</td><td>'.join(figures)}</td>"
