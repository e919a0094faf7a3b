"""Networks that are learned from rows. Start at `estimators`.

`arrows` reads what the spec says of the arrows, `families` counts each node's table, and `smoothing` chooses how much
to smooth it. `model` turns a compiled network into a Model, and serves stated networks too. `watch` finds the nodes
that a page keeps in view.
"""
