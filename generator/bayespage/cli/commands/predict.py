"""`bayespage predict`: give a result for each row of a file of cases."""

import sys
from argparse import Namespace
from pathlib import Path

from ...api import make_classifier, spec_at
from ...api.frames import ResultParts, choose_views
from ...errors import Problem
from ...read.sources import Source
from ...spec import spec_from
from ...spec.data_files import DataFile
from ..console import Console
from ..formats import WRITERS
from . import read_spec_keys

_FILE_OPTIONS = ("decimal", "header", "delimiter", "encoding", "sheet", "skip")


def run(options: Namespace, console: Console) -> None:
    """Fit the model, and write each case's result to standard output."""
    cases = _make_source(options)
    classifier = make_classifier(spec_at(options.spec, **read_spec_keys(options)), console.progress)
    console.show_problems("notice", classifier.notices)
    views = choose_views(classifier.model, "all" if options.format == "jsonl" else options.view)
    notices: list[Problem] = []
    batches = classifier.answer(cases, notices, options.keep, "marginals" in views, options.setting)
    WRITERS[options.format](batches, ResultParts(views, options.unusual), sys.stdout.buffer)
    console.show_problems("notice", notices)


def _make_source(options: Namespace) -> Source:
    """Describe the file of cases. Its options are checked as the keys under a spec's `data` are."""
    keys = {key: getattr(options, key) for key in _FILE_OPTIONS}
    file = spec_from({"data": {"file": options.cases, **keys}}, name="cases", file="the options").data
    assert isinstance(file, DataFile)
    if options.cases == "-":
        return Source("standard input", file, stream=sys.stdin.buffer)
    return Source(options.cases, file, Path(options.cases))
