"""The author's rules on which answers count. templates/runtime/rules.js applies them in the same way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..cells.column import Column, blank_cells
from ..cells.units import convert_column
from ..kinds import BLANK, Discrete, Predictor
from .conditions import Condition, find_holding
from .guidance import Band, Guidance

_SAME_SPREAD = 1e-9  # Spreads this close are equal, so rounding never picks the answer that counts.

ScoreAlone = Callable[[str, Column], Floats]
"""Gives the log-likelihoods [cases, outcomes] of one predictor's answers, with no others."""


class Trigger(NamedTuple):
    """An alert, with the conditions that raise it."""

    when: Sequence[Condition]
    say: str


class Sifting(NamedTuple):
    """A batch of answers after the rules. The flags are [cases], by the predictor's name."""

    applying: dict[str, Column]  # The answers whose conditions hold, in the predictors' own units.
    counted: dict[str, Column]  # Those of them that move the chances.
    unmet: dict[str, Flags]  # Where an answer was given although its conditions fail.
    unread: dict[str, Flags]  # Where an answer that moves no chance was not understood.

    def add_ignored(self, ignored: Mapping[str, Flags], names: Sequence[str]) -> dict[str, Flags]:
        """Join the unmet and the unread answers to those that the arithmetic ignored, in the order of `names`."""
        joined = {}
        for name in names:
            parts = [each[name] for each in (ignored, self.unmet, self.unread) if name in each]
            if any(flags.any() for flags in parts):
                joined[name] = np.logical_or.reduce(parts)
        return joined


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules:
    """What stands between the answers and a model's arithmetic. A question is the index of a predictor."""

    when: Mapping[int, Sequence[Condition]]  # Each question comes after those that its conditions name.
    idle: Sequence[int]  # The questions that move no chance.
    count_once: Sequence[Sequence[int]]
    bands: Sequence[Band]
    alerts: Sequence[Trigger]

    def sift(
        self, predictors: Sequence[Predictor], columns: Mapping[str, Column], cases: int, score_alone: ScoreAlone
    ) -> Sifting:
        """Apply `units`, `when`, `evidence: false` and `count_once`, in that order."""
        applying = {each.name: _convert_units(each, columns[each.name]) for each in predictors if each.name in columns}
        unmet = {}
        for question, conditions in self.when.items():
            name = predictors[question].name
            if name in applying:
                fails = ~find_holding(conditions, predictors, applying, cases)
                unmet[name] = fails & _find_answered(predictors[question], applying[name])
                applying[name] = blank_cells(applying[name], fails)

        counted = dict(applying)
        unread = {}
        for question in self.idle:
            predictor = predictors[question]
            if predictor.name in counted:
                unread[predictor.name] = predictor.score(counted.pop(predictor.name)).ignored

        rivals = dict(counted)  # Each list chooses among all of its answers, whatever the other lists choose.
        for questions in self.count_once:
            present = [predictors[question] for question in questions if predictors[question].name in rivals]
            if len(present) > 1:
                unread |= {each.name: each.score(rivals[each.name]).ignored for each in present}
                strongest = _find_strongest(present, rivals, unread, score_alone)
                for position, each in enumerate(present):
                    counted[each.name] = blank_cells(counted[each.name], strongest != position)
        return Sifting(applying, counted, unmet, unread)

    def guide(self, predictors: Sequence[Predictor], sifting: Sifting, cases: int, focus: int | None) -> Guidance:
        """Return all that the cases' guidance needs besides their chances."""
        alerts = [
            (say, find_holding(when, predictors, sifting.applying, cases, may_hold=True)) for when, say in self.alerts
        ]
        return Guidance(focus, self.bands, alerts, _sum_variances(predictors, sifting.counted, cases))

    def export(self) -> dict[str, object]:
        """Return the rules for the script. templates/runtime/rules.d.ts describes them."""
        return {
            "when": [(question, _export_conditions(conditions)) for question, conditions in self.when.items()],
            "idle": self.idle,
            "countOnce": self.count_once,
            "bands": [band._asdict() for band in self.bands],
            "alerts": [{"when": _export_conditions(when), "say": say} for when, say in self.alerts],
        }


def _export_conditions(conditions: Sequence[Condition]) -> list[dict[str, object]]:
    return [condition.export() for condition in conditions]


def _convert_units(predictor: Predictor, column: Column) -> Column:
    """Return a column with each answer in another of the predictor's `units` converted to its own."""
    options = predictor.options
    return convert_column(column, options.answer_units, options.factors) if options.units else column


def _find_answered(predictor: Predictor, column: Column) -> Flags:
    """Return whether each cell is an answer, understood or not: [cases]. An attribute may look like "not known"."""
    if isinstance(predictor, Discrete):
        return np.not_equal(predictor.read_answers(column).codes, BLANK)
    return column.filled()


def _find_strongest(
    rivals: Sequence[Predictor], columns: Mapping[str, Column], unread: Mapping[str, Flags], score_alone: ScoreAlone
) -> Ints:
    """Return, for each case, the position of the rival whose log-likelihoods spread most. The first wins a tie.

    Only answers that were understood compete. One that rules an outcome out spreads without limit.
    """
    answered = [_find_answered(each, columns[each.name]) & ~unread[each.name] for each in rivals]
    all_logs = [score_alone(each.name, columns[each.name]) for each in rivals]
    with np.errstate(invalid="ignore"):
        spreads = np.array([np.ptp(logs, axis=1) for logs in all_logs])
    spreads[np.isnan(spreads)] = np.inf
    spreads[~np.array(answered)] = -1
    strongest: Ints = (spreads >= spreads.max(axis=0) - _SAME_SPREAD).argmax(axis=0)
    return strongest


def _sum_variances(predictors: Sequence[Predictor], counted: Mapping[str, Column], cases: int) -> Floats | None:
    """Return the log odds' variance [cases], or None for a model with no ratios. An uncertain answer adds none."""
    stated = [each for each in predictors if isinstance(each, Discrete) and each.ratios]
    if not stated:
        return None
    total = np.zeros(cases)
    for predictor in stated:
        if predictor.name in counted:
            codes = predictor.read_answers(counted[predictor.name]).codes
            variances = np.array([*(ratio.variance for ratio in predictor.ratios), 0])
            total += variances[codes.clip(-1, len(predictor.ratios))]
    return total
