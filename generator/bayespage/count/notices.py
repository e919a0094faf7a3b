"""What the author is told of the rows: how they were read, and what was left out."""

from collections import defaultdict
from collections.abc import Iterator

from ..cells.spelling import Missing
from ..errors import Problem, join_names
from ..kinds import Moments, Table, find_kind
from .columns.options import find_flagged
from .dataset import Dataset

_ODD_GAPS = frozenset(Missing.ERRORS + Missing.DASHES)


def list_notices(dataset: Dataset) -> Iterator[Problem]:
    """Yield a notice of each thing that was guessed, skipped or left out."""
    counts = dataset.counts
    yield from counts.notices
    if dataset.outcome_is_guessed:
        hint = f"to say so, write `outcome: {counts.outcome}`"
        yield Problem(f"the outcome is taken to be the last column, `{counts.outcome}`", hint=hint, is_cacheable=True)
    skipped = counts.unlabelled.total()
    if skipped:
        start = ", from this one" if skipped > 1 else ""
        yield Problem(f"skipped {_format_count(skipped, 'row')} with no outcome{start}", counts.first_unlabelled)
    if dataset.rare_outcomes:
        names = join_names(dataset.rare_outcomes)
        message = f"skipped the rows of {names}: an outcome with under three people could give someone away"
        hint = "to merge outcomes, write `outcomes: {other: {from: [A, B]}, …}`; to publish one, list it there"
        yield Problem(message, hint=hint)
    yield from _list_left_out(dataset)
    withheld = [name for name, column in dataset.columns.items() if column.withheld]
    if withheld:
        hint = "to publish every value of a column, give it `kind: categorical` under `predictors:`"
        yield Problem(f"in {join_names(withheld)}, free text that under 5 people have counts as not known", hint=hint)
    if dataset.scarce_numbers:
        message = "the numbers of an outcome count as not known where under three people have one"
        hint = "to publish them, give the column `kind: gaussian` under `predictors:`"
        yield Problem(f"in {join_names(dataset.scarce_numbers)}, {message}", hint=hint)
    yield from _list_readings(dataset)
    lacking = [name for name in dataset.columns if counts.columns[name] < len(dataset.inputs.sources)]
    if lacking:
        yield Problem(f"some of the files lack {join_names(lacking)}: there it counts as not known")


def list_merged_outcomes(dataset: Dataset) -> Iterator[Problem]:
    """Yield a notice of the spellings that were counted as one outcome, if there are any."""
    respelled = dataset.merged_outcomes.notice
    if respelled:
        hint = "to keep spellings apart, list them under `outcomes:`"
        yield Problem(f"`{dataset.counts.outcome}`: counted {respelled}", hint=hint)


def summarise(dataset: Dataset, is_calibrated: bool) -> list[str]:
    """Say what was read, what the outcomes are, and which columns are of each kind. Each fact has a line.

    A calibrated model finds each number's shape itself, so there a column that nobody called `gaussian` is a number.
    """
    lines = [_describe_rows(dataset), f"outcome `{dataset.counts.outcome}`: {join_names(dataset.outcomes)}"]
    if dataset.population.is_survey:
        lines.append(f"the weights are a survey's, worth {dataset.cases.sum():,.0f} effective cases")
    if dataset.population.group_column:
        lines.append(f"the card keeps the rows of one `{dataset.population.group_column}` in one fold")
    by_kind = defaultdict(list)
    for name, column in dataset.columns.items():
        has_free_shape = is_calibrated and column.is_inferred and column.kind == "gaussian"
        by_kind["numbers" if has_free_shape else column.kind].append(name)
    lines += [f"{kind}: {join_names(names, 12)}" for kind, names in by_kind.items()]
    if any(find_kind(column.kind).family == "prose" for column in dataset.columns.values()):
        lines.append("the words that recur are public, names included")
    return lines


def _list_left_out(dataset: Dataset) -> Iterator[Problem]:
    """Yield one notice for each reason why columns were left out."""
    by_reason = defaultdict(list)
    for name, exclusion in dataset.left_out.items():
        by_reason[str(exclusion)].append(name)
    for reason, names in by_reason.items():
        hint = ""
        if names[0] in dataset.counts.columns:  # A column with no name cannot be named in a spec.
            hint = f"to confirm, write `ignore: [{', '.join(names[:8])}]`\n"
            hint += "to use and publish a column, give it a `kind:` under `predictors:`"
        lead = "for each, " if len(names) > 1 else ""
        yield Problem(f"left out {join_names(names)}: {lead}{reason}", hint=hint, is_cacheable=True)


def _list_readings(dataset: Dataset) -> Iterator[Problem]:
    """Yield notices of the units and flags in cells, and of the dashes and errors that count as not known."""
    units = []
    gaps: set[str] = set()
    gappy = []
    for name, column in dataset.columns.items():
        if column.has_guessed_unit:
            units.append(f"`{name}` in `{column.options.unit}`")
        found = _find_odd_gaps(dataset, name)
        if found:
            gaps |= found
            gappy.append(name)
    if units:
        hint = "to confirm, give each its `unit:` under `predictors:`"
        yield Problem(f"read the numbers of {', '.join(units[:8])}{', …' if units[8:] else ''}", hint=hint)
    flagged = [name for name, column in dataset.columns.items() if find_flagged(column.signs)]
    if flagged:
        yield Problem(f"in {join_names(flagged)}, read the numbers without their flags, such as `H` for high")
    if gappy:
        hint = "to confirm or to change this, list the texts that mean not known under `missing:`"
        yield Problem(f"in {join_names(gappy)}, counted {join_names(sorted(gaps))} as not known", hint=hint)


def _find_odd_gaps(dataset: Dataset, name: str) -> set[str]:
    """Return the dashes and spreadsheet errors that count as not known in a column, although the spec lists none."""
    cells = dataset.population.sample.columns.get(name)
    if cells is None or cells.missing.stated:
        return set()
    column = dataset.columns[name]
    tally = column.tally
    if isinstance(tally, Moments) and tally.cases.sum() == sum(dataset.counts.cases):
        return set()
    if column.kind == "categorical" and isinstance(tally, Table) and _ODD_GAPS.isdisjoint(tally.keys):
        return set()
    found = cells.find_texts(_ODD_GAPS)
    if found and isinstance(tally, Table):
        found -= {*cells.missing.select_values(tally.keys), *(column.options.attributes or ())}
    return found


def _describe_rows(dataset: Dataset) -> str:
    """Say how many rows, files and cases were read, and how the files were taken to be written."""
    counts = dataset.counts
    inputs = dataset.inputs
    rows = counts.reservoir.rows_seen if dataset.rare_outcomes else counts.rows - counts.unlabelled.total()
    parts = [_format_count(rows, "row")] if rows else []
    if inputs.saved:
        parts.append(f"{_format_count(len(inputs.saved), 'file')} of saved counts")
    line = " and ".join(parts)
    if len(inputs.sources) > 1 and not inputs.saved:
        line += f" in {len(inputs.sources)} files"
    if sum(counts.cases) != rows and not dataset.population.is_survey:
        line += f", standing for {_format_count(sum(counts.cases), 'case')}"
    if counts.guesses:
        line += f" ({', '.join(counts.guesses)})"
    return line


def _format_count(count: float, noun: str) -> str:
    """Return a count with its noun, such as "1 row" or "1,200 rows"."""
    return f"{count:,.10g} {noun}{'' if count == 1 else 's'}"
