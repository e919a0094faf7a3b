"""Gives each column its kind, its options and its tally, or leaves it out."""

import re
from collections.abc import Mapping, Set
from functools import cache
from typing import NamedTuple

from ...cells.choices import are_lists, find_code_list
from ...cells.codes import NumberSpan
from ...cells.column import Column
from ...cells.numbers import DATA_UNITS, is_ambiguous, read_cell, strip_unit
from ...cells.prose import is_prose
from ...cells.spelling import Matcher
from ...errors import Errors, InputError, Place
from ...kinds import Cases, Table, Tally, find_kind, get_kind
from ...progress import silent
from ...read.rows import Declaration
from ...spec.predictors import Options
from ..counts import Counts
from ..inputs import Inputs, locate_cell
from ..people.population import Population, Values, count_spellings, count_values
from ..people.privacy import Exclusion, Reason
from ..plan import Plan
from ..profile import ColumnProfile, read_as_numbers
from .missing_codes import check_far_codes, check_na
from .options import apply_declaration, apply_signs, find_word_units
from .verdicts import Verdict, judge_labels, judge_numbers

_SEPARATOR = re.compile("[,;|]")
_NO_OPTIONS = Options()
_NOTHING_DECLARED = Declaration()
_LISTS_SAMPLED = 1000  # Rows that show whether a column with very many spellings lists options.


class TypedColumn(NamedTuple):
    """A column that is to be a predictor."""

    options: Options  # With its kind.
    tally: Tally | None  # None where the profile held too little for this kind, so the rows must be read again.
    is_inferred: bool  # Whether no author stated its kind.
    is_prepared: bool  # Whether its kind had to see a sample first, as learned cuts do.
    withheld: Mapping[str, str]  # The spellings that hold free text, each with what is left without it.
    signs: Set[str]  # The units and flags that its numbers carry.
    has_guessed_unit: bool  # Whether its unit is a word that only its cells gave.

    @property
    def kind(self) -> str:
        """The name of its kind."""
        assert self.options.kind
        return self.options.kind


class ColumnChoice(NamedTuple):
    """What becomes of each column, and the people whom the columns show."""

    predictors: dict[str, TypedColumn]
    left_out: dict[str, Exclusion]
    population: Population


