"""Decides which source a page belongs to: which may replace the page, and when the page is removed."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from ..storage.paths import fold_name, get_model_name, has_spec_suffix, is_same_file
from .manifest import Listing, has_files, hash_folder_path
from .model_build import ModelBuild
from .model_paths import list_specs


def may_replace(build: ModelBuild, new: Listing, old: Listing, site: Path) -> bool:
    """Say whether a model may replace the site's model of the same name without `--replace`."""
    if new.folder == old.folder and _is_same_source(build.path, build.path.with_name(old.spec)):
        return True
    if _is_spec_of_data(build, old, site):
        return True
    # A source that moved may keep a page which it leaves exactly as it is.
    return new.files == old.files and has_files(site, build.hashes)


def find_deleted_specs(models: Mapping[str, Listing], folders: Iterable[Path], site: Path) -> dict[str, Path]:
    """Return the specs that are gone from these folders, by the name of their model.

    A folder's build makes no page from a data or network file, so it takes none away either.
    """
    deleted = {}
    for folder in folders:
        folder_hash = hash_folder_path(folder, site)
        present = {fold_name(get_model_name(spec)) for spec in list_specs(folder)}
        for name, listing in models.items():
            spec = folder / listing.spec
            is_gone = listing.folder == folder_hash and fold_name(name) not in present and not spec.exists()
            if is_gone and has_spec_suffix(spec):
                deleted[name] = spec
    return deleted


def _is_same_source(new: Path, old: Path) -> bool:
    """Say whether two paths in one folder are one source. It may be renamed in letter case, or to `.yml`."""
    if old.exists():
        return is_same_file(new, old)
    return fold_name(new.name) == fold_name(old.name) or (has_spec_suffix(new) and has_spec_suffix(old))


def _is_spec_of_data(build: ModelBuild, old: Listing, site: Path) -> bool:
    """Say whether the old page came from a bare file that this spec reads, as after `bayespage init`."""
    _, *inputs = build.inputs.find()
    return any(path.name == old.spec and hash_folder_path(path.parent, site) == old.folder for path in inputs)
