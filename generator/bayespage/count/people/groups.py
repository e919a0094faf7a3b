"""Which rows of the sample belong together: the visits of one person, or the copies of one row."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ...arrays import Ints
from ...cells.column import Column, Labels
from ...cells.prose import is_prose
from ...cells.spelling import spelling_key, trim
from ..sample import Sample
from .identifiers import Identifier, classify_name, names_a_sort, names_a_thing, values_agree

_FEWEST_PATTERNS = 20  # In a table with fewer distinct rows, equal rows are expected and are not copies.
_EXCESS = 10  # Rows are copies only if equal pairs are this many times commoner than chance gives.
_MOST_CLUES = 12  # This many columns are tried as a clue to whose visit a row is.
_LEAST_AGREEMENT = 0.7  # A column that never changes may agree in only this share of pairs, as some are strangers.
_MOST_FIXED_COLUMNS = 40  # This many columns are tried as something that stays the same from visit to visit.
_MOST_VISITS = 100  # With more rows than this for each value, a column holds categories and not people.
_FEWEST_CODES = 4  # So many serial codes may be people.
_MOST_VISITS_OF_FEW = 20  # A few codes with more rows each are rather kinds of case, such as strains.
_FEWEST_DIFFERENCES = 4  # Pairs of strangers must be expected to differ so often, or agreement may be luck.
_CODE = re.compile(r"[^\W\d_]{1,8}[-_#/.]?\d[\w-]*")
_DIGITS = re.compile(r"\d+")
_GRADE = re.compile(r"[^\W\d_]+\d(?:\D\w*)?")  # A code such as `T2`, `T1a` or `H1N1`, which seldom numbers people.

MOST_GROUPS = 10
"""A column with no more values than this holds groups, such as sites or years, and not single people."""


@dataclass(frozen=True)
class People:
    """Who is behind each row of the sample."""

    numbers: Ints  # [rows]: a number for each person.
    sampled: float  # The share of all the rows that the sample has.

    def count(self, column: Column, cases: Mapping[str, float], values: Mapping[str, str]) -> Counter[str]:
        """Count the distinct people who have each value of a sampled column.

        `values` gives the value that each spelling stands for, and `cases` each value's cases in all the rows.
        """
        spellings, codes = column.labels()
        names, value_of = Labels.of(values.get(spelling, "") for spelling in spellings)
        pairs = np.unique(value_of[codes] * len(self.numbers) + self.numbers)
        found = dict(zip(names, np.bincount(pairs // len(self.numbers), minlength=len(names)).tolist(), strict=True))
        # The sample may miss a value. Its cases over the most rows that one person has then bound its people.
        most_rows = np.bincount(self.numbers).max() / self.sampled if self.sampled < 1 else np.inf
        return Counter({value: max(found.get(value, 1), total / most_rows) for value, total in cases.items()})

    def follows(self, column: Column) -> bool:
        """Say whether a column is one-to-one with the people: each has one value, and nobody else has it."""
        values = number_values(column)
        filled = np.flatnonzero(column.filled())
        pairs = len(np.unique(values[filled] * len(self.numbers) + self.numbers[filled]))
        return pairs > 2 and pairs == len(np.unique(values[filled])) == len(np.unique(self.numbers[filled]))


def find_identifiers(columns: Mapping[str, Column]) -> dict[str, Identifier]:
    """Return the sampled columns whose names say that they identify someone, and whose values agree."""
    found = {}
    for name, column in columns.items():
        identifier = classify_name(name)
        if identifier:
            spellings, codes = column.take(np.flatnonzero(column.filled())).labels()
            if values_agree(identifier, [trim(spellings[code]) for code in np.unique(codes)], len(codes)):
                found[name] = identifier
    return found


def choose_person_column(identifiers: Mapping[str, Identifier], sample: Sample) -> str:
    """Return the identifier that best tells which rows are one person's, or "" if none repeats.

    A person's own identifier comes before any other. Of two alike, the one that tells more people apart wins.
    """
    ranks = {}
    for name, identifier in identifiers.items():
        is_own = identifier in (Identifier.PERSON, Identifier.ROLE)
        people = count_groups(number_values(sample.columns[name]))
        if 1 < people < sample.size * (1 if is_own else 0.9):  # Strangers share a birthday now and then.
            ranks[name] = is_own, people
    return max(ranks, key=ranks.__getitem__, default="")


def find_unnamed_groups(columns: Mapping[str, Column]) -> str:
    """Return the name of the first of these columns that repeats as an identifier would, or "" if none does.

    Some of its rows must share a value, and no value may have over a tenth of the rows.
    """
    for name, column in columns.items():
        sizes = np.bincount(number_values(column))
        if len(sizes) < 0.9 * len(column) and sizes.max() <= 0.1 * len(column):
            return name
    return ""


def groups_people(name: str, sample: Sample) -> bool:
    """Say whether a column of labels says whose each row is, though its header does not say so.

    It has over ten values, or a few serial codes. The rows of one value agree in other columns, as a person's visits
    agree in sex and age. One such column is enough beside codes. Words need two, or the outcome, since any town has
    one region.
    """
    column = sample.columns[name]
    spellings = column.labels().spellings
    if len(spellings) <= MOST_GROUPS and not _are_serial_codes(spellings):
        return False
    filled = np.flatnonzero(column.filled())
    numbers = number_values(column)
    values = len(np.unique(numbers[filled]))
    if names_a_thing(name) or values < _FEWEST_CODES or len(filled) > _MOST_VISITS * values:
        return False
    are_sorts = names_a_sort(name) or len(filled) > _MOST_VISITS_OF_FEW * values
    if values <= MOST_GROUPS and (are_sorts or not _are_serial_codes(spellings)):
        return False
    if np.bincount(numbers).max() > len(filled) * max(1 / 4, 2.5 / values):  # No one person has so many of the rows.
        return False
    cells = column.take(filled).labels()
    are_codes = cells.map(_is_personal_code).mean() > 0.5
    if not are_codes and cells.map(_has_digit).mean() > 0.5:  # Doses, ranges and dates name nobody.
        return False
    rows, partners = _pair_rows(numbers)
    if _is_fixed_per_person(sample.cases.outcomes, rows, partners):
        return True
    others = (each for each in islice(sample.columns.values(), _MOST_FIXED_COLUMNS) if each is not column)
    fixed = [each for each in others if _is_fixed_per_person(each.labels().codes, rows, partners)]
    if are_codes:
        return bool(fixed)
    return sum(map(_is_like_sex_or_age, fixed)) >= 2


def _is_like_sex_or_age(column: Column) -> bool:
    """Say whether a column has few values or holds numbers. A long list of labels more often classifies things."""
    return len(column.labels().spellings) <= MOST_GROUPS or not column.numbers().unread.any()


def _is_personal_code(value: str) -> bool:
    """Say whether a value is written as `K-17`, `P003` and `Patient 4` are."""
    return bool(_CODE.fullmatch(trim(value))) or (_has_digit(value) and classify_name(value) is Identifier.ROLE)


def _are_serial_codes(values: Sequence[str]) -> bool:
    """Say whether most values are personal codes with the same letters. Grades, and `E11` beside `I10`, are not."""
    codes = [trim(value) for value in values if _is_personal_code(value) and not _GRADE.fullmatch(trim(value))]
    series = Counter(_DIGITS.split(code.lower())[0] for code in codes)
    return max(series.values(), default=0) >= max(_FEWEST_CODES, len(values) / 2)


def _has_digit(value: str) -> bool:
    return any(map(str.isdigit, value))


def _is_fixed_per_person(codes: Ints, rows: Ints, partners: Ints) -> bool:
    """Say whether a column varies between people but hardly within one. `rows` and `partners` pair a person's rows.

    The pairs must differ less than a fifth as often as two random rows do.
    """
    chance = _find_chance_to_differ(codes)
    if chance <= 0.2 or chance * len(rows) < _FEWEST_DIFFERENCES:
        return False
    return bool(np.mean(codes[rows] != codes[partners]) < chance / 5)


def _pair_rows(codes: Ints) -> tuple[Ints, Ints]:
    """Return the rows whose code comes again later, and for each the last row with that code."""
    everyone = np.arange(len(codes))
    last_rows = np.zeros(count_groups(codes), dtype=np.intp)
    last_rows[codes] = everyone
    rows = np.flatnonzero(last_rows[codes] != everyone)
    return rows, last_rows[codes[rows]]


def _find_chance_to_differ(codes: Ints) -> float:
    """Return the chance that two rows picked at random have different codes."""
    return 1 - _count_pairs(codes) / max(len(codes) * (len(codes) - 1) / 2, 1)


def number_values(column: Column) -> Ints:
    """Number a column's values from 0, and return each cell's number. Each missing cell gets a number of its own."""
    spellings, codes = column.labels()
    keys = Labels.of(map(spelling_key, spellings)).codes
    numbers = np.where(column.filled(), keys[codes], -1 - np.arange(len(codes)))
    return _renumber(numbers)


def number_patterns(columns: Iterable[Column], rows: int) -> Ints:
    """Number the distinct rows from 0, and return each row's number."""
    patterns = np.zeros(rows, dtype=np.intp)
    room = 1  # Every pattern's number is below this.
    for column in columns:
        spellings, codes = column.labels()
        if room * len(spellings) >= 2**63:
            patterns = _renumber(patterns)
            room = count_groups(patterns)
            if room == rows:
                return patterns
        patterns = patterns * len(spellings) + codes
        room *= len(spellings)
    return _renumber(patterns)


