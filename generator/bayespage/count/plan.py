"""What to do with each column, as far as its name and the spec can tell."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from .. import limits
from ..cells.spelling import Matcher, Missing
from ..errors import InputError, Place, suggestion
from ..kinds import get_kind
from ..read.rows import ColumnHints, RowReader
from ..spec import Spec
from ..spec.listed import list_aliases
from ..spec.predictors import Options
from ..spec.values import place
from ..storage.json import to_json
from .people.identifiers import classify_name
from .people.privacy import Exclusion, Reason

_NO_NAME = re.compile(r"(Unnamed: \d+)?")  # pandas writes the longer form.


@dataclass(frozen=True)
class Plan:
    """All that counting needs to know of a spec."""

    outcome: str | None
    weight: str | None
    missing: Missing
    only: Sequence[str] | None
    ignore: Sequence[str]
    outcomes: Sequence[str] = ()
    """The outcomes that the spec lists. None of them ever means "not known"."""
    outcome_aliases: Mapping[str, str] = field(default_factory=dict)
    """Their labels and their `from` values, each with its outcome."""
    dash_outcomes: Sequence[str] = ()
    """The dashes that proved to be outcomes, as `-` is beside `+`."""
    typed: Mapping[str, Options] = field(default_factory=dict)
    """The columns whose kind is known, from the spec, from saved counts or from an earlier pass."""
    inferred: Collection[str] = ()
    """The typed columns whose kind no author stated. Their numbers are respelled as in the first pass."""
    untyped: Mapping[str, Options] = field(default_factory=dict)
    """The columns that the spec describes without giving a kind."""
    is_network: bool = False
    group: str | None = None
    """The column that the spec names as telling whose row each is."""
    samples_identifiers: bool = True
    """Whether columns named like identifiers are sampled even if ignored, as they tell which rows belong together."""
    skipped_outcomes: Collection[str] = ()
    """The spellings of the outcomes whose rows are passed over."""

    @classmethod
    def of(cls, spec: Spec) -> "Plan":
        """Make the plan for a first pass over a spec's rows. A column with listed attributes is categorical."""
        typed = {}
        untyped = {}
        idle = []  # Columns that are no evidence are not learned from, unless they may be a network's nodes.
        for name, options in spec.predictors.items():
            if not options.evidence and spec.network is None:
                idle.append(name)
            elif options.kind or options.attributes:
                typed[name] = options.with_kind(options.kind or "categorical")
            else:
                untyped[name] = options
        return cls(
            outcome=spec.outcome,
            weight=spec.weight_column.column if spec.weight_column else None,
            missing=Missing(spec.missing).with_columns({name: each.missing for name, each in spec.predictors.items()}),
            only=spec.only,
            ignore=[*spec.ignore, *idle],
            outcomes=list(spec.outcomes or ()),
            outcome_aliases=list_aliases(spec.outcomes),
            typed=typed,
            untyped=untyped,
            is_network=spec.network is not None,
            group=spec.group,
        )

    def narrow(self, columns: Mapping[str, Options]) -> "Plan":
        """Return the plan for reading only these predictors, whose kinds are now known."""
        return replace(self, only=list(columns), typed=columns, group=None, samples_identifiers=False)

    @cached_property
    def hints(self) -> ColumnHints:
        """What helps a reader to find the header."""
        named = [*(self.only or ()), *self.ignore, *self.typed, *self.untyped, self.group or ""]
        stated = [options for name, options in self.typed.items() if name not in self.inferred]
        attributes = [attribute for options in stated for attribute in options.attributes or ()]
        listed = [*self.outcomes, *self.outcome_aliases, *attributes]
        numeric = [name for name, options in self.typed.items() if get_kind(options).is_numeric]
        numeric += [self.weight] if self.weight else []
        return ColumnHints(self.missing, self.outcome, self.weight, named=named, listed=listed, numeric=numeric)

    def fingerprint(self) -> str:
        """Describe all that a file's counts depend on, as a key for the cache."""
        typed = [
            (name, options.kind, options.unit, options.aliases, name in self.inferred, options.tally_keys())
            for name, options in self.typed.items()
        ]
        columns = [self.outcome, self.weight, self.group, self.only, self.ignore, typed]
        described = {**self.untyped, **self.typed}
        own_missing = [(name, options.missing) for name, options in described.items() if options.missing is not None]
        outcomes = [self.outcomes, self.outcome_aliases, self.dash_outcomes, sorted(self.skipped_outcomes)]
        return to_json([columns, self.hints.named, self.hints.listed, self.missing.texts, own_missing, outcomes])


