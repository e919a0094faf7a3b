"""What learning gives: the model, what to tell the author, and the means to assess it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..count.sample import Sample
from ..errors import Problem
from ..model import Model
from ..spec.page import Outcome
from ..spec.predictors import Options
from .estimator import Estimator


class Key(NamedTuple):
    """What the page of an identification key needs from its matrix, besides the model's numbers."""

    outcomes: dict[str, str | Outcome]  # As a spec's `outcomes`, with the matrix's groups, descriptions and pictures.
    mistakes: float
    unknown: list[list[int]]  # For each predictor, the outcomes whose cell is not known.
    grouping: Options  # The label of the column of groups, and those of its values.


@dataclass(frozen=True)
class Fit:
    """A fitted model. Only one from rows has an estimator, test rows and columns that were left out."""

    model: Model
    summary: list[str] = field(default_factory=list)  # What was read, with a line for each fact.
    notices: list[Problem] = field(default_factory=list)
    estimator: Estimator | None = None  # It holds the dataset, and can fit the model again.
    test: Sample | None = None  # The spec's `test` rows.
    left_out: Mapping[str, str] = field(default_factory=dict)  # The named columns that are not used, with the reason.
    key: Key | None = None  # Only a model from `traits` has one.
