"""The parameters that a calibrated model fits beyond its counts, and how those of separate rows are averaged."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Flags, Floats, shares
from ...model.evidence import Overlaps
from .descent import Reals
from .overlap import NEIGHBOURS
from .rows import Levels

_UNKNOWN_CROWDING = 1.0  # For a predictor that none of the rows answered.
_SLIGHT_CROWDING = 0.05  # It keeps the logarithm of a crowding of 0 finite.
_HALF_TRUSTED_CASES = 60


@dataclass(frozen=True)
class Parameters:
    """The overlaps and corrections that were fitted to some rows. They hold no rows, so saved counts can carry them."""

    cases: float  # How many they were fitted to, which may be a sample of all.
    group_size: float  # How many cases are usually one person's.
    usual: float  # How many answers a row usually has.
    is_known: Flags  # [predictors]: whether any row answered it.
    overlaps: Overlaps
    scales: Mapping[int, float]  # How much a lone answer counts, for the predictors that have no table.
    corrections: Mapping[int, Reals]  # [2, outcomes, levels]: the best and the loose, for the predictors with any.
    noise: float
    """The mean square that the loose corrections would have if the fits that they average were pure noise."""
    concentration: float = 1.0
    """The sum of the squared shares of the fits that were averaged: 1 for one fit, and 1/n for n equal fits."""

    def shrink_corrections(self) -> "Parameters":
        """Return these parameters with corrections that count for less, the fewer cases they were fitted to.

        It suits tables that rest on many more cases, as a few rows then correct them mostly by luck.
        """
        trust = self.cases / (self.cases + _HALF_TRUSTED_CASES)
        corrections = {index: trust * table for index, table in self.corrections.items()}
        return replace(self, corrections=corrections, noise=trust**2 * self.noise)

    def blend_corrections(self, levels: Mapping[int, Levels]) -> dict[int, Reals]:
        """Mix each predictor's best and loose corrections into the one to publish [outcomes, levels].

        A correction that is best for a small part of the rows is shrunk too far for all of them. So the more fits were
        averaged, the more the loose corrections count, but only as far as the fits agree (James and Stein, 1961).
        """
        mean_square = max(measure_mean_square(self.corrections, levels), 1e-12)
        agreement = max(1 - self.noise / mean_square, 0)
        loose_share = min(agreement, 1 - self.concentration)
        blended = {}
        for index, (best, loose) in self.corrections.items():
            blended[index] = self.concentration * best + loose_share * loose
        return blended


def measure_mean_square(corrections: Mapping[int, Reals], levels: Mapping[int, Levels]) -> float:
    """Return the loose corrections' mean square over the cases, summed over the predictors and outcomes."""
    total = 0.0
    for index, (_, loose) in corrections.items():
        total += float((loose**2).sum(axis=0) @ shares(levels[index].counts.sum(axis=0)))
    return total


def average_parameters(fits: Sequence[Parameters]) -> Parameters:
    """Average the parameters of separate rows, weighted by their cases. All must have the same levels."""
    cases = np.array([fit.cases for fit in fits])
    case_shares = shares(cases)
    known = np.array([fit.is_known for fit in fits])  # [fits, predictors]
    weights = known * cases[:, None] / np.maximum(cases @ known, 1e-12)

    corrections: dict[int, Reals] = {}
    for fit, share in zip(fits, case_shares, strict=True):
        for index, table in fit.corrections.items():
            corrections[index] = corrections.get(index, 0) + share * table

    scaled = {index for fit in fits for index in fit.scales if fit.is_known[index]}
    scales = {}
    for index in scaled:
        scales[index] = float(weights[:, index] @ [fit.scales.get(index, 1) for fit in fits])

    return Parameters(
        cases=float(cases.sum()),
        group_size=float(case_shares @ [fit.group_size for fit in fits]),
        usual=float(case_shares @ [fit.usual for fit in fits]),
        is_known=known.sum(axis=0) > 0,
        overlaps=_merge_overlaps([fit.overlaps for fit in fits], weights),
        scales=scales,
        corrections=corrections,
        noise=float(case_shares**2 @ [fit.noise for fit in fits]),
        concentration=float(case_shares**2 @ [fit.concentration for fit in fits]),
    )


def _merge_overlaps(parts: Sequence[Overlaps], weights: Floats) -> Overlaps:
    """Average several overlaps. `weights` [parts, predictors] sums to 1 for each predictor that some part knows."""
    # Crowdings are fitted as logarithms. In a plain mean, one fit that silenced a predictor would outvote the rest.
    logs = np.log(np.array([part.crowding for part in parts]) + _SLIGHT_CROWDING)
    crowding = np.maximum(np.exp((weights * logs).sum(axis=0)) - _SLIGHT_CROWDING, 0)
    totals: list[Counter[int]] = [Counter() for _ in crowding]
    for part, weight in zip(parts, weights, strict=True):
        amounts = (part.amounts * weight[:, None]).tolist()
        for total, neighbours, own in zip(totals, part.neighbours.tolist(), amounts, strict=True):
            total.update(dict(zip(neighbours, own, strict=True)))
    return choose_neighbours(np.where(weights.any(axis=0), crowding, _UNKNOWN_CROWDING), totals)


def choose_neighbours(crowding: Floats, overlaps: Sequence[Mapping[int, float]]) -> Overlaps:
    """Keep each predictor's largest overlaps as its neighbours, and add its other overlaps to its crowding.

    `overlaps` has a map for each predictor, from another predictor's index to their overlap.
    """
    size = len(crowding)
    width = min(NEIGHBOURS, size - 1)
    neighbours = np.zeros((size, width), np.intp)
    amounts = np.zeros((size, width))
    for index, own in enumerate(overlaps):
        spare = {(index + step) % size: 0.0 for step in range(1, width + 1)}  # They fill the places that are left.
        largest = sorted({**spare, **own}.items(), key=lambda pair: -pair[1])[:width]
        neighbours[index] = [neighbour for neighbour, _ in largest]
        amounts[index] = [amount for _, amount in largest]
    rest = np.array([sum(own.values()) for own in overlaps]) - amounts.sum(axis=1)
    return Overlaps(crowding + np.maximum(rest, 0), neighbours, amounts)
