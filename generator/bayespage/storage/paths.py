"""Which files a path or a glob names."""

import glob
import unicodedata
from pathlib import Path

SPEC_SUFFIXES = (".yaml", ".yml")


def get_model_name(path: Path) -> str:
    """Return a model's NAME, which is its file's name without `.yaml`, `.csv.gz` or `.counts.json`."""
    return Path(path.stem if path.suffix.lower() == ".gz" else path.name).stem.removesuffix(".counts")


def has_spec_suffix(path: Path) -> bool:
    return path.suffix.lower() in SPEC_SUFFIXES


def fold_name(name: str) -> str:
    """Return one key for all the names that a disk may treat as one.

    Many disks ignore case, and how accents are encoded.
    """
    return unicodedata.normalize("NFD", name).casefold()


def is_same_file(first: Path, second: Path) -> bool:
    """Say whether both paths exist and lead to one file."""
    return first.exists() and second.exists() and first.samefile(second)


def match_files(pattern: str, folder: Path) -> list[Path]:
    """Return the files that a path or a glob names, relative to the folder, in a fixed order."""
    pattern = pattern.strip().replace("\\", "/")
    try:
        if (folder / pattern).is_file():
            return [folder / pattern]
        return [path for path in match_glob(pattern, folder) if path.is_file()]
    except (OSError, ValueError):
        return []


def match_glob(pattern: str, folder: Path) -> list[Path]:
    """Return the files and folders that a glob matches, in a fixed order."""
    found = glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207  (It passes over hidden files.)
    paths = [folder / name for name in sorted(found)]
    return [path for path in paths if not path.name.startswith("~$")]  # Office's lock files.
