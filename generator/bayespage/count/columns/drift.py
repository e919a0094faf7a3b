"""Stops a build in which one file's column is far from the same column in another, as when its unit has changed.

Files are compared outcome by outcome, so that a file for each outcome is no drift. Files of rows are compared by
their rows in the sample, and saved counts by their tallies.
"""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Flags, Floats, Ints
from ...cells.column import Labels
from ...cells.numbers import format_number
from ...cells.spelling import Matcher, spelling_key
from ...cells.yes_no import find_synonyms
from ...count.counts_file import CountsFile
from ...errors import Errors, Place, join_names
from ...kinds import Moments, Table, Tally, find_kind
from ...kinds.binned import Bins
from ...kinds.gaussian import Gaussian
from ...read.sources import STATISTICS
from ...spec import Spec
from ...spec.names import find_positions
from ..dataset import Dataset

_FEWEST_CASES = 20  # Of one outcome in one file. Fewer say too little of where its values lie.
_FEWEST_NUMBERS = 8  # So few numbers can still be compared with those of a larger file.
_FEWEST_RENAMED = 8  # An outcome that a file should have so many cases of is not absent by chance.
_MOST_CELLS = 20_000_000  # Files × outcomes × values. With more, the sample has too few rows of each to compare.
_TAIL = 0.1  # The share of a file's numbers, at each end, that lies outside its usual span.
_TAIL_DEVIATIONS = 1.2816  # Where those tails start in a normal curve.
_LEAST_FACTOR = 1.5  # Units differ by more, as miles and kilometres do. Years and islands differ by less.
_LONGEST_STEP = 0.1  # Of its whole rise, for a column that runs on through the files.
_SEPARATORS = re.compile(r"(?<=[^\W\d_])[\s_.-]+|[\s_.-]+(?=[^\W\d_])")  # Beside a letter, so `1.2` is not `12`.


class _Spans(NamedTuple):
    """Where each file's numbers usually lie. All arrays are [files, outcomes]. The ends are NaN with too few cases."""

    low: Floats
    high: Floats
    cases: Floats


class _Drift(NamedTuple):
    """A file that is far from another, with words for what each holds."""

    file: int
    other: int
    values: str
    other_values: str


def check_drift(spec: Spec, dataset: Dataset) -> None:
    """Refuse each column that is far apart in two files, unless the spec accepts that."""
    outcome = [dataset.counts.outcome] if dataset.counts.outcome else []
    known = [*outcome, *dataset.counts.columns]
    accepted = {known[index] for index in find_positions(spec.accept_drift, known, "a column")}
    if len(dataset.inputs.sources) < 2:
        return
    files = _Files(dataset)
    errors = Errors()
    _check_weights(dataset, errors)
    _check_headers(dataset, accepted, errors)
    for name in [*outcome, *dataset.columns]:
        drift = None if name in accepted else files.find_drift(name)
        if drift:
            message = f"`{name}` is {drift.values} here, but {drift.other_values} in {files.names[drift.other]}"
            hint = "if its unit or its codes changed, correct the file"
            hint += ", or merge its values with `from`" if name in outcome else ""
            hint += f"\nif that is right, write `accept_drift: [{name}]`"
            errors.add(message, Place(files.names[drift.file]), hint)
    errors.raise_any()


def _check_weights(dataset: Dataset, errors: Errors) -> None:
    """Add an error if only some files weight their cases as a survey does. The others would count on another scale."""
    counts = dataset.counts
    is_mixed = counts.weights.is_survey and counts.weights.rows < sum(counts.outcome_rows)
    if is_mixed and not dataset.inputs.saved and any(source.format in STATISTICS for source in dataset.inputs.sources):
        hint = "name the weight of all under `weight`, or list it under `ignore` to count each row once"
        errors.add("only some of these files weight their cases", dataset.inputs.at, hint)


def _check_headers(dataset: Dataset, accepted: Collection[str], errors: Errors) -> None:
    """Add an error for each predictor that the other files head another way, as `Body Mass` and `body_mass`."""
    sources_with = dataset.counts.columns
    sources = len(dataset.inputs.sources)
    headers: dict[str, list[str]] = {}
    for name in sources_with:
        headers.setdefault(_SEPARATORS.sub("", name).casefold(), []).append(name)
    for names in headers.values():
        are_apart = len(names) > 1 and sum(sources_with[name] for name in names) <= sources
        if are_apart and any(name in dataset.columns for name in names) and not any(name in accepted for name in names):
            hint = "if they are one column, give it one header in all the files\n"
            hint += f"if they are not, write `accept_drift: [{names[0]}]`"
            errors.add(f"some files have `{names[0]}`, and others `{names[1]}`", dataset.inputs.at, hint)


