"""One pass over one source."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ...kinds import Cases, Options, Tally, kind_named
from ...read.rows import ArrowColumn
from ...read.sources import Source
from ...rules import limits
from ...rules.problems import Place
from ...rules.progress import Progress
from ...rules.threads import mapped_ahead
from .counts import Counts
from .faults import needs_outcome, reading
from .inference import is_prose
from .kept import Kept
from .labelled import Labelled, labelled_rows
from .plan import Plan
from .sample import Sample
from .signs import signs_in
from .survey import Survey


class _Batch(NamedTuple):
    rows: Labelled[ArrowColumn]
    cases: Cases
    tallies: Mapping[str, Tally] = {}


def count_source(source: Source, plan: Plan, seed: int, progress: Progress, kept: Kept) -> Counts:
    with labelled_rows(source, plan) as labelled:
        rows, roles, at = labelled.rows, labelled.roles, Place(source.name)
        counts = Counts(labelled.outcome, columns=dict.fromkeys(filter(None, rows.names), 1), left_out=roles.left_out)
        counts.sample = Sample(seed=seed)
        counts.is_declared = bool(rows.kinds) and rows.kinds[roles.outcome] == "categorical"
        fixed = {rows.names[index]: options for index, options in roles.predictors.items() if options}
        ready = {name: each for name, each in fixed.items() if not kind_named(each.kind or "").needs_sample(each)}
        for index in roles.predictors:
            if rows.names[index] not in ready:
                counts.tallies[rows.names[index]] = Survey(plan.missing, rows.kinds[index] if rows.kinds else None)
        for batch in _tallied(_numbered(kept.passing(source, labelled), counts, plan, at), ready, source, plan):
            for name in batch.rows.columns:
                _add_column(counts, name, batch, ready.get(name))
            counts.sample.draw(batch.rows.columns, batch.cases)
            progress(f"{source.name}: {counts.sample.seen:,} rows")
        _forget_identifying(counts, plan, fixed)
        counts.rows, counts.guesses = labelled.total, list(rows.guesses)
        counts.unlabelled, counts.first_unlabelled = labelled.unlabelled, labelled.first_unlabelled
        if plan.outcome is None:
            _check_last_column(counts, rows.names[roles.outcome + 1 :], at)
        return counts


def _numbered(batches: Iterable[Labelled[ArrowColumn]], counts: Counts, plan: Plan, at: Place) -> Iterator[_Batch]:
    for batch in batches:
        cases, found = counts.cases_in(batch.outcomes, batch.weights), len(counts.outcomes)
        if plan.outcome is None and found > limits.OUTCOMES.most:
            raise needs_outcome(counts.outcome, "it has too many distinct values", at)
        limits.OUTCOMES.check(found / 3, f"`{counts.outcome}` has {found:,} values or more", at)
        yield _Batch(batch, cases)


def _tallied(batches: Iterable[_Batch], fixed: Mapping[str, Options], source: Source, plan: Plan) -> Iterable[_Batch]:
    """With the tallies of the columns whose kind is known. They need no other batch, so threads can make them."""
    kinds = {name: kind_named(options.kind or "") for name, options in fixed.items()}

    def tallied(batch: _Batch) -> _Batch:
        tallies = {}
        for name in fixed:
            with reading(name, [source], plan):
                tallies[name] = kinds[name].tally(batch.rows.columns[name], batch.cases, fixed[name])
        return batch._replace(tallies=tallies)

    return mapped_ahead(tallied, batches, 2) if fixed else batches


def _add_column(counts: Counts, name: str, batch: _Batch, options: Options | None) -> None:
    column = batch.rows.columns[name]
    if options is None:
        survey = counts.tallies[name]
        if survey.has_tally:
            counts.add_signs(name, signs_in(column))
        survey.count(column, batch.cases)
        if batch.rows.skipped:
            survey.skip(batch.rows.skipped(name))
        return
    kind = kind_named(options.kind or "")
    if kind.is_numeric:
        counts.add_signs(name, signs_in(column))
    counts.add(name, batch.tallies[name])
    kind.check_growth(name, counts.tallies[name], options)


def _forget_identifying(counts: Counts, plan: Plan, fixed: Mapping[str, Options]) -> None:
    """The sample is cached. It need not keep the columns of names or codes that no other rows could make usable."""
    columns = counts.sample.rows(plan.missing).columns
    many = (name for name in columns if name not in fixed and not counts.tallies[name].has_tally)
    counts.sample.forget([name for name in many if not is_prose(columns[name])])


def _check_last_column(counts: Counts, later: list[str], at: Place) -> None:
    """The default outcome was chosen from the first rows, in which these later columns were empty."""
    for name in later:
        survey = counts.tallies.get(name)
        if isinstance(survey, Survey) and (survey.values is None or any(map(str.strip, survey.values.keys))):
            raise needs_outcome(name, "it is empty in the first rows", at)
