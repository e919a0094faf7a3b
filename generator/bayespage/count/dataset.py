"""All that a model from rows is fitted to, and the steps that make it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from .. import limits
from ..arrays import Flags, Floats
from ..cells.arrow_column import ArrowColumn
from ..cells.column import Column, blank_cells
from ..cells.spelling import Matcher, Missing, alphabetical
from ..cells.stacks import stack_columns
from ..errors import Errors, InputError, Place, join_names
from ..kinds import Moments, SpellingGroups, Tally, Unreadable, get_kind, merge
from ..progress import Progress
from ..read.sources import Source, list_sources
from ..spec import Spec
from ..spec.names import find_positions
from ..spec.values import place
from .columns.outcomes import check_outcome_column, find_dash_outcomes, find_rare_outcomes
from .columns.types import ColumnTypes, TypedColumn
from .counts import Counts
from .counts_file import CountsFile, SavedFamily, SavedLesson, SavedPredictor, SavedSurvey
from .inputs import Inputs, explain_cell, open_cases
from .people.authors import add_authors
from .people.population import Population
from .people.privacy import SMALL_TABLE, Exclusion, FreeText, Reason
from .people.weights import WeightSums, check_unused_frequency
from .plan import Plan
from .reservoir import Reservoir
from .sample import Sample


@dataclass(frozen=True)
class Dataset:
    """The counts of every row, with each column's kind chosen.

    `counts` numbers each spelling of an outcome apart. `outcomes`, `cases`, `tallies` and `sample` merge the spellings,
    and are on the scale of effective cases.
    """

    inputs: Inputs
    plan: Plan  # It reads only the predictors.
    counts: Counts
    population: Population
    columns: Mapping[str, TypedColumn]  # The predictors, by name.
    spelled_tallies: Mapping[str, Tally]  # Each predictor's tally, by the outcome numbers of `counts`.
    left_out: Mapping[str, Exclusion]
    rare_outcomes: Sequence[str]  # Those whose rows were skipped.
    outcome_is_guessed: bool
    scale: float  # It turns survey weights into effective cases, and is 1 for any other rows.

    @cached_property
    def merged_outcomes(self) -> SpellingGroups:
        """The outcomes' names, and which of them each spelling is."""
        return self._merge_outcomes(self.counts, self.plan.outcomes or None, self.inputs.sources)

    @property
    def outcomes(self) -> tuple[str, ...]:
        return self.merged_outcomes.names

    @cached_property
    def cases(self) -> Floats:
        """[outcomes]: how many cases were counted."""
        cases = np.bincount(self.merged_outcomes.rows, self.counts.cases, len(self.outcomes))
        return cases.astype(np.float64) * self.scale

    @cached_property
    def scarce_numbers(self) -> dict[str, Flags]:
        """By column, the outcomes whose mean and spread would give away the numbers of one or two people.

        Those numbers count as not known. An outcome that the spec lists is published, if it is that rare itself.
        """
        inferred = {name: tally for name, tally in self.spelled_tallies.items() if self.columns[name].is_inferred}
        moments = {name: tally for name, tally in inferred.items() if isinstance(tally, Moments)}
        if not moments or sum(self.counts.cases) * self.population.people_per_case < SMALL_TABLE:
            return {}
        outcomes = self.merged_outcomes.rows
        cases = np.zeros((len(moments), len(self.outcomes)))
        np.add.at(cases.T, outcomes, np.transpose([tally.pad(len(outcomes)).cases for tally in moments.values()]))
        scarce = self.population.find_scarce_outcomes(list(moments), cases, outcomes)
        if self.plan.outcomes:
            scarce &= ~np.isclose(cases * self.scale, self.cases)
        names = list(moments)
        return {names[column]: scarce[column] for column in np.flatnonzero(scarce.any(axis=1))}

    @cached_property
    def tallies(self) -> dict[str, Tally]:
        """Each predictor's tally."""
        tallies = {name: tally.regroup(self.merged_outcomes.rows) for name, tally in self.spelled_tallies.items()}
        for name, scarce in self.scarce_numbers.items():
            tallies[name] = tallies[name].regroup(np.where(scarce, -1, np.arange(len(scarce))))
        return tallies if self.scale == 1 else {name: tally.scale(self.scale) for name, tally in tallies.items()}

    @cached_property
    def sample(self) -> Sample:
        """All the rows, or a fair sample of them, with the groups that folds must not split. Saved counts add none."""
        sample = self.population.sample.select(self.columns).renumber(self.merged_outcomes.rows).scale(self.scale)
        columns = self.free_text.remove({**sample.columns, **self._share_numbers(sample)})
        for name in self.scarce_numbers.keys() & columns.keys():
            columns[name] = blank_cells(columns[name], self.scarce_numbers[name][sample.cases.outcomes])
        return Sample(columns, sample.cases, self.population.group_rows(sample))

    @property
    def saved_lessons(self) -> list[SavedLesson]:
        """The calibration parameters that the saved counts hold, one set for each file that has any."""
        return [saved.lesson for saved in self.inputs.saved.values() if saved.lesson]

    @property
    def withholds_something(self) -> bool:
        """Whether the counts or the sample hold something personal that the model does not publish."""
        return (
            any(exclusion.is_private for exclusion in self.left_out.values())
            or any(column.withheld for column in self.columns.values())
            or not self.population.sample.columns.keys() <= self.counts.tallies.keys() | self.counts.profiles.keys()
            or bool(self.rare_outcomes or self.scarce_numbers)
        )

    @cached_property
    def free_text(self) -> FreeText:
        """What the tallies withhold, and so must be taken out of any rows."""
        withheld = {name: column.withheld for name, column in self.columns.items() if column.withheld}
        return FreeText(withheld, self.plan.missing)

    @property
    def is_wholly_sampled(self) -> bool:
        """Whether the sample has every row that was read."""
        return self.sample.size == self.counts.reservoir.rows_seen

    def read_all_rows(self) -> Sample:
        """Read every training row again, for a page that publishes them."""
        return self._read_rows(self.inputs.row_sources, is_bounded=False)

    def read_test_rows(self, spec: Spec) -> Sample | None:
        """Read a sample of the spec's `test` data, if it has any."""
        if spec.test is None:
            return None
        sources = list_sources(spec.test, spec.folder)
        trained = {source.origin for source in self.inputs.sources} - {None}
        for source in sources:
            if source.is_saved_counts or source.origin in trained:
                raise InputError("`test` takes rows that the model has not learned from", Place(source.name))
        rows = self._read_rows(sources, is_bounded=True)
        return rows.scale(WeightSums.of(rows.cases.amounts).effective_scale) if self.population.is_survey else rows

    def to_counts_file(self, families: list[SavedFamily]) -> CountsFile:
        """Return what `bayespage count` saves. `families` are a network's tables."""
        predictors = [
            SavedPredictor(
                name=name,
                kind=column.kind,
                keys=column.options.tally_keys(),
                tally=self.spelled_tallies[name].to_json(),
                signs=sorted(column.signs),
                missing=column.options.missing,
                inferred=column.is_inferred,
            )
            for name, column in self.columns.items()
        ]
        digests = [digest for saved in self.inputs.saved.values() for digest in saved.digests]
        digests += [digest for _, digest in self.inputs.digest_files()]
        survey = SavedSurvey(self.counts.outcome_rows, self.counts.weights.squares)
        return CountsFile(
            source="data",
            outcome=self.counts.outcome,
            outcomes=list(self.counts.outcomes),
            cases=self.counts.cases,
            survey=survey if self.population.is_survey else None,
            missing=self.plan.missing.texts,
            predictors=predictors,
            left_out={name: str(each) for name, each in self.left_out.items() if each.reason is not Reason.EMPTY},
            families=families,
            digests=digests,
        )

    def _share_numbers(self, sample: Sample) -> dict[str, Column]:
        """Return the sample's columns of bare numbers in a form that reads many at once."""
        numeric = {}
        for name, cells in sample.columns.items():
            options = self.columns[name].options
            if get_kind(options).is_numeric and not options.answer_units and isinstance(cells, ArrowColumn):
                numeric[name] = cells
        return {name: cells for stack in stack_columns(numeric) for name, cells in stack.share_numbers().items()}

    def _merge_outcomes(self, counts: Counts, names: Sequence[str] | None, sources: Sequence[Source]) -> SpellingGroups:
        """Match the spellings of an outcome to these names, or to names of their own."""
        aliases = self.plan.outcome_aliases
        order = partial(sorted, key=alphabetical)  # A list of priors or costs goes by this order.
        try:
            return merge(list(counts.outcomes), np.array(counts.cases), names, Missing([]), aliases, order)
        except Unreadable as fault:
            raise explain_cell(self.counts.outcome, fault, sources, self.plan, "outcomes") from None

    def _read_rows(self, sources: Sequence[Source], is_bounded: bool) -> Sample:
        """Read rows by this dataset's own predictors and outcomes."""
        names = list(self.columns)
        matcher = Matcher(names)
        counts = Counts(reservoir=Reservoir(is_bounded))
        for source in sources:
            with open_cases(source, self.plan) as cases:
                if not cases.roles.predictors:
                    hint = f"they are {join_names(names)}"
                    raise InputError("this has none of the model's predictors", cases.at, hint)
                for batch in cases:
                    counts.reservoir.add(matcher.rekey(batch.columns), counts.add_cases(batch.outcomes, batch.weights))
                    if not is_bounded:
                        size = counts.reservoir.rows_seen * (len(names) + len(self.outcomes))
                        limits.NUMBERS.check(size, "there are too many rows to publish", cases.at)
        outcomes = self._merge_outcomes(counts, self.outcomes, sources)
        rows = counts.reservoir.as_sample(self.plan.missing).renumber(outcomes.rows)
        return rows._replace(columns=self.free_text.remove(rows.columns))


