"""Saved counts beside new rows: the kinds that they fix, and what they cannot serve."""

from collections import Counter
from dataclasses import fields, replace

from ..cells.spelling import Matcher, Missing
from ..errors import InputError, Place
from ..kinds import find_kind
from ..spec.predictors import Options
from ..storage.json import to_json
from .counts import Counts
from .counts_file import CountsFile, SavedPredictor
from .people.privacy import Exclusion, Reason
from .people.weights import WeightSums
from .plan import Plan


def continue_plan(plan: Plan, saved: CountsFile, at: Place) -> Plan:
    """Return the plan for new rows that are to merge with these counts. Each saved column keeps its kind."""
    recorded = Missing(saved.missing).texts
    had_first_default = not plan.missing.stated and recorded == Missing(Missing.WORDS).texts
    if recorded != plan.missing.texts and not had_first_default:
        hint = f"write `missing: {to_json(saved.missing[1:])}`"
        raise InputError("these counts were made with another `missing:`", at, hint)
    typed = dict(plan.typed)
    inferred = set(plan.inferred)
    matcher = Matcher({**plan.typed, **plan.untyped})
    for predictor in _select_predictors(saved, plan):
        name = matcher.find_name(predictor.name) or predictor.name
        if predictor.inferred and name not in plan.typed:
            inferred.add(name)
        if name not in typed:
            typed[name] = _adopt_keys(plan.untyped.get(name, Options()), predictor)
        _check_keys(name, typed[name], predictor, at)
        own = _keep_old_values(predictor) if had_first_default and predictor.missing is None else predictor.missing
        typed[name] = _adopt_missing(name, typed[name], own, plan.missing, at)
    missing = plan.missing.with_columns({name: each.missing for name, each in {**plan.untyped, **typed}.items()})
    return replace(plan, missing=missing, typed=typed, inferred=inferred, outcome=plan.outcome or saved.outcome)


def restore_counts(saved: CountsFile, plan: Plan, at: Place) -> Counts:
    """Turn a file's contents into counts that merge with those of rows."""
    typed = Matcher(plan.typed)
    for name, reason in saved.left_out.items():
        if typed.find(name) is not None:
            hint = f"give it a `kind:` and count again, or write `ignore: [{name}]`"
            raise InputError(f"these counts lack `{name}`, which was left out because {reason}", at, hint)
    if Matcher([saved.outcome]).find(plan.outcome or "") is None:
        raise InputError(f"these counts have the outcome `{saved.outcome}`, not `{plan.outcome}`", at)

    names = [saved.outcome, *(predictor.name for predictor in saved.predictors), *saved.left_out]
    counts = Counts(
        outcome=saved.outcome,
        columns=Counter(dict.fromkeys(names, 1)),
        signs={predictor.name: set(predictor.signs) for predictor in saved.predictors},
        left_out={name: Exclusion(Reason.SAVED, (reason,)) for name, reason in saved.left_out.items()},
    )
    cases = [
        0 if name in plan.skipped_outcomes else count for name, count in zip(saved.outcomes, saved.cases, strict=True)
    ]
    numbers = counts.add_outcomes(saved.outcomes, cases, saved.survey.rows if saved.survey else cases)
    if saved.survey:
        counts.weights = WeightSums(sum(saved.survey.rows), sum(saved.cases), saved.survey.squares, is_survey=True)
    for predictor in _select_predictors(saved, plan):
        counts.add_tally(predictor.name, saved.read_tally(predictor).regroup(numbers))
    return counts


def _select_predictors(saved: CountsFile, plan: Plan) -> list[SavedPredictor]:
    """Return the saved predictors that `only` and `ignore` let through."""
    only = Matcher(plan.only or ())
    ignore = Matcher(plan.ignore)
    chosen = [each for each in saved.predictors if plan.only is None or only.find(each.name) is not None]
    return [each for each in chosen if ignore.find(each.name) is None]


def _adopt_keys(options: Options, predictor: SavedPredictor) -> Options:
    """Return a column that has no stated kind the kind and the keys that it was counted with."""
    options = options.with_kind(predictor.kind)
    keys = {field.name for field in fields(options)} & predictor.keys.keys() & options.tally_keys().keys()
    return replace(options, **{key: predictor.keys[key] for key in keys})


def _keep_old_values(predictor: SavedPredictor) -> list[str] | None:
    """Return format 1's default `missing` list for a column that counted `#N/A` or `-` as a value, or else None."""
    default = Missing()
    old_default = Missing(Missing.WORDS)
    keys = predictor.tally["keys"] if predictor.kind == "categorical" else []
    return old_default.written if any(key in default and key not in old_default for key in keys) else None


def _adopt_missing(name: str, options: Options, own: list[str] | None, missing: Missing, at: Place) -> Options:
    """Return the options with the column's own saved `missing` list. Refuse a spec that states a different one."""
    if options.missing is None:
        return replace(options, missing=own)
    if missing.adapt(options.missing).texts != missing.adapt(own).texts:
        hint = "remove its `missing:`, or count the rows again"
        raise InputError(f"`{name}` was counted with another `missing:`", at, hint)
    return options


def _check_keys(name: str, options: Options, predictor: SavedPredictor, at: Place) -> None:
    """Refuse options that differ from those that shaped a saved tally."""
    if options.kind != predictor.kind:
        hint = "counts keep their kind: state the same `kind:` wherever this column is counted"
        raise InputError(f"`{name}` was counted as {predictor.kind} here, and is {options.kind} elsewhere", at, hint)
    if find_kind(predictor.kind).needs_sample(options):
        hint = f"counts cannot teach them: write `{to_json(predictor.keys)}`"
        raise InputError(f"the cuts of `{name}` are still to be learned", at, hint)
    for key, value in options.tally_keys().items():
        if predictor.keys.get(key) != value:
            message = f"`{name}` was counted with `{key}: {to_json(predictor.keys.get(key))}`, not {to_json(value)}"
            raise InputError(message, at, "count the rows again, or use what they were counted with")