class _Files:
    """A dataset's files of rows, followed by its files of saved counts."""

    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        tables = dataset.counts.tables
        self.names = [*(table.name for table in tables), *dataset.inputs.saved]
        self._shape = len(self.names), len(dataset.outcomes)
        rows = dataset.counts.reservoir.list_row_numbers()
        file = np.searchsorted([table.end for table in tables], rows, side="right")
        # Each sampled row's file and outcome.
        self._slots = file * len(dataset.outcomes) + dataset.sample.cases.outcomes

    def find_drift(self, name: str) -> _Drift | None:
        """Compare one column across the files. Words and counts of events are not compared."""
        if name == self._dataset.counts.outcome:
            drift = _compare_outcomes(self._dataset.outcomes, self._count_outcomes(), self._are_rows_sorted())
            return None if drift and self._has_other_cases(drift) else drift
        kind = self._dataset.columns[name].kind
        if find_kind(kind).is_measure:
            drift = _compare_spans(self._measure_spans(name, kind))
            return None if drift and self._runs_on(name) else drift
        if kind == "categorical" and math.prod(self._shape) * self._count_spellings(name) <= _MOST_CELLS:
            return _compare_labels(*self._count_labels(name))
        return None

    def _count_outcomes(self) -> Floats:
        """Return the cases [files, outcomes] that the sample and the saved counts have."""
        cases = np.bincount(self._slots, minlength=math.prod(self._shape)).reshape(self._shape).astype(np.float64)
        for file, saved, outcomes in self._list_saved():
            is_kept = outcomes >= 0
            np.add.at(cases[file], outcomes[is_kept], np.array(saved.cases)[is_kept])
        return cases

    def _are_rows_sorted(self) -> bool:
        """Say whether the rows of each outcome stand together, from the first file to the last."""
        changes = np.count_nonzero(np.diff(self._dataset.sample.cases.outcomes))
        return not self._dataset.inputs.saved and bool(changes < len(self._dataset.outcomes))

    def _has_other_cases(self, drift: _Drift) -> bool:
        """Say whether some measure shows that a file's new outcomes are not the other file's under new names."""
        kinds = {name: column.kind for name, column in self._dataset.columns.items()}
        spans = (self._measure_spans(name, kind) for name, kind in kinds.items() if find_kind(kind).is_measure)
        return any(_parts_outcomes(each, drift.file, drift.other) for each in spans)

    def _runs_on(self, name: str) -> bool:
        """Say whether a column rises by small steps from the first row to the last, as a day's number does."""
        if self._dataset.inputs.saved:
            return False
        values = self._read_numbers(name)
        steps = np.diff(values[~np.isnan(values)])
        return bool(((steps >= 0) & (steps <= _LONGEST_STEP * steps.sum())).all())

    def _read_numbers(self, name: str) -> Floats:
        """Return a column's number in each sampled row. It is NaN if the row has none."""
        column = self._dataset.sample.columns.get(name)
        if column is None:
            return np.full(len(self._slots), np.nan)
        return column.numbers(self._dataset.columns[name].options.data_units).values

    def _count_spellings(self, name: str) -> int:
        """Return how many spellings a categorical column has."""
        tally = self._dataset.spelled_tallies[name]
        assert isinstance(tally, Table)
        return len(tally)

    def _measure_spans(self, name: str, kind: str) -> _Spans:
        """Return where a column's numbers usually lie in each file and outcome."""
        spans = _Spans(np.full(self._shape, np.nan), np.full(self._shape, np.nan), np.zeros(self._shape))
        _fill_sampled_spans(spans, self._read_numbers(name), self._slots)
        for file, tally in self._read_saved(name):
            spans.low[file], spans.high[file], spans.cases[file] = _find_saved_span(tally, kind, self._shape[1])
        return spans

    def _count_labels(self, name: str) -> tuple[list[str], Floats]:
        """Return a column's values, and the cases [files, outcomes, values] of each."""
        missing = self._dataset.plan.missing.of(name)
        parts = []
        column = self._dataset.sample.columns.get(name)
        if column is not None:
            parts.append(Table.count(*column.labels(), self._slots, None))
        for file, tally in self._read_saved(name):
            assert isinstance(tally, Table)
            parts.append(tally.regroup(np.arange(self._shape[1]) + file * self._shape[1]))
        table = Table.count([], self._slots[:0], self._slots[:0], None)
        for part in parts:
            table = table.absorb(part)
        keys = [spelling_key(key) for key in table.keys]
        synonyms = find_synonyms({key for key in keys if key not in missing})
        values, rows = Labels.of(synonyms.get(key, key) for key in keys)
        rows[[key in missing for key in table.keys]] = -1
        cases = table.dense(rows, (len(values), self._shape[0] * self._shape[1]))
        return values, cases.T.reshape(*self._shape, len(values))

    def _read_saved(self, name: str) -> Iterator[tuple[int, Tally]]:
        """Yield the number of each file of saved counts that has this predictor, with its tally by outcome."""
        for file, saved, outcomes in self._list_saved():
            index = Matcher(predictor.name for predictor in saved.predictors).find(name)
            if index is not None:
                yield file, saved.read_tally(saved.predictors[index]).regroup(outcomes)

    def _list_saved(self) -> Iterator[tuple[int, CountsFile, Ints]]:
        """Yield each file of saved counts: its index, its contents, and the dataset's index of each outcome in it."""
        dataset = self._dataset
        merged = dict(zip(dataset.counts.outcomes, dataset.merged_outcomes.rows.tolist(), strict=True))
        for file, saved in enumerate(dataset.inputs.saved.values(), len(dataset.counts.tables)):
            yield file, saved, np.array([merged.get(spelling, -1) for spelling in saved.outcomes], dtype=np.intp)