def count_rows(sources: Sequence[Source], spec: Spec, progress: Progress, is_partial: bool = False) -> Dataset:
    """Count every source, and choose each column's kind.

    `is_partial` says that the counts are to be saved, and more rows added later. A column that those rows could
    make usable is then kept, and a dataset with no predictor is no error.
    """
    inputs = Inputs(sources)
    try:
        dataset = _make_dataset(inputs, spec, progress, is_partial)
    except InputError:
        inputs.cache.discard()
        raise
    if dataset.withholds_something:
        inputs.cache.discard()  # Nothing that was left out may stay in the cache.
    else:
        inputs.cache.commit()
    return dataset


def _make_dataset(inputs: Inputs, spec: Spec, progress: Progress, is_partial: bool) -> Dataset:
    """Count the rows, check the outcome, choose each column's kind, and complete the tallies.

    The rows are counted again where a first pass shows that an outcome must be kept or skipped.
    """
    plan = inputs.complete_plan(Plan.of(spec))
    counts = inputs.count(plan, progress)
    dashes = find_dash_outcomes(counts, plan)
    if dashes:
        plan = replace(plan, dash_outcomes=dashes)
        counts = inputs.count(plan, progress)
    outcome_is_guessed = plan.outcome is None and not counts.has_declared("outcome")
    plan = replace(plan, outcome=counts.outcome or plan.outcome)
    _check_counts(spec, inputs, plan, counts, outcome_is_guessed)
    population = Population.of(spec, plan, counts)

    rare = {} if is_partial or plan.outcomes else find_rare_outcomes(counts, population, inputs.at)
    if rare:  # Counting again leaves no trace of those rows, not even in a column's range or kind.
        plan = replace(plan, skipped_outcomes=rare)
        counts = inputs.count(plan, progress)
        population = Population.of(spec, plan, counts)

    columns, left_out, population = ColumnTypes(inputs, plan, counts, population, is_partial).choose()
    if is_partial:
        _check_savable(columns, spec)
    inferred = {name for name, column in columns.items() if column.is_inferred}
    if plan.weight is None:
        kinds = {name: column.kind for name, column in columns.items()}
        check_unused_frequency(inferred, kinds, population.sample, inputs.at)
    plan = replace(plan, inferred=inferred).narrow({name: column.options for name, column in columns.items()})
    tallies = _complete_tallies(columns, inputs, plan, counts, progress)
    return Dataset(
        inputs=inputs,
        plan=plan,
        counts=counts,
        population=population,
        columns=columns,
        spelled_tallies=add_authors(tallies, population.group_column, inputs, plan),
        left_out=left_out,
        rare_outcomes=sorted(set(rare.values())),
        outcome_is_guessed=outcome_is_guessed,
        scale=counts.weights.effective_scale if population.is_survey and not is_partial else 1.0,
    )


