"""The record of which files in a site are ours, and the hashes by which they are known."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

import msgspec
import xxhash

from ..storage.atomic import write_atomically

_FILE_NAME = ".bayespage.json"


class Listing(msgspec.Struct):
    """A model in the site. The manifest is published with the rest, so its folder is known only by a hash."""

    folder: str
    spec: str  # The name of the file that it was built from.
    files: list[str]
    entry: Mapping[str, object]  # What the index says of it.


class Manifest(msgspec.Struct):
    """The files and models that bayespage wrote in a site."""

    format: int = 1
    hashes: dict[str, list[str]] = {}  # By file name. A file that is being replaced has its new hash, then its old.
    models: dict[str, Listing] = {}
    indexed: bool = False  # Whether index.html lists these models.

    @classmethod
    def read(cls, site: Path) -> "Manifest":
        """Read a site's manifest. If that fails, return an empty one, so that no file counts as ours."""
        try:
            manifest = msgspec.json.decode((site / _FILE_NAME).read_bytes(), type=cls)
        except (OSError, ValueError):
            return cls()
        # Listed files may be deleted, so a name must not lead out of the site.
        manifest.hashes = {name: hashes for name, hashes in manifest.hashes.items() if Path(name).name == name}
        return manifest

    def write(self, site: Path) -> None:
        """Write the manifest, unless the site has it already."""
        path = site / _FILE_NAME
        content = msgspec.json.encode(self, order="sorted") + b"\n"
        if not path.is_file() or path.read_bytes() != content:
            write_atomically(path, content)


def hash_pieces(pieces: Iterable[bytes]) -> str:
    """Hash a file's bytes. Line ends do not count, as Git may change those of a committed site."""
    digest = xxhash.xxh3_128()
    for piece in pieces:
        digest.update(piece.replace(b"\r\n", b"\n") if b"\r" in piece else piece)
    return digest.hexdigest()


def hash_site_file(path: Path) -> str | None:
    """Hash a file of the site, or return None if there is none. A folder gets "", which no file of ours has."""
    try:
        return hash_pieces([path.read_bytes()])
    except FileNotFoundError:
        return None
    except IsADirectoryError:
        return ""


def has_files(site: Path, hashes: Mapping[str, str]) -> bool:
    """Say whether the site has each of these files, with this hash."""
    try:
        return all(hash_site_file(site / name) == expected for name, expected in hashes.items())
    except OSError:
        return False


def hash_folder_path(folder: Path, site: Path) -> str:
    """Hash the path from the site to a folder of specs. It stays the same when the two are moved together."""
    folder = folder.resolve()
    site = site.resolve()
    path = Path(os.path.relpath(folder, site)) if folder.anchor == site.anchor else folder
    return hash_pieces([os.fsencode(path.as_posix())])[:12]
