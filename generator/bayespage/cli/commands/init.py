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
from ...spec.schema import json_schema
from ...storage.atomic import write_atomically
from ...storage.paths import has_spec_suffix
from ..console import Console
from . import read_spec_keys, write_new_file


def run(options: Namespace, console: Console) -> None:
    """Write a starter spec, for the data file if one is given, and the JSON Schema beside it."""
    classifier = _fit_data(options, console) if options.data else None
    path = options.output or Path("models", f"{_choose_name(classifier)}.yaml")
    write_new_file(path, starter_spec(classifier, options.data, path.parent))
    write_atomically(path.with_name(".bayespage.schema.json"), json.dumps(json_schema()).encode())
    if classifier:
        for line in classifier.summary:
            console.say(line)
    console.say(f"wrote {path}; now run `bayespage serve {path}`", heading=True)


def _fit_data(options: Namespace, console: Console) -> Classifier:
    """Fit the model of the data file, as an identification key if it looks like one."""
    if has_spec_suffix(options.data):
        raise InputError("init takes a data or network file", Place(str(options.data)), "name the new spec with -o")
    spec = make_file_spec(options.data, read_spec_keys(options))
    names = find_key_outcome(spec)
    if names is not None:
        spec = replace(spec, data=None, traits=spec.data, outcome=names)
    return make_classifier(spec, console.progress)


def _choose_name(classifier: Classifier | None) -> str:
    """Name the spec for its data. No model may be named `index`."""
    if classifier is None or classifier.spec.name.lower() == "index":
        return "model"
    return classifier.spec.name