def _fill_sampled_spans(spans: _Spans, values: Floats, slots: Ints) -> None:
    """Write the span of each file and outcome that has enough numbers. A 0 is left out, as it is 0 in any unit."""
    is_used = ~np.isnan(values) & (values != 0)
    values = values[is_used]
    slots = slots[is_used]
    values = values[np.lexsort((values, slots))]
    sizes = np.bincount(slots, minlength=spans.low.size)
    spans.cases[:] = sizes.reshape(spans.cases.shape)
    full = np.flatnonzero(sizes >= _FEWEST_NUMBERS)
    ends = sizes.cumsum()[full]
    tails = (sizes[full] * _TAIL).astype(np.intp)
    spans.low.flat[full] = values[ends - sizes[full] + tails]
    spans.high.flat[full] = values[ends - 1 - tails]


def _find_saved_span(tally: Tally, kind: str, outcomes: int) -> _Spans:
    """Estimate one file's spans [outcomes] from a saved tally, which has no single values."""
    if isinstance(tally, Bins):
        counts = tally.pad_counts(outcomes)
        cases = counts.sum(axis=0)
        edges = np.concatenate([[tally.low], tally.edges, [tally.high]]).clip(tally.low, tally.high)
        below = counts.cumsum(axis=0)
        low = edges[(below > _TAIL * cases).argmax(axis=0)]
        high = edges[(below >= (1 - _TAIL) * cases).argmax(axis=0) + 1]
    else:
        curve = find_kind(kind)
        assert isinstance(tally, Moments) and issubclass(curve, Gaussian)
        moments = tally.pad(outcomes)
        cases = moments.cases
        reach = _TAIL_DEVIATIONS * np.sqrt(moments.squares / np.maximum(cases, 1))
        low = np.array([curve.unscale(end) for end in np.maximum(moments.mean - reach, tally.low)])
        high = np.array([curve.unscale(end) for end in np.minimum(moments.mean + reach, tally.high)])
    has_enough = cases >= _FEWEST_NUMBERS
    return _Spans(np.where(has_enough, low, np.nan), np.where(has_enough, high, np.nan), cases)


def _compare_spans(spans: _Spans) -> _Drift | None:
    """Find a file whose spans are far from those of the middle file, in every outcome that both have.

    The middle file holds the middle case, when the files are in order of their values. The fewer cases a file has, the
    more the middle file needs. A column that is constant in each file, such as the year, only names the files.
    """
    files = np.flatnonzero(~np.isnan(spans.low).all(axis=1))
    large = np.flatnonzero(spans.cases[files].max(axis=1, initial=0) >= _FEWEST_CASES)
    if len(files) < 2 or not len(large) or not (spans.low < spans.high).any():
        return None
    low = np.nanmin(spans.low[files], axis=1)
    high = np.nanmax(spans.high[files], axis=1)
    in_order = large[np.argsort((low + high)[large], kind="stable")]
    cases_so_far = spans.cases[files[in_order]].sum(axis=1).cumsum()
    middle = int(in_order[np.argmax(2 * cases_so_far > cases_so_far[-1])])
    other = int(files[middle])
    is_shared = ~np.isnan(spans.low[files] + spans.low[other])
    is_shared &= spans.cases[files] * spans.cases[other] >= _FEWEST_CASES**2
    is_apart = (spans.low[files] > spans.high[other]) | (spans.high[files] < spans.low[other])
    centres = (spans.low + spans.high) / 2
    is_apart &= _differ_by_factor(centres[files], centres[other])
    far = _find_far_file(is_shared, is_apart)
    if far is None:
        return None
    return _Drift(int(files[far]), other, _name_span(low[far], high[far]), _name_span(low[middle], high[middle]))


