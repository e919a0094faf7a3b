"""Times bayespage beside its peers, and prints a Markdown table.

    uv run --group benchmarks python benchmarks/run.py [WORD…] [--csv PATH…]

Inputs are seeded, and kept in benchmarks/data/ until you delete it. The exit status is 1 if a benchmark
could not run or its two sides disagreed; a missed target is only reported.
"""

import argparse
import os
import platform
import sys
from functools import partial
from pathlib import Path

import measure
import searches
from families import api, cards, commands, keys, networks, pages, rows, scripts, servers, sites, texts

BENCHMARKS = {
    f"{family.__name__.removeprefix('families.')}/{name}": benchmark
    for family in (rows, servers, texts, cards, networks, commands, api, scripts, sites, pages, keys)
    for name, benchmark in family.BENCHMARKS.items()
}


def main() -> int:
    names = [*BENCHMARKS, "searches"]
    parser = argparse.ArgumentParser(description=__doc__, epilog="Benchmarks: " + ", ".join(names))
    parser.add_argument("words", nargs="*", metavar="WORD", help="run those whose name has any of these")
    parser.add_argument("--runs", type=int, default=measure.RUNS, help="the most runs to take the best of")
    parser.add_argument("--commands", action="store_true", help="print each command, for a profiler")
    parser.add_argument("--csv", nargs="+", type=Path, default=[], help="run `cards` on these files instead")
    arguments = parser.parse_args()
    unknown = [word for word in arguments.words if not any(word in name for name in names)]
    if unknown:
        parser.error(f"no benchmark has `{unknown[0]}` in its name; --help lists them")
    measure.RUNS = arguments.runs
    measure.ECHO = arguments.commands
    measure.DATA.mkdir(exist_ok=True)
    chosen = [name for name in names if not arguments.words or any(word in name for word in arguments.words)]
    benchmarks = {name: BENCHMARKS[name] for name in chosen if name in BENCHMARKS}
    if arguments.csv:
        benchmarks = {str(path): partial(cards.race, path.name, path.resolve()) for path in arguments.csv}

    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Work | Ours | Peer | Ratio | Target | Result | Memory, ours / peer |\n|---|--:|---|--:|--:|---|--:|")
    status = 0
    for name, benchmark in benchmarks.items():
        try:
            for row in benchmark():
                print(f"| {' | '.join(row)} |", flush=True)
        except measure.Failed as failure:
            print(f"| {name} | | | | | **failed** | |", flush=True)
            print(f"{name}: {failure}", file=sys.stderr)
            status = 1
    if "searches" in chosen and not arguments.csv:
        print(flush=True)
        print(measure.output_of([sys.executable, searches.__file__]))
    return status


if __name__ == "__main__":
    sys.exit(main())
