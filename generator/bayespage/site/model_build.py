"""How the build of one model went, and the cache of earlier builds."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from ..assess.report import Report
from ..errors import Problem
from ..storage.cache import Entry, hash_file, stat_file
from ..storage.paths import match_files
from .manifest import has_files


class InputFiles(Struct, frozen=True):
    """The files that one model is made from."""

    path: Path  # Its spec or data file.
    patterns: Sequence[str] = ()  # The paths and globs that the spec names, from its folder.

    def find(self) -> list[Path]:
        """Return the spec or data file, and then the files that it names."""
        paths = [self.path]
        for pattern in self.patterns:
            paths += match_files(pattern, self.path.parent)
        return paths

    def stamp(self) -> object:
        """Return a value that changes when a file is saved, or a glob matches other files. It is quick to poll."""
        try:
            return [(path, stat_file(path)) for path in self.find()]
        except OSError:
            return None

    def hash(self) -> bytes | None:
        """Return a hash of every file's name and bytes, or None if one cannot be read."""
        try:
            return b"".join(bytes(path) + hash_file(path) for path in self.find())
        except OSError:
            return None


class ModelBuild(Struct, frozen=True):
    """What one model was made from, what was said of it, and the files that it made."""

    inputs: InputFiles
    stamp: object  # The stamp of the inputs before they were read.
    digest: bytes | None = None  # Their hash, if they are all that the model read and none changed.
    errors: Sequence[Problem] = ()
    notices: Sequence[Problem] = ()
    advice: Sequence[Problem] = ()
    summary: Sequence[str] = ()
    assessment: Report | None = None
    outcomes: Sequence[str] = ()
    entry: Mapping[str, object] = field(default_factory=dict)  # What the index says of it.
    hashes: Mapping[str, str] = field(default_factory=dict)  # By file name. A model with errors has no files.
    is_new: bool = False  # Whether its files were made in this build, and are staged.

    @property
    def path(self) -> Path:
        return self.inputs.path


class BuildCache:
    """A site's earlier builds, so that an unchanged model is not compiled again. Use it while the site is locked.

    A notice may quote a value that was left out, such as a rare outcome. A build with one is kept only in memory.
    """

    def __init__(self, site: Path, settings: str) -> None:
        self._site = site
        self._entry = Entry[dict[Path, ModelBuild]]("models", repr([str(Path.cwd()), str(site), settings]))
        self._builds = self._entry.load() or {}

    def find_unchanged(self, path: Path) -> ModelBuild | None:
        """Return the last build of a model, if its inputs are the same and the site still has its files."""
        build = self._builds.get(path)
        if build is None:
            return None
        stamp = build.inputs.stamp()
        if build.digest == build.inputs.hash() and has_files(self._site, build.hashes):
            return replace(build, stamp=stamp)
        return None

    def save(self, builds: Iterable[ModelBuild]) -> None:
        """Remember the new builds, and forget those whose spec is gone."""
        new = {build.path: replace(build, is_new=False) for build in builds if build.is_new and build.digest}
        if new:
            old = {path: build for path, build in self._builds.items() if path.exists()}
            self._builds = old | new
            self._entry.save({path: build for path, build in self._builds.items() if _is_cacheable(build)})


def _is_cacheable(build: ModelBuild) -> bool:
    return all(notice.is_cacheable for notice in build.notices)
