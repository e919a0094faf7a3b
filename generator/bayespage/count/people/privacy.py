"""Why a column is left out, which of its values could give someone away, and how those are taken out of rows."""

import re
from collections.abc import Iterable, Mapping, Set
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from ...cells.column import Column, Labels
from ...cells.numbers import read_cell
from ...cells.prose import count_words
from ...cells.spelling import Matcher, Missing
from .names import are_personal_names

MOST_VALUES = 250
"""A column of labels with more distinct values than this is left out."""

FEW_PEOPLE = 5
"""A value that fewer people have could single one of them out."""

FEWEST_PEOPLE = 3
"""The mean and the spread of fewer people's numbers give each of those numbers."""

SMALL_TABLE = 20
"""Among fewer people than this everything is rare, so nothing is withheld for being rare."""


class Reason(Enum):
    """Why a column is no predictor. Each value is its wording, with `{}` for any figures."""

    NO_NAME = "it has no name"
    EMPTY = "it is empty"
    CONSTANT = "it is constant"
    IDENTIFYING_NAME = "its name says that it identifies rows"
    FOLLOWS_IDENTIFIER = "it has one value for each `{}`"
    GROUPS_PEOPLE = "the rows of each of its values look like one person's"
    ROW_NUMBERS = "it numbers the rows"
    TOO_MANY_VALUES = f"it has over {MOST_VALUES} distinct values"
    EMAIL_ADDRESSES = "it holds e-mail addresses"
    PERSONAL_NUMBERS = "it holds phone, card or social-security numbers"
    PERSONAL_NAMES = "it holds people's names"
    LINKS = "it holds links"
    RARE_VALUES = "its {} values have under 5 people each"
    UNIQUE_VALUES = "{} of its {} values belong to one person each"
    FREE_TEXT = "it holds free text"
    SAVED = "{}"  # Saved counts hold only the wording.


class Exclusion(NamedTuple):
    """A reason to leave a column out, with the figures that its wording needs."""

    reason: Reason
    figures: tuple[int | str, ...] = ()

    def __str__(self) -> str:
        return self.reason.value.format(*self.figures)

    @property
    def is_private(self) -> bool:
        """Whether the column may hold something about someone."""
        return self.reason not in (Reason.NO_NAME, Reason.EMPTY, Reason.ROW_NUMBERS, Reason.SAVED)


_WORD = re.compile(r"\w+")
_EMAIL = re.compile(r"[^\s@]@[^\s@.]+\.\w")
_LINK = re.compile(r"(?i)\b(?:https?://|www\.)\w")
_DIGIT_GROUPS = re.compile(r"[+(]?\d[\d ().\-/]{5,}\d")
_LOCAL_NUMBER = re.compile(r"[2-9]\d\d-\d{3}[1-8]")  # `555-0123`. A range such as `500-1000` ends in 0 or 9.
_DATE = re.compile(r"(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4})(?!\S)")


def find_contact_details(values: Iterable[str]) -> Exclusion | None:
    """Return an exclusion if even one of these values holds an e-mail address, a link or someone's number."""
    for value in values:
        if len(value) < 5:
            continue
        if "@" in value and _EMAIL.search(value):
            return Exclusion(Reason.EMAIL_ADDRESSES)
        if _LINK.search(value):
            return Exclusion(Reason.LINKS)
        if any(map(_is_personal_number, _DIGIT_GROUPS.findall(value))):
            return Exclusion(Reason.PERSONAL_NUMBERS)
    return None


def _is_personal_number(text: str) -> bool:
    """Say whether digits are written like a phone, card or social-security number, and not an amount or a date."""
    groups = re.findall(r"\d+", text)
    digits = "".join(groups)
    if len(digits) < 9:
        return bool(_LOCAL_NUMBER.fullmatch(text))
    if _DATE.match(text):
        return False
    if text[0] in "+(" or (text[0] == "0" and len(groups[0]) > 1):
        return True
    if len(groups) == 1:
        return 14 <= len(digits) <= 19 and _passes_luhn(digits)
    return len(groups) > 2 and read_cell(text) is None and not _is_range(text)


