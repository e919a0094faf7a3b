"""The ways to get a Classifier."""

import glob
import os
from pathlib import Path
from typing import Any

from ..checking import all_errors
from ..errors import InputError, Place, join_names
from ..pipeline import fit_spec
from ..progress import Progress, silent
from ..read import networks
from ..read.files import get_format
from ..spec import Spec, load_spec, parse_spec, spec_from
from ..spec.binding import keys_of
from ..spec.data_files import DataFile
from ..storage.paths import get_model_name, has_spec_suffix, match_files
from .classifier import Classifier
from .keys import refuse_key


def load(path: str | os.PathLike[str], **keys: Any) -> Classifier:
    """Fit a spec's model. A data or network file is fitted with every default, or with these keys of a spec."""
    return make_classifier(spec_at(Path(path), **keys))


def loads(text: str, *, name: str = "model", folder: str | os.PathLike[str] = ".") -> Classifier:
    """Fit the model of a spec given as YAML text. Its paths are relative to `folder`."""
    with all_errors():
        spec = parse_spec(text, name=name, folder=Path(folder), file="spec")
    return make_classifier(spec)


def fit(frame: Any, *, name: str = "model", **keys: Any) -> Classifier:
    """Fit a model to a pandas, polars or Arrow frame, or a dict of columns. The keys are those of a spec."""
    return make_classifier(spec_from({**keys, "data": "frame"}, name=name, file="fit"), frame=frame)


def make_classifier(spec: Spec, progress: Progress = silent, frame: object = None) -> Classifier:
    """Fit a spec's model. A frame stands in for its `data`."""
    return Classifier(spec, fit_spec(spec, progress, frame))


def spec_at(path: Path, **keys: Any) -> Spec:
    """Read a spec. For a data or network file, make one of the file and these keys."""
    if has_spec_suffix(path):
        if keys:
            message = f"{join_names(keys)} cannot be given beside a spec"
            raise InputError(message, Place(str(path)), "write it in the spec")
        with all_errors():
            return load_spec(path)
    spec = make_file_spec(path, keys)
    refuse_key(spec)
    return spec


def make_file_spec(path: Path, keys: dict[str, object]) -> Spec:
    """Make the spec of a data or network file, with these keys."""
    is_network = get_format(path) in networks.SUFFIXES
    keys = {"network": path.name, **keys} if is_network else _add_data_file(path.name, keys)
    with all_errors():
        return spec_from(keys, name=get_model_name(path), folder=path.parent, file=str(path))


def _add_data_file(name: str, keys: dict[str, object]) -> dict[str, object]:
    """Return the keys with this file as their `data`. Those that say how it is written, such as `sheet`, move there."""
    file_keys = {key: value for key, value in keys.items() if key in keys_of(DataFile) and key != "file"}
    other_keys = {key: value for key, value in keys.items() if key not in file_keys}
    return {"data": {"file": name, **file_keys} if file_keys else name, **other_keys}


def list_input_patterns(spec: Spec) -> list[str]:
    """Return the paths and globs, from the spec's folder, of all that the model and its page are made from."""
    from ..render import list_page_inputs

    patterns = spec.file_patterns()
    if spec.templates:
        patterns.append(f"{glob.escape(spec.templates)}/**")
    return [*map(str, patterns), *(str(path.absolute()) for path in list_page_inputs(spec))]


def list_input_files(spec: Spec) -> list[Path]:
    """Return the files that the model and its page are made from now."""
    paths = []
    for pattern in list_input_patterns(spec):
        paths += match_files(pattern, spec.folder)
    return list(dict.fromkeys(paths))
