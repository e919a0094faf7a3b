"""Saving what was counted, for `bayespage count`."""

from pathlib import Path

from ..count.counts_file import CountsFile, parse_counts_file
from ..errors import InputError, Place, Problem
from ..pipeline import count_spec
from ..progress import Progress, silent
from ..spec import Spec
from ..spec.networks import Search
from ..storage.atomic import write_atomically
from .loading import list_input_files

_OWNER_ONLY = 0o600


def save_counts(spec: Spec, path: Path, progress: Progress = silent) -> tuple[float, list[Problem]]:
    """Write the spec's counts, for their owner alone to read. Give how many cases they hold, and the notices."""
    if path.suffix.lower() != ".json":
        raise InputError("saved counts are known by their name", Place(str(path)), "end it in `.counts.json`")
    saved, notices = _count_rows(spec, progress) if spec.data is not None else (_count_tokens(spec), [])
    content = saved.as_json().encode()
    earlier = path.read_bytes() if path.exists() else None
    if earlier is not None and earlier != content:
        notices += _back_up(path, earlier, saved.source, spec)
    write_atomically(path, content, mode=_OWNER_ONLY)
    return sum(saved.cases), notices


def _count_rows(spec: Spec, progress: Progress) -> tuple[CountsFile, list[Problem]]:
    """Count the spec's rows, and return them as saved counts with the notices."""
    from ..count.notices import list_notices
    from ..learn.rows import save_dataset

    if isinstance(spec.network, Search):
        message = "the arrows are still to be learned, which counts cannot do"
        raise InputError(message, spec.network.at, "state each node's `parents:`")
    spec, dataset, arrows = count_spec(spec, progress, is_partial=True)
    return save_dataset(spec, dataset, arrows, progress), list(list_notices(dataset))


def _count_tokens(spec: Spec) -> CountsFile:
    """Return the spec's `tokens` as saved counts. Refuse a spec that has nothing to count."""
    from ..learn.stated.tokens import count_tokens

    if spec.tokens is None:
        hint = "only a model from `data` or `tokens` has counts to save"
        raise InputError("there is nothing to count", spec.at, hint)
    return count_tokens(spec)


def _back_up(path: Path, earlier: bytes, source: str, spec: Spec) -> list[Problem]:
    """Copy the counts that are about to be replaced to NAME.old, as their rows may be gone. Return the notices."""
    parse_counts_file(earlier, source, Place(str(path)))  # This raises for any other sort of file.
    notices = []
    if path.resolve() in map(Path.resolve, list_input_files(spec)):
        notices.append(Problem(f"{path} now holds the new rows too", hint="take them out of the spec"))
    backup = path.with_name(f"{path.name}.old")
    write_atomically(backup, earlier, mode=_OWNER_ONLY)
    notices.append(Problem(f"the counts that were in {path} are kept as {backup.name}"))
    return notices
