"""Counts or stated numbers to a Model, which is returned in a `Fit`.

For a model from rows, `rows` chooses an `estimator`. The default is `calibrated`, which improves on `naive_bayes`,
the textbook model. `networks` counts a network's tables, and `structure` searches for its arrows. `stated` builds the
models whose numbers the author gives.

`assembly` puts every model together with its `outcomes`, `priors` and `focus`. `rules` then adds the spec's rules and
their `conditions`.
"""
