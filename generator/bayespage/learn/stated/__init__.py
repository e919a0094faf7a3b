"""Models whose numbers the author states. `spec/sources.py` names the function that builds each.

`numbers` builds those from `counts` and `probabilities`, with `tables` and `ratios`. `tokens` builds a classifier of
texts, and `network` a network. `traits` builds an identification key from its `characters`.
"""
