"""All that is counted in some rows. The counts of a batch, a file and a saved file merge alike."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..cells.codes import NumberSpan
from ..cells.column import Labels
from ..cells.spelling import Matcher
from ..errors import Place, Problem
from ..kinds import Cases, Tally
from ..read.rows import ColumnRole, Declaration
from .people.privacy import Exclusion
from .people.weights import WeightSums
from .profile import ColumnProfile
from .reservoir import Reservoir


class CountedTable(NamedTuple):
    """A file, sheet or frame whose rows were counted."""

    name: str
    end: int  # How many rows the reservoir had been offered once this table's were.


@dataclass
class Counts:
    """All that was counted in some rows.

    Each spelling of an outcome is counted as an outcome of its own, so that merging never depends on the rows' order.
    """

    outcome: str = ""  # The name of the outcome's column.
    outcome_is_label: bool = False  # Whether the file's format says that its values are labels.
    outcomes: dict[str, int] = field(default_factory=dict)  # The number of each spelling.
    cases: list[float] = field(default_factory=list)  # For each of those numbers.
    outcome_rows: list[float] = field(default_factory=list)  # The same without the weights.
    weights: WeightSums = field(default_factory=WeightSums)

    columns: Counter[str] = field(default_factory=Counter)  # Every column's name, with how many sources have it.
    tallies: dict[str, Tally] = field(default_factory=dict)  # Of the columns whose kind was known.
    profiles: dict[str, ColumnProfile] = field(default_factory=dict)  # Of the other predictors.
    signs: dict[str, set[str]] = field(default_factory=dict)  # The units that the numbers in each tally carry.
    spans: dict[str, NumberSpan] = field(default_factory=dict)  # Of the measures that have a tally.
    left_out: dict[str, Exclusion] = field(default_factory=dict)
    reservoir: Reservoir = field(default_factory=Reservoir)
    tables: list[CountedTable] = field(default_factory=list)

    rows: int = 0  # How many were read, with or without an outcome.
    unlabelled: Counter[str] = field(default_factory=Counter)  # How many rows had each spelling of "no outcome".
    first_unlabelled: Place | None = None
    guesses: list[str] = field(default_factory=list)  # How the files were taken to be written, in words.
    notices: list[Problem] = field(default_factory=list)  # What the readers left out or reshaped.
    declared: dict[str, Declaration] = field(default_factory=dict)  # What the first file to do so says of each column.

    def has_declared(self, role: ColumnRole) -> bool:
        """Say whether a file declares that some column plays this part."""
        return any(declared.role == role for declared in self.declared.values())

    def add_outcomes(self, spellings: Sequence[str], cases: Sequence[float], rows: Sequence[float]) -> Ints:
        """Add cases and rows to these outcomes, and give their numbers. A spelling with no case gets -1."""
        numbers = np.full(len(spellings), -1, dtype=np.intp)
        for index, spelling in enumerate(spellings):
            if not cases[index]:
                continue
            if spelling not in self.outcomes:
                self.outcomes[spelling] = len(self.cases)
                self.cases.append(0.0)
                self.outcome_rows.append(0.0)
            number = self.outcomes[spelling]
            numbers[index] = number
            self.cases[number] += cases[index]
            self.outcome_rows[number] += rows[index]
        return numbers

    def add_cases(self, outcomes: Labels, weights: Floats | None) -> Cases:
        """Add the outcomes of some rows, and give those rows as cases with numbered outcomes."""
        rows = np.bincount(outcomes.codes, minlength=len(outcomes.spellings))
        cases = rows
        if weights is not None:
            cases = np.bincount(outcomes.codes, weights, len(outcomes.spellings))
            self.weights = self.weights.plus(WeightSums.of(weights))
        numbers = self.add_outcomes(outcomes.spellings, cases.tolist(), rows.tolist())
        return Cases(numbers.take(outcomes.codes), weights)

    def add_tally(self, name: str, tally: Tally) -> None:
        """Add to a column's tally. The given tally must not be used again."""
        self.tallies[name] = self.tallies[name].absorb(tally) if name in self.tallies else tally

    def add_signs(self, name: str, signs: set[str]) -> None:
        """Add to the units that a column's numbers carry."""
        self.signs.setdefault(name, set()).update(signs)

    def add_span(self, name: str, span: NumberSpan) -> None:
        """Widen the span of a column's numbers."""
        self.spans[name] = span.plus(self.spans.get(name, NumberSpan()))

    def add_rows(self, rows: int, unlabelled: Counter[str], first: Place | None, guesses: Sequence[str]) -> None:
        """Record how many rows were read, which had no outcome, and how their file was taken to be written."""
        self.rows += rows
        self.unlabelled.update(unlabelled)
        self.first_unlabelled = self.first_unlabelled or first
        self.guesses = list(dict.fromkeys([*self.guesses, *guesses]))

    def absorb(self, other: "Counts") -> None:
        """Add other counts to these, matching columns by name. The other counts do not change."""
        numbers = self.add_outcomes(list(other.outcomes), other.cases, other.outcome_rows)
        self.weights = self.weights.plus(other.weights)
        names = self._match_columns(other)
        for name, tally in other.tallies.items():
            self.add_tally(names[name], tally.regroup(numbers))
        for name, profile in other.profiles.items():
            own = self.profiles.setdefault(names[name], ColumnProfile(profile.missing))
            own.absorb(profile, numbers)
        for name, sources in other.columns.items():
            self.columns[names[name]] += sources
        for name, signs in other.signs.items():
            self.add_signs(names[name], signs)
        for name, span in other.spans.items():
            self.add_span(names[name], span)
        for name, exclusion in other.left_out.items():
            self.left_out.setdefault(names.get(name, name), exclusion)
        for name, declared in other.declared.items():
            self.declared.setdefault(names[name], declared)
        self.notices += other.notices
        self.tables += [CountedTable(name, end + self.reservoir.rows_seen) for name, end in other.tables]
        self.reservoir.absorb(other.reservoir, numbers, names)
        self.add_rows(other.rows, other.unlabelled, other.first_unlabelled, other.guesses)

    def _match_columns(self, other: "Counts") -> dict[str, str]:
        """Map each of the other's columns to its name here, which may be spelled another way."""
        matcher = Matcher(self.columns)
        names = {}
        for name in other.columns:
            known = matcher.find_name(name)
            names[name] = name if known is None or known in other.columns else known
        return names


def merge_counts(parts: Iterable[Counts]) -> Counts:
    """Return the counts of all these parts together. No part changes, and only the running total is held."""
    parts = iter(parts)
    first = list(islice(parts, 2))
    if len(first) < 2:
        return first[0] if first else Counts()
    total = Counts(first[0].outcome, first[0].outcome_is_label)
    for part in chain(first, parts):
        total.absorb(part)
    return total
