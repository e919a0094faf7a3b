"""Results for rows of cases, a batch at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from ..cells.spelling import Matcher
from ..errors import InputError, Place, Problem, join_names, suggestion
from ..kinds import Discrete, Predictor
from ..model import Model, Results
from ..read.rows import ArrowColumn, ColumnHints, RowReader, open_rows
from ..read.sources import WORKBOOKS, Source
from ..read.threads import map_ahead
from ..spec.names import find_positions

_NUMBERS_PER_BATCH = 2**21  # In its results.
_BATCHES_AHEAD = 3
_LARGEST_FRACTION = 5  # A predictor whose limits end below this, and that has no `%`, takes 12% as 0.12.


class ResultBatch(NamedTuple):
    """The results of one batch of cases, with the columns that are copied beside them."""

    results: Results
    kept: dict[str, pa.Array]  # The columns of the cases that are copied to the results.


def predict_batches(
    model: Model, source: Source, notices: list[Problem], keep: Sequence[str], marginals: bool
) -> Iterator[ResultBatch]:
    """Yield the results for a source's rows, in order. `keep` names the columns to copy. `notices` is added to."""
    at = Place(source.name)
    ignored: Counter[str] = Counter()
    unmet: Counter[str] = Counter()
    unusual: Counter[str] = Counter()
    numeric = [predictor.name for predictor in model.predictors if _takes_numbers(predictor)]
    labels = {each.label: each.name for each in model.predictors if each.options.label}
    expected = ColumnHints(
        model.missing, predictors=model.names, labels=labels, prose=model.takes_only_text, numeric=numeric
    )
    with open_rows(source, expected) as rows:
        predictors = _match_columns(model, rows, at, notices)
        kept_columns = find_positions(keep, rows.names, f"a column of {source.name}")
        columns = [*predictors, *kept_columns]
        number_columns = {column for column, predictor in predictors.items() if _takes_numbers(predictor)}
        batch_size = max(_NUMBERS_PER_BATCH // _count_numbers_per_case(model), 1)

        def slice_batches() -> Iterator[list[pa.Array]]:
            for batch in rows.batches(columns, set(columns) - number_columns):
                for start in range(0, batch.size, batch_size):
                    yield [array.slice(start, batch_size) for array in batch.columns]

        def evaluate(arrays: list[pa.Array]) -> ResultBatch:
            answer_arrays = zip(predictors.values(), arrays[: len(predictors)], strict=True)
            answers = {}
            for predictor, array in answer_arrays:
                is_fraction = source.format in WORKBOOKS and _takes_fractions(predictor)
                cells = _spell_fractions(array) if is_fraction else array
                answers[predictor.name] = ArrowColumn(cells, model.get_missing(predictor))
            kept_arrays = zip(kept_columns, arrays[len(predictors) :], strict=True)
            kept = {rows.names[column]: array for column, array in kept_arrays}
            return ResultBatch(model.evaluate(answers, len(arrays[0]), marginals, unusual=True), kept)

        for batch in map_ahead(evaluate, slice_batches(), _BATCHES_AHEAD):
            ignored.update({name: int(flags.sum()) for name, flags in batch.results.ignored.items()})
            unmet.update({name: int(flags.sum()) for name, flags in batch.results.unmet.items()})
            unusual.update({name: int(flags.sum()) for name, flags in batch.results.unusual.items()})
            yield batch
    notices.extend(_list_notices(rows.empty_rows, ignored, unmet, unusual, at))


def _list_notices(
    empty_rows: int, ignored: Counter[str], unmet: Counter[str], unusual: Counter[str], at: Place
) -> Iterator[Problem]:
    """Yield notices of skipped rows and answers, and of unusual numbers. `ignored` includes the `unmet` answers."""
    if empty_rows:
        yield Problem(f"empty rows got no result: {empty_rows:,}", at, "write `?` in a row that should get a result")
    reasons = {"that the model does not know": ignored - unmet, "whose `when` fails": +unmet}
    for reason, skipped in reasons.items():
        if skipped:
            yield Problem(f"skipped answers {reason}: {_list_counts(skipped)}", at)
    if unusual:
        message = f"counted numbers so far off that they may be slips, or in another unit: {_list_counts(unusual)}"
        hint = "`--unusual`, or `unusual=True` in Python, marks their rows\nif they are right, state a wider `range:`"
        yield Problem(message, at, hint)


def _list_counts(counts: Counter[str]) -> str:
    """Return the predictors with the highest counts, as a message lists them."""
    return ", ".join(f"{count:,} for `{name}`" for name, count in counts.most_common(8))


def _count_numbers_per_case(model: Model) -> int:
    """Return how many numbers one case's result holds: one for each outcome, and one for each state of a network."""
    states = sum(len(node.states) for node in model.network.nodes) if model.network else 0
    return len(model.outcomes) + states


def _takes_numbers(predictor: Predictor) -> bool:
    """Say whether a predictor's answers are numbers. The cases may write those as `1,000`, as the data may have."""
    return predictor.is_numeric or (isinstance(predictor, Discrete) and all(map(str.isdecimal, predictor.attributes)))


def _takes_fractions(predictor: Predictor) -> bool:
    """Say whether a predictor's numbers are on the scale on which a workbook stores its percentages."""
    limits = predictor.limits
    return limits is not None and limits[1] < _LARGEST_FRACTION and "%" not in predictor.options.answer_units


def _spell_fractions(cells: pa.Array) -> pa.Array:
    """Return a workbook's column with each percentage written as a fraction: `12e-2` for `12%`."""
    return pc.replace_substring(cells.cast(pa.string()), "%", "e-2")


def _match_columns(model: Model, rows: RowReader, at: Place, notices: list[Problem]) -> dict[int, Predictor]:
    """Return the predictor that each column answers: by name or label if there is a header, and else by position."""
    if not rows.headed:
        names = model.names[: len(rows.names)]
        notices.append(Problem(f"no header names a predictor, so the columns are taken to be {join_names(names)}", at))
        return dict(enumerate(model.predictors[: len(names)]))

    matcher = Matcher(rows.names)
    predictors = {}
    for predictor in model.predictors:
        column = matcher.find(predictor.name)
        if column is not None:
            predictors[column] = predictor
    for predictor in model.predictors:
        column = matcher.find(predictor.label) if predictor.options.label else None
        if column is not None and matcher.find(predictor.name) is None:
            predictors.setdefault(column, predictor)
    if not predictors:
        raise InputError("no column is named as a predictor is", at, f"the predictors are {join_names(model.names)}")

    # A column that answers nothing, beside a predictor that has no column, may be misspelt.
    unmatched = [name for column, name in enumerate(rows.names) if column not in predictors]
    unread = [name for name in unmatched if name and name != model.outcome]
    answered = {predictor.name for predictor in predictors.values()}
    lacking = [name for name in model.names if name not in answered]
    if unread and lacking:
        hint = max(suggestion(name, lacking, otherwise="") for name in unread[:20])
        message = f"{join_names(unread)} went unread, and there is no column for {join_names(lacking)}"
        notices.append(Problem(message, at, hint))
    return predictors