def _is_range(text: str) -> bool:
    """Say whether a text is two rising numbers with a dash between them, as `10 000 - 20 000` is."""
    ends = [read_cell(end) for end in text.split("-")]
    return len(ends) == 2 and ends[0] is not None and ends[1] is not None and ends[0] < ends[1]


def _passes_luhn(digits: str) -> bool:
    """Say whether the last digit checks the others, as that of a card number does (ISO/IEC 7812)."""
    doubled = [sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2]]
    return (sum(doubled) + sum(map(int, digits[::-2]))) % 10 == 0


def find_privacy_risk(people: Mapping[str, float], everyone: float = 0) -> Exclusion | None:
    """Return the reason why a column must not be published, or None. `people` counts those who have each value.

    `everyone` also counts the people who left it empty, where they are known.
    """
    values = len(people)
    if values > MOST_VALUES:
        return Exclusion(Reason.TOO_MANY_VALUES)
    details = _find_personal_details(frozenset(people))
    if details:
        return details
    if values > 10 and sum(people.values()) < FEW_PEOPLE * values:
        return Exclusion(Reason.RARE_VALUES, (values,))
    # The average hides names among many cells of "none".
    unique = sum(count <= 1 for count in people.values())
    if unique > max(30, 0.8 * values):
        return Exclusion(Reason.UNIQUE_VALUES, (unique, values))
    notes = find_free_text(people, everyone)
    if notes and values - len(notes) < 2:
        return Exclusion(Reason.FREE_TEXT)
    return None


@lru_cache(maxsize=256)  # The columns of a wide table often share one list of values.
def _find_personal_details(values: frozenset[str]) -> Exclusion | None:
    """Say whether a column's values hold contact details, or are people's names."""
    details = find_contact_details(sorted(values))
    if details is None and are_personal_names(values):
        return Exclusion(Reason.PERSONAL_NAMES)
    return details


def find_free_text(people: Mapping[str, float], everyone: float = 0) -> set[str]:
    """Return the values that could be someone's own words. `people` counts those who have each value.

    Only rare values qualify, and not those that merely recombine the words of the column's common values.

    - If some rare value is a sentence, the rare sentences qualify, and so does any value that only one person has.
    - Otherwise, among 20 people or more, a phrase that only one person has qualifies. So does a single word, if
      values of one person make up two thirds of the column's values.
    """
    rare = {value: count_words(value) for value, count in people.items() if count < FEW_PEOPLE}
    if not rare:
        return set()
    public = {word for value in people if value not in rare for word in _WORD.findall(value.lower())}
    rare = {value: words for value, words in rare.items() if not _is_made_of(value, public)}
    sentences = {value for value, words in rare.items() if words >= 4}
    unique = {value for value in rare if people[value] <= 1}
    if sentences:
        return sentences | unique
    if max(everyone, sum(people.values())) < SMALL_TABLE:
        return set()
    words = {value for value in unique if read_cell(value) is None}
    if 3 * len(words) >= 2 * len(people):
        return words
    return {value for value in unique if rare[value] >= 2}


def _is_made_of(value: str, words: Set[str]) -> bool:
    """Say whether a value has some word that is no number, and all its words and numbers are among these."""
    return any(map(str.isalpha, value)) and words >= set(_WORD.findall(value.lower()))


class FreeText(NamedTuple):
    """The free text to withhold from each column. It holds no rows, so it can be sent to Spark's executors."""

    withheld: Mapping[str, Mapping[str, str]]  # For each column that has any, what stands in place of each.
    missing: Missing

    def remove(self, columns: Mapping[str, Column]) -> dict[str, Column]:
        """Return these columns with their free text taken out, as it is in the tallies."""
        matcher = Matcher(columns)
        blanked = dict(columns)
        for name, texts in self.withheld.items():
            own_name = matcher.find_name(name)
            if own_name is not None:
                spellings, codes = columns[own_name].labels()
                spellings = [texts.get(spelling, spelling) for spelling in spellings]
                blanked[own_name] = Column(Labels(spellings, codes), self.missing.of(name))
        return blanked
