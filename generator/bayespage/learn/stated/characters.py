"""The characters of an identification key: each column of its matrix becomes a predictor."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ... import limits
from ...arrays import Floats
from ...cells.numbers import explain_ambiguous_number, format_number
from ...cells.scales import Cycle
from ...cells.spelling import Matcher, Missing, spelling_key
from ...cells.traits import (
    SizeRange,
    find_cycle,
    is_plain_state,
    means_every_state,
    read_periods,
    read_range,
    read_states,
)
from ...errors import Errors, InputError, Place, join_names
from ...kinds import Predictor, SpellingGroups, Unreadable, merge
from ...kinds.categorical import Categorical
from ...kinds.range import Range
from ...read.matrix import Matrix
from ...spec.predictors import Options

_LARGEST_SIZE = 1e100  # Its square is still a number.
_NOT_KNOWN = ("unknown", "not known")  # Nobody sees these in a specimen, although they may be values in data.
_FEWEST_NAMES = 10  # In a smaller key, a true character may well have a state for each outcome.
_NAME_SHARE = 0.9
_HEADER_OF_NAMES = re.compile(r"(^|[ _])(name|note|comment|remark|species|taxon)s?$", re.IGNORECASE)


class Character(NamedTuple):
    """A key's predictor, and the outcomes for which it is not known."""

    predictor: Predictor
    unknown: list[int]
    holds_names: bool = False  # Whether its cells only name or describe the outcomes, as a common name does.


