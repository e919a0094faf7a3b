"""`bayespage count`: save what was counted, so that training can continue without the rows."""

from argparse import Namespace

from ...api import save_counts, spec_at
from ..console import Console
from . import read_spec_keys


def run(options: Namespace, console: Console) -> None:
    """Count a model's rows or tokens, and save the counts."""
    spec = spec_at(options.spec, **read_spec_keys(options))
    cases, notices = save_counts(spec, options.output, console.progress)
    console.show_problems("notice", notices)
    warning = "it keeps even the rarest words and values, so keep it private"
    console.say(f"saved {cases:,.10g} counted to {options.output}; {warning}")
