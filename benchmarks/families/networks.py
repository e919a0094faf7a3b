"""Networks through the script and the command, beside pyAgrum."""

import gzip
import json
from functools import partial

import numpy as np
import pyagrum
import pyarrow as pa

from inputs import labels, make_input, spec
from measure import (
    DATA,
    HERE,
    SITE,
    Row,
    agree_by_name,
    build_command,
    cold,
    compare_runs,
    program,
    time_sides,
    verdict,
    warm,
)
from searches import bic, load_alarm, sample


def network_file(name):
    """Unpack one of the bundled networks, and return the path of its BIF file."""
    path = DATA / f"{name}.bif"
    path.write_bytes(gzip.decompress((HERE / f"networks/{name}.bif.gz").read_bytes()))
    return path


def evidence_file(name, count):
    """Write cases that are drawn from a network, each with five nodes observed. Return the file's path."""
    network = pyagrum.loadBN(str(network_file(name)))
    random = np.random.default_rng(0)
    cases = []
    for states in sample(network, count).codes.T:
        case = {}
        for node in random.choice(network.size(), 5, replace=False).tolist():
            variable = network.variable(node)
            case[variable.name()] = variable.label(int(states[node]))
        cases.append(case)
    path = DATA / f"{name}-evidence-{count}.json"
    path.write_text(json.dumps(cases))
    return path


def marginals(name):
    """Time all the marginals of 50 cases in Node."""
    path = network_file(name)
    cases = evidence_file(name, 50)
    cold(build_command(path))()
    ours, peer = time_sides(
        warm(program("marginals.js", SITE / f"{name}.js", cases)), warm(program("agrum_marginals.py", path, cases))
    )
    agree_by_name(ours, peer, within=1e-5)
    yield compare_runs(f"All marginals of {name} in Node", ours, "pyAgrum", peer, 100)


def time_import():
    """Time a network from its BIF file to a page."""
    path = network_file("hepar2")
    ours, drawing, reading = time_sides(
        cold(build_command(path)),
        warm(program("agrum_draw.py", path, DATA / "hepar2.svg")),
        warm(program("agrum_draw.py", path)),
    )
    yield compare_runs("hepar2 from BIF to a page", ours, "pyAgrum to a picture of its marginals", drawing, 2)
    yield compare_runs("The same", ours, "pyAgrum reading and inferring, with no output", reading, None)


def sample_alarm(count):
    """Sample rows from ALARM. Return its nodes' names, the rows, and the path of their CSV file."""
    network = load_alarm()
    rows = sample(network, count)
    nodes = [network.variable(node) for node in range(network.size())]
    names = [node.name() for node in nodes]
    columns = [labels(list(node.labels()), codes) for node, codes in zip(nodes, rows.codes, strict=True)]
    return names, rows, make_input(f"alarm-{count}.csv", lambda: pa.table(columns, names))


def tables():
    """Time counting ALARM's tables, with its arrows given."""
    *_, path = sample_alarm(1_000_000)
    model = spec("alarm-tables", data=path.name, network=network_file("alarm").name)
    ours, peer = time_sides(cold(build_command(model)), warm(program("agrum_learn.py", path, network_file("alarm"))))
    yield compare_runs("1,000,000 rows of ALARM and its arrows to a page", ours, "pyAgrum", peer, 2)


def time_search(search, count, target):
    """Time a search for ALARM's arrows. For hill climbing, compare the two sides' BIC too."""
    names, rows, path = sample_alarm(count)
    model = spec(path.stem, data=path.name, network={"search": search})
    ours, peer = time_sides(cold(build_command(model)), warm(program("agrum_learn.py", path, search)))
    yield compare_runs(f"{count:,} rows of ALARM to a page by `{search}`", ours, "pyAgrum", peer, target)

    def score(arcs):
        parents = [[names.index(parent) for parent, child in arcs if child == name] for name in names]
        return bic(rows, parents)

    if search != "independence-tests":  # That one does not seek a high score.
        found = score(json.loads((SITE / f"{path.stem}.json").read_text())["arcs"])
        theirs = score(peer.result)
        met = verdict(found >= theirs - 1e-3)
        yield Row(f"The BIC of `{search}`", f"{found:,.0f}", f"{theirs:,.0f}, pyAgrum", "", "no lower", met)


BENCHMARKS = {
    **{f"marginals-{name}": partial(marginals, name) for name in ("alarm", "hepar2", "win95pts")},
    "import": time_import,
    "tables": tables,
    "climb-10k": partial(time_search, "hill-climb", 10_000, 2),
    "climb-100k": partial(time_search, "hill-climb", 100_000, 2),
    "climb-1m": partial(time_search, "hill-climb", 1_000_000, 4),
    **{search: partial(time_search, search, 100_000, 2) for search in ("tabu", "k2", "independence-tests")},
}
