"""Short columns laid end to end, so that one call into Arrow or numpy reads many of them.

A call costs about as much as a thousand cells, which would be most of the time that a wide table takes.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

import numpy as np
import pyarrow as pa

from ..arrays import split_evenly
from .arrow import as_strings
from .arrow_column import ArrowColumn, SampledColumn
from .column import Column

_MOST_CELLS = 2**16  # So many stay in the processor's cache.
_LONG_COLUMN = 5000  # A column of more rows gains nothing from a stack, and stands alone.


class Stack:
    """Some columns that have one length, one type and the same texts for "not known"."""

    def __init__(self, columns: Mapping[str, ArrowColumn]) -> None:
        self.columns = columns

    @cached_property
    def joined(self) -> ArrowColumn:
        """The cells of all the columns, one column after another."""
        first, *others = self.columns.values()
        if not others:
            return first
        arrays = [as_strings(each.array) if each.is_coded else each.array for each in self.columns.values()]
        return SampledColumn(pa.concat_arrays(arrays), first.missing)

    def select(self, names: Collection[str]) -> "Stack":
        """Return a stack of some of the columns. If that is all of them, they are not joined or read again."""
        return self if len(names) == len(self.columns) else Stack({name: self.columns[name] for name in names})

    def share_numbers(self) -> Mapping[str, Column]:
        """Return the columns as parts of the joined one. The first that is asked for its numbers reads them for all."""
        if len(self.columns) == 1:
            return self.columns
        rows = np.arange(len(self.joined)).reshape(len(self.columns), -1)
        return dict(zip(self.columns, map(self.joined.take, rows), strict=True))


def stack_columns(columns: Mapping[str, ArrowColumn]) -> Iterator[Stack]:
    """Sort columns of one length into stacks."""
    alike = defaultdict(list)
    for name, column in columns.items():
        alike[type(column.array), column.missing].append(name)
    for names in alike.values():
        rows = len(columns[names[0]])
        most = 1 if rows > _LONG_COLUMN else _MOST_CELLS // max(rows, 1)
        for run in split_evenly(names, most):
            yield Stack({name: columns[name] for name in run})
