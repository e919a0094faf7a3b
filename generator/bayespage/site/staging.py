"""One build's hold on a site's folder, and where its new files wait until they move into place."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..rules.atomic import STAGED, writing

_FOLDER = ".bayespage-staged"


@contextmanager
def held(site: Path) -> Iterator[None]:
    """Waits for any other build of this site, or each would drop the other's models from the manifest."""
    with ExitStack() as stack:
        with writing(site):
            for folder in [each for each in (site, *site.parents) if not each.exists()][::-1]:
                folder.mkdir(exist_ok=True)
                stack.callback(_remove_if_empty, folder)  # A build that fails leaves nothing.
            _lock(site, stack)
            _clear(site)  # Of what a killed build left.
        stack.callback(_clear, site)
        yield


def stage(site: Path, files: Mapping[str, bytes]) -> None:
    """A full disk shows here, before any file of the site has changed."""
    with writing(site):
        (site / _FOLDER).mkdir(exist_ok=True)
        for name, content in files.items():
            site.joinpath(_FOLDER, name).write_bytes(content)


def move_in(site: Path, name: str) -> None:
    site.joinpath(_FOLDER, name).replace(site / name)


def _lock(site: Path, stack: ExitStack) -> None:
    if sys.platform != "win32":
        import fcntl

        handle = os.open(site, os.O_RDONLY | os.O_DIRECTORY)
        stack.callback(os.close, handle)
        with suppress(OSError):  # Some network disks have no locks.
            fcntl.flock(handle, fcntl.LOCK_EX)


def _clear(site: Path) -> None:
    shutil.rmtree(site / _FOLDER, ignore_errors=True)
    for leftover in site.glob(STAGED):
        leftover.unlink()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
