"""The cache: values kept between runs, each valid for one version of the files and the program that made it."""

import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Generic, TypeVar

import xxhash
from platformdirs import user_cache_path

from ..errors import InputError
from .atomic import stage_file

Value = TypeVar("Value")

_KEPT_SECONDS = 30 * 24 * 3600  # An entry that is unused for so long is removed.
_WORTH_CACHING = 2**18  # Bytes. A smaller file is counted as fast as its counts are loaded.
_WORTH_HASHING_ONCE = 2**24  # Bytes.
_CHECKSUM_BYTES = 16
_MOST_UNSAVED = 50  # Files whose counts may wait in memory. The next build caches the next ones.


class Entry(Generic[Value]):
    """One slot in a part of the cache. A new value replaces the old. Any failure to read or write is a cache miss."""

    def __init__(self, part: str, key: str, version: bytes = b"") -> None:
        folder = find_cache_folder(part)
        self._path = folder and folder / xxhash.xxh3_128_hexdigest(key.encode(errors="replace"))
        self._version = _hash_program().encode() + version

    def load(self) -> Value | None:
        """Return the value, or None if it is absent, damaged or from another version."""
        if self._path is None:
            return None
        with suppress(OSError):
            stored = self._path.read_bytes()
            content = stored[_CHECKSUM_BYTES:]
            if stored[:_CHECKSUM_BYTES] == self._checksum(content):
                self._path.touch()
                value: Value = pickle.loads(content)
                return value
        return None

    def save(self, value: Value) -> None:
        """Store the value, and prune entries that have long been unused."""
        if self._path is None:
            return
        content = pickle.dumps(value, protocol=5)
        with suppress(OSError, InputError), stage_file(self._path, self._checksum(content) + content) as temporary:
            temporary.replace(self._path)
            _prune(self._path.parent)

    def remove(self) -> None:
        """Delete the stored value, if there is one."""
        if self._path:
            with suppress(OSError):
                self._path.unlink()

    def _checksum(self, content: bytes) -> bytes:
        """Return a hash of the content and the version together."""
        return xxhash.xxh3_128_digest(self._version + xxhash.xxh3_128_digest(content))


class CountCache(Generic[Value]):
    """The counts of large files. New counts are written only once the caller knows that they may be kept."""

    def __init__(self, is_worth_keeping: Callable[[Value], bool]) -> None:
        self._is_worth_keeping = is_worth_keeping
        self._entries: list[Entry[Value]] = []
        self._unsaved: list[tuple[Entry[Value], Value]] = []

    def load_or_count(self, path: Path | None, settings: str, count: Callable[[], Value]) -> Value:
        """Return `count()`, from the cache if this file was counted before with the same bytes and settings."""
        version = _find_version(path) if path else None
        if path is None or version is None:
            return count()
        entry: Entry[Value] = Entry("counts", f"{path.resolve()}\0{path}\0{settings}", version)
        self._entries.append(entry)
        counts = entry.load()
        if counts is None:
            counts = count()
            is_wanted = self._is_worth_keeping(counts) and len(self._unsaved) < _MOST_UNSAVED
            if is_wanted and _find_version(path) == version:  # The file did not change while it was read.
                self._unsaved.append((entry, counts))
        return counts

    def commit(self) -> None:
        """Write the new counts."""
        while self._unsaved:
            entry, counts = self._unsaved.pop()
            entry.save(counts)

    def discard(self) -> None:
        """Write nothing, and remove what earlier runs kept of the same files."""
        self._unsaved.clear()
        for entry in self._entries:
            entry.remove()


def is_large(path: Path) -> bool:
    """Say whether the file is large enough for its counts to be cached."""
    return path.is_file() and path.stat().st_size >= _WORTH_CACHING


def _find_version(path: Path) -> bytes | None:
    """Return the file's hash, or None if its counts are not to be cached."""
    try:
        return hash_file(path) if is_large(path) and find_cache_folder("counts") else None
    except OSError:  # Counting will say what is wrong.
        return None


def find_cache_folder(part: str) -> Path | None:
    """Return a folder that only this user can read, or None if caching is off or the folder cannot be made."""
    return _make_folder(os.environ.get("BAYESPAGE_CACHE"), part)


@cache
def _make_folder(setting: str | None, part: str) -> Path | None:
    """Make and return a part's folder under the cache that `setting` names. Return None if there is no cache."""
    if setting == "off":
        return None
    root = Path(setting).absolute() if setting else user_cache_path("bayespage", appauthor=False)
    try:
        (root / part).mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError:
        return None
    return root / part


@cache
def _prune(folder: Path) -> None:
    """Remove the entries that have long been unused. This runs once for each folder in a process."""
    for entry in folder.iterdir():
        if entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
            entry.unlink()


def stat_file(path: Path) -> tuple[int, ...]:
    """Return the file's size, times and inode. Outside Windows, every edit changes one of them."""
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def hash_file(path: Path) -> bytes:
    """Return a hash of the file's bytes. Outside Windows, a large file is read again only if its state has changed."""
    if path.stat().st_size < _WORTH_HASHING_ONCE or os.name == "nt":
        return _hash_content(path)
    return _hash_once(path.resolve(), stat_file(path))


@lru_cache(maxsize=256)
def _hash_once(path: Path, state: tuple[int, ...]) -> bytes:
    """Hash the file. `state` is here only as a part of the key under which the result is remembered."""
    return _hash_content(path)


def _hash_content(path: Path) -> bytes:
    digest = xxhash.xxh3_128()
    with path.open("rb") as stream:
        while chunk := stream.read(2**18):
            digest.update(chunk)
    return digest.digest()


@cache
def _hash_program() -> str:
    """Return a hash that changes with any of this program's files, and when a library is installed beside it."""
    code = Path(__file__).parent.parent
    templates = Path(import_module("bayespage.templates").__file__ or "").parent
    libraries = Path(xxhash.__file__).parent.parent
    statuses = [*_stat_files(code), *_stat_files(templates), libraries.stat()]
    stamps = [(status.st_mtime_ns, status.st_size) for status in statuses]
    return xxhash.xxh3_128_hexdigest(repr([sys.version, stamps]).encode())


def _stat_files(root: Path) -> list[os.stat_result]:
    """Return the status of each file under the folder, in a fixed order. Compiled Python is left out."""
    statuses = []
    for entry in sorted(os.scandir(root), key=lambda entry: entry.name):
        if not entry.is_dir():
            statuses.append(entry.stat())
        elif entry.name != "__pycache__":
            statuses += _stat_files(Path(entry))
    return statuses
