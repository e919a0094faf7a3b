"""The command's arguments."""

from argparse import SUPPRESS, Action, ArgumentParser
from pathlib import Path

_VIEWS = ["adjusted", "posterior", "likelihood", "scores", "marginals", "all"]
_SKIP_HELP = "how many rows under the header are not cases"


def make_parser() -> ArgumentParser:
    """Make the parser. Each command has a module of its name in commands/."""
    parser = ArgumentParser(
        prog="bayespage", description="Compile Bayesian classifiers and networks into self-contained web pages."
    )
    parser.add_argument("--version", action=_PrintVersion, nargs=0, default=SUPPRESS, help="show the version")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add_command(name: str, job: str, takes_model: bool = True) -> ArgumentParser:
        command = commands.add_parser(name, help=job, description=job[0].upper() + job[1:] + ".")
        if takes_model:
            _add_spec_keys(command, name)
            command.add_argument("-q", "--quiet", action="store_true", help="print only errors and results")
        return command

    build = add_command("build", "build specs, data files or networks into a site")
    _add_paths(build)
    _add_site(build)
    build.add_argument("--no-index", action="store_true", help="do not write index.html")

    check = add_command("check", "report all that build would, and each model card, writing nothing")
    _add_paths(check)

    serve = add_command("serve", "build, serve on this machine, and reload on every change")
    _add_paths(serve)
    _add_site(serve)
    serve.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes any free one")

    predict = add_command("predict", "give a result for each row of a file of cases")
    _add_spec(predict)
    _add_cases(predict)

    count = add_command("count", "save what was counted, so that training can continue without the rows")
    _add_spec(count)
    count.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.counts.json")

    export = add_command("export", "write a network as BIF")
    _add_spec(export)
    export.add_argument("-o", "--output", type=Path, metavar="FILE.bif", help="default: standard output")

    init = add_command("init", "write a commented spec to start from")
    init.add_argument("data", nargs="?", type=Path, metavar="DATA", help="a data or network file")
    init.add_argument("-o", "--output", type=Path, metavar="FILE.yaml", help="default: models/NAME.yaml")

    add_command("schema", "print the JSON Schema of a spec, for editors", takes_model=False)
    return parser


def _add_spec_keys(command: ArgumentParser, name: str) -> None:
    """Add the options that stand for a spec's keys, for a data or network file that has no spec."""
    keys = command.add_argument_group("for a data or network file that has no spec")
    keys.add_argument("--outcome", metavar="NAME", help="the outcome column or node")
    keys.add_argument("--group", metavar="COLUMN", help="the column that says whose row each is")
    weights = keys.add_mutually_exclusive_group()
    weights.add_argument("--frequency-weight", metavar="COLUMN", help="the column of how many cases a row stands for")
    weights.add_argument("--survey-weight", metavar="COLUMN", help="the column of a survey's weights")
    skip_option = "--data-skip" if name == "predict" else "--skip"  # There, `--skip` is for CASES.
    keys.add_argument(skip_option, dest="data_skip", type=int, metavar="N", help=_SKIP_HELP)


def _add_paths(command: ArgumentParser) -> None:
    """Add the arguments of a command that takes several models."""
    command.add_argument(
        "paths",
        nargs="*",
        type=Path,
        default=[Path("models")],
        metavar="PATH",
        help="files, folders of specs, or globs (default: models)",
    )
    command.add_argument("--strict", action="store_true", help="fail a model that has a notice")


def _add_site(command: ArgumentParser) -> None:
    """Add the options of a command that writes a site."""
    command.add_argument("-o", "--output", type=Path, default=Path("site"), metavar="DIR", help="default: site")
    command.add_argument("--replace", action="store_true", help="replace a page that was built from another file")


def _add_spec(command: ArgumentParser) -> None:
    """Add the argument of a command that takes one model."""
    command.add_argument("spec", type=Path, metavar="SPEC", help="a spec, a data file or a network file")


def _add_cases(command: ArgumentParser) -> None:
    """Add the arguments of `predict` that describe its cases and its results."""
    command.add_argument("cases", metavar="CASES", help="a file of rows, or - for standard input")
    command.add_argument("--format", choices=["table", "csv", "jsonl"], default="table", help="default: table")
    command.add_argument(
        "--view", choices=_VIEWS, default="adjusted", help="the numbers in a table or CSV (default: adjusted)"
    )
    command.add_argument(
        "--keep", action="append", default=[], metavar="COLUMN", help="copy a column of CASES to the results"
    )
    command.add_argument("--unusual", action="store_true", help="add a column that names each row's far-off numbers")
    command.add_argument("--setting", metavar="NAME", help="use the priors of one of the spec's settings")
    command.add_argument("--decimal", choices=[".", ","], help="the decimal mark of CASES")
    command.add_argument("--header", choices=["true", "false"], help="whether CASES starts with a header")
    command.add_argument("--skip", type=int, metavar="N", help=f"{_SKIP_HELP}, in CASES")
    for option in ("delimiter", "encoding", "sheet"):
        command.add_argument(f"--{option}", help=f"the {option} of CASES")


class _PrintVersion(Action):
    """The action of `--version`. Unlike argparse's own, it looks the version up only when it is asked for."""

    def __call__(self, parser: ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print(f"bayespage {version('bayespage')}")
        parser.exit()
