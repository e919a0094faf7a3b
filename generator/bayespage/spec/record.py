"""The base of every map whose keys are fixed, such as a data file's or a predictor's."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from ..errors import Errors, Place

NOT_A_KEY = {"key": False}
"""The metadata of a field that an author cannot write."""


@dataclass(frozen=True, kw_only=True)
class SpecRecord:
    """Each field is a key. Its annotation says what the key takes, and a text in the annotation describes it."""

    has_independent_keys: ClassVar[bool] = False
    """Whether the good keys still make sense when a faulty one is left at its default."""

    at: Place | None = field(default=None, metadata=NOT_A_KEY)

    @classmethod
    def claims(cls, keys: Mapping[str, object]) -> bool:
        """Say whether these keys show that a map is this record, where a map of the author's names is allowed too."""
        return False

    def check(self, name: str, errors: Errors) -> None:
        """Add the errors that an annotation cannot express. `name` is the key that the record stands under."""
