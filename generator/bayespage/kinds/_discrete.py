"""The kinds whose answer is one of a few attributes."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..rules.arrays import Floats, Ints, log
from ..rules.column import Column
from ._base import Cases, Fitting, Predictor, Scored, Smoothing, Unreadable
from ._tally import Table

BLANK, UNREAD = -1, -2


@dataclass(frozen=True, kw_only=True, eq=False)
class Discrete(Predictor):
    family = "discrete"

    attributes: tuple[str, ...]
    probabilities: Floats  # [attributes, outcomes]
    counts: Floats | None = None

    @abstractmethod
    def locate(self, column: Column) -> Ints:
        """Each cell's attribute, or BLANK or UNREAD."""

    @cached_property
    def logs(self) -> Floats:
        """log P(attribute | outcome), then two rows of zeros for UNREAD and BLANK to index."""
        return np.concatenate([log(self.probabilities), np.zeros((2, self.probabilities.shape[1]))])

    def score(self, column: Column) -> Scored:
        found = self.locate(column)
        return Scored(self.logs.take(found, axis=0), found == UNREAD)

    def parameters(self) -> dict[str, Any]:
        return {"attributes": self.attributes, "probabilities": self.probabilities}

    def behind(self, smoothing: Smoothing | None) -> dict[str, Any]:
        added = smoothing.added(len(self.attributes)) if smoothing else 0
        return {} if self.counts is None else {"counts": self.counts, "added": added}

    @property
    def size(self) -> int:
        return self.probabilities.size


def tally_located(attributes: Sequence[str], found: Ints, column: Column, cases: Cases, expected: str) -> Table:
    """Count a kind whose attributes are known before the data is read."""
    Unreadable.raise_first(column, found == UNREAD, expected)
    filled = found >= 0
    return Table.count(attributes, found[filled], *cases.take(filled))


def fit_located(attributes: Sequence[str], tally: Table, fitting: Fitting) -> dict[str, Any]:
    """The fields of a Discrete, from the tally of `tally_located`."""
    index = {attribute: row for row, attribute in enumerate(attributes)}
    rows = np.array([index.get(key, -1) for key in tally.keys], dtype=np.intp)
    counts = tally.dense(rows, (len(attributes), fitting.outcomes))
    return {"attributes": tuple(attributes), "counts": counts, "probabilities": fitting.smoothing.shares(counts)}
