"""A whole build: find the models, compile those that changed, then write the site."""

import sys
import threading
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from ..errors import Errors, Problem
from ..progress import Progress, silent
from .folder import lock_site
from .model_build import BuildCache, ModelBuild
from .model_paths import find_folders, find_models
from .writer import SiteWriter

Reporter = Callable[[ModelBuild], None]

_FEWEST_FORKED = 40  # Fewer models are built sooner by one process.


@dataclass(frozen=True)
class Builder:
    """Builds some models into a site, with the options of `build`, `check` or `serve`."""

    paths: Sequence[Path]  # Files, folders of specs, and globs.
    site: Path | None  # With None, the models are only checked.
    keys: Mapping[str, object] = field(default_factory=dict)  # Keys of a spec, for a data or network file.
    strict: bool = False
    index: bool = True
    replace: bool = False  # Whether a model may take the page that another source made.
    progress: Progress = silent
    say: Callable[[str], None] = silent  # It is told what was removed from the site.

    def build(self, report: Reporter) -> list[Problem]:
        """Build every model, and report each as it is done. Return the errors that belong to no one model."""
        errors = Errors()
        paths = find_models(self.paths, errors)
        if self.site is None:
            self._build_models(dict.fromkeys(paths), report)
            return errors.problems
        with errors.catch(), lock_site(self.site, self.progress):
            unchanged = {path: self._cache.find_unchanged(path) for path in paths}
            builds = self._build_models(unchanged, report)
            self._cache.save(builds)
            SiteWriter(self.site, self.replace, self.say).write(builds, find_folders(self.paths), self.index)
        return errors.problems

    @cached_property
    def _cache(self) -> BuildCache:
        assert self.site is not None
        return BuildCache(self.site, repr([self.keys, self.strict]))

    def _build_models(self, earlier: Mapping[Path, ModelBuild | None], report: Reporter) -> list[ModelBuild]:
        """Compile each model that has no earlier build to use. Report all in order, and return those with no error."""
        changed = [path for path, build in earlier.items() if build is None]
        successes = []
        with closing(self._compile(changed)) as new_builds:
            for earlier_build in earlier.values():
                build = earlier_build or next(new_builds)
                report(build)
                if not build.errors:
                    successes.append(build)
        return successes

    def _compile(self, paths: list[Path]) -> Generator[ModelBuild, None, None]:
        """Yield the build of each path in order, from several processes if there are many."""
        # The rest of the product, and numpy with it, is loaded only when there is a model to compile.
        from .compiler import compile_model

        compile_one = partial(compile_model, keys=self.keys, strict=self.strict, site=self.site)
        if _should_fork(len(paths)):
            from .processes import map_in_processes

            yield from map_in_processes(partial(compile_one, progress=silent), paths)
        else:
            yield from map(partial(compile_one, progress=self.progress), paths)


def _should_fork(models: int) -> bool:
    """Say whether forking is worthwhile and safe. It is safe on Linux, before Python or Arrow has started a thread."""
    is_safe = sys.platform == "linux" and threading.active_count() == 1 and "pyarrow" not in sys.modules
    return is_safe and models >= _FEWEST_FORKED