def _check_counts(spec: Spec, inputs: Inputs, plan: Plan, counts: Counts, outcome_is_guessed: bool) -> None:
    """Refuse a spec that names a column which no source has, and an outcome that cannot be one."""
    errors = Errors()
    ignored = () if inputs.saved else spec.ignore  # Saved counts keep no trace of the columns that were ignored.
    for names in (spec.only or (), ignored, spec.select_predictors(counts.columns)):
        with errors.catch():
            find_positions(names, list(counts.columns), f"a column of {inputs.at.file}")
    with inputs.blame(counts.outcome, plan, errors):
        check_outcome_column(counts, plan, outcome_is_guessed, inputs.at)
    errors.raise_any()


def _check_savable(columns: Mapping[str, TypedColumn], spec: Spec) -> None:
    """Refuse to save tallies that were shaped by a sample, since those of other rows would not merge with them."""
    prepared = [name for name, column in columns.items() if column.is_prepared]
    if prepared:
        message = f"the cuts of {join_names(prepared)} are still to be learned, which counts cannot do"
        hint = "give each `kind: binned` and its `cuts:`; a page built from rows shows the learned ones"
        raise InputError(message, place(spec.data), hint)


def _complete_tallies(
    columns: Mapping[str, TypedColumn], inputs: Inputs, plan: Plan, counts: Counts, progress: Progress
) -> dict[str, Tally]:
    """Return every predictor's tally. Words, and numbers whose cuts are to be learned, take a second pass."""
    tallies = {name: column.tally for name, column in columns.items() if column.tally is not None}
    late = {name: column.options for name, column in columns.items() if column.tally is None}
    if late:
        tallies |= inputs.count_again(plan.narrow(late), counts, progress)
    return {name: tallies[name] for name in columns}
