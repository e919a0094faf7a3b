"""Who is behind the rows. The rules on privacy count these people, and the model card keeps each in one fold."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...arrays import Flags, Floats, Ints
from ...cells.choices import count_options, remove_options, split_cells
from ...cells.column import Column, Labels
from ...cells.prose import is_prose
from ...cells.spelling import Matcher, Missing, merge_spellings
from ...kinds import Table
from ...spec import Spec
from ...spec.values import place
from ..counts import Counts
from ..plan import Plan
from ..sample import Sample
from .groups import (
    MOST_GROUPS,
    People,
    choose_person_column,
    count_groups,
    find_copies,
    find_identifiers,
    find_unnamed_groups,
    find_visits,
    groups_people,
    join_groups,
    number_values,
)
from .identifiers import Identifier
from .privacy import FEWEST_PEOPLE, Exclusion, Reason, find_free_text, find_privacy_risk
from .weights import check_frequencies

_CONTACT_DETAILS = (Reason.EMAIL_ADDRESSES, Reason.PERSONAL_NUMBERS, Reason.PERSONAL_NAMES, Reason.LINKS)
_MANY_VALUES = (Reason.TOO_MANY_VALUES, Reason.RARE_VALUES)

_CLUES = {Reason.GROUPS_PEOPLE: Identifier.OTHER_ID, **dict.fromkeys(_CONTACT_DETAILS, Identifier.CONTACT)}
"""What a column can tell of whose a row is, by the reason why it was left out."""


class Values(NamedTuple):
    """The values of a column of labels, once the spellings that mean the same are merged."""

    cases: Mapping[str, float]  # Of each value.
    by_spelling: Mapping[str, str]  # The value that each spelling stands for.


@dataclass(frozen=True)
class Population:
    """Counts the people behind a dataset's cases.

    People and cases differ where the weights are a survey's, and where a person has several rows.
    """

    plan: Plan
    counts: Counts
    sample: Sample  # The sampled rows, with every column that was read.
    identifiers: Mapping[str, Identifier]  # The columns that their names and values mark so, even if they are ignored.
    is_survey: bool
    left_out: Mapping[str, Reason] = field(default_factory=dict)  # The sampled columns that their values ruled out.

    @classmethod
    def of(cls, spec: Spec, plan: Plan, counts: Counts) -> "Population":
        """Return the population as far as the spec, the weights and the columns' names show it."""
        sample = counts.reservoir.as_sample(plan.missing)
        typed = Matcher(plan.typed)
        untyped = {name: column for name, column in sample.columns.items() if typed.find(name) is None}
        identifiers = find_identifiers(untyped)
        return cls(plan, counts, sample, identifiers, _has_survey_weights(spec, counts, sample, bool(identifiers)))

    def with_left_out(self, left_out: Mapping[str, Exclusion]) -> "Population":
        """Return the population with the columns that were left out, as one of them may say whose a row is."""
        reasons = {name: each.reason for name, each in left_out.items() if name in self.sample.columns}
        return replace(self, left_out=reasons)

    @cached_property
    def group_column(self) -> str:
        """The column whose equal values stay in one fold, or "" if there is none."""
        if self._person_column:
            return self._person_column
        codes = {name: self.sample.columns[name] for name, reason in self.left_out.items() if reason in _MANY_VALUES}
        return find_unnamed_groups({name: column for name, column in codes.items() if not is_prose(column)})

    @cached_property
    def _person_column(self) -> str:
        """The column that says whose each row is, or "" if none does."""
        stated = Matcher(self.sample.columns).find_name(self.plan.group) if self.plan.group else None
        clues = {name: _CLUES[reason] for name, reason in self.left_out.items() if reason in _CLUES}
        return stated or choose_person_column({**clues, **self.identifiers}, self.sample)

    @cached_property
    def _people(self) -> People | None:
        """Whose each sampled row is. None means that each case is a person."""
        if not self.sample.size or not (self._person_column or self.is_survey):
            return None
        column = self.sample.columns.get(self._person_column)
        numbers = np.arange(self.sample.size) if column is None else number_values(column)
        return People(numbers, self.sample.size / self.counts.reservoir.rows_seen)

    @property
    def people_per_case(self) -> float:
        """About how many people a weight of 1 stands for, if nobody recurs."""
        return self.counts.weights.row_scale if self.is_survey else 1.0

    @property
    def cases_are_people(self) -> bool:
        """Whether each case is a different person."""
        return self._people is None

    @cached_property
    def size(self) -> float:
        """About how many people there are."""
        if self._people is None:
            return sum(self.counts.cases) * self.people_per_case
        return count_groups(self._people.numbers) / self._people.sampled

    def count_repeats(self, outcomes: Ints, size: int, column: str = "") -> Ints:
        """Count the sampled rows whose person has an earlier row of the same outcome: [size].

        Spelling `i` of an outcome is `outcomes[i]`. With a column, only the rows that fill it count.
        """
        if not self._person_column or self._people is None or count_groups(self._people.numbers) <= MOST_GROUPS:
            return np.zeros(size, dtype=np.intp)
        rows = self._find_filled_rows(column)
        row_outcomes = outcomes[self.sample.cases.outcomes[rows]]
        pairs = np.unique(self._people.numbers[rows] * size + row_outcomes)
        return np.bincount(row_outcomes, minlength=size) - np.bincount(pairs % size, minlength=size)

    def find_scarce_outcomes(self, columns: Sequence[str], cases: Floats, outcomes: Ints) -> Flags:
        """Say in which outcomes only one or two people fill each column. `cases` [columns, outcomes] fill them."""
        people = cases * self.people_per_case
        if not self.cases_are_people:
            people += [self._correct_people(column, outcomes, cases.shape[1]) for column in columns]
        scarce: Flags = (cases > 0) & (people.round(6) < FEWEST_PEOPLE)
        return scarce

    def _correct_people(self, column: str, outcomes: Ints, size: int) -> Floats:
        """Return what turns the cases that fill a column into people, when it is added to them: [size]."""
        correction = -self.count_repeats(outcomes, size, column).astype(np.float64)
        if self.is_survey:  # One heavy row is still one person.
            filled = self.sample.cases.take(self._find_filled_rows(column))
            correction += np.bincount(outcomes[filled.outcomes], 1 - filled.amounts * self.people_per_case, size)
        return correction

    def groups_people(self, name: str) -> bool:
        """Say whether a column of labels is the only sign of whose each row is. A table of frequencies has none."""
        are_rows_people = self.is_survey or not self.counts.weights.rows
        if self._person_column or not are_rows_people or name not in self.sample.columns:
            return False
        return groups_people(name, self.sample)

    def find_risk(self, name: str, values: Values) -> Exclusion | None:
        """Return the reason why a column of labels must not be published, or None. It counts people, and not cases."""
        column = self.sample.columns.get(name)
        if self._people and self._person_column and column is not None and self._people.follows(column):
            return Exclusion(Reason.FOLLOWS_IDENTIFIER, (self._person_column,))
        return find_privacy_risk(self._count_people(name, values), self.size)

    def find_free_text(self, name: str, values: Values) -> dict[str, str]:
        """Map each spelling of a column's values that could be someone's own words to an empty cell."""
        notes = find_free_text(self._count_people(name, values), self.size)
        return {spelling: "" for spelling, value in values.by_spelling.items() if value in notes}

    def find_option_risk(self, name: str, spellings: Table) -> Exclusion | None:
        """Return the reason why a column that lists options must not be published, or None."""
        people, _ = self._count_option_people(name, spellings)
        return find_privacy_risk(people, self.size) if people else Exclusion(Reason.EMPTY)

    def find_free_options(self, name: str, spellings: Table) -> dict[str, str]:
        """Map each list that holds what could be someone's own words to the same list without them."""
        people, values = self._count_option_people(name, spellings)
        notes = find_free_text(people, self.size)
        return remove_options(spellings.keys, {option for option, value in values.items() if value in notes})

    def group_rows(self, predictors: Sample) -> Ints | None:
        """Return a number for each sampled row, shared by the rows that must be in one fold.

        Return None if none must.
        """
        groups = np.arange(predictors.size) if self.is_survey else None  # A survey's row is one person.
        if self.group_column:
            groups = number_values(self.sample.columns[self.group_column])
        copies = find_copies(predictors) if self.is_survey or not self.counts.weights.rows else None
        if copies is None and not self.group_column and not self.counts.weights.rows:
            copies = find_visits(predictors)
        if groups is None or copies is None:
            return copies if groups is None else groups
        return join_groups(groups, copies)

    def _count_people(self, name: str, values: Values) -> Mapping[str, float]:
        """Return the people who have each value of a column."""
        if self._people is None or not self._is_all_in_rows(name):
            return values.cases
        return self._people.count(self.sample.columns[name], *values)

    def _count_option_people(self, name: str, spellings: Table) -> tuple[Mapping[str, float], Mapping[str, str]]:
        """Return the people who tick each option of a column, and the option that each spelling of one stands for."""
        cells = count_spellings(spellings, self.plan.missing.of(name))
        cases, values = count_values(count_options(cells), self.people_per_case)
        if self._people is None or not self._is_all_in_rows(name):
            return cases, values
        column = self.sample.columns[name]
        sampled, codes = column.labels()
        lists = split_cells(cells)
        ticks = [lists.get(sampled[code]) or [""] for code in codes.tolist()]
        people = People(self._people.numbers.repeat(list(map(len, ticks))), self._people.sampled)
        return people.count(Column(Labels.of(chain.from_iterable(ticks)), column.missing), cases, values), values

    def _find_filled_rows(self, name: str) -> Ints:
        """Return the sampled rows that fill a column, or all of them for no name."""
        if name in self.sample.columns:
            return np.flatnonzero(self.sample.columns[name].filled())
        return np.arange(0 if name else self.sample.size)

    def _is_all_in_rows(self, name: str) -> bool:
        """Say whether all of a column's cases came from rows that could be sampled, and none from saved counts."""
        return name in self.sample.columns and name in self.counts.profiles


