"""A compiled network as a Model, whose predictors are the nodes that a reader can observe."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

import numpy as np

from ...arrays import shares
from ...errors import Errors
from ...kinds import BLANK, Discrete
from ...model import Model
from ...model.network import Network
from ...spec import Spec
from ...spec.values import place
from ..assembly import ModelBasis, build_model


def describe_network(network: Network) -> str:
    """Return the network's size, for a summary."""
    return f"a network of {len(network.nodes):,} nodes and {len(network.arcs):,} arrows"


def build_network_model(
    spec: Spec, network: Network, outcome: str, questions: Sequence[Discrete], **basis: Unpack[ModelBasis]
) -> Model:
    """Return the network's Model. `outcome` is a node's name, or "" if it has none.

    The default priors, and each question's P(attribute | outcome), are found by inference.
    """
    if not outcome:
        _refuse_outcome_keys(spec)
        return build_model(spec, [], questions, None, network=network, **basis)
    node = network.index[outcome]
    states = network.nodes[node].states
    # The first case has no evidence. Each further case observes one state of the outcome.
    evidence = np.full((len(states) + 1, len(network.nodes)), BLANK)
    evidence[1:, node] = np.arange(len(states))
    marginals = network.marginals(evidence)
    predictors = []
    for question in questions:
        given_outcome = marginals[network.index[question.name]][1:]
        predictors.append(replace(question, probabilities=shares(given_outcome).T))
    return build_model(spec, states, predictors, marginals[node][0], outcome=outcome, network=network, **basis)


def _refuse_outcome_keys(spec: Spec) -> None:
    errors = Errors()
    for key in ("outcomes", "priors", "costs", "focus", "settings"):
        stated = getattr(spec, key)
        if stated is not None:
            errors.add(f"`{key}` needs an outcome", place(stated), "name its node with `outcome:`")
    errors.raise_any()
