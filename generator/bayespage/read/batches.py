"""The interface of every reader of rows: the hints that it takes, and the batches that it gives."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import pyarrow as pa

from ..cells.spelling import Matcher, Missing
from ..errors import InputError, Place, Problem

ColumnRole = Literal["outcome", "weight", "ignored"]


@dataclass(frozen=True)
class Declaration:
    """What a file says of one of its columns. Whatever the spec says comes first."""

    kind: str | None = None
    label: str = ""
    unit: str = ""
    attributes: tuple[str, ...] = ()
    """Its values in order. Those that no row has are not used."""
    missing: tuple[str, ...] = ()
    """Its own codes for "not known". `TypedReader` empties the cells that hold one."""
    role: ColumnRole | None = None
    """The part that it plays, if it is no predictor."""
    may_be_survey: bool = False
    """Whether a weight may be a survey's. Any other declared weight is a frequency."""

    def list_values(self, missing: Missing) -> list[str]:
        """Return the declared attributes. One such as `NA` counts, unless the spec itself lists it under `missing`."""
        return [name for name in self.attributes if name and not (missing.stated and name in missing)]


@dataclass(frozen=True)
class ColumnHints:
    """What the caller knows of the columns. It helps a reader to find the header."""

    missing: Missing = field(default_factory=Missing)
    outcome: str | None = None
    weight: str | None = None
    predictors: Sequence[str] | None = None
    """The model's predictors, if the file holds cases to answer. Its header is known by these names."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """The labels of those predictors, each with its name. A header may use either."""
    prose: bool = False
    """Whether the cases have one predictor, which is text."""
    named: Sequence[str] = ()
    """The other columns that the spec names. Each is read on its own, even if it is hidden."""
    listed: Sequence[str] = ()
    """The outcomes and attributes that the spec lists. None of them marks a total or a note."""
    numeric: Sequence[str] = ()
    """The columns that are to be read as numbers, even where a file gives their values labels."""
    headers: dict[str, str] = field(default_factory=dict)
    """The header lines read so far, each with its delimiter. A file that starts with one needs no guess."""

    def count_predictors(self, cells: list[str]) -> int:
        """Return how many different predictors the cells name."""
        return len({self._matcher.find(cell) for cell in cells} - {None})

    def is_named(self, text: str) -> bool:
        """Say whether the spec or the model names this column."""
        return self._named.find(text) is not None

    def is_listed(self, text: str) -> bool:
        """Say whether the spec lists this value."""
        return self._listed.find(text) is not None

    @cached_property
    def _listed(self) -> Matcher:
        return Matcher(self.listed)

    @cached_property
    def _named(self) -> Matcher:
        return Matcher(filter(None, [self.outcome, self.weight, *self.named, *(self.predictors or ())]))

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.predictors or (), self.labels)


@dataclass(frozen=True)
class RowBatch:
    """Consecutive rows of a source."""

    columns: list[pa.Array]
    """The columns that were asked for. Each holds strings, coded strings or numbers."""
    size: int
    at: Callable[[int], Place]
    """Returns where a row of the batch stands in its file. It is slow, so it is for errors only."""


class RowReader(ABC):
    """An open source of rows: what is known of its columns, and its batches."""

    names: list[str]
    """One name for each column. It is "" for a column that has none."""
    headed: bool = True
    """Whether the source gave the names."""
    empty: Collection[int] = ()
    """The columns that have nothing in their first rows, those that are hidden, and a frame's index."""
    declared: Mapping[int, Declaration] = {}
    """What the file says of its columns, by position."""
    notices: Sequence[Problem] = ()
    """What was left out or reshaped. It is complete once the batches have been read, and it quotes no case."""
    empty_rows = 0
    """How many rows of empty cells have been passed over so far."""
    guesses: Sequence[str] = ()
    """What was guessed of how the file is written, in words for the author."""

    @property
    def kinds(self) -> list[str | None]:
        """The declared kind of each column."""
        return [self.declared[column].kind if column in self.declared else None for column in range(len(self.names))]

    def find_role(self, role: ColumnRole) -> list[int]:
        """Return the columns that are declared to play this part."""
        return [column for column, declared in self.declared.items() if declared.role == role]

    @abstractmethod
    def batches(self, wanted: Sequence[int], verbatim: Collection[int] = ()) -> Iterator[RowBatch]:
        """Yield the wanted columns. Numbers are respelled with a decimal point, except in the verbatim columns."""


def check_distinct(names: list[str], at: Place) -> None:
    """Refuse a name that two columns have."""
    for name, times in Counter(names).items():
        if name and times > 1:
            raise InputError(f"{times} columns are named `{name}`", at, "rename all but one")