class ColumnTypes:
    """Chooses the kind of each counted column, or leaves it out."""

    def __init__(self, inputs: Inputs, plan: Plan, counts: Counts, population: Population, is_partial: bool) -> None:
        """`is_partial` says that more rows will follow, so that a column may yet prove useful."""
        self._inputs = inputs
        self._plan = plan
        self._counts = counts
        self._population = population
        self._is_partial = is_partial
        self._sample = population.sample
        self._recounted: dict[str, Tally] = {}  # The cells of lists that had too many spellings for a profile.
        self._numbers = read_as_numbers(counts.profiles)
        self._values: dict[str, Values] = {}
        matcher = Matcher(counts.columns)
        self._options = matcher.rekey({**plan.untyped, **plan.typed})
        stated = {name: options for name, options in plan.typed.items() if name not in plan.inferred}
        self._stated = matcher.rekey(stated).keys()

    def choose(self) -> ColumnChoice:
        """Return each column's kind, or the reason why it is left out.

        The columns are judged by their counts first. That shows which rows are one person's, and the columns are then
        judged again by how many people have each value.
        """
        verdicts = self._judge_by_counts()
        verdicts |= self._find_person_columns(verdicts)
        population = self._population.with_left_out(_select_exclusions(verdicts))
        verdicts = {name: self._judge_by_people(name, verdict, population) for name, verdict in verdicts.items()}
        if self._is_partial:
            verdicts = {
                name: self._keep_for_later_rows(name, verdict, population) for name, verdict in verdicts.items()
            }
        if not self._plan.is_network:
            verdicts |= dict.fromkeys(self._find_prose(verdicts), "text")

        errors = Errors()
        columns = {}
        for name, verdict in verdicts.items():
            if not isinstance(verdict, Exclusion):
                with self._inputs.blame(name, self._plan, errors):
                    columns[name] = self._apply_kind(name, verdict, population)
        errors.raise_any()
        left_out = {**self._counts.left_out, **_select_exclusions(verdicts)}
        if not columns and not self._is_partial:
            raise _explain_no_predictor(left_out, self._inputs.at)
        return ColumnChoice(columns, left_out, population)

    def _judge_by_counts(self) -> dict[str, Verdict]:
        """Return a first verdict on each column, from its name and its counts alone."""
        counts = self._counts
        errors = Errors()
        verdicts: dict[str, Verdict] = {}
        for name in counts.columns:
            if name not in counts.left_out and (name in counts.tallies or name in counts.profiles):
                with self._inputs.blame(name, self._plan, errors):
                    verdicts[name] = self._judge(name)
        errors.raise_any()
        return verdicts

    def _find_person_columns(self, verdicts: Mapping[str, Verdict]) -> dict[str, Exclusion]:
        """Return an exclusion for each inferred column of labels whose values each seem to be one person."""
        population = self._population.with_left_out(_select_exclusions(verdicts))
        labels = [name for name, verdict in verdicts.items() if verdict == "categorical" and name not in self._stated]
        return dict.fromkeys(filter(population.groups_people, labels), Exclusion(Reason.GROUPS_PEOPLE))

    def _judge_by_people(self, name: str, verdict: Verdict, population: Population) -> Verdict:
        """Leave out a column of labels or lists whose values too few people have, unless its kind is stated."""
        if name in self._stated:
            return verdict
        if verdict == "categorical" and not self._may_become_common(population):
            return population.find_risk(name, self._count_values(name)) or verdict
        if verdict == "choices":
            return population.find_option_risk(name, self._get_spellings(name)) or verdict
        return verdict

    def _judge(self, name: str) -> Verdict:
        """Return a column's stated kind, or else the one that its name and its counts suggest."""
        options = self._options.get(name, _NO_OPTIONS)
        scale = self._population.people_per_case
        if name in self._population.identifiers:
            return Exclusion(Reason.IDENTIFYING_NAME)
        if not options.kind:
            profile = self._counts.profiles[name]
            if self._holds_lists(name, profile):
                if not self._plan.is_network:
                    return "choices"
                return self._judge_labels(name)  # A node has one state at a time.
            verdict = judge_numbers(name, profile, self._numbers.get(name), scale, self._plan.is_network)
            return self._number_kind if verdict == "gaussian" else verdict or self._judge_labels(name)
        if name not in self._stated and options.kind == "categorical":
            # What was harmless in saved counts may not stay so with more rows.
            return self._judge_labels(name)
        return options.kind

    def _judge_labels(self, name: str) -> Verdict:
        """Return `categorical` for a column of labels, or the reason why it is left out."""
        profile = self._counts.profiles.get(name)
        has_too_many = profile is not None and profile.spellings is None
        return judge_labels(None if has_too_many else self._count_values(name).cases)

    def _count_values(self, name: str) -> Values:
        """Return the values of a column of labels. They are worked out once, as several rules look at them."""
        if name not in self._values:
            by_spelling = count_spellings(self._get_spellings(name), self._plan.missing.of(name))
            self._values[name] = count_values(by_spelling, self._population.people_per_case)
        return self._values[name]

    def _holds_lists(self, name: str, profile: ColumnProfile) -> bool:
        """Say whether a column's cells list the options that were ticked. Refuse `1,4` where it may be 1.4 too."""
        if profile.declared:
            return profile.declared == "choices"
        spellings = profile.spellings
        if spellings is None and not profile.is_usable and name in self._sample.columns:
            sample = self._sample.select([name]).limit(_LISTS_SAMPLED)
            spellings = Table.count(*sample.columns[name].labels(), *sample.cases)
        if spellings is None or not _SEPARATOR.search("".join(spellings.keys)):
            return False
        cases = count_spellings(spellings, profile.missing)
        longest = find_code_list(cases)
        if longest.count(",") == 1:
            message = f"`{longest}` in `{name}` could be a number, or the options that were ticked"
            hint = f"for options, write `predictors: {{{name}: {{kind: choices}}}}`\n"
            hint += f"for a number, write `kind: {self._number_kind}` there"
            raise InputError(message, self._locate_cell(name, longest), hint)
        are_numbers = all(_is_number(cell) for cell in cases if _SEPARATOR.search(cell))
        return bool(longest) or (not are_numbers and are_lists(cases))

    def _may_become_common(self, population: Population) -> bool:
        """Say whether a rare value is to be saved, and judged once more rows have been added."""
        return self._is_partial and population.cases_are_people

    @property
    def _number_kind(self) -> str:
        return "binned" if self._plan.is_network else "gaussian"  # A network has no continuous node.

    def _get_spellings(self, name: str) -> Table:
        """Return the cases of each spelling in a column of labels or lists. Very many lists take a second pass."""
        profile = self._counts.profiles.get(name)
        spellings = profile.spellings if profile else self._counts.tallies[name]
        if spellings is None:
            if name not in self._recounted:
                plan = self._plan.narrow({name: self._find_options(name, "choices")})
                self._recounted |= self._inputs.count_again(plan, self._counts, silent)
            spellings = self._recounted[name]
        assert isinstance(spellings, Table)
        return spellings

    def _keep_for_later_rows(self, name: str, verdict: Verdict, population: Population) -> Verdict:
        """Return a kind in place of an exclusion that more rows could lift, such as that of a constant column.

        Rare values are kept only where each case is a person, as saved counts cannot tell people apart.
        """
        if not isinstance(verdict, Exclusion):
            return verdict
        if verdict.reason is Reason.CONSTANT:
            return self._number_kind
        if verdict.reason is Reason.RARE_VALUES and population.cases_are_people:
            spellings = self._get_spellings(name)
            if spellings.totals().sum() >= 1.5 * len(spellings):
                return "categorical"
        return verdict

    def _find_prose(self, verdicts: Mapping[str, Verdict]) -> list[str]:
        """Return the columns of running text, but only if there is no other predictor."""

        def is_text(name: str) -> bool:
            may_be_text = isinstance(verdicts[name], Exclusion) or verdicts[name] == "categorical"
            may_be_text &= name not in self._population.identifiers
            is_sampled = name in self._counts.profiles and name in self._sample.columns
            return may_be_text and is_sampled and is_prose(self._sample.columns[name])

        predictors = [name for name, verdict in verdicts.items() if not isinstance(verdict, Exclusion)]
        return list(filter(is_text, verdicts)) if all(map(is_text, predictors)) else []

    def _find_options(self, name: str, kind: str) -> Options:
        """Return what the spec says of a column, as the options of this kind."""
        return self._options[name].with_kind(kind) if name in self._options else _make_default_options(kind)

    def _apply_kind(self, name: str, kind_name: str, population: Population) -> TypedColumn:
        """Complete a column's options for this kind, and give it that kind's tally."""
        kind = find_kind(kind_name)
        options = self._find_options(name, kind_name)
        signs = self._find_signs(name) if kind.is_numeric else frozenset()
        has_guessed_unit = not options.unit and bool(find_word_units(signs))
        options = apply_signs(name, options, signs)
        if kind.is_measure and options.missing is None:
            check_far_codes(name, self._find_span(name), self._sample, self._locate_cell)
        is_prepared = name in self._sample.columns and kind.needs_sample(options)
        if is_prepared:
            options = kind.prepare(*self._choose_rows(name), options)
        is_inferred = name not in self._stated
        withheld = {}
        declared = self._counts.declared.get(name, _NOTHING_DECLARED)
        missing = self._plan.missing.of(name)
        tally: Tally | None
        if kind_name in ("categorical", "choices"):
            spellings = self._get_spellings(name)
            check_na(name, spellings.keys, missing, [*(options.attributes or declared.attributes), *options.aliases])
            if is_inferred and not self._may_become_common(population):
                withheld = self._find_free_text(name, kind_name, population)
            tally = spellings.rename_keys(withheld)
        else:
            tally = self._find_tally(name, options)
        options = apply_declaration(options, declared, tally, missing)
        return TypedColumn(options, tally, is_inferred, is_prepared, withheld, signs, has_guessed_unit)

    def _find_signs(self, name: str) -> frozenset[str]:
        """Return the units that a column's numbers carry."""
        numbers = self._numbers.get(name)
        return numbers.signs if numbers else frozenset(self._counts.signs.get(name, ()))

    def _choose_rows(self, name: str) -> tuple[Column, Cases]:
        """Return the cells and cases from which a column's cuts are learned: its whole profile, or else the sample."""
        profile = self._counts.profiles.get(name)
        if profile and profile.spellings is not None:
            return profile.as_rows()
        return self._sample.columns[name], self._sample.cases

    def _find_free_text(self, name: str, kind: str, population: Population) -> dict[str, str]:
        """Map each spelling that could be someone's own words to what is left without them."""
        if kind == "choices":
            return population.find_free_options(name, self._get_spellings(name))
        return population.find_free_text(name, self._count_values(name))

    def _find_tally(self, name: str, options: Options) -> Tally | None:
        """Return a column's tally for a kind other than labels and lists, or None if the rows must be read again."""
        profile = self._counts.profiles.get(name)
        if profile is None:
            return self._counts.tallies[name]
        numbers = self._numbers.get(name)
        if numbers and options.kind == "gaussian":
            return numbers.moments
        return None if profile.spellings is None else get_kind(options).tally(*profile.as_rows(), options)

    def _find_span(self, name: str) -> NumberSpan:
        """Return the span of a column's numbers."""
        numbers = self._numbers.get(name)
        return numbers.span if numbers else self._counts.spans.get(name, NumberSpan())

    def _locate_cell(self, name: str, cell: str) -> Place:
        return locate_cell(name, cell, self._inputs.sources, self._plan)


@cache
def _make_default_options(kind: str) -> Options:
    """Return the options that all columns of a kind share where the spec says nothing of them."""
    return _NO_OPTIONS.with_kind(kind)


def _select_exclusions(verdicts: Mapping[str, Verdict]) -> dict[str, Exclusion]:
    return {name: verdict for name, verdict in verdicts.items() if isinstance(verdict, Exclusion)}


def _explain_no_predictor(left_out: Mapping[str, Exclusion], at: Place) -> InputError:
    """Return the error for a table with no usable column. It says why the first few were left out."""
    if not left_out:
        return InputError("there is no predictor", at, "are the separator, `only` and `ignore` right?")
    reasons = [f"`{name}` is left out because {reason}" for name, reason in left_out.items()]
    hint = "to use a column anyway, give it a `kind:` under `predictors:`"
    return InputError(f"there is no predictor: {'; '.join(reasons[:4])}", at, hint)


def _is_number(cell: str) -> bool:
    """Say whether a cell is a number, even one whose decimal mark is in doubt."""
    return read_cell(cell, DATA_UNITS) is not None or is_ambiguous(strip_unit(cell, DATA_UNITS))
