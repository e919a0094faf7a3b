"""agrum_marginals.py NETWORK EVIDENCE: the time for all marginals of one case, with one engine kept throughout."""

import json
import sys
import time
from pathlib import Path

import pyagrum


class Engine:
    def __init__(self, path):
        self.network = pyagrum.loadBN(path)
        self.nodes = list(self.network.nodes())
        self.engine = pyagrum.LazyPropagation(self.network)
        self.engine.setNumberOfThreads(1)  # On networks this small, threads cost more than they save.

    def marginals(self, evidence):
        self.engine.setEvidence(evidence)
        self.engine.makeInference()
        return [self.engine.posterior(node) for node in self.nodes]

    def named(self, marginals):
        variables = map(self.network.variable, self.nodes)
        return {
            f"{variable.name()}={state}": probability
            for variable, table in zip(variables, marginals, strict=True)
            for state, probability in zip(variable.labels(), table.tolist(), strict=True)
        }


if __name__ == "__main__":
    engine = Engine(sys.argv[1])
    cases = json.loads(Path(sys.argv[2]).read_text())
    start = time.perf_counter()
    for case in cases:
        engine.marginals(case)
    seconds = (time.perf_counter() - start) / len(cases)
    print(json.dumps({"seconds": seconds, "result": engine.named(engine.marginals(cases[0]))}))
