"""Counts or stated numbers to a Model.

For a model from rows, `rows` chooses an `estimator`. The default is `calibrated`, which improves on `naive_bayes`,
the textbook model. `networks` counts a network's tables, and `structure` finds its arrows.

`stated`, `tokens` and `stated_network` build the models whose numbers the author states. Every model is put together
by `assembly`, and `rules` then adds the spec's rules.
"""
