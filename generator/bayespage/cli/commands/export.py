"""`bayespage export`: write a network as BIF."""

from argparse import Namespace

from ...api import make_classifier, spec_at
from ..console import Console
from . import read_spec_keys, write_new_file


def run(options: Namespace, console: Console) -> None:
    """Write a network as BIF, to a new file or to standard output."""
    spec = spec_at(options.spec, **read_spec_keys(options))
    classifier = make_classifier(spec, console.progress)
    console.show_problems("notice", classifier.notices)
    text = classifier.to_bif()
    if options.output is None:
        print(text, end="")
    else:
        write_new_file(options.output, text)
        console.say(f"wrote {options.output}")