def find_copies(sample: Sample) -> Ints | None:
    """Return a number for each row that its copies share, or None if chance explains the equal rows.

    Rows that agree in every predictor by chance differ in their outcome now and then, and copies never do.
    """
    patterns = number_patterns(sample.columns.values(), sample.size)
    if not _FEWEST_PATTERNS <= count_groups(patterns) < sample.size:
        return None
    if len(sample.columns) == 1 and is_prose(*sample.columns.values()):  # Sentences are not equal by chance.
        return patterns
    outcomes = sample.cases.outcomes
    copies = _count_pairs(_renumber(patterns * (outcomes.max() + 1) + outcomes))
    if copies < 0.9 * _count_pairs(patterns) or copies < _EXCESS * expect_equal_pairs(sample):
        return None
    return patterns


def find_visits(sample: Sample) -> Ints | None:
    """Return a number for each row that one person's visits share, or None. No column need name the person.

    It looks for a column whose equal values mostly have equal outcomes, and takes such rows to be one person's. The
    columns in which those rows agree stay the same between visits, and rows that are copies in them are grouped.
    """
    outcomes = sample.cases.outcomes
    chance = _find_chance_to_differ(outcomes)
    for column in islice(sample.columns.values(), _MOST_CLUES):
        rows, partners = _pair_rows(column.labels().codes)
        if len(rows) < _FEWEST_PATTERNS or sample.size - len(rows) < _FEWEST_PATTERNS:
            continue
        if np.mean(outcomes[rows] != outcomes[partners]) < chance / 2:
            steady = {name for name, each in sample.columns.items() if _mostly_agree(each, rows, partners)}
            return find_copies(sample.select(steady))
    return None


