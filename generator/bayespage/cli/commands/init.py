"""`bayespage init`: write a commented spec to start from, and the schema that editors check it by."""

import json
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from ...api import Classifier, make_classifier
from ...api.keys import find_key_outcome
from ...api.loading import make_file_spec
from ...api.starter import starter_spec
from ...errors import InputError, Place
from ...spec import Spec
from ...spec.schema import json_schema
from ...storage.atomic import write_atomically
from ...storage.paths import has_spec_suffix
from ..console import Console, format_command
from . import read_spec_keys, write_new_file


def run(options: Namespace, console: Console) -> None:
    """Write a starter spec, for the data file if one is given, and the JSON Schema beside it.

    A data file with errors gets a spec too, as the keys that settle them must be written somewhere.
    """
    spec = _make_spec(options) if options.data else None
    classifier = _fit_or_report(spec, options.data, console) if spec else None
    path = options.output or Path("models", f"{_choose_name(spec)}.yaml")
    write_new_file(path, starter_spec(path.parent, options.data, spec, classifier))
    write_atomically(path.with_name(".bayespage.schema.json"), json.dumps(json_schema()).encode())
    if classifier:
        for line in classifier.summary:
            console.say(line)
    first_step = "settle the errors above in it or in the data, and then" if console.failed else "now"
    console.say(f"wrote {path}; {first_step} run {format_command('serve', path)}", heading=True)


def _make_spec(options: Namespace) -> Spec:
    """Make the spec of the file, as an identification key if it looks like one."""
    if has_spec_suffix(options.data):
        raise InputError("init takes a data or network file", Place(str(options.data)), "name the new spec with -o")
    spec = make_file_spec(options.data, read_spec_keys(options))
    names = find_key_outcome(spec)
    return spec if names is None else replace(spec, data=None, traits=spec.data, outcome=names)


def _fit_or_report(spec: Spec, file: Path, console: Console) -> Classifier | None:
    """Fit the file's model, or show its errors and give None. A missing file or a bad network still raises them."""
    try:
        return make_classifier(spec, console.progress)
    except InputError as error:
        if spec.network or not file.exists():
            raise
        console.show_problems("error", error.problems)
        return None


def _choose_name(spec: Spec | None) -> str:
    """Name the spec for its data. No model may be named `index`."""
    if spec is None or spec.name.lower() == "index":
        return "model"
    return spec.name
