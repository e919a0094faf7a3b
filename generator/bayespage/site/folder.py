"""A site's folder during a build: its lock, and where new files wait until they move into place."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import BaseFileLock, FileLock, Timeout

from ..progress import Progress
from ..storage.atomic import STAGED, replace_file, report_write_errors
from .manifest import hash_pieces

_LOCK_FILE = ".bayespage.lock"
_STAGING_FOLDER = ".bayespage-staged"


@contextmanager
def lock_site(site: Path, progress: Progress) -> Iterator[None]:
    """Keep other builds out of a site, or each would drop the other's models from the manifest.

    It makes the folder if need be. Afterwards the lock's file is gone, and so is a new folder that stayed empty.
    """
    lock = FileLock(site / _LOCK_FILE)
    with report_write_errors(site):
        new_folders = [folder for folder in (site, *site.parents) if not folder.exists()]
        while not _try_lock(site, lock):
            progress(f"waiting for another build of {site}")
    try:
        with report_write_errors(site):
            _remove_leftovers(site)  # Those of a build that was killed.
        yield
    finally:
        _remove_leftovers(site)
        with suppress(OSError):  # Windows refuses, and there filelock removes the file itself.
            (site / _LOCK_FILE).unlink()
        lock.release()
        with suppress(OSError):  # Only an empty folder can be removed.
            for folder in new_folders:
                folder.rmdir()


def stage_site_file(site: Path, name: str, pieces: Iterable[bytes]) -> str:
    """Write a file aside, and return its hash. A full disk shows here, before any file of the site has changed."""
    with report_write_errors(site):
        (site / _STAGING_FOLDER).mkdir(exist_ok=True)
        with (site / _STAGING_FOLDER / name).open("wb") as stream:
            return hash_pieces(_copy_pieces(pieces, stream))


def _copy_pieces(pieces: Iterable[bytes], stream: BinaryIO) -> Iterator[bytes]:
    """Yield each piece, once it has been written to the stream."""
    for piece in pieces:
        stream.write(piece)
        yield piece


def move_into_place(site: Path, name: str) -> None:
    """Move a staged file into the site."""
    replace_file(site / _STAGING_FOLDER / name, site / name)


def _try_lock(site: Path, lock: BaseFileLock) -> bool:
    """Wait a moment for the lock, and tell whether the build can go on."""
    site.mkdir(parents=True, exist_ok=True)
    try:
        lock.acquire(timeout=0.1, poll_interval=0.02)
    except (Timeout, FileNotFoundError):  # Another build has the site, or has just failed and removed it.
        return False
    except OSError:  # The folder is read-only, or on a network disk with no locks.
        return True
    return True


def _remove_leftovers(site: Path) -> None:
    """Delete the staging folder and any temporary files."""
    shutil.rmtree(site / _STAGING_FOLDER, ignore_errors=True)
    for leftover in site.glob(STAGED):
        leftover.unlink()