def _mostly_agree(column: Column, rows: Ints, partners: Ints) -> bool:
    """Say whether most of these rows have the same value in a column as their partners."""
    codes = column.labels().codes
    return bool(np.mean(codes[rows] == codes[partners]) > _LEAST_AGREEMENT)


def expect_equal_pairs(sample: Sample) -> float:
    """Return how many pairs of rows would be equal if, within each outcome, the columns were independent."""
    outcomes = sample.cases.outcomes
    rows = np.bincount(outcomes).astype(np.float64)
    pairs = rows * (rows - 1) / 2
    for column in sample.columns.values():
        cells, times = np.unique(column.labels().codes * len(rows) + outcomes, return_counts=True)
        pairs *= np.bincount(cells % len(rows), times**2, len(rows)) / np.maximum(rows, 1) ** 2
        if pairs.sum() < 1e-6:
            break
    return float(pairs.sum())


def join_groups(first: Ints, second: Ints) -> Ints:
    """Number the rows so that two share a number if a chain of equal numbers in either list links them."""
    groups = first
    while True:
        joined = groups
        for links in (second, first):
            lowest = np.full(len(links), len(links))
            np.minimum.at(lowest, links, joined)
            joined = lowest[links]
        if (joined == groups).all():
            return _renumber(groups)
        groups = joined


def _renumber(numbers: Ints) -> Ints:
    """Replace the numbers by their ranks among the distinct ones, from 0."""
    return np.unique(numbers, return_inverse=True)[1]


def count_groups(numbers: Ints) -> int:
    """Return how many distinct numbers a list has, if they run from 0."""
    return int(numbers.max(initial=-1)) + 1


def _count_pairs(numbers: Ints) -> float:
    """Count the pairs of rows that have the same number."""
    sizes = np.bincount(numbers)
    return float((sizes * (sizes - 1) / 2).sum())
