"""The numbers of a calibrated model, and how they score answers.

Each answer adds `weight × evidence + fade × correction` to an outcome's log-likelihood. The evidence and the
correction come from the predictor's table. The weight and the fade depend only on which questions were answered.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, cast

import numpy as np

from ..arrays import Flags, Floats, Ints, shares
from ..cells.column import Column
from ..kinds import UNREAD, Discrete, Predictor
from ..kinds.count import Count
from ..kinds.gaussian import Gaussian
from .evidence import Overlaps, Term, find_fade
from .plain import PlainAnswers

_TEXTBOOK_KEYS = ("probabilities", "mean", "sd")  # A table takes the place of these in the model's JSON.
_ADDED_CASES = 1.0  # Added to each count, as the tables were shrunk by at least so much.


class EvidenceTable(NamedTuple):
    """What each level of a predictor tells. A level is an attribute, or one of a number's knots."""

    evidence: Floats  # [levels, outcomes]: the logarithm of P(level | outcome) / P(level).
    correction: Floats  # [levels, outcomes]
    knots: Floats | None = None  # [levels], rising. Between two, a number is read off the straight line.
    near: Floats | None = None  # [levels, outcomes]: the cases at and near each knot.

    def locate(self, numbers: Floats | float) -> Floats:
        """Return each number's place among the knots. A place such as 2.5 lies between two rows."""
        assert self.knots is not None
        return np.asarray(np.interp(numbers, self.knots, np.arange(len(self.knots))))


class Reading(NamedTuple):
    """A column of answers, as places in a table."""

    table: EvidenceTable
    places: Ints | Floats  # [cases]: a row of the table, or with knots a place between two rows.
    answered: Flags  # [cases]. The place of a case with no answer means nothing.
    ignored: Flags  # [cases]: whether the answer was filled in but not understood.

    def weigh(self, weight: Floats, fade: Floats) -> Floats:
        """Return the log-likelihoods [cases, outcomes]. `weight` and `fade` are [cases], or [1] if all are alike."""
        evidence, correction, _, _ = self.table
        if len(weight) == 1:
            return self._look_up(weight * evidence + fade * correction)
        logs = weight[:, None] * self._look_up(evidence) + fade[:, None] * self._look_up(correction)
        logs[~self.answered] = 0
        return logs

    def _look_up(self, table: Floats) -> Floats:
        """Return a table's row [cases, outcomes] for each place. A place between two rows is interpolated."""
        rows = self.places.astype(np.intp, copy=False)
        found: Floats = table.take(rows, axis=0)
        if self.places.dtype == np.float64:
            rises = table.take(rows + 1, axis=0, mode="clip")
            rises -= found
            found += (self.places - rows)[:, None] * rises
        return found