def _has_survey_weights(spec: Spec, counts: Counts, sample: Sample, has_identifier: bool) -> bool:
    """Say whether the weights are a survey's.

    Unless the spec says which they are, they are if some have fractions or if the table has an identifier.
    """
    weight = spec.weight_column
    if weight and weight.kind:
        return weight.kind == "survey"
    undecided = [name for name, declared in counts.declared.items() if declared.may_be_survey]
    column = weight.column if weight else next(iter(undecided), None)
    if column is None and counts.has_declared("weight"):
        return False
    if counts.weights.is_survey or (column and has_identifier):
        return True
    if column:
        has_every_column = len(sample.columns) + 2 == counts.columns.total()
        check_frequencies(column, sample, has_every_column, place(column))
    return False


def count_spellings(spellings: Table, missing: Missing) -> dict[str, float]:
    """Return the cases of each spelling in a column, without the spellings that mean "not known"."""
    totals = zip(spellings.keys, spellings.totals().tolist(), strict=True)
    cases = {spelling: total for spelling, total in totals if total}
    return {spelling: cases[spelling] for spelling in missing.select_values(cases)}


def count_values(by_spelling: Mapping[str, float], scale: float) -> Values:
    """Merge a column's spellings into values. `by_spelling` has their cases, which are multiplied by the scale."""
    values = merge_spellings(by_spelling)
    cases: defaultdict[str, float] = defaultdict(float)
    for spelling, value in values.items():
        cases[value] += by_spelling[spelling] * scale
    return Values(cases, values)
