"""Which models the paths of a command name."""

from collections.abc import Iterable
from pathlib import Path

from ..errors import Errors, Place, suggestion
from ..storage.paths import fold_name, get_model_name, has_spec_suffix, match_glob


def find_models(paths: Iterable[Path], errors: Errors) -> list[Path]:
    """Return the specs in each folder, and each file itself. Those whose names clash are left out, with an error."""
    distinct = {}
    for path in _expand_globs(paths):
        for file in _list_files(path, errors):
            distinct[file.resolve()] = file
    by_name: dict[str, list[Path]] = {}
    for file in distinct.values():
        # Some disks ignore case, and `a.widget` would share a file with `a`.
        name = fold_name(get_model_name(file)).removesuffix(".widget")
        by_name.setdefault(name, []).append(file)
    models = []
    for name, (first, *others) in by_name.items():
        if name == "index":
            errors.add("a model cannot be named `index`: that page lists the models", Place(str(first)), "rename it")
        elif not others:
            models.append(first)
        for other in others:
            errors.add(f"this and {first} have one name, so they would share a page", Place(str(other)), "rename one")
    return models


def find_folders(paths: Iterable[Path]) -> list[Path]:
    """Return the folders that are built whole. One with no spec is an error, and does not count."""
    return [path for path in _expand_globs(paths) if path.is_dir() and list_specs(path)]


def list_specs(folder: Path) -> list[Path]:
    """Return the specs in a folder, in order."""
    return [file for file in sorted(folder.iterdir()) if _is_spec(file)]


def _expand_globs(paths: Iterable[Path]) -> list[Path]:
    """Replace each path such as `*.yaml` with its matches. The shells of Windows leave that to the program."""
    expanded = []
    for path in paths:
        matches = [] if path.exists() else match_glob(str(path), Path())
        expanded += matches or [path]
    return expanded


def _list_files(path: Path, errors: Errors) -> list[Path]:
    """Return a folder's specs, or the file itself. A missing path or a folder with no spec adds an error."""
    if path.is_dir():
        specs = list_specs(path)
        if not specs:
            hint = "`bayespage init` writes one; or name a data file"
            errors.add("this folder has no spec", Place(str(path)), hint)
        return specs
    text_file = path if path.exists() else Path(f"{path}.txt")
    if text_file.suffix == ".txt" and has_spec_suffix(Path(text_file.stem)) and text_file.exists():
        hint = f"rename it to `{text_file.stem}`; Windows and macOS may hide the ending"
        errors.add("an editor has added `.txt` to this spec's name", Place(str(text_file)), hint)
        return []
    if path.exists():
        return [path]
    neighbours = [neighbour.name for neighbour in path.parent.glob("*")]
    hint = suggestion(path.name, neighbours, otherwise="`bayespage init` writes a spec")
    errors.add("there is no such file or folder", Place(str(path)), hint)
    return []


def _is_spec(path: Path) -> bool:
    return not path.name.startswith(".") and has_spec_suffix(path) and path.is_file()
