"""Models from counts or probabilities that the author states, in the spec or in a table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import numpy as np

from ... import limits
from ...arrays import Floats
from ...cells.numbers import ROUNDING, explain_percentage, format_number
from ...cells.spelling import Missing
from ...errors import Errors, InputError, Place, Problem, join_names
from ...kinds import Predictor, Smoothing, Unreadable, merge
from ...kinds.categorical import Categorical
from ...kinds.gaussian import Gaussian
from ...spec import Spec
from ...spec.data_files import DataFile
from ...spec.listed import has_merges
from ...spec.names import find_positions, match_entries
from ...spec.predictors import Options
from ...spec.stated import DiagnosticTest, Finding, Normal, Ratios
from ...spec.values import is_percentage, place
from ..assembly import build_model, make_smoothing
from ..fit import Fit
from ..outcomes import OutcomeNumbers, arrange_by_outcome, check_outcomes, list_numbers, order_outcomes
from ..rules import add_rules
from .ratios import build_ratio_predictor


class _AttributeTable(NamedTuple):
    """One predictor's counts or probabilities."""

    attributes: Sequence[str]
    numbers: Floats  # [attributes, outcomes]
    at: Place | None


_Numbers: TypeAlias = _AttributeTable | DiagnosticTest | Finding | Normal | Mapping[str, OutcomeNumbers]
_Entry: TypeAlias = _Numbers | Ratios
"""The ways in which one predictor can be stated."""


def learn_stated(spec: Spec) -> Fit:
    """Return the model of a spec's `counts` or `probabilities`."""
    notices: list[Problem] = []
    stated = spec.probabilities if spec.counts is None else spec.counts
    assert stated is not None
    entries: Mapping[str, _Entry]
    if isinstance(stated, dict):
        entries = stated
        outcomes = _find_outcomes(spec, entries)
    else:
        outcomes, entries = _read_entries(spec, stated, notices)
    if not entries:
        raise InputError("the model has no predictor", place(stated))
    smoothing = None if spec.counts is None else make_smoothing(spec)
    if smoothing is None and spec.smoothing not in (None, "none"):
        notices.append(Problem("probabilities are never smoothed", place(spec.smoothing), "remove `smoothing:`"))

    errors = Errors()
    options = match_entries(spec.select_predictors(entries), list(entries), "a predictor", errors)
    predictors: list[Predictor] = []
    for name, entry in entries.items():
        own_options = options.get(name, Options())
        with errors.catch():
            _check_kind(name, entry, own_options)
            if isinstance(entry, Ratios):
                predictors.append(build_ratio_predictor(spec, name, entry, own_options, outcomes))
            else:
                predictors.append(_build_predictor(name, entry, own_options, outcomes, smoothing, notices))
    cases = _count_cases(predictors)
    priors = smoothing.priors(cases) if smoothing and cases is not None else None
    with errors.catch():
        outcome = spec.outcome or ""
        model = build_model(spec, outcomes, predictors, priors, outcome=outcome, cases=cases, smoothing=smoothing)
        if errors.problems:  # The run ends here, so the errors of the rules are added to it.
            add_rules(spec, model, faulty=entries.keys() - set(model.names))
    errors.raise_any()
    return Fit(model, [f"{spec.source.key} of {join_names(entries)} for {join_names(outcomes)}"], notices)


def _find_outcomes(spec: Spec, entries: Mapping[str, _Entry]) -> list[str]:
    """Return the spec's `outcomes`, or else those of the first row that names them."""
    named_rows = (row for entry in entries.values() for row in _list_rows(entry) if isinstance(row, Mapping))
    outcomes = list(spec.outcomes or next(named_rows, ()))
    if not outcomes:
        raise InputError("nothing names the outcomes", place(entries), "add `outcomes: [first, second]`")
    check_outcomes(outcomes, place(spec.outcomes) or place(entries))
    return outcomes


