"""Completes a predictor's options from the units in its cells, and from what its file declares of it."""

import re
from collections.abc import Set
from dataclasses import replace

from ...cells.numbers import FLAG, SYMBOLS
from ...cells.spelling import Matcher, Missing
from ...errors import InputError, join_names
from ...kinds import Table, Tally, get_kind
from ...read.rows import Declaration
from ...spec.predictors import Options

_NO_UNITS = frozenset(["st", "nd", "rd", "th", "am", "pm"])  # As in `2nd` and `9 am`.
_BARE = frozenset([""])
_MOST_UNITS = 3
_LAST_FLAG = re.compile(f"(?:^| ){FLAG}$")


def find_flagged(signs: Set[str]) -> dict[str, str]:
    """Map each sign that ends in a laboratory's flag, as `H` and `g/dL H` do, to its unit, or to "" if it has none.

    A sign that every number has is no flag. `L` means litres unless another lone flag is beside it.
    """
    if len(signs) < 2:
        return {}
    flagged = {sign: _LAST_FLAG.sub("", sign) for sign in signs if _LAST_FLAG.search(sign)}
    if [sign for sign, unit in flagged.items() if not unit] == ["L"]:
        del flagged["L"]
    return flagged


def _remove_flags(signs: Set[str]) -> set[str]:
    """Return the signs without any laboratory flags, so that only their units are left."""
    flagged = find_flagged(signs)
    return {flagged.get(sign, sign) for sign in signs}


def find_word_units(signs: Set[str]) -> set[str]:
    """Return the units that are words, each in one spelling."""
    if signs <= _BARE:
        return set()
    return {_fold_unit(sign) for sign in _remove_flags(signs) if sign and sign not in SYMBOLS}


def are_label_endings(signs: Set[str]) -> bool:
    """Say whether the words after a column's numbers are parts of labels, as in `2nd`, `14B` and `12 Main`."""
    words = find_word_units(signs)
    are_letters = len(words) > 1 and all(len(word) == 1 for word in words)
    return are_letters or len(words) > _MOST_UNITS or not words.isdisjoint(_NO_UNITS)


def apply_signs(name: str, options: Options, signs: Set[str]) -> Options:
    """Return the options with the one unit that a column's numbers carry, or refuse a mixture of units.

    "" among the signs stands for a bare number. `$5` may stand beside `5`. `5%` may not, and `5 kg` may only if the
    spec says that the unit is `kg`. A flag is not a unit, but an answer may carry it too.
    """
    if signs <= _BARE:
        return options
    flagged = sorted(find_flagged(signs))
    signs = _remove_flags(signs)
    spellings = sorted(signs - {""}, key=lambda sign: (not sign.islower(), sign.endswith("."), -len(sign), sign))
    if not spellings:
        return replace(options, signs=tuple(flagged)) if flagged else options
    units = set(map(_fold_unit, spellings))
    words = find_word_units(signs)
    found = join_names(sign or "no unit" for sign in sorted(signs))
    message = f"the numbers of `{name}` are written with {found}"
    if len(units) > 1 or signs >= {"", "%"}:
        hint = f"write them all in one unit; if they are labels, write `predictors: {{{name}: {{kind: categorical}}}}`"
        if signs == {"", "%"}:
            hint += "\nif a workbook's 12% stands beside 0.12, write `data: {file: …, percent: fraction}`"
        raise InputError(message, hint=hint)
    if words and options.unit and words != {_fold_unit(options.unit)}:
        raise InputError(f"{message}, and its `unit` is `{options.unit}`", options.at, f"write `unit: {spellings[0]}`")
    if words and not options.unit and "" in signs:
        hint = f"if all are in that unit, write `predictors: {{{name}: {{unit: {spellings[0]}}}}}`"
        if spellings == ["L"]:
            hint += "\nif `L` is a laboratory's flag for a low value, take it out of the cells"
        raise InputError(message, hint=hint)
    return replace(options, unit=options.unit or spellings[0], signs=(*spellings, *flagged))


def _fold_unit(unit: str) -> str:
    """Return one spelling for `lb`, `LB`, `lbs` and `lbs.`, or for `°C` and `C`."""
    unit = unit.lower().removesuffix(".").removeprefix("°") or unit
    return unit.removesuffix("s") if len(unit) > 2 else unit


def apply_declaration(options: Options, declared: Declaration, tally: Tally | None, missing: Missing) -> Options:
    """Return the options with the declared label, unit and order of attributes. Their kind is known already."""
    if declared.label and not options.label:
        options = replace(options, label=declared.label)
    if get_kind(options).is_numeric:
        return replace(options, unit=declared.unit) if declared.unit and not options.unit else options
    if options.attributes is not None or not declared.attributes or not isinstance(tally, Table):
        return options
    cells = [key for key, total in zip(tally.keys, tally.totals(), strict=True) if total]
    if options.kind == "choices":
        cells = [option.strip() for cell in cells for option in cell.split(";")]
    return replace(options, attributes=_find_used(declared.list_values(missing), cells, missing))


def _find_used(attributes: list[str], cells: list[str], missing: Missing) -> list[str] | None:
    """Return the attributes that the cells have, in order. None means that some cell is not among them."""
    matcher = Matcher(attributes)
    used = set()
    for cell in cells:
        position = matcher.find(cell)
        if position is not None:
            used.add(position)
        elif cell not in missing:
            return None
    return [attributes[position] for position in sorted(used)] or None