def _differ_by_factor(first: Floats, second: Floats) -> Flags:
    """Say which pairs of numbers differ in sign, or as much as two units do."""
    larger = np.maximum(np.abs(first), np.abs(second))
    return np.abs(first - second) > larger - larger / _LEAST_FACTOR


def _compare_outcomes(outcomes: Sequence[str], cases: Floats, is_sorted: bool) -> _Drift | None:
    """Find a file in which some outcomes have other names than in the largest, from the cases [files, outcomes].

    That is no drift where each file holds one outcome, or where sorted rows were cut in the middle of an outcome.
    """
    other = int(cases.sum(axis=1).argmax())
    files = np.flatnonzero(cases.sum(axis=1) >= _FEWEST_CASES)
    is_usual = cases[other] > 0
    judged = cases[files]
    for far in files[judged[:, ~is_usual].any(axis=1)].tolist():
        is_here = cases[far] > 0
        shares_some = (is_here & is_usual).any()
        if np.count_nonzero(is_here) < 2 or (is_sorted and shares_some):
            continue
        old = cases[other] * ~is_here
        new = cases[far] * ~is_usual
        if shares_some:  # A rare outcome may be absent by chance.
            old[old * cases[far].sum() < _FEWEST_RENAMED * cases[other].sum()] = 0
            new[new < _FEWEST_RENAMED] = 0
        if _is_renaming(judged, old > 0, new > 0):
            return _Drift(far, other, _name_commonest(outcomes, new, "often"), _name_commonest(outcomes, old, "often"))
    return None


def _parts_outcomes(spans: _Spans, file: int, other: int) -> bool:
    """Say whether the spans of two files meet in the outcomes that both have, and are apart in those that one has."""
    is_here = ~np.isnan(spans.low[file])
    is_there = ~np.isnan(spans.low[other])
    # [this file's outcomes, the other's].
    meets = (spans.low[file, :, None] <= spans.high[other]) & (spans.high[file, :, None] >= spans.low[other])
    unshared = meets[is_here & (spans.cases[other] == 0)][:, is_there & (spans.cases[file] == 0)]
    return bool(meets.diagonal().any() and unshared.size and not unshared.any())


def _is_renaming(cases: Floats, is_old: Flags, is_new: Flags) -> bool:
    """Say whether two sets of outcomes are equally large, and take each other's place in the cases [files, outcomes].

    No file may have both. Nor may one have neither, unless it is too small to show them.
    """
    if not is_new.any() or np.count_nonzero(is_old) != np.count_nonzero(is_new):
        return False
    old = cases[:, is_old].sum(axis=1)
    new = cases[:, is_new].sum(axis=1)
    expected = cases.sum(axis=1) * (old + new).sum() / cases.sum()
    has_both = (old > 0) & (new > 0)
    has_neither = (old + new == 0) & (expected >= _FEWEST_RENAMED)
    return not (has_both | has_neither).any()


def _compare_labels(values: Sequence[str], cases: Floats) -> _Drift | None:
    """Find a file that shares almost no value with the largest file, in every outcome that both have.

    `cases` is [files, outcomes, values]. A column that has one value in each file only names the files.
    """
    by_file = cases.sum(axis=1)
    if not values or (np.count_nonzero(by_file, axis=1) <= 1).all():
        return None
    totals = cases.sum(axis=2)
    other = int(totals.sum(axis=1).argmax())
    is_shared = np.minimum(totals, totals[other]) >= _FEWEST_CASES
    known_there = cases @ (by_file[other] > 0)
    known_here = (by_file > 0) @ cases[other].T
    is_apart = (known_there < _TAIL * totals) & (known_here < _TAIL * totals[other])
    far = _find_far_file(is_shared, is_apart)
    if far is None:
        return None
    return _Drift(far, other, _name_commonest(values, by_file[far]), _name_commonest(values, by_file[other]))


def _find_far_file(is_shared: Flags, is_apart: Flags) -> int | None:
    """From flags [files, outcomes], give the first file that shares some outcomes and is apart in all of them."""
    is_far = is_shared.any(axis=1) & (is_apart | ~is_shared).all(axis=1)
    return int(is_far.argmax()) if is_far.any() else None


def _name_span(low: float, high: float) -> str:
    """Return a span as a message shows it, such as "mostly 36.5 to 38.2"."""
    return "mostly " + " to ".join(format_number(float(f"{end:.4g}")) for end in (low, high))


def _name_commonest(values: Sequence[str], cases: Floats, adverb: str = "mostly") -> str:
    """Return the two commonest values as a message shows them, after an adverb."""
    commonest = [index for index in np.argsort(-cases, kind="stable")[:2] if cases[index]]
    return f"{adverb} {join_names(values[index] for index in commonest)}"
