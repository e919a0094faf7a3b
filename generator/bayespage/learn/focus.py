"""The focus: the outcome whose chance matters most to the reader, whichever outcome leads."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..cells.spelling import Matcher, merge_spellings
from ..model.groups import Groups
from ..spec import Spec
from ..spec.names import find_positions
from ..spec.stated import DiagnosticTest

_YES = ("yes", "1", "true", "positive", "present")


def list_tests(spec: Spec) -> dict[str, DiagnosticTest]:
    """Return the predictors that the spec states as tests, by name."""
    entries = spec.probabilities if isinstance(spec.probabilities, dict) else {}
    return {name: entry for name, entry in entries.items() if isinstance(entry, DiagnosticTest)}


def find_groups(spec: Spec, outcomes: Sequence[str]) -> Groups:
    """Return the outcomes' groups. If the spec's `focus` names a group and no outcome, that group is their focus."""
    stated = [spec.describe_outcome(name).group for name in outcomes]
    shown = merge_spellings(Counter(filter(None, stated)))
    groups = Groups.of([shown.get(group, "") for group in stated])
    if spec.focus is None or spec.focus.lower() == "none" or Matcher(outcomes).find(spec.focus) is not None:
        return groups
    return replace(groups, focus=Matcher(groups.names).find(spec.focus))


def find_focus(spec: Spec, outcomes: Sequence[str]) -> int | None:
    """Return the index of the focus, or None if it is a group or the model has none.

    Unless the spec names it, it is the outcome that all its tests detect, or else the one of two that says yes.
    """
    if spec.focus is not None:
        groups = find_groups(spec, outcomes)
        awaits_groups = spec.group_by is not None and not groups.names  # The matrix has not been read.
        if spec.focus.lower() == "none" or groups.focus is not None or awaits_groups:
            return None
        what = "an outcome or a group" if groups.names else "an outcome"
        return find_positions([spec.focus], list(dict.fromkeys([*outcomes, *groups.names])), what)[0]
    if len(outcomes) != 2:
        return None
    matcher = Matcher(outcomes)
    detected = {matcher.find(test.detects) for test in list_tests(spec).values()}
    affirming = {index for index, name in enumerate(outcomes) if name.lower() in _YES}
    for candidates in (detected, affirming):
        if len(candidates) == 1:
            return next(iter(candidates))
    return None