def _list_rows(entry: _Entry) -> Iterator[OutcomeNumbers]:
    """Yield the lists and maps in an entry that have a number for each outcome."""
    if isinstance(entry, Mapping):
        yield from entry.values()
    elif isinstance(entry, Finding):
        yield entry.present
    elif isinstance(entry, Normal):
        yield from (entry.mean, entry.sd)


def _read_entries(
    spec: Spec, stated: str | DataFile, notices: list[Problem]
) -> tuple[list[str], dict[str, _AttributeTable]]:
    """Return the outcomes of a table in a file or typed as text, and each predictor's part of it."""
    from .tables import group_rows, read_stated_table  # A model typed as a map does not wait for pyarrow.

    table = read_stated_table(spec, stated, notices)
    check_outcomes(table.outcomes, table.at)
    if len(set(table.outcomes)) < len(table.outcomes):
        raise InputError("the first row names an outcome twice", table.at)
    outcomes, order = order_outcomes(spec, table.outcomes)
    entries = {}
    for name, rows in group_rows(table, spec, notices).items():
        numbers = np.array([row.numbers for row in rows])
        entries[name] = _AttributeTable([row.attribute for row in rows], numbers[:, order], rows[0].at)
    return outcomes, entries


def _count_cases(predictors: Sequence[Predictor]) -> Floats | None:
    """Return each outcome's cases [outcomes]: the most that any predictor counts. Probabilities give None."""
    tables = [each.counts for each in predictors if isinstance(each, Categorical)]
    totals = [table.sum(axis=0) for table in tables if table is not None]
    return np.max(totals, axis=0) if totals else None


def _check_kind(name: str, entry: _Entry, options: Options) -> None:
    """Refuse a `kind` that differs from the way in which the predictor is stated."""
    kind = "gaussian" if isinstance(entry, Normal) else "categorical"
    if isinstance(entry, Ratios) and entry.cuts is not None:
        kind = "binned"
    if options.kind not in (None, kind):
        raise InputError(f"`{name}` is stated as {kind}, not {options.kind}", options.at, "remove its `kind:`")


def _build_predictor(
    name: str,
    entry: _Numbers,
    options: Options,
    outcomes: list[str],
    smoothing: Smoothing | None,
    notices: list[Problem],
) -> Predictor:
    """Return the predictor of one entry. Its numbers are counts if there is a smoothing, and else probabilities."""
    if isinstance(entry, Normal):
        return _build_gaussian(name, entry, options, outcomes)
    if isinstance(entry, DiagnosticTest):
        table = _tabulate_test(name, entry, outcomes)
    elif isinstance(entry, Finding):
        present = arrange_by_outcome(entry.present, outcomes, "present")
        table = _AttributeTable(["present", "absent"], np.array([present, 1 - present]), entry.at)
    elif isinstance(entry, Mapping):
        table = _tabulate_rows(name, entry, outcomes, are_counts=smoothing is not None)
    else:
        table = entry
    table = _order_attributes(name, table, options)
    if len(table.attributes) == 1:
        hint = "add a row for the other cases"
        notices.append(Problem(f"`{name}` has one attribute, so it tells nothing", table.at, hint))
    return Categorical(
        name=name,
        options=options,
        attributes=tuple(table.attributes),
        aliases=options.aliases,
        probabilities=smoothing.shares(table.numbers) if smoothing else _rescale(name, table, outcomes),
        counts=table.numbers if smoothing else None,
    )


def _build_gaussian(name: str, normal: Normal, options: Options, outcomes: list[str]) -> Gaussian:
    mean = arrange_by_outcome(normal.mean, outcomes, "mean")
    sd = arrange_by_outcome(normal.sd, outcomes, "sd")
    if not (sd > 0).all():
        raise InputError(f"`{name}` has an `sd` of 0 or less", place(normal.sd), "a Gaussian needs some spread")
    if any(map(is_percentage, list_numbers(normal.mean))):
        options = replace(options, unit=options.unit or "%", signs=("%",))
    return Gaussian(name=name, options=options, mean=mean, sd=sd)


