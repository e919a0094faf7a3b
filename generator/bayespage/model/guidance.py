"""What a result says besides the chances: their interval, what to do, and any alerts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Flags, Floats, log
from ..kinds.common.ratios import Z_95
from .decision import TIE


class Band(NamedTuple):
    """What to do while the focus's chance is below a limit."""

    below: float | None  # None for a last band that has no end.
    say: str


class Guidance(NamedTuple):
    """The guidance for a batch of cases. A part that the model lacks is empty, or None."""

    focus: int | None
    bands: Sequence[Band]
    alerts: Sequence[tuple[str, Flags]]  # What each says, and [cases] whether it holds.
    variances: Floats | None  # [cases]: of the focus's log odds, from the intervals of the ratios that count.

    def list_fields(self, posterior: Floats, is_unusual: Flags) -> dict[str, Sequence[object]]:
        """Return `interval`, `action` and `alerts` for each case. `posterior` is [cases, outcomes]."""
        fields: dict[str, Sequence[object]] = {}
        if self.variances is not None:
            ends = self.find_interval(posterior).tolist()
            has_result = np.asarray(posterior.any(axis=1)).tolist()
            pairs = zip(ends, has_result, strict=True)
            fields["interval"] = [{"low": low, "high": high} if is_known else None for (low, high), is_known in pairs]
        if self.bands:
            fields["action"] = self.list_actions(posterior, is_unusual)
        if self.alerts:
            fields["alerts"] = self.list_alerts()
        return fields

    def find_interval(self, posterior: Floats) -> Floats:
        """Return the low and the high end of the focus's 95% interval, as [cases, 2]."""
        assert self.focus is not None and self.variances is not None
        reach = Z_95 * np.sqrt(self.variances)[:, None] * [-1, 1]
        with np.errstate(over="ignore", invalid="ignore"):
            log_odds = log(posterior[:, self.focus]) - log(posterior[:, 1 - self.focus])
            ends: Floats = 1 / (1 + np.exp(-log_odds[:, None] - reach))
        return ends

    def list_actions(self, posterior: Floats, is_unusual: Flags) -> list[str | None]:
        """Return each case's action. A chance on a limit goes up.

        A case has None if it has no result, no band, or an unusual number.
        """
        limits = [np.inf if band.below is None else band.below for band in self.bands]
        bands = np.searchsorted(limits, posterior[:, self.focus] + TIE, side="right")
        bands[~posterior.any(axis=1) | is_unusual] = len(limits)
        texts = [*(band.say for band in self.bands), None]
        return [texts[band] for band in bands.tolist()]

    def list_alerts(self) -> list[list[str]]:
        """Return what each case's alerts say. Several that say the same count as one."""
        _, first_flags = self.alerts[0]
        alerts: list[list[str]] = [[] for _ in first_flags]
        for text, holds in self.alerts:
            for row in np.flatnonzero(holds).tolist():
                if text not in alerts[row]:
                    alerts[row].append(text)
        return alerts
