"""What a page shows of a key and of groups: the pictures that a matrix names, and the labels of the groups."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from ..errors import Errors, InputError
from ..learn.fit import Key
from ..model.groups import Groups
from ..spec import Spec
from ..spec.predictors import Options
from .pictures import inline_picture
from .prose import find_pictures
from .publication import is_code

if TYPE_CHECKING:
    from ..read.matrix import Matrix


class GroupLabels(NamedTuple):
    """What templates see as `page.groups`."""

    labels: list[str]
    of_outcome: dict[int, str]  # The label of each grouped outcome's group.


def describe_groups(groups: Groups, key: Key | None) -> GroupLabels:
    """Label the groups. A code says little alone, so it is shown after the name of its column, as in `edible: no`."""
    grouping = key.grouping if key else Options()
    labels = []
    of_outcome: dict[int, str] = {}
    for name, members in zip(groups.names, groups.members, strict=True):
        label = grouping.attribute(name).label
        if grouping.label and (len(label) == 1 or is_code(label)):
            label = f"{grouping.label}: {label}"
        labels.append(label)
        of_outcome |= dict.fromkeys(members, label)
    return GroupLabels(labels, of_outcome)


def list_key_pictures(spec: Spec) -> list[str]:
    """Return the address of each picture that the spec's `traits` names."""
    return [address for address, _, _ in _find_pictures(spec)]


def check_key_pictures(spec: Spec, errors: Errors) -> None:
    """Add an error, with its row, for each picture of the spec's `traits` that cannot be shown."""
    for address, matrix, row in _find_pictures(spec):
        try:
            inline_picture(spec.folder, address, None)
        except InputError as error:
            for problem in error.problems:
                errors.add(problem.message, matrix.locate(row), problem.hint)


def _find_pictures(spec: Spec) -> Iterator[tuple[str, "Matrix", int]]:
    """Yield each picture's address, with the matrix and the row that name it."""
    if spec.traits is None:
        return
    from ..learn.stated.traits import read_texts, read_traits  # Other models do not wait for pyarrow.

    with suppress(InputError):  # The fit reports the matrix's own faults.
        matrix = read_traits(spec)
        for row, address in read_texts(spec, matrix, "image").items():
            yield address, matrix, row
        for row, description in read_texts(spec, matrix, "description").items():
            for address in find_pictures(description):
                yield address, matrix, row
