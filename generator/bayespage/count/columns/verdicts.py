"""What a column's own counts suggest: that it holds numbers, that it holds labels, or that it must be left out."""

from collections.abc import Mapping

import numpy as np

from ...cells.numbers import DATA_UNITS, is_ambiguous, read_bound, read_cell, strip_unit
from ...cells.spelling import merge_spellings
from ...kinds import Unreadable
from ..number_profile import MOST_STRAYS, NumberProfile
from ..people.identifiers import names_an_amount
from ..people.privacy import Exclusion, Reason, find_contact_details, find_privacy_risk
from ..profile import ColumnProfile
from .options import are_label_endings, find_word_units

Verdict = str | Exclusion
"""The name of a column's kind, or why the column is left out."""

_MOST_CODES = 10  # So few distinct whole numbers are labels, and not measurements.


def judge_labels(cases: Mapping[str, float] | None) -> Verdict:
    """Return `categorical`, unless the column is empty or its values could identify people.

    `cases` counts each value. It is None where there were too many values to keep.
    """
    if cases is None:
        return Exclusion(Reason.TOO_MANY_VALUES)
    if not cases:
        return Exclusion(Reason.EMPTY)
    return find_privacy_risk(cases) or "categorical"


def judge_numbers(
    name: str, profile: ColumnProfile, numbers: NumberProfile | None, scale: float = 1, is_binned: bool = False
) -> Verdict | None:
    """Judge a column as numbers, or give None if it holds labels. Raises Unreadable for a word among numbers.

    `scale` turns weighted cases into people. `is_binned` says that the numbers will be put into ranges, so that a
    limit such as `<0.5` can be counted.
    """
    if numbers is None or profile.declared == "categorical" or are_label_endings(numbers.signs):
        return None
    if numbers.has_leading_zeros and not profile.declared:
        return None
    plain_cases = sum(numbers.moments.cases.tolist())
    if _are_long_codes(name, numbers, profile) and plain_cases > sum(numbers.strays.values()):
        return Exclusion(Reason.PERSONAL_NUMBERS)

    may_be_codes = numbers.is_whole or find_word_units(numbers.signs)
    distinct = _count_distinct_numbers(profile) if may_be_codes else np.inf
    ambiguous = {text: cases for text, cases in numbers.strays.items() if is_ambiguous(strip_unit(text, DATA_UNITS))}
    bounds = {text: cases for text, cases in numbers.strays.items() if read_bound(text, DATA_UNITS)}
    if numbers.is_whole and distinct <= _MOST_CODES:
        bounds = {}  # Beside a few whole numbers, `>3` is one more label.
    words = {text: cases for text, cases in numbers.strays.items() if text not in ambiguous and text not in bounds}
    number_cases = plain_cases + sum(ambiguous.values()) + sum(bounds.values())
    if not number_cases or (sum(words.values()) >= number_cases and not profile.declared):
        return None
    if ambiguous:
        raise Unreadable(next(iter(ambiguous)), "a number")
    if words and len(set(merge_spellings(words).values())) > MOST_STRAYS:
        return None
    if distinct <= min(_MOST_CODES, number_cases * scale / 2) and not profile.declared:
        return None
    if words or (bounds and not is_binned):
        raise Unreadable(next(iter(words or bounds)), "a number")
    if numbers.is_whole and distinct > _MOST_CODES and _are_row_numbers(numbers, profile):
        return Exclusion(Reason.ROW_NUMBERS)
    return "gaussian" if numbers.moments.low < numbers.moments.high else Exclusion(Reason.CONSTANT)


def _are_long_codes(name: str, numbers: NumberProfile, profile: ColumnProfile) -> bool:
    """Say whether whole numbers have nine digits or more, and are equally long or often look like contact details.

    One amount in ten passes a card's check by chance, so a third of the numbers must.
    """
    low = numbers.moments.low
    if not numbers.is_whole or not 1e8 <= low < numbers.moments.high or names_an_amount(name):
        return False
    if len(f"{low:.0f}") == len(f"{numbers.moments.high:.0f}"):
        return True
    spellings = profile.spellings.keys if profile.spellings else []
    return 3 * sum(bool(find_contact_details([spelling])) for spelling in spellings) > len(spellings)


def _count_distinct_numbers(profile: ColumnProfile) -> float:
    """Return how many distinct numbers a column has, or infinity where it has over 100 spellings."""
    if profile.spellings is None or len(profile.spellings) > 100:
        return np.inf
    totals = zip(profile.spellings.keys, profile.spellings.totals().tolist(), strict=True)
    numbers = {read_cell(text, DATA_UNITS) for text, cases in totals if cases and text not in profile.missing}
    return len(numbers - {None})


def _are_row_numbers(numbers: NumberProfile, profile: ColumnProfile) -> bool:
    """Say whether whole numbers have the count, the mean and the spread of a run with no gap and no repeat."""
    if numbers.moments.cases.sum() > numbers.moments.high - numbers.moments.low + 1:  # Then some number repeats.
        return False
    pooled = numbers.moments.regroup(np.zeros(len(numbers.moments.cases), dtype=np.intp))
    for moments in (pooled, pooled.plus(profile.skipped)):
        length = moments.high - moments.low + 1
        found = [moments.mean[0] - moments.low, moments.squares[0]]
        expected = [(length - 1) / 2, length * (length * length - 1) / 12]
        if moments.cases[0] == length and np.allclose(found, expected, rtol=1e-7):
            return True
    return False