class TraitColumn:
    """One column of a key's matrix, which can be read as a character or as groups.

    `order` gives the matrix's row for each outcome.
    """

    def __init__(self, matrix: Matrix, name: str, order: list[int], options: Options, missing: Missing) -> None:
        self.name = name
        self.options = options
        self.cells = [matrix.columns[name][row] for row in order]
        self._matrix = matrix
        self._order = order
        self._missing = missing.adapt(options.missing)

    def make_character(self, mistakes: float) -> Character | None:
        """Return the column as a character, or None if no cell is known."""
        if self.options.kind not in (None, "categorical", "gaussian"):
            hint = "write `kind: categorical` for states, or `kind: gaussian` for sizes"
            raise InputError(f"a key has no `{self.options.kind}` characters", self.options.at, hint)
        known = [cell for cell in dict.fromkeys(self.cells) if self._is_known(cell)]
        ranges = {cell: read_range(cell, self._matrix.decimal) for cell in known}
        # `1,000-2,000` is a range, even while its decimal mark is in doubt.
        likely_ranges = {cell: found or read_range(cell, ".") for cell, found in ranges.items()}
        if ranges and self._holds_sizes(likely_ranges):
            return self._make_sizes(ranges, mistakes)
        return self._make_states(mistakes)

    def read_groups(self) -> list[str]:
        """Return each outcome's group, or "" where it is not known."""
        spellings = {cell: cell for cell in self.cells}
        groups = self._merge_states(spellings)
        name_of = {cell: groups.names[row] for cell, row in zip(spellings, groups.rows, strict=True) if row >= 0}
        return [name_of.get(cell, "") for cell in self.cells]

    def _is_known(self, cell: str) -> bool:
        """Say whether a cell holds a state or a size. `unknown` is a state only if the spec lists it as one."""
        if spelling_key(cell) in _NOT_KNOWN:
            return cell in (self.options.attributes or ())
        return cell not in self._missing and cell.strip("[] ") not in self._missing

    def _locate(self, cell: str) -> Place:
        """Return the place of the first cell with this text, for an error."""
        return self._matrix.locate(self._order[self.cells.index(cell)])

    def _holds_sizes(self, ranges: Mapping[str, SizeRange | None]) -> bool:
        """Say whether the column holds sizes, given each cell's range or None.

        If some cell is a true range, half of the cells must be readable, and the rest are taken for mistakes. Plain
        numbers are sizes only if every cell is one, and they are not just 0 and 1.
        """
        if self.options.kind or self.options.attributes is not None:
            return self.options.kind == "gaussian"
        read = [each for each in ranges.values() if each]
        if any(each.low != each.high for each in read):
            return 2 * len(read) >= len(ranges)
        is_absent_or_present = {each.low for each in read} <= {0, 1}
        return len(read) == len(ranges) and not is_absent_or_present

    def _make_sizes(self, ranges: Mapping[str, SizeRange | None], mistakes: float) -> Character:
        """Return the column as a character of size ranges, or raise the errors of its cells."""
        errors = Errors()
        unit = next((each.unit for each in ranges.values() if each and each.unit), "")
        unit = self.options.unit or unit
        for cell, found in ranges.items():
            with errors.catch():
                self._check_range(cell, found, unit)
        errors.raise_any()
        ends = {cell: (found.low, found.high) for cell, found in ranges.items() if found}
        table = np.array([ends.get(cell, (np.nan, np.nan)) for cell in self.cells])
        predictor = Range.of(self.name, replace(self.options, unit=unit), table, mistakes)
        return Character(predictor, predictor.unknown)

    def _check_range(self, cell: str, found: SizeRange | None, unit: str) -> None:
        """Refuse a cell that is no range, runs backwards, or has another unit than its column."""
        if found is None and self._matrix.decimal is None and read_range(cell, "."):
            raise explain_ambiguous_number(cell, self._locate(cell))
        if found is None or max(abs(found.low), abs(found.high)) > _LARGEST_SIZE:
            fault = "is not a range or a number"
            hint = "write it as `8-20` or `12.5`, or `?` if it is not known\n"
            hint += f"if the column lists states, write `predictors: {{{self.name}: {{kind: categorical}}}}`"
        elif found.low > found.high:
            fault = "runs backwards"
            hint = f"write `{format_number(found.high)} to {format_number(found.low)}`"
        elif found.unit not in ("", unit):
            fault = f"is not in `{unit}`"
            hint = "give the whole column in one unit"
        else:
            return
        raise InputError(f"`{self.name}` holds `{cell[:60]}`, which {fault}", self._locate(cell), hint)

    def _make_states(self, mistakes: float) -> Character | None:
        """Return the character in which P(state | outcome) = (1 − mistakes) × share + mistakes / states."""
        listed = Matcher(self.options.attributes or (), self.options.aliases)
        known = [cell for cell in dict.fromkeys(self.cells) if self._is_known(cell)]
        open_cells = [cell for cell in known if means_every_state(cell) and listed.find(cell) is None]
        known = [cell for cell in known if cell not in open_cells]
        cycle = self._find_cycle(known)
        weights = self._weigh_periods(known, cycle) if cycle else self._weigh_states(known, listed)
        spellings = {state: cell for cell, states in weights.items() for state in states}
        attributes, rows, _, aliases = self._merge_states(spellings)
        if cycle:
            aliases = _list_abbreviations(attributes, cycle) | aliases
        size = len(attributes)
        limits.ATTRIBUTES.check(size, f"`{self.name}` has {size:,} states", self._matrix.at)
        limits.NUMBERS.check(size * len(self.cells), f"`{self.name}` has too large a table", self._matrix.at)

        row_of = dict(zip(spellings, rows.tolist(), strict=True))
        shares = np.zeros((size, len(self.cells)))
        for outcome, cell in enumerate(self.cells):
            if cell in open_cells:
                shares[:, outcome] = 1
            for state, weight in weights.get(cell, {}).items():
                row = row_of[state]
                if row >= 0:
                    shares[row, outcome] = max(weight, shares[row, outcome])
        is_known = shares.any(axis=0)
        if not is_known.any():
            return None
        is_stated = self.options.kind or self.options.attributes is not None
        holds_names = not is_stated and _are_names(self.name, shares[:, is_known])
        shares[:, is_known] /= shares[:, is_known].sum(axis=0)
        shares[:, ~is_known] = shares[:, is_known].mean(axis=1, keepdims=True)
        probabilities = (1 - mistakes) * shares + mistakes / size
        predictor = Categorical(
            name=self.name, options=self.options, attributes=attributes, aliases=aliases, probabilities=probabilities
        )
        return Character(predictor, np.flatnonzero(~is_known).tolist(), holds_names)

    def _find_cycle(self, known: list[str]) -> Cycle | None:
        """Return the months, weekdays or seasons that the cells name, unless the spec lists any other attribute."""
        cycle = find_cycle(known)
        return cycle if cycle and None not in map(cycle.find, self.options.attributes or ()) else None

    def _weigh_states(self, known: list[str], listed: Matcher) -> dict[str, dict[str, float]]:
        """Return the weight of each state that each cell lists. `listed` finds the spec's own attributes."""
        plain = {spelling_key(state) for cell in known for state in read_states(cell) if is_plain_state(state)}

        def is_state(text: str) -> bool:
            return listed.find(text) is not None or spelling_key(text) in plain

        weights = {cell: read_states(cell, is_state) for cell in known}
        return weights | {cell: {cell: 1.0} for cell in self.cells if listed.find(cell) is not None}

    def _weigh_periods(self, known: list[str], cycle: Cycle) -> dict[str, dict[str, float]]:
        """Return the weight of each month, weekday or season that each cell covers. The spec may spell them."""
        stated = {cycle.find(name): name for name in self.options.attributes or ()}
        weights = {}
        for cell in known:
            periods = read_periods(cell, cycle)
            if periods is None:
                first, second, *_, last = cycle.steps
                hint = f"write it as `{first}-{second}; {last}`, or list the column's states under its `attributes`"
                raise InputError(f"`{self.name}` holds `{cell[:60]}`, which is no period", self._locate(cell), hint)
            weights[cell] = {stated.get(step, cycle.steps[step]): weight for step, weight in periods.items()}
        return weights

    def _merge_states(self, spellings: Mapping[str, str]) -> SpellingGroups:
        """Group the spellings that mean one state. Each maps to a cell that has it, for the place of an error."""
        stated = None if self.options.attributes is None else list(self.options.attributes)
        try:
            return merge(list(spellings), np.ones(len(spellings)), stated, self._missing, self.options.aliases)
        except Unreadable as unreadable:
            message = f"`{unreadable.cell[:60]}` is not among the `attributes` of `{self.name}`"
            hint = f"correct it, or add it to {join_names(stated or ())}"
            raise InputError(message, self._locate(spellings[unreadable.cell]), hint) from None


def _list_abbreviations(attributes: Sequence[str], cycle: Cycle) -> dict[str, str]:
    """Map the other ways to write each attribute, such as `sep` and `sept`, to that attribute."""
    names = {cycle.find(name): name for name in attributes}
    return {text: names[step] for text, step in cycle.positions.items() if step in names}


def _are_names(header: str, shares: Floats) -> bool:
    """Say whether a column only names the outcomes: nearly all share no state. `shares` is [states, outcomes]."""
    has_state = shares > 0
    is_shared = has_state.sum(axis=1) > 1
    stands_alone = ~has_state[is_shared].any(axis=0)
    may_be_names = len(stands_alone) >= _FEWEST_NAMES or _HEADER_OF_NAMES.search(header) is not None
    return may_be_names and bool(stands_alone.mean() >= _NAME_SHARE)
