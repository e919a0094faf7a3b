"""Converts fitted parameters, and the cases of each number, to and from saved counts.

A fit knows predictors, attributes and outcomes by index. Saved counts know them by name, as later rows may differ.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from statistics import NormalDist

import numpy as np

from ...arrays import Floats
from ...cells.spelling import Matcher
from ...count.counts_file import CountsFile, SavedLesson, SavedPoints, SavedWeighing
from ...count.dataset import Dataset
from ...kinds import Discrete, Moments, Predictor, find_kind
from ...kinds.gaussian import Gaussian
from .descent import Reals
from .knots import MOST_KNOTS, Points, choose_knots, find_nearest_knots
from .parameters import Parameters, choose_neighbours
from .rows import HeldOut, Levels, count_levels

_MOST_POINTS = 4 * MOST_KNOTS
_CASES_AT_A_POINT = 4  # On average, unless that leaves fewer points than knots.
_DECIMALS = 4
_NORMAL_SCORES = np.array([NormalDist().inv_cdf((step + 0.5) / _MOST_POINTS) for step in range(_MOST_POINTS)])


def save_points(name: str, points: Points, dataset: Dataset) -> SavedPoints:
    """Pool a number's cases at some round values, which are fine enough to choose knots from again."""
    values, outcomes, cases = points
    most = int(np.clip(cases.sum() / _CASES_AT_A_POINT, MOST_KNOTS, _MOST_POINTS))
    pooled = choose_knots(values, cases, dataset.columns[name].options.kind == "lognormal", most)
    counts = count_levels(find_nearest_knots(values, pooled), outcomes, cases, (len(dataset.outcomes), len(pooled)))
    return SavedPoints(name, pooled.tolist(), _table_to_dict(counts / dataset.scale, dataset.outcomes))


def restore_points(dataset: Dataset) -> dict[str, list[Points]]:
    """Return the saved cases of each number, by its name in the dataset. Outcomes may have been merged since."""
    columns = Matcher(dataset.columns)
    spellings = Matcher([*dataset.outcomes, *dataset.counts.outcomes])
    merged = np.concatenate([np.arange(len(dataset.outcomes)), dataset.merged_outcomes.rows])  # For each of those.
    points: dict[str, list[Points]] = {}
    for saved in chain.from_iterable(_list_points(file, spellings) for file in dataset.inputs.saved.values()):
        name = columns.find_name(saved.name)
        if name is None:
            continue
        counts = _dict_to_table(saved.cases, spellings, (len(merged), len(saved.values)))
        if name in dataset.scarce_numbers:
            counts[dataset.scarce_numbers[name][merged]] = 0
        spelling, point = np.nonzero(counts)
        found = Points(np.array(saved.values)[point], merged[spelling], counts[spelling, point] * dataset.scale)
        points.setdefault(name, []).append(found)
    return points


def _list_points(file: CountsFile, spellings: Matcher) -> Iterable[SavedPoints]:
    """Return a file's own points. Estimate them if it has none, or if they merge outcomes that are now apart."""
    named = file.points[0].cases if file.points else {}
    is_merged = any(name not in file.outcomes and spellings.find(name) is None for name in named)
    return file.points if named and not is_merged else _estimate_points(file)


def _estimate_points(file: CountsFile) -> Iterator[SavedPoints]:
    """Spread each number's cases over each outcome's normal curve, within the column's range."""
    for predictor in file.predictors:
        kind = find_kind(predictor.kind)
        if not issubclass(kind, Gaussian):
            continue
        moments = file.read_tally(predictor)
        assert isinstance(moments, Moments)
        for outcome in np.flatnonzero(moments.cases).tolist():
            cases = float(moments.cases[outcome])
            quantiles = moments.mean[outcome] + np.sqrt(moments.squares[outcome] / cases) * _NORMAL_SCORES
            values = list(map(kind.unscale, quantiles.clip(moments.low, moments.high).tolist()))
            yield SavedPoints(predictor.name, values, {file.outcomes[outcome]: [cases / len(values)] * len(values)})


