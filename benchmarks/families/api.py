"""The Python API in a warm process, beside scikit-learn and pyAgrum."""

from functools import partial

from inputs import make_input, messages, table
from measure import agree, agree_by_name, compare_runs, program, time_sides, warm

from .commands import cases, training
from .networks import evidence_file, network_file


def race(name, *arguments):
    """Time a program once as bayespage and once as its peer, and return the two runs."""
    return time_sides(*(warm(program(name, side, *arguments)) for side in ("bayespage", "peer")))


def rows(work, task, dtype, count):
    """Time one call of the API on a table. `count` rows are fitted, or else predicted."""
    if task == "fit":
        files = make_input(f"fit-{count}.csv", partial(table, count)), cases(100)
    else:
        files = training(), cases(count)
    ours, peer = race("api_rows.py", task, *files, dtype)
    agree(ours.result, peer.result)
    yield compare_runs(work, ours, "scikit-learn", peer, 2)


def text(work, task):
    """Time one call of the API on messages. The larger file is the one that the call reads."""
    small = make_input("script-text.csv", partial(messages, 20_000))
    large = make_input("messages-100k.csv", partial(messages, 100_000))
    files = (large, small) if task == "fit" else (small, large)
    ours, peer = race("api_text.py", task, *files)
    agree(ours.result, peer.result)
    yield compare_runs(work, ours, "scikit-learn", peer, 2)


def network(work, task, count):
    """Time one call of the API on `count` cases of ALARM."""
    ours, peer = race("api_network.py", task, network_file("alarm"), evidence_file("alarm", count))
    agree_by_name(ours, peer, within=1e-5)
    yield compare_runs(work, ours, "pyAgrum", peer, 2)


BENCHMARKS = {
    "fit-small": partial(rows, "`fit`, 1,000 rows", "fit", "str", 1000),
    "fit-large": partial(rows, "`fit`, a million rows", "fit", "str", 1_000_000),
    "explain": partial(rows, "`explain`, one case", "explain", "str", 100),
    "frame-small": partial(rows, "`predict`, 1,000 rows", "predict", "str", 1000),
    "frame-strings": partial(rows, "`predict`, a million rows, `str` columns", "predict", "str", 1_000_000),
    "frame-categories": partial(
        rows, "`predict`, a million rows, `category` columns", "predict", "category", 1_000_000
    ),
    "text-fit": partial(text, "`fit`, 100,000 messages", "fit"),
    "text-explain": partial(text, "`explain`, one message", "explain"),
    "text-frame": partial(text, "`predict`, 100,000 messages", "predict"),
    "network-explain": partial(network, "`explain`, 50 cases of ALARM, one by one", "explain", 50),
    "network-frame": partial(network, "`predict`, 1,000 cases of ALARM", "predict", 1000),
}
