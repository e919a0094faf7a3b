"""The end of a build: record the staged files in the manifest, then move each into place."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import cast

from ..errors import Errors, InputError, Place, join_names
from ..storage.atomic import delete_file, replace_file, report_write_errors
from ..storage.paths import fold_name, get_model_name, is_same_file
from .folder import move_into_place, stage_site_file
from .manifest import Listing, Manifest, hash_folder_path, hash_site_file
from .model_build import ModelBuild
from .ownership import find_deleted_specs, may_replace

_INDEX = "index.html"


class SiteWriter:
    """Writes one build into a locked site. It never replaces or deletes a file that the manifest does not know."""

    def __init__(self, site: Path, replace: bool, say: Callable[[str], None]) -> None:
        self._site = site
        self._replace = replace
        self._say = say
        self._manifest = Manifest.read(site)
        self._files_to_move: list[str] = []
        # The models and files that the site had before this build, by their folded names.
        self._old_models = {fold_name(name): name for name in self._manifest.models}
        self._old_hashes = {fold_name(name): hashes for name, hashes in self._manifest.hashes.items()}

    def write(self, builds: Sequence[ModelBuild], folders: Iterable[Path], index: bool) -> None:
        """Put these models in the site. Its other models stay, unless their spec is gone from one of the folders."""
        manifest = self._manifest
        if not builds and not manifest.models:
            return
        errors = Errors()
        with report_write_errors(self._site):
            models_before = dict(manifest.models)
            self._unlist_models_without_files()
            deleted_specs = find_deleted_specs(manifest.models, folders, self._site)
            lost_files = {spec: manifest.models.pop(name).files for name, spec in deleted_specs.items()}
            self._add_models(builds, errors)
            if manifest.models != models_before or any(build.is_new for build in builds):
                manifest.indexed = False
            if index and not self._has_current_index():
                with errors.catch():
                    self._add_index()
            with errors.catch():
                self._move_files()
                deleted_files = self._delete_unlisted_files(errors)
                manifest.write(self._site)
                self._report_deletions(lost_files, deleted_files)
        errors.raise_any()

    def _unlist_models_without_files(self) -> None:
        """Forget each model whose files the author has deleted."""
        for name, listing in list(self._manifest.models.items()):
            if not any((self._site / file).exists() for file in listing.files):
                del self._manifest.models[name]

    def _add_models(self, builds: Sequence[ModelBuild], errors: Errors) -> None:
        """Enter each build in the manifest. One that is refused adds its error, and the others go on."""
        folders = {build.path.parent for build in builds}
        folder_hashes = {folder: hash_folder_path(folder, self._site) for folder in folders}
        for build in builds:
            listing = Listing(folder_hashes[build.path.parent], build.path.name, list(build.hashes), build.entry)
            with errors.catch():
                self._add_model(build, listing)

    def _add_model(self, build: ModelBuild, listing: Listing) -> None:
        """Enter one model and its files in the manifest, in place of any older model of that name."""
        name = get_model_name(build.path)
        self._check_widget_is_free(name, build.path)
        old_name = self._find_model(name)
        if old_name and not self._replace:
            self._check_source(build, listing, self._manifest.models[old_name])
        if build.is_new:
            self._add_files(build.hashes)
        else:
            self._manifest.hashes |= {file: [file_hash] for file, file_hash in build.hashes.items()}
        if old_name:
            del self._manifest.models[old_name]
        self._manifest.models[name] = listing

    def _find_model(self, name: str) -> str | None:
        """Return the name under which the site lists this model, which may differ in letter case."""
        spellings = (name, self._old_models.get(fold_name(name)))
        return next((spelling for spelling in spellings if spelling in self._manifest.models), None)

    def _check_widget_is_free(self, name: str, path: Path) -> None:
        """Refuse `a.widget` beside `a`, as both have a file `a.widget.js`."""
        for twin in sorted({f"{name}.widget", name.removesuffix(".widget")} - {name}):
            if self._find_model(twin):
                raise InputError(f"this would share a file with the model `{twin}`", Place(str(path)), "rename one")

    def _check_source(self, build: ModelBuild, new: Listing, old: Listing) -> None:
        """Refuse a model that would replace the page of another source."""
        if not may_replace(build, new, old, self._site):
            source = f"`{old.spec}`" if old.folder == new.folder else f"`{old.spec}` in another folder"
            message = f"the site has a page of this name already, which was built from {source}"
            hint = "to replace that page, add --replace; to keep it, rename this file or build into another folder"
            raise InputError(message, Place(str(build.path)), hint)

    def _has_current_index(self) -> bool:
        """Say whether index.html lists the present models, and is still as it was written."""
        return self._manifest.indexed and self._manifest.hashes.get(_INDEX) == [hash_site_file(self._site / _INDEX)]

    def _add_index(self) -> None:
        """Render and stage index.html, and enter it in the manifest."""
        from ..render import IndexEntry, render_index

        entries = [cast(IndexEntry, listing.entry) for _, listing in sorted(self._manifest.models.items())]
        page = render_index(entries).encode()
        self._add_files({_INDEX: stage_site_file(self._site, _INDEX, [page])})
        self._manifest.indexed = True

    def _add_files(self, new_hashes: Mapping[str, str]) -> None:
        """Enter staged files in the manifest, and queue those that differ from the site's.

        If any would overwrite a file that is not ours, raise an error and enter none.
        """
        old_hashes = {name: hash_site_file(self._site / name) for name in new_hashes}
        for name, old in old_hashes.items():
            our_hashes = self._manifest.hashes.get(name) or self._old_hashes.get(fold_name(name), [])
            if old not in (None, new_hashes[name], *our_hashes):
                message = "this file was not written by bayespage, or was changed since, so it is left as it is"
                other_way = "build with --no-index" if name == _INDEX else "rename the spec"
                raise InputError(message, Place(str(self._site / name)), f"move or delete it, or {other_way}")
        for name, new in new_hashes.items():
            old = old_hashes[name]
            self._manifest.hashes[name] = [new] if old is None or old == new else [new, old]
            if old != new:
                self._files_to_move.append(name)

    def _move_files(self) -> None:
        """Move the queued files into place.

        The manifest is written first, with the old and the new hash of each file. So if the build is interrupted, the
        next one knows either version as its own.
        """
        manifest = self._manifest
        manifest.write(self._site)
        for name in self._files_to_move:
            move_into_place(self._site, name)
            manifest.hashes[name] = manifest.hashes[name][:1]

    def _delete_unlisted_files(self, errors: Errors) -> set[str]:
        """Delete our files that no model lists any more, and return their names."""
        manifest = self._manifest
        in_use = {name for listing in manifest.models.values() for name in listing.files}
        spellings = {fold_name(name): name for name in in_use}
        deleted = set()
        for name in sorted(manifest.hashes.keys() - in_use - {_INDEX}):
            path = self._site / name
            new_spelling = spellings.get(fold_name(name))
            with errors.catch():
                if new_spelling and is_same_file(path, self._site / new_spelling):
                    # The disk ignores case, so this is the new file. It may still have the old spelling.
                    replace_file(path, self._site / new_spelling)
                elif hash_site_file(path) in manifest.hashes[name]:
                    delete_file(path)
                    deleted.add(name)
                del manifest.hashes[name]
        return deleted

    def _report_deletions(self, lost_files: Mapping[Path, list[str]], deleted_files: set[str]) -> None:
        """Say which files went with each spec that is gone."""
        for spec, files in lost_files.items():
            names = [name for name in files if name in deleted_files]
            if names:
                self._say(f"removed {join_names(names)} from {self._site}, as {spec} is gone")
