"""Writing a file so that it is always whole: the old one or the new."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import InputError, Place

STAGED = ".bayespage-*.tmp"
"""The glob that matches every temporary file."""

_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)  # Seconds between tries at a file that is open.


@contextmanager
def report_write_errors(path: Path) -> Iterator[None]:
    """Turn a failure to write the path into an InputError."""
    try:
        yield
    except OSError as error:
        hint = "if another program has it open, close it there" if isinstance(error, PermissionError) else ""
        raise InputError(f"this cannot be written: {error.strerror or error}", Place(str(path)), hint) from None


def replace_file(source: Path, target: Path) -> None:
    """Move a file over the target, in one step."""
    _change_when_closed(target, lambda: source.replace(target))


def delete_file(path: Path) -> None:
    """Delete a file, waiting a moment if another program has it open."""
    _change_when_closed(path, path.unlink)


def _change_when_closed(path: Path, change: Callable[[], object]) -> None:
    """Replace or delete a file, trying for a second if that is denied.

    Windows denies both while any program has the file open. A virus scanner or a web server does so only for a moment.
    """
    with report_write_errors(path):
        for pause in _PAUSES:
            with suppress(PermissionError):
                change()
                return
            time.sleep(pause)
        change()


@contextmanager
def stage_file(path: Path, content: bytes, mode: int = 0o666, durable: bool = False) -> Iterator[Path]:
    """Write the content to a temporary file beside the path, and yield that file for the caller to move into place.

    It is removed if the caller leaves it. `durable` waits until the bytes are on the disk.
    """
    temporary = path.with_name(STAGED.replace("*", os.urandom(12).hex()))
    try:
        with (
            report_write_errors(path),
            open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream,
        ):
            stream.write(content)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        yield temporary
    finally:
        temporary.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Write the file, making its folder if need be. A failure leaves the old file as it was."""
    with report_write_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with stage_file(path, content, mode, durable=True) as temporary:
            replace_file(temporary, path)
