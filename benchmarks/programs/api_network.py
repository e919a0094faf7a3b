"""api_network.py SIDE TASK NETWORK EVIDENCE: all marginals, by `explain` for each case or by `predict` for a frame."""

import json
import sys
from pathlib import Path

from timing import report

side, task, path, evidence = sys.argv[1:]
cases = json.loads(Path(evidence).read_text())
if side == "bayespage":
    import pandas

    import bayespage

    model = bayespage.load(path)
    frame = pandas.DataFrame(cases, columns=model.predictors)
    if task == "predict":
        report(lambda: model.predict(frame), lambda table: table.drop(columns="ignored").iloc[0].to_dict())
    else:
        report(
            lambda: [model.explain(case)["marginals"] for case in cases],
            lambda all: {f"{node}={state}": p for node, states in all[0].items() for state, p in states.items()},
        )
else:
    from agrum_marginals import Engine

    engine = Engine(path)
    report(lambda: [engine.marginals(case) for case in cases], lambda all: engine.named(all[0]))