@dataclass(frozen=True, eq=False)
class Calibration:
    """What a calibrated model adds to its predictors."""

    tables: tuple[EvidenceTable | None, ...]  # For each predictor. One with no table gives evidence of its own.
    overlaps: Overlaps
    usual: float  # How many answers a training row usually has.
    scales: Mapping[int, float] = field(default_factory=dict)
    """What multiplies the weight of a predictor with no table, whose ticks or words may overlap one another."""

    def score_answers(
        self, predictors: Sequence[Predictor], columns: Mapping[str, Column], cases: int, plain: PlainAnswers | None
    ) -> Iterator[Term]:
        """Yield a weighed term for each predictor that has a column of answers, and one for a lone case's `plain`."""
        readings = {}
        answered = np.zeros((len(predictors), cases), np.bool_)
        if plain is not None:
            answered[plain.predictors] = True
        for index, (predictor, table) in enumerate(zip(predictors, self.tables, strict=True)):
            if predictor.name in columns:
                readings[index] = _read_column(predictor, table, columns[predictor.name])
                answered[index] = readings[index].answered
        if (answered == answered[:, :1]).all():
            answered = answered[:, :1]  # Every case has the same weights.
        answers = answered.sum(axis=0)
        fade = find_fade(answers, self.usual)
        if plain is not None:
            weights = self.overlaps.find_weight(plain.predictors, answered, answers)
            yield Term(self._read_plain(plain).weigh(weights[:, 0], fade).sum(axis=0), {})
        for index, reading in readings.items():
            logs = np.zeros((1, 1))  # It broadcasts to every case and outcome.
            if answered[index].any():
                weight = self.scales.get(index, 1) * self.overlaps.find_weight(index, answered, answers)
                logs = reading.weigh(weight, fade)
            yield Term(logs, {predictors[index].name: reading.ignored})

    def _read_plain(self, plain: PlainAnswers) -> Reading:
        """Read one case's answers as if they were a column of answers to the joined table."""
        tables = cast("Sequence[EvidenceTable]", self.tables)
        between_knots = [tables[index].locate(number) for index, number in plain.numbers.items()]
        joined, starts = self._joined_table
        places = starts[plain.predictors] + np.array([*plain.attributes.values(), *between_knots])
        answered = np.ones(len(places), np.bool_)
        return Reading(joined, places, answered, ~answered)

    @cached_property
    def _joined_table(self) -> tuple[EvidenceTable, Ints]:
        """All the tables laid end to end, and the row at which each predictor's starts."""
        tables = [table for table in self.tables if table is not None]
        evidence = np.concatenate([table.evidence for table in tables])
        correction = np.concatenate([table.correction for table in tables])
        sizes = np.array([0 if table is None else len(table.evidence) for table in self.tables])
        return EvidenceTable(evidence, correction), sizes.cumsum() - sizes

    def export_predictor(self, index: int, predictor: Predictor) -> dict[str, object]:
        """Return a predictor's entry in the model's JSON."""
        entry = predictor.export()
        table = self.tables[index]
        if table is not None:
            entry = {key: value for key, value in entry.items() if key not in _TEXTBOOK_KEYS}
            if table.knots is not None:
                entry["knots"] = table.knots
            else:
                entry["commonness"] = _find_commonness(cast(Discrete, predictor))
            entry["evidence"] = table.evidence
            if table.correction.any():
                entry["correction"] = table.correction
        if self.scales.get(index, 1) != 1:
            entry["alone"] = self.scales[index]
        crowding, neighbours, amounts = self.overlaps
        return entry | {"crowding": crowding[index], "neighbours": neighbours[index], "overlaps": amounts[index]}

    def export_counts(self, index: int) -> dict[str, object]:
        """Return what the page's interval needs of a predictor, besides the predictor's own counts.

        `added` is a number of pseudo-cases for each count. It keeps the standard error below the table's largest
        evidence, as a table that was shrunk to almost 0 cannot err by much.
        """
        table = self.tables[index]
        if table is None:
            return {}
        largest = max(float(np.abs(table.evidence).max()), 0.001)
        added = round(max(_ADDED_CASES, 1 / largest**2), 1)
        return {"added": added} if table.near is None else {"added": added, "near": table.near}


def _read_column(predictor: Predictor, table: EvidenceTable | None, column: Column) -> Reading:
    """Read a predictor's answers as places in its table, or as its own evidence if it has no table."""
    if table is None:
        return read_own_evidence(predictor, column)
    if table.knots is None:
        return _read_attributes(cast(Discrete, predictor), table, column)
    numbers = column.numbers(predictor.options.answer_units)
    scaled, unread = cast(Gaussian | Count, predictor).scale(numbers)
    answered = ~np.isnan(scaled)
    return Reading(table, np.where(answered, table.locate(numbers.values), 0), answered, unread)


def _read_attributes(predictor: Discrete, table: EvidenceTable, column: Column) -> Reading:
    """Read a discrete predictor's answers. One that spreads over several attributes gets a row that mixes theirs."""
    codes, uncertain = predictor.read_answers(column)
    if len(uncertain):
        mix = shares(shares(uncertain) * _find_commonness(predictor))
        evidence = np.concatenate([table.evidence, np.log(mix @ np.exp(table.evidence))])
        table = EvidenceTable(evidence, np.concatenate([table.correction, mix @ table.correction]))
    return Reading(table, np.maximum(codes, 0), codes >= 0, codes == UNREAD)


def _find_commonness(predictor: Discrete) -> Floats:
    """Return P(attribute) [attributes], over all outcomes. It has three digits, which keeps the model's JSON short."""
    assert predictor.counts is not None
    exact = shares(predictor.counts.sum(axis=1) + _ADDED_CASES)
    return np.array([float(f"{share:.3g}") for share in exact.tolist()])


def read_own_evidence(predictor: Predictor, column: Column) -> Reading:
    """Read the answers to a predictor that has no table. Its own scores make a table with a row for each case."""
    logs, ignored = predictor.score(column)
    return Reading(EvidenceTable(logs, np.zeros_like(logs)), np.arange(len(logs)), column.filled() & ~ignored, ignored)
