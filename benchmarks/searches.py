"""Prints the score, wrong edges and time of each structure search, on rows sampled from ALARM."""

import argparse
import gzip
import tempfile
import time
from pathlib import Path

import numpy as np
import pyagrum
from scipy.special import xlogy

from bayespage.learn.structure import SearchRequest, StateRows, learn_parents

METHODS = ["hill-climb", "tabu", "annealing", "genetic", "independence-tests", "k2", "chow-liu", "tan"]


def load_alarm():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "alarm.bif")
        path.write_bytes(gzip.decompress((Path(__file__).parent / "networks/alarm.bif.gz").read_bytes()))
        return pyagrum.loadBN(str(path))


def sample(network, count):
    """Draw seeded rows from a pyAgrum network, one node at a time from its parents' states."""
    random = np.random.default_rng(0)
    codes = np.zeros((network.size(), count), np.int16)
    for node in network.topologicalOrder():
        table = network.cpt(node)
        given = tuple(codes[network.idFromName(name)] for name in reversed(table.names[1:]))
        codes[node] = (random.random((count, 1)) > table.toarray()[given].cumsum(axis=-1)[..., :-1]).sum(axis=1)
    return StateRows(codes, [network.variable(node).domainSize() for node in range(network.size())])


def bic(rows, parents):
    """Return the BIC score of a graph, given each node's parents. It is worked out apart from bayespage's own."""
    total = 0
    for child, family in enumerate(parents):
        shape = [rows.sizes[node] for node in (*family, child)]
        slots = np.ravel_multi_index(rows.codes[[*family, child]], shape)
        counts = np.bincount(slots, minlength=np.prod(shape)).reshape(-1, shape[-1])
        given = counts.sum(axis=1)
        total += xlogy(counts, counts).sum() - xlogy(given, given).sum()
        total -= np.log(len(slots)) / 2 * len(counts) * (shape[-1] - 1)
    return total


def edges(parents):
    """Return a graph's arrows without their directions."""
    return {frozenset((parent, child)) for child, family in enumerate(parents) for parent in family}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    network = load_alarm()
    rows = sample(network, parser.parse_args().rows)
    truth = [tuple(network.parents(node)) for node in range(network.size())]
    order = list(network.topologicalOrder())
    print("| Search | BIC | Extra edges | Missing edges | CPU seconds |\n|---|--:|--:|--:|--:|")
    print(f"| ALARM itself | {bic(rows, truth):,.0f} | | | |")
    searches = {f"`{method}`": SearchRequest(method) for method in METHODS}
    for name, search in (searches | {"`k2`, causes first": SearchRequest("k2", order=order)}).items():
        start = time.process_time()
        found = learn_parents(rows, search)
        seconds = time.process_time() - start
        extra = len(edges(found) - edges(truth))
        missing = len(edges(truth) - edges(found))
        print(f"| {name} | {bic(rows, found):,.0f} | {extra} | {missing} | {seconds:.2f} |")


if __name__ == "__main__":
    main()
