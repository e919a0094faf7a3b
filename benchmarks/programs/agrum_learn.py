"""agrum_learn.py FILE SEARCH: learns arrows, then the tables, on every core. SEARCH may be a network that has them."""

import json
import os
import sys

import pyagrum

path, search = sys.argv[1:]
learner = pyagrum.BNLearner(path)
learner.setNumberOfThreads(os.cpu_count())
searches = {
    "hill-climb": learner.useGreedyHillClimbing,
    "tabu": learner.useLocalSearchWithTabuList,
    "k2": lambda: learner.useK2([learner.nbCols() - 1, *range(learner.nbCols() - 1)]),
    "independence-tests": learner.useMIIC,
}
if search in searches:
    searches[search]()
    graph = learner.useScoreBIC().useNoPrior().learnDAG()
else:
    stated, graph = pyagrum.loadBN(search), pyagrum.DAG()
    graph.addNodes(learner.nbCols())
    for arc in stated.arcs():
        graph.addArc(*(learner.idFromName(stated.variable(node).name()) for node in arc))
network = learner.useSmoothingPrior(1).learnParameters(graph, False)
print(json.dumps({"result": [[network.variable(node).name() for node in arc] for arc in network.arcs()]}))
