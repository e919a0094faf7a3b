"""Cells that list the options which someone ticked, such as `Cough, Fever`.

templates/runtime/kinds/choices.js reads a reader's answers by the same rules.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from .spelling import Matcher, spelling_key, trim

NOTHING_TICKED = ";"
"""A list with no option in it. An empty cell would mean "not known"."""

_NONE = frozenset(["none", "none of these", "none of the above"])
_STRONG_SEPARATOR = re.compile(r"[;|]")
_COMMA = re.compile(r",(?![^()]{0,200}\))")  # One inside brackets is part of an option.
_ANY_SEPARATOR = re.compile(f"{_STRONG_SEPARATOR.pattern}|{_COMMA.pattern}")
_CODES = re.compile(r"[1-9][0-9]?(?:,[1-9][0-9]?)*")


def split_cells(cells: Collection[str]) -> dict[str, list[str]]:
    """Return the options in each of a column's cells."""
    separator = _STRONG_SEPARATOR if _keeps_commas(cells) else _ANY_SEPARATOR
    return {cell: _split(cell, separator) for cell in cells}


def remove_options(cells: Collection[str], removed: Collection[str]) -> dict[str, str]:
    """Map each of a column's cells that lists one of these options to the same list without them."""
    separator = "; " if _keeps_commas(cells) else ", "
    shortened = {}
    for cell, options in split_cells(cells).items():
        kept = [option for option in options if option not in removed]
        if len(kept) < len(options):
            shortened[cell] = separator.join(kept) or NOTHING_TICKED
    return shortened


def _keeps_commas(cells: Collection[str]) -> bool:
    """Say whether a column separates its options with `;` or `|`, so that a comma is part of an option."""
    strong = {cell for cell in cells if cell != NOTHING_TICKED and _STRONG_SEPARATOR.search(cell)}
    return 2 * len(strong) >= sum("," in cell for cell in cells if cell not in strong)


def count_options(cases: Mapping[str, float]) -> dict[str, float]:
    """Return the cases of each spelling of an option, from the cases of each of a column's cells."""
    totals: defaultdict[str, float] = defaultdict(float)
    for cell, options in split_cells(cases).items():
        for option in dict.fromkeys(options):
            totals[option] += cases[cell]
    return {option: total for option, total in totals.items() if not says_none(option)}


def says_none(option: str) -> bool:
    """Say whether an option only says that nothing was ticked."""
    return spelling_key(option) in _NONE


def find_ticks(cell: str, options: Matcher) -> tuple[list[int], list[str]]:
    """Return the positions of the options that a cell ticks, and the pieces of it that are no option."""
    ticks = []
    unknown = []
    for part in _split(cell, _STRONG_SEPARATOR):
        has_own_commas = options.find(part) is not None
        for piece in [part] if has_own_commas else _split(part, _COMMA):
            position = options.find(piece)
            if position is not None:
                ticks.append(position)
            elif not says_none(piece):
                unknown.append(piece)
    return ticks, unknown


def are_lists(cases: Mapping[str, float]) -> bool:
    """Say whether a column's cells are lists of options. `cases` gives how often each cell occurs.

    In real lists, most options that follow another in one cell come first in some other cell. That is not so for the
    second part of `Paris, France` or `Yes, often`.
    """
    lists = {cell: list(map(spelling_key, options)) for cell, options in split_cells(cases).items()}
    leaders = {options[0] for options in lists.values() if options and any(map(str.isalnum, options[0]))}
    followers = 0.0
    recurring = 0.0
    for cell, options in lists.items():
        followers += cases[cell] * len(options[1:])
        recurring += cases[cell] * len(leaders.intersection(options[1:]) - set(options[:1]))
    return recurring > followers / 2


def find_code_list(cells: Iterable[str]) -> str:
    """Return the longest cell of a column that may list numbered options, as `1,4` may. Any other column gives "".

    A list never repeats an option, and none is 0, so `2,2` and `0,4` show decimals. Cells with one comma each are
    taken for decimals too, unless their numbers recur or rise as the options of a list do.
    """
    codes = set()
    for cell in map(trim, cells):
        if _CODES.fullmatch(cell):
            codes.add(cell)
        elif any(map(str.isdigit, cell)):
            return ""
    lists = [[int(code) for code in cell.split(",")] for cell in codes]
    longest = max(sorted(lists), key=len, default=[])
    if len(longest) < 2 or any(len(set(each)) < len(each) for each in lists):
        return ""
    followers = {code for each in lists for code in each[1:]}
    do_rise = len(followers) > 1 and all(each == sorted(each) for each in lists) and min(map(len, lists)) == 1
    if len(longest) > 2 or do_rise or are_lists(dict.fromkeys(codes, 1)):
        return ",".join(map(str, longest))
    return ""


def _split(text: str, separator: re.Pattern[str]) -> list[str]:
    """Return the trimmed parts of a text between its separators, without the empty ones."""
    return list(filter(None, map(trim, separator.split(text))))
