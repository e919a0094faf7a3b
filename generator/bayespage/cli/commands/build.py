"""`bayespage build`: write a site."""

from argparse import Namespace
from functools import partial
from pathlib import Path

from ...site import Builder
from ..console import Console
from ..reports import report_build
from . import read_spec_keys


def run(options: Namespace, console: Console) -> None:
    """Build the site, and report each model as it is done."""
    builder = make_builder(options, console, options.output, index=not options.no_index)
    site_errors = builder.build(partial(report_build, console))
    console.show_problems("error", site_errors)
    if not console.failed:
        console.say(f"built {options.output if options.no_index else options.output / 'index.html'}", heading=True)


def make_builder(options: Namespace, console: Console, site: Path | None, index: bool = True) -> Builder:
    """Make a builder from the options that `build`, `check` and `serve` share."""
    return Builder(
        options.paths,
        site,
        read_spec_keys(options),
        strict=options.strict,
        index=index,
        replace=site is not None and options.replace,
        progress=console.progress,
        say=console.say,
    )
