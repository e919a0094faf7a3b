"""The entries of `outcomes` and `attributes`. Each has a label, and may merge several values with `from`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, TypeAlias

from ..cells.spelling import trim
from ..errors import Errors
from .record import SpecRecord
from .values import Names, place


@dataclass(frozen=True, kw_only=True)
class ListedValue(SpecRecord):
    """One entry of `outcomes` or `attributes`."""

    label: Annotated[str, "The words shown for it."] = ""
    from_: Annotated[Names, "The values of the data that count as this one."] = field(default_factory=list)


Listing: TypeAlias = Sequence[str] | Mapping[str, str | ListedValue] | None


def list_aliases(listing: Listing) -> dict[str, str]:
    """Map each label and each `from` value to the name of its entry."""
    entries = _read_entries(listing)
    aliases = {entry.label: name for name, entry in entries.items() if entry.label}
    aliases |= {value: name for name, entry in entries.items() for value in entry.from_}
    return {alias: name for alias, name in aliases.items() if alias not in entries}


def has_merges(listing: Listing) -> bool:
    """Say whether some entry has `from`."""
    return any(entry.from_ for entry in _read_entries(listing).values())


def check_listing(listing: Listing, errors: Errors) -> None:
    """Add an error for two entries with one label, and for a value that two entries claim."""
    entries = _read_entries(listing)
    labelled: dict[str, str] = {}
    claimed = {name: name for name in entries}
    for name, entry in entries.items():
        label = trim(entry.label or name)
        first = labelled.setdefault(label, name)
        if first != name:
            hint = f"to merge them, write `{label}: {{from: [{first}, {name}]}}`; otherwise label them apart"
            errors.add(f"`{first}` and `{name}` are both shown as `{label}`", place(name), hint)
        for value in entry.from_:
            owner = claimed.setdefault(value, name)
            if owner != name:
                hint = "take it out of one `from`"
                errors.add(f"`{value}` stands for both `{owner}` and `{name}`", place(value), hint)


def _read_entries(listing: Listing) -> dict[str, ListedValue]:
    """Return the entries of a map as records. A plain list has neither labels nor `from`, and gives none."""
    if not isinstance(listing, Mapping):
        return {}
    return {name: ListedValue(label=entry) if isinstance(entry, str) else entry for name, entry in listing.items()}