def _tabulate_rows(
    name: str, rows: Mapping[str, OutcomeNumbers], outcomes: list[str], are_counts: bool
) -> _AttributeTable:
    """Return the table of a map from each attribute to its numbers."""
    if not rows:
        raise InputError(f"`{name}` has no attributes", place(name))
    errors = Errors()
    numbers = []
    for attribute, row in rows.items():
        if are_counts and any(map(is_percentage, list_numbers(row))):
            errors.extend(explain_percentage(place(row)).problems)
            break
        with errors.catch():
            numbers.append(arrange_by_outcome(row, outcomes, attribute))
    errors.raise_any()
    return _AttributeTable(list(rows), np.array(numbers), place(name))


def _tabulate_test(name: str, test: DiagnosticTest, outcomes: list[str]) -> _AttributeTable:
    """Return P(positive | outcome) and P(negative | outcome).

    Likelihood ratios are solved for them from LR+ = sensitivity / (1 − specificity) and
    LR− = (1 − sensitivity) / specificity.
    """
    if len(outcomes) != 2:
        hint = "for more, give how often each outcome has it: `{present: {…}}`"
        raise InputError(f"the test `{name}` needs two outcomes, not {len(outcomes)}", test.at, hint)
    [detected] = find_positions([test.detects], outcomes, "an outcome")
    match test.sensitivity, test.specificity, test.lr_positive, test.lr_negative:
        case float(sensitivity), float(specificity), None, None:
            false_positives = 1 - specificity
        case None, None, float(lr_positive), float(lr_negative):
            if (lr_positive - 1) * (lr_negative - 1) >= 0:
                hint = "one is above 1 and the other below"
                raise InputError(f"no test has the likelihood ratios of `{name}`", test.at, hint)
            false_positives = (1 - lr_negative) / (lr_positive - lr_negative)
            sensitivity = lr_positive * (1 - lr_negative) / (lr_positive - lr_negative)
        case _:
            hint = "give `sensitivity` and `specificity`, or else `lr_positive` and `lr_negative`"
            raise InputError(f"the test `{name}` needs one pair of figures", test.at, hint)
    positive = np.full(2, false_positives)
    positive[detected] = sensitivity
    return _AttributeTable(["positive", "negative"], np.array([positive, 1 - positive]), test.at)


def _order_attributes(name: str, table: _AttributeTable, options: Options) -> _AttributeTable:
    """Return the table in the order of the spec's `attributes`, with zeros for those that it lacks."""
    size = len(table.attributes)
    limits.ATTRIBUTES.check(size, f"`{name}` has {size:,} attributes", table.at)
    attributes = table.attributes
    rows = np.arange(size)
    if options.attributes is not None:
        try:
            stated = list(options.attributes)
            attributes, rows, _, _ = merge(attributes, np.ones(size), stated, Missing([]), options.aliases)
        except Unreadable as unreadable:
            message = f"`{unreadable.cell}` is not among the `attributes` of `{name}`"
            raise InputError(message, table.at, f"they are {unreadable.expected}") from None
    is_merged = len(set(rows.tolist())) < size
    if len(set(table.attributes)) < size or (is_merged and not has_merges(options.attributes)):
        raise InputError(f"`{name}` has an attribute twice", table.at, "give each one row")
    numbers = np.zeros((len(attributes), table.numbers.shape[1]))
    np.add.at(numbers, rows, table.numbers)
    return _AttributeTable(attributes, numbers, table.at)


def _rescale(name: str, table: _AttributeTable, outcomes: list[str]) -> Floats:
    """Return the probabilities [attributes, outcomes], scaled to total 1.

    Refuse totals that rounding cannot explain.
    """
    totals: Floats = table.numbers.sum(axis=0)
    is_off = np.abs(totals - 1) > ROUNDING
    if not is_off.any():
        return table.numbers / totals
    outcome = int(is_off.argmax())
    if abs(totals[outcome] - 100) <= 2:
        hint = "write `%` after each percentage"
    else:
        hint = "each outcome's probabilities must total 1 over a predictor's attributes"
    total = format_number(round(totals[outcome], 6))
    raise InputError(f"the probabilities of `{name}` for `{outcomes[outcome]}` total {total}", table.at, hint)