class Roles(NamedTuple):
    """The part that each column of one table plays. Columns are given by position."""

    outcome: int
    weight: int | None
    predictors: dict[int, Options | None]  # None where the kind is still to be inferred.
    left_out: dict[str, Exclusion]  # By name.
    identifiers: list[int]  # The other columns that may tell whose row each is. They are sampled, and not counted.
    verbatim: set[int]  # The columns of labels, in which `1,000` is no number.


def assign_roles(rows: RowReader, plan: Plan, at: Place) -> Roles:
    """Find the outcome, the weight and the predictors among a table's columns."""
    weight = _find_column(plan.weight, rows, at) if plan.weight else min(rows.find_role("weight"), default=None)
    group = None if plan.group is None else _find_column(plan.group, rows, at)
    outcome = _find_column(plan.outcome, rows, at) if plan.outcome else _find_default_outcome(rows, {weight, group})
    if outcome == weight:
        raise InputError(f"`{rows.names[outcome]}` cannot be both the outcome and the weight", place(plan.weight))
    if group is not None and group in (outcome, weight):
        raise InputError(f"`{plan.group}` cannot be the group, as it is the outcome or the weight", place(plan.group))

    matcher = Matcher(rows.names)
    typed = {matcher.find(name): options for name, options in plan.typed.items()}
    chosen = set(range(len(rows.names)) if plan.only is None else map(matcher.find, plan.only))
    chosen -= {outcome, weight, *map(matcher.find, plan.ignore)}
    chosen -= set(rows.find_role("ignored"))
    if group not in typed:
        chosen.discard(group)

    roles = Roles(outcome, weight, {}, {}, [], {outcome, *_find_label_columns(plan, matcher)})
    for index, name in enumerate(rows.names):
        if index in (outcome, weight) or (not name and index in rows.empty):
            continue
        if index not in chosen:
            if index == group or (plan.samples_identifiers and classify_name(name)):
                roles.identifiers.append(index)
                roles.verbatim.add(index)
        elif index in typed:
            roles.predictors[index] = typed[index]
        elif _NO_NAME.fullmatch(name):
            roles.left_out[name or f"column {index + 1}"] = Exclusion(Reason.NO_NAME)
        else:
            roles.predictors[index] = None
    limits.PREDICTORS.check(len(roles.predictors), f"there are {len(roles.predictors):,} predictors", at)
    return roles


def refuse_last_column(name: str, reason: str, at: Place | None) -> InputError:
    """Make the error for a last column that cannot be taken as the outcome."""
    message = f"the last column, `{name}`, does not look like an outcome: {reason}"
    hint = "name the outcome column with `outcome:` in a spec, or `--outcome` for a data file"
    return InputError(message, at, hint)


def _find_column(name: str, rows: RowReader, at: Place) -> int:
    """Return the position of a column that the spec names."""
    index = Matcher(rows.names).find(name)
    if index is None:
        hint = suggestion(name, filter(None, rows.names))
        if not rows.headed:
            hint += "; the file has no header"
        raise InputError(f"{at.file} has no column `{name}`", place(name) or at, hint)
    return index


def _find_default_outcome(rows: RowReader, taken: Collection[int | None]) -> int:
    """Return the position of the outcome that the file declares, or of the last column with cells and no other role."""
    unfit = {*taken, *rows.empty, *rows.find_role("ignored")}
    candidates = rows.find_role("outcome") or [index for index in range(len(rows.names)) if index not in unfit]
    return max(candidates, default=len(rows.names) - 1)


def _find_label_columns(plan: Plan, matcher: Matcher) -> list[int]:
    """Return the positions of the columns typed as labels or text, and of those that list options."""
    found = []
    for name, options in plan.typed.items():
        index = matcher.find(name)
        is_stated_label = name not in plan.inferred and not get_kind(options).is_numeric
        if index is not None and (is_stated_label or options.kind == "choices"):
            found.append(index)
    return found
