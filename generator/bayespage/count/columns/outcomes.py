"""The checks on the outcome's column: whether it can be one, and which of its values are too rare to publish."""

import numpy as np

from ... import limits
from ...cells.column import Labels
from ...cells.spelling import Missing, merge_spellings
from ...errors import InputError, Place, join_names
from ...kinds import Table, Unreadable
from ...read.rows import Declaration
from ..counts import Counts
from ..people.identifiers import classify_name, values_agree
from ..people.population import Population, count_spellings, count_values
from ..people.privacy import FEWEST_PEOPLE, SMALL_TABLE, Exclusion, Reason
from ..plan import Plan, refuse_last_column
from ..profile import ColumnProfile
from .missing_codes import check_na
from .verdicts import judge_labels, judge_numbers


def check_outcome_column(counts: Counts, plan: Plan, is_guessed: bool, at: Place) -> None:
    """Refuse rows with no outcome, an ambiguous `NA`, and a last column that does not look like an outcome."""
    if not counts.outcomes:
        raise InputError("there is no row with an outcome" if counts.rows else "there are no rows below the header")
    declared = counts.declared.get(counts.outcome, Declaration())
    listed = [*plan.outcomes, *plan.outcome_aliases, *declared.attributes]
    check_na(counts.outcome, [*counts.outcomes, *counts.unlabelled], plan.missing, listed)
    if is_guessed and not plan.outcomes and len(counts.outcomes) > 1:
        reason = _explain_unlikely_outcome(counts)
        if reason:
            raise refuse_last_column(counts.outcome, reason, at)


def find_dash_outcomes(counts: Counts, plan: Plan) -> list[str]:
    """Return the dashes that were skipped as "not known" and are outcomes after all, as `-` is beside `+`."""
    values = plan.missing.select_values([*counts.outcomes, *counts.unlabelled])
    if plan.outcomes:
        return []
    return [value for value in values if value in counts.unlabelled and value in plan.missing]


def find_rare_outcomes(counts: Counts, population: Population, at: Place) -> dict[str, str]:
    """Map each spelling of an outcome with under three people to that outcome's name. Stop if most are so rare."""
    rows = dict(zip(counts.outcomes, counts.outcome_rows if population.is_survey else counts.cases, strict=True))
    names = merge_spellings(rows)
    outcomes, numbers = Labels.of(names[spelling] for spelling in rows)
    limits.OUTCOMES.check(len(outcomes), f"there are {len(outcomes):,} outcomes", at)
    if sum(rows.values()) < SMALL_TABLE:
        return {}
    people = np.bincount(numbers, list(rows.values())) - population.count_repeats(numbers, len(outcomes))
    rare = {name for name, count in zip(outcomes, people, strict=True) if count < FEWEST_PEOPLE}
    if 2 * len(rare) > len(outcomes):
        message = f"{len(rare):,} of the {len(outcomes):,} values of `{counts.outcome}` have under three people each"
        hint = "for a table with one row for each outcome, write `traits:` in place of `data:`\n"
        hint += f"to publish rare outcomes such as {join_names(sorted(rare), 2)}, list every outcome under `outcomes:`"
        raise InputError(message, at, hint)
    return {spelling: name for spelling, name in names.items() if name in rare}


def _explain_unlikely_outcome(counts: Counts) -> str:
    """Return the reason why the outcome's column does not look like one, or "" if it does."""
    cases = counts.outcome_rows if counts.weights.is_survey else counts.cases
    identifier = classify_name(counts.outcome)
    if identifier and values_agree(identifier, list(counts.outcomes), int(sum(cases))):
        return str(Exclusion(Reason.IDENTIFYING_NAME))
    profile = ColumnProfile(Missing([]), "categorical" if counts.outcome_is_label else None)
    rows = np.arange(len(counts.outcomes))
    profile.add_spellings(Table.count(list(counts.outcomes), rows, np.zeros_like(rows), np.array(cases)))
    values = None
    if profile.spellings is not None:
        values = count_values(count_spellings(profile.spellings, profile.missing), 1).cases
    try:
        verdict = judge_numbers(counts.outcome, profile, profile.as_numbers()) or judge_labels(values)
    except Unreadable:
        verdict = "gaussian"
    if isinstance(verdict, Exclusion):
        return "" if verdict.reason is Reason.FREE_TEXT else str(verdict)
    return "" if verdict == "categorical" else "it holds measurements"
