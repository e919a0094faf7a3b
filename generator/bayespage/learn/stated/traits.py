"""Identification keys: the model of a matrix with one row for each outcome."""

from collections.abc import Sequence
from dataclasses import replace

from ...cells.spelling import Matcher, Missing
from ...errors import Errors, InputError, Problem, join_names
from ...read.matrix import Matrix, read_matrix
from ...read.rows import ColumnHints
from ...read.sources import list_sources
from ...spec import Spec
from ...spec.names import find_positions, match_entries
from ...spec.page import Outcome
from ...spec.predictors import Options
from ...spec.values import place
from ..assembly import build_model
from ..fit import Fit, Key
from ..outcomes import check_outcomes, order_outcomes
from .characters import Character, TraitColumn

_DESCRIBING_COLUMNS = ("description", "image")
_USUAL_MISTAKES = 0.05


def learn_traits(spec: Spec) -> Fit:
    """Return the model of a spec's `traits`."""
    if spec.editable:
        raise InputError("a key's numbers follow from its matrix, so it cannot be `editable`", spec.at, "remove it")
    matrix = read_traits(spec)
    names = list(matrix.columns)
    outcome = names[0] if spec.outcome is None else _find_column(spec.outcome, names)
    group_by = None if spec.group_by is None else _find_column(spec.group_by, names)
    if group_by == outcome:
        raise InputError(f"`{outcome}` names the outcomes", place(spec.group_by), "group them by another column")
    _check_names(matrix, outcome)
    outcomes, order = order_outcomes(spec, matrix.columns[outcome])

    errors = Errors()
    options = match_entries(spec.select_predictors(names), names, "a column", errors)
    missing = Missing(spec.missing)
    columns = {name: TraitColumn(matrix, name, order, options.get(name, Options()), missing) for name in names}
    asked = _choose_questions(spec, names, [outcome, group_by])
    mistakes = _USUAL_MISTAKES if spec.mistakes is None else float(spec.mistakes)
    notices = list(matrix.notices)
    characters = _make_characters([columns[name] for name in asked], mistakes, notices, errors)
    errors.raise_any()
    if not characters:
        raise InputError("the key has no character to ask about", matrix.at, "add a column for each")

    groups = [""] * len(outcomes)
    grouping = Options()
    if group_by is not None:
        groups = columns[group_by].read_groups()
        grouping = columns[group_by].options
        grouping = replace(grouping, label=grouping.label or group_by)
    described = _describe_outcomes(spec, matrix, outcomes, order, groups)
    predictors = [character.predictor for character in characters]
    model = build_model(replace(spec, outcomes=described), outcomes, predictors, None, outcome=outcome)
    key = Key(described, mistakes, [character.unknown for character in characters], grouping)
    return Fit(model, _summarise(outcome, outcomes, characters), notices, key=key)


def read_traits(spec: Spec) -> Matrix:
    """Return the matrix that a spec's `traits` names or holds."""
    assert spec.traits is not None
    named = [*(spec.only or ()), *spec.ignore, *spec.predictors, *filter(None, [spec.group_by])]
    expected = ColumnHints(Missing(spec.missing), spec.outcome, named=named, listed=list(spec.outcomes or ()))
    return read_matrix(list_sources(spec.traits, spec.folder), expected)


def read_texts(spec: Spec, matrix: Matrix, column: str) -> dict[int, str]:
    """Return the filled cells of the `description` or `image` column, by row. An ignored column gives none."""
    names = list(matrix.columns)
    position = Matcher(names).find(column)
    if position is None or Matcher(spec.ignore).find(column) is not None:
        return {}
    missing = Missing(spec.missing)
    return {row: cell for row, cell in enumerate(matrix.columns[names[position]]) if cell not in missing}


def _find_column(stated: str, names: Sequence[str]) -> str:
    """Return the matrix's own spelling of a column that the spec names."""
    [position] = find_positions([stated], names, "a column")
    return names[position]


def _check_names(matrix: Matrix, column: str) -> None:
    """Refuse a row with no name, and a name that has two rows."""
    errors = Errors()
    seen = set()
    for row, name in enumerate(matrix.columns[column]):
        if not name:
            errors.add(f"this row has no `{column}`", matrix.locate(row), "name its outcome, or delete it")
        elif name in seen:
            hint = "a key has one row for each outcome: join the rows, or name the column of names with `outcome:`\n"
            hint += "for rows that are each one case, write `data:` in place of `traits:`"
            errors.add(f"`{column}` has a second row for `{name}`", matrix.locate(row), hint)
            break
        seen.add(name)
    errors.raise_any()
    check_outcomes(matrix.columns[column], matrix.at)


def _choose_questions(spec: Spec, names: Sequence[str], taken: Sequence[str | None]) -> list[str]:
    """Return the columns to ask about: all but those that are taken, left out, or describe the outcomes."""
    wanted = range(len(names)) if spec.only is None else find_positions(spec.only, names, "a column")
    ignored = find_positions(spec.ignore, names, "a column")
    describing = Matcher(_DESCRIBING_COLUMNS)
    kept = [names[position] for position in wanted if position not in ignored]
    return [name for name in kept if name not in taken and describing.find(name) is None]


def _make_characters(
    columns: Sequence[TraitColumn], mistakes: float, notices: list[Problem], errors: Errors
) -> list[Character]:
    """Return the characters of the columns that have states or sizes, and give notice of those that tell nothing."""
    characters = []
    for column in columns:
        with errors.catch():
            character = column.make_character(mistakes)
            hint = f"write `ignore: [{column.name}]`"
            if character is None:
                notices.append(Problem(f"left out `{column.name}`: none of its cells is known", hint=hint))
                continue
            if character.holds_names:
                hint += f", or to ask it, `predictors: {{{column.name}: {{kind: categorical}}}}`"
                notices.append(Problem(f"left out `{column.name}`: it holds names or notes, not states", hint=hint))
                continue
            if character.predictor.size == len(column.cells):
                notices.append(Problem(f"`{column.name}` has one state, so it tells nothing", hint=hint))
            characters.append(character)
    return characters


def _describe_outcomes(
    spec: Spec, matrix: Matrix, outcomes: Sequence[str], order: Sequence[int], groups: Sequence[str]
) -> dict[str, str | Outcome]:
    """Return each outcome's entry. What the spec's `outcomes` says comes before what the matrix does."""
    descriptions = read_texts(spec, matrix, "description")
    images = read_texts(spec, matrix, "image")
    described: dict[str, str | Outcome] = {}
    for name, row, group in zip(outcomes, order, groups, strict=True):
        stated = spec.describe_outcome(name)
        described[name] = replace(
            stated,
            description=stated.description or descriptions.get(row, ""),
            image=stated.image or images.get(row, ""),
            group=stated.group or group,
        )
    return described


def _summarise(outcome: str, outcomes: Sequence[str], characters: Sequence[Character]) -> list[str]:
    """Return the lines that tell the author what was read: the outcomes, and the characters of each kind."""
    lines = [f"a key to {len(outcomes):,} outcomes in `{outcome}`: {join_names(outcomes, 4)}"]
    for kind, word in (("categorical", "states"), ("range", "sizes")):
        names = [each.predictor.name for each in characters if each.predictor.kind == kind]
        if names:
            lines.append(f"{word}: {join_names(names)}")
    return lines
