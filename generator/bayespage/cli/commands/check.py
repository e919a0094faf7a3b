"""`bayespage check`: report all that a build would, and each model card, but write nothing."""

from argparse import Namespace

from ...site import ModelBuild
from ..console import Console
from ..reports import format_card, report_build
from .build import make_builder


def run(options: Namespace, console: Console) -> None:
    """Compile each model without a site, and print its card."""

    def report(build: ModelBuild) -> None:
        report_build(console, build)
        if not build.errors:
            print(format_card(build), flush=True)

    site_errors = make_builder(options, console, site=None).build(report)
    console.show_problems("error", site_errors)
