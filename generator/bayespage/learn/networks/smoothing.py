"""Chooses how much to smooth a network's tables, by how well they predict the outcomes of held-out rows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from ...arrays import Floats, shares_of_logs
from ...count.counts_file import CountsFile
from ...count.sample import Sample, deal_folds
from ...kinds import Smoothing
from ..structure import StateRows
from .families import Family, FamilyTables

_PSEUDOCOUNTS = np.array([0.03, 0.1, 0.25, 0.5, 1, 2, 4])
_FOLDS = 5
_MOST_ROWS = 2000
_MOST_CELLS = 200_000  # Rows × outcomes × tables. Once so many are scored, the other folds are passed over.


def choose_smoothing(tables: FamilyTables, sample: Sample, saved: Iterable[CountsFile]) -> Smoothing:
    """Return the smoothing for tables that have counted the sample's rows, and the rows behind some saved counts.

    The sample's choice and those that the counts record are averaged by their cases, on a logarithmic scale.
    """
    choices = [(file.pseudocount, sum(file.cases)) for file in saved if file.pseudocount]
    if sample.size:
        cases = max(table.sum() for table in tables.tables) - sum(cases for _, cases in choices)
        choices.append((_choose_pseudocount(tables, sample.limit(_MOST_ROWS)), max(cases, 1)))
    if not choices:
        return Smoothing()
    pseudocounts, weights = np.array(choices).T
    pseudocount = np.exp(np.average(np.log(pseudocounts), weights=weights))
    return Smoothing(alpha=float(f"{pseudocount:.2g}"))


def _choose_pseudocount(tables: FamilyTables, sample: Sample) -> float:
    """Return the pseudocount with the least log loss on folds of the sample. Only the outcome's families matter."""
    nodes = tables.nodes
    outcome = len(nodes.questions)
    families = {index: family for index, family in enumerate(tables.families) if outcome in family}
    every_row = nodes.encode(sample.columns, sample.cases)
    losses = np.zeros(len(_PSEUDOCOUNTS))
    cells = 0
    for fold in deal_folds(sample, _FOLDS):
        rows = replace(every_row, codes=every_row.codes[:, fold.rows], weights=fold.cases.weights)
        left = tables.minus(rows).tables
        logs = np.array([_score_family(family, left[index], rows) for index, family in families.items()])
        losses += _measure_losses(logs, list(families.values()), rows) @ fold.cases.amounts
        cells += logs.size // len(_PSEUDOCOUNTS)
        if cells > _MOST_CELLS:
            break
    # A small penalty favours Laplace's pseudocount of 1 where the losses are about equal.
    return float(_PSEUDOCOUNTS[np.argmin(losses + 0.1 * np.log(_PSEUDOCOUNTS) ** 2)])


def _score_family(family: Family, table: Floats, rows: StateRows) -> Floats:
    """Return a table's log-probabilities [pseudocounts, outcomes, rows]. They are 0 where a member is not known."""
    outcome = len(rows.codes) - 1
    every_outcome = np.arange(rows.sizes[outcome])[:, None]
    index = tuple(every_outcome if node == outcome else rows.codes[node][None] for node in family)
    counts = table[index]
    totals = table.sum(axis=-1)[index[:-1]]
    added = _PSEUDOCOUNTS[:, None, None]
    is_known = rows.codes[list(family)].min(axis=0) >= 0
    logs: Floats = np.log((counts + added) / (totals + added * table.shape[-1])) * is_known
    return logs


def _measure_losses(logs: Floats, families: Sequence[Family], rows: StateRows) -> Floats:
    """Return each row's log loss [pseudocounts, rows] from logs [families, pseudocounts, outcomes, rows].

    It is the loss with all the tables, plus the mean loss with one table alone. Without the second, answers that
    overlap would be met with so much smoothing that a lone answer said too little.
    """
    truth = rows.codes[-1]
    own = [family[-1] for family in families].index(len(rows.codes) - 1)
    alone = logs + logs[own]
    alone[own] = logs[own]

    def measure(scores: Floats) -> Floats:
        losses: Floats = shares_of_logs(scores, -2)[1] - scores[..., truth, np.arange(len(truth))]
        return losses

    losses: Floats = measure(logs.sum(axis=0)) + measure(alone).mean(axis=0)
    return losses
