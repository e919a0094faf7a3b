"""Groups of outcomes, such as the poisonous species, whose chances are added up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats


@dataclass(frozen=True)
class Groups:
    """A model's groups, in the order of their first outcomes. An outcome is in one group, or in none."""

    names: tuple[str, ...] = ()
    members: tuple[tuple[int, ...], ...] = ()  # The outcomes of each group.
    focus: int | None = None  # The group whose total is the headline.

    @classmethod
    def of(cls, groups: Sequence[str]) -> "Groups":
        """Return the groups, given each outcome's group name, or "" for an outcome in none."""
        members: dict[str, list[int]] = {}
        for outcome, group in enumerate(groups):
            if group:
                members.setdefault(str(group), []).append(outcome)
        return cls(tuple(members), tuple(map(tuple, members.values())))

    def add_up(self, chances: Floats) -> Floats:
        """Turn the chances [cases, outcomes] into totals [cases, groups]."""
        return np.column_stack([chances[:, list(outcomes)].sum(axis=1) for outcomes in self.members])

    def export(self) -> dict[str, object]:
        """Return the groups' part of the compiled model. It is empty where there are none."""
        fields: dict[str, object] = {}
        if self.names:
            fields["groups"] = list(zip(self.names, self.members, strict=True))
        if self.focus is not None:
            fields["focusGroup"] = self.focus
        return fields
