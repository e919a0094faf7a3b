"""What a weight stands for: a number of cases, or one person's share of a survey."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...errors import InputError, Place
from ..sample import Sample
from .groups import count_groups, expect_equal_pairs, number_patterns
from .identifiers import split_name

_FEWEST_INDIVIDUALS = 20
_SHARE_OF_ONES = 0.1
_FREQUENCY_WORDS = frozenset(
    [
        "n",
        "freq",
        "frequency",
        "count",
        "counts",
        "cases",
        "frecuencia",
        "frequence",
        "effectif",
        "anzahl",
        "haufigkeit",
    ]
)


@dataclass(frozen=True)
class WeightSums:
    """The sums that describe the weights of some rows. Those of two sets of rows can be added."""

    rows: float = 0
    total: float = 0
    squares: float = 0
    is_survey: bool = False  # Whether some weight has a fraction, or saved counts say so.

    @classmethod
    def of(cls, weights: Floats) -> "WeightSums":
        """Return the sums of these weights [rows]."""
        return cls(len(weights), float(weights.sum()), float(weights @ weights), bool((weights % 1).any()))

    def plus(self, other: "WeightSums") -> "WeightSums":
        """Return the sums of both sets of rows together."""
        return WeightSums(
            self.rows + other.rows,
            self.total + other.total,
            self.squares + other.squares,
            self.is_survey or other.is_survey,
        )

    @property
    def effective_scale(self) -> float:
        """The factor that makes the weights total the effective number of cases, (Σw)² / Σw² (Kish, 1965)."""
        return self.total / self.squares if self.squares else 1.0

    @property
    def row_scale(self) -> float:
        """The factor that makes the weights total the number of rows."""
        return self.rows / self.total if self.total else 1.0


def check_frequencies(name: str, sample: Sample, has_every_column: bool, at: Place | None) -> None:
    """Refuse whole weights on rows that look like individuals, as they may be a survey's.

    A table of frequencies has many patterns with one case, or else few possible patterns, each in one row.
    `has_every_column` says that the sample is of one table and lacks none of its columns.
    """
    if sample.size < _FEWEST_INDIVIDUALS or np.mean(sample.cases.amounts <= 1) >= _SHARE_OF_ONES:
        return
    is_sparse = expect_equal_pairs(sample) < sample.size / 100
    if is_sparse or (has_every_column and _has_repeats(sample)):
        message = f"the weights in `{name}` could be numbers of cases, or a survey's weights"
        hint = f"if each row is one person, write `weight: {{column: {name}, kind: survey}}`\n"
        hint += "if each stands for that many cases, write `kind: frequency` there"
        raise InputError(message, at, hint)


def check_unused_frequency(inferred: Collection[str], kinds: Mapping[str, str], sample: Sample, at: Place) -> None:
    """Refuse a predictor such as `Freq` beside patterns that never repeat, as it may be the weight.

    `kinds` has the kind of every predictor, and `inferred` those to which no author gave one.
    """
    for name in inferred:
        if not _is_frequency_name(name, kinds) or name not in sample.columns:
            continue
        values, unread = sample.columns[name].numbers(())
        others = {other: column for other, column in sample.columns.items() if other != name and other in kinds}
        is_count = not unread.any() and ((values >= 0) & (values % 1 == 0)).all()
        are_patterns = all(kinds[other] == "categorical" or _is_whole(other, sample) for other in others)
        if is_count and others and are_patterns and not _has_repeats(Sample(others, sample.cases)):
            hint = f"if it does, write `weight: {name}`, or `--frequency-weight {name}` for a data file\n"
            hint += f"if it is a predictor, write `predictors: {{{name}: {{kind: gaussian}}}}`"
            raise InputError(f"`{name}` may say how many cases each row stands for", at, hint)


def _is_frequency_name(name: str, kinds: Mapping[str, str]) -> bool:
    """Say whether a column's name is a word for a frequency, such as `Freq`.

    A longer name that starts with such a word counts only if all the other columns are categorical.
    """
    words = split_name(name)
    if not words or words[0] not in _FREQUENCY_WORDS:
        return False
    if len(words) == 1 and not any(map(str.isdigit, name)):
        return True
    return all(kind == "categorical" for other, kind in kinds.items() if other != name)


def _is_whole(name: str, sample: Sample) -> bool:
    """Say whether all the numbers in a sampled column are whole."""
    return not np.nan_to_num(sample.columns[name].numbers().values % 1).any()


def _has_repeats(sample: Sample) -> bool:
    """Say whether two rows have the same cells and the same outcome."""
    patterns = number_patterns(sample.columns.values(), sample.size)
    outcomes = sample.cases.outcomes
    return count_groups(patterns) < sample.size and len(np.unique(patterns + outcomes * sample.size)) < sample.size