def save_parameters(
    parameters: Parameters, predictors: Sequence[Predictor], parts: Sequence[Levels | HeldOut], outcomes: Sequence[str]
) -> SavedLesson:
    """Return the parameters as saved counts hold them. `parts` has the levels or the evidence of each predictor."""
    crowding, neighbours, amounts = parameters.overlaps
    saved = []
    for index in np.flatnonzero(parameters.is_known).tolist():
        predictor = predictors[index]
        part = parts[index]
        names = [predictors[neighbour].name for neighbour in neighbours[index]]
        weighing = SavedWeighing(
            name=predictor.name,
            crowding=round(float(crowding[index]), _DECIMALS),
            overlaps=dict(zip(names, amounts[index].round(_DECIMALS).tolist(), strict=True)),
            scale=parameters.scales.get(index),
        )
        if index in parameters.corrections and isinstance(part, Levels):
            tables = parameters.corrections[index].astype(np.float64).round(_DECIMALS)
            weighing.corrections = (_table_to_dict(tables[0], outcomes), _table_to_dict(tables[1], outcomes))
            weighing.attributes = list(predictor.attributes) if isinstance(predictor, Discrete) else []
            weighing.knots = [] if part.knots is None else part.knots.tolist()
        saved.append(weighing)
    return SavedLesson(
        cases=parameters.cases,
        clump=parameters.group_size,
        usual=parameters.usual,
        noise=parameters.noise,
        unity=parameters.concentration,
        predictors=saved,
    )


def restore_parameters(
    saved: SavedLesson, predictors: Sequence[Predictor], parts: Sequence[Levels | HeldOut], outcomes: Sequence[str]
) -> Parameters:
    """Return saved parameters, matched by name to these predictors. A new column, attribute or outcome gets zeros."""
    size = len(predictors)
    columns = Matcher([predictor.name for predictor in predictors])
    outcome_matcher = Matcher(outcomes)
    found = {}
    for weighing in saved.predictors:
        index = columns.find(weighing.name)
        if index is not None:
            found[index] = weighing
    crowding = np.zeros(size)
    overlaps: list[dict[int, float]] = [{} for _ in predictors]
    scales = {}
    corrections = {}
    for index, weighing in found.items():
        # A crowding is shared among all the other predictors, and there may now be more or fewer.
        crowding[index] = weighing.crowding * (size - 1) / max(len(saved.predictors) - 1, 1)
        for name, amount in weighing.overlaps.items():
            neighbour = columns.find(name)
            if neighbour is not None and neighbour != index:
                overlaps[index][neighbour] = amount
        part = parts[index]
        if isinstance(part, HeldOut):
            scales[index] = weighing.scale or 1.0
        elif weighing.corrections:
            shape = (len(outcomes), weighing.levels)
            tables = [_dict_to_table(rows, outcome_matcher, shape) for rows in weighing.corrections]
            moved = [_move_correction(table, weighing, predictors[index], part) for table in tables]
            corrections[index] = np.array(moved)
    return Parameters(
        cases=saved.cases,
        group_size=saved.clump,
        usual=saved.usual,
        is_known=np.isin(np.arange(size), list(found)),
        overlaps=choose_neighbours(crowding, overlaps),
        scales=scales,
        corrections=corrections,
        noise=saved.noise,
        concentration=saved.unity,
    )


def _move_correction(table: Floats, saved: SavedWeighing, predictor: Predictor, levels: Levels) -> Reals:
    """Return a saved correction on the predictor's present levels. Attributes match by name; knots are interpolated."""
    moved = np.zeros(levels.counts.shape)
    if isinstance(predictor, Discrete):
        attributes = Matcher(predictor.attributes)
        for name, column in zip(saved.attributes, table.T, strict=False):
            attribute = attributes.find(name)
            if attribute is not None:
                moved[:, attribute] = column
    elif levels.knots is not None and saved.knots:
        moved[:] = [np.interp(levels.knots, saved.knots, row) for row in table]
    return moved


def _table_to_dict(table: Floats, outcomes: Sequence[str]) -> dict[str, list[float]]:
    """Return a table [outcomes, columns] as a map from each outcome's name to its row."""
    return dict(zip(outcomes, table.tolist(), strict=True))


def _dict_to_table(rows: dict[str, list[float]], outcomes: Matcher, shape: tuple[int, int]) -> Floats:
    """Return a map from outcomes' names to rows as a table [outcomes, columns]. Unknown outcomes are dropped."""
    table = np.zeros(shape)
    for name, row in rows.items():
        outcome = outcomes.find(name)
        if outcome is not None:
            table[outcome] += row
    return table
