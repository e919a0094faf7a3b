"""Running the two sides in turn, checking that they agree, and making a row of the table."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

HERE = Path(__file__).resolve().parent
DATA = HERE / "data"
CACHE = DATA / "cache"
SITE = DATA / "site"
# Without compiled bytecode, every import on either side would be several times slower than users find it.
ENVIRONMENT = os.environ | {"BAYESPAGE_CACHE": str(CACHE), "PYTHONDONTWRITEBYTECODE": ""}

RUNS = 3
ENOUGH_SECONDS = 6  # A side that has run this long is not run again.
ECHO = False

Command = Sequence[object]


class Failed(Exception):
    """A side did not run, or the sides disagree."""


@dataclass(frozen=True)
class Run:
    """The time, the peak memory and the result of one run of one side."""

    seconds: float
    megabytes: float | None = None
    result: Any = None


class Row(NamedTuple):
    """One row of the printed table."""

    work: str
    ours: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    result: str = ""
    memory: str = ""


def bayespage(*arguments: object) -> Command:
    """Return the command that runs bayespage with these arguments."""
    return [sys.executable, "-m", "bayespage", *arguments]


def build_command(spec: Path) -> Command:
    """Return the command that builds a spec, or a folder of them."""
    return bayespage("build", spec, "-o", SITE, "--quiet")


def program(name: str, *arguments: object) -> Command:
    """Return the command that runs one of the files in programs/."""
    return ["node" if name.endswith(".js") else sys.executable, HERE / "programs" / name, *arguments]


def output_of(command: Command, **options: Any) -> str:
    """Run a command and return what it prints. Raise Failed if it fails."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=ENVIRONMENT, **options)
    if done.returncode:
        raise Failed(done.stderr[-2000:])
    return done.stdout


def clear_caches() -> None:
    """Delete the site and the cache. Compiled templates are kept, as Python's .pyc files are."""
    for folder in (SITE, *CACHE.glob("*")):
        if folder.name != "templates":
            shutil.rmtree(folder, ignore_errors=True)


def run(command: Command, output: Path | None = None) -> Run:
    """Run a command once and measure it. What it prints goes to `output`.

    With no `output`, it may print JSON with its `result`, and with `seconds` if only a part of it is to be timed.
    """
    printed = output or DATA / "printed.json"
    if ECHO:
        print(shlex.join(map(str, command)), file=sys.stderr)
    whole = json.loads(output_of(program("stopwatch.py", printed, *command)))
    reported = {} if output else json.loads(printed.read_text() or "{}")
    return Run(**whole | reported)


def time_sides(*sides: Callable[[], Run]) -> list[Run]:
    """Run the sides in turn several times, and return each side's fastest run with its highest memory.

    They take turns so that a busy moment slows them alike.
    """
    runs: list[list[Run]] = [[] for _ in sides]
    for _ in range(RUNS):
        for side, done in zip(sides, runs, strict=True):
            if sum(each.seconds for each in done) < ENOUGH_SECONDS:
                done.append(side())
    return [
        replace(min(done, key=lambda each: each.seconds), megabytes=max(each.megabytes or 0 for each in done))
        for done in runs
    ]


def cold(command: Command, output: Path | None = None) -> Callable[[], Run]:
    """Return a side that runs a command with no site and an empty cache."""

    def side() -> Run:
        clear_caches()
        return run(command, output)

    return side


def warm(command: Command, output: Path | None = None) -> Callable[[], Run]:
    """Return a side that runs a command, and keeps what earlier runs left."""
    return lambda: run(command, output)


def agree(ours: Any, theirs: Any, within: float = 1e-6) -> None:
    """Raise Failed unless the two sides' numbers are equal within a tolerance."""
    if np.shape(ours) != np.shape(theirs) or not np.allclose(ours, theirs, rtol=0, atol=within):
        raise Failed(f"the sides disagree: {np.ravel(ours)[:5]} and {np.ravel(theirs)[:5]}")


def agree_by_name(ours: Run, peer: Run, within: float = 1e-6) -> None:
    """Raise Failed unless our result has the peer's numbers under the same names."""
    agree([ours.result[name] for name in peer.result], list(peer.result.values()), within)


def agree_with_script(name: str, peer: Run, within: float = 1e-6) -> None:
    """Raise Failed unless the script that was just built gives the peer's posterior for the peer's case."""
    case = json.dumps(peer.result["case"])
    ours = json.loads(output_of(program("posterior.js", SITE / f"{name}.js"), input=case))
    theirs = peer.result["posterior"]
    agree([ours[outcome] for outcome in theirs], list(theirs.values()), within)


def check_calibrated(name: str) -> None:
    """Raise Failed unless the model that was just built is calibrated, and about as good as the textbook model."""
    card = json.loads((SITE / f"{name}.json").read_text(encoding="utf-8"))["assessment"]
    if card["textbook_skill"] is None:
        raise Failed("the model is not calibrated")
    if card["skill"] < card["textbook_skill"] - 0.02:
        raise Failed(f"its skill is {card['skill']:.3f}, and the textbook model's {card['textbook_skill']:.3f}")


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def compare_runs(work: str, ours: Run, peer_name: str, peer: Run, target: float | None) -> Row:
    """Return the row that compares two runs. `target` is how many times faster ours should be."""
    ratio = peer.seconds / ours.seconds
    memory = f"{ours.megabytes:,.0f} / {peer.megabytes:,.0f} MB" if ours.megabytes else ""
    goal = (f"{target:g}×", verdict(ratio >= target)) if target else ("", "")
    return Row(
        work, _format_time(ours.seconds), f"{_format_time(peer.seconds)}, {peer_name}", f"{ratio:.2f}×", *goal, memory
    )


def check_budget(work: str, amount: float, most: float, unit: str) -> Row:
    """Return the row that compares an amount with the most that it should be."""
    return Row(work, f"{amount:,.1f} {unit}", target=f"≤ {most:,.0f} {unit}", result=verdict(amount <= most))


def _format_time(seconds: float) -> str:
    """Write a time with three digits, in the unit that suits it."""
    if seconds >= 1:
        return f"{seconds:.3g} s"
    if seconds >= 1e-3:
        return f"{seconds * 1e3:.3g} ms"
    return f"{seconds * 1e6:.3g} µs"
