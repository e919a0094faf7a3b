"""Any number of options from a list, such as the signs that a patient has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from .. import limits
from ..arrays import Flags, Floats, Ints, log
from ..cells.choices import count_options, find_ticks
from ..cells.column import Column
from ..cells.spelling import Matcher, Missing
from ..errors import join_names
from ..spec.predictors import Options
from .common.discrete import SpellingGroups, export_aliases, merge
from .common.predictor import AnswerScores, Cases, Fitting, Folds, Predictor, Smoothing, Unreadable
from .common.tallies import Table, subtract_counts


class _Ticks(NamedTuple):
    """What some spellings of a cell tick."""

    options: Flags  # [spellings, options]
    is_answer: Flags  # [spellings]: whether it is filled in and understood.
    unknown: dict[int, str]  # For each spelling that is not understood, its first piece that is no option.

    @classmethod
    def of(cls, spellings: Sequence[str], options: Matcher, size: int, missing: Missing) -> "_Ticks":
        """Read the spellings as lists of so many options."""
        ticks = cls(np.zeros((len(spellings), size), np.bool_), np.zeros(len(spellings), np.bool_), {})
        for row, spelling in enumerate(spellings):
            if spelling in missing and options.find(spelling) is None:
                continue
            positions, unknown = find_ticks(spelling, options)
            if unknown:
                ticks.unknown[row] = unknown[0]
            else:
                ticks.is_answer[row] = True
                ticks.options[row, positions] = True
        return ticks

    def count_cases(self, codes: Ints, cases: Cases, outcomes: int) -> tuple[Floats, Floats]:
        """Return the cases [options, outcomes] that tick each option, and the cases [outcomes] that answer at all."""
        flags = [*self.options.T, self.is_answer]
        amounts = cases.amounts
        sums = np.array([np.bincount(cases.outcomes, amounts * each[codes], outcomes) for each in flags], np.float64)
        return sums[:-1], sums[-1]


@dataclass(frozen=True, kw_only=True, eq=False)
class Choices(Predictor[Table, Options]):
    """A predictor whose answer ticks some of its attributes. Each is present or absent, as a Bernoulli predictor is.

    Its tally counts whole cells. They are split only by the fit, so saved counts allow other `attributes`.
    """

    family = "choices"

    attributes: tuple[str, ...]
    aliases: Mapping[str, str]  # The other texts that an answer may use, each with its attribute.
    probabilities: Floats  # [attributes, outcomes]: P(ticked | outcome).
    counts: Floats  # [attributes, outcomes]: the cases that ticked each.
    cases: Floats  # [outcomes]: the cases that answered.

    @classmethod
    def tally(cls, column: Column, cases: Cases, options: Options) -> Table:
        return Table.count(*column.labels(), *cases)

    @classmethod
    def fit(cls, name: str, tally: Table, options: Options, fitting: Fitting) -> Self:
        missing = fitting.missing.adapt(options.missing)
        if options.attributes is None:
            attributes, _, _, aliases = _find_options(tally, missing)
        else:
            attributes = tuple(options.attributes)
            aliases = options.aliases
        limits.ATTRIBUTES.check(len(attributes), f"`{name}` has {len(attributes):,} options", options.at)
        size = len(attributes) * max(fitting.outcomes, len(tally) // 20)
        limits.NUMBERS.check(size, f"`{name}` has too large a table", options.at)

        ticks = _Ticks.of(tally.keys, Matcher(attributes, aliases), len(attributes), missing)
        totals = tally.totals()
        for key, piece in ticks.unknown.items():
            if totals[key]:
                raise Unreadable(tally.keys[key], f"a list of {join_names(attributes)}, as it has `{piece[:60]}`")
        keys, outcomes, sums = tally.cells
        counts, cases = ticks.count_cases(keys, Cases(outcomes, sums[:, 0]), fitting.outcomes)
        return cls(
            name=name,
            options=options,
            attributes=attributes,
            aliases=aliases,
            probabilities=fitting.smoothing.share(counts, cases, 2),
            counts=counts,
            cases=cases,
        )

    @property
    def labels(self) -> list[str]:
        """The words that the page shows for each option."""
        return [self.options.attribute(name).label for name in self.attributes]

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self.attributes, self.aliases)

    def read_ticks(self, column: Column) -> tuple[_Ticks, Ints]:
        """Return what each spelling in the column ticks, and each row's spelling."""
        spellings, codes = column.labels()
        return _Ticks.of(spellings, self._matcher, len(self.attributes), column.missing), codes

    def score(self, column: Column) -> AnswerScores:
        ticks, codes = self.read_ticks(column)
        logs = _sum_logs(ticks.options, self.probabilities)
        logs[~ticks.is_answer] = 0
        return AnswerScores(logs.take(codes, axis=0), np.isin(codes, list(ticks.unknown)))

    def score_folds(self, tally: Table, column: Column, folds: Folds, fitting: Fitting) -> Floats:
        """Return each row's logs [rows, outcomes] under the counts without its fold. Cells are split only once.

        An option that only the fold has is unknown without it, so an answer that ticks one tells nothing.
        """
        ticks, codes = self.read_ticks(column)
        logs = []
        for rows, cases in folds.parts:
            held_counts, held_cases = ticks.count_cases(codes[rows], cases, fitting.outcomes)
            counts = subtract_counts(self.counts, held_counts)
            probabilities = fitting.smoothing.share(counts, subtract_counts(self.cases, held_cases), 2)
            is_lost = ~counts.any(axis=1) & (self.options.attributes is None)
            ticked = ticks.options[codes[rows]]
            fold_logs = _sum_logs(ticked[:, ~is_lost], probabilities[~is_lost])
            fold_logs[~ticks.is_answer[codes[rows]] | ticked[:, is_lost].any(axis=1)] = 0
            logs.append(fold_logs)
        return np.concatenate(logs)

    @property
    def size(self) -> int:
        return self.probabilities.size

    def parameters(self) -> dict[str, object]:
        aliases = export_aliases(self.aliases, self.attributes)
        return {"attributes": self.attributes, **aliases, "probabilities": self.probabilities}

    def export_counts(self, smoothing: Smoothing | None) -> dict[str, object]:
        added = smoothing.pseudocount(2) if smoothing else 0
        return {"labels": self.labels, "ticked": self.counts, "answered": self.cases, "added": added}


def _find_options(tally: Table, missing: Missing) -> SpellingGroups:
    """Return the options that a column's cells list, with their spellings merged."""
    cells = {cell: total for cell, total in zip(tally.keys, tally.totals().tolist(), strict=True) if total}
    cases = count_options({cell: total for cell, total in cells.items() if cell not in missing})
    return merge(list(cases), np.array(list(cases.values())), None, Missing([]))


def _sum_logs(ticked: Flags, probabilities: Floats) -> Floats:
    """Return the log-likelihoods [rows, outcomes] of ticks [rows, options], from P(ticked) [options, outcomes]."""
    logs = np.zeros((len(ticked), probabilities.shape[1]))
    for is_ticked, chances in zip(ticked.T, probabilities, strict=True):
        logs += np.where(is_ticked[:, None], log(chances), log(np.maximum(1 - chances, 0)))
    return logs
