"""GeNIe's XDSL."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ...arrays import Floats
from ...cells.numbers import ROUNDING
from ...errors import Errors, InputError
from .declarations import (
    Definition,
    Family,
    Variable,
    assemble,
    explain_unsupported,
    get_shape,
    index_states,
    read_centre,
    read_flat_table,
    read_numbers,
    tabulate_results,
)
from .nodes import StatedNode
from .xml_tree import XmlElement


def read_xdsl(root: XmlElement) -> list[StatedNode]:
    """Return the nodes under the root element of an XDSL file."""
    dynamic = root.find_all("dynamic")
    if dynamic:
        raise InputError("a `dynamic` network is not supported", dynamic[0].at, "unroll it in GeNIe, and save that")
    drawings: dict[str, XmlElement] = {}
    for extension in root.find_all("extensions"):
        drawings |= {element.get_attribute("id"): element for element in extension.walk() if element.tag == "node"}
    table_readers = {"cpt": _read_cpt, "deterministic": _read_deterministic, "noisymax": _read_noisy_max}
    errors = Errors()
    variables = []
    definitions = []
    for node in root.find_one("nodes").children:
        with errors.catch():
            name = node.get_attribute("id")
            if node.tag not in table_readers:
                raise explain_unsupported(name, node.tag, node.at)
            variables.append(_read_variable(node, drawings.get(name, XmlElement("node", {}, node.at))))
            parents = tuple(node.find_text("parents").split())
            definitions.append(Definition(name, parents, node.at, partial(table_readers[node.tag], node)))
    errors.raise_any()
    _refuse_agrum_order(root, definitions)
    return assemble(variables, definitions)


def _refuse_agrum_order(root: XmlElement, definitions: Sequence[Definition]) -> None:
    """Refuse a node with several parents in a file that aGrUM saved, because the order of its rows cannot be known.

    In aGrUM 1.17 to 3.3 the first parent changes fastest, and in GeNIe the last does.
    """
    editors = (genie for extension in root.find_all("extensions") for genie in extension.find_all("genie"))
    if any(editor.attributes.get("app", "").startswith("aGrUM") for editor in editors):
        for definition in definitions:
            if len(definition.parents) > 1:
                fault = f"aGrUM saved this file, and it orders the rows of `{definition.name}` differently from GeNIe"
                raise InputError(fault, definition.at, "save the network from pyAgrum as BIF instead")


def _read_variable(node: XmlElement, drawing: XmlElement) -> Variable:
    """Return a node's variable.

    Its label, description and position are in `drawing`, its entry under `<extensions>`.
    """
    states = tuple(state.get_attribute("id") for state in node.find_all("state"))
    label = drawing.find_text("name")
    description = drawing.find_text("comment").replace("\\n", "\n")
    position = read_centre(drawing.find_text("position"))
    return Variable(node.get_attribute("id"), states, node.at, label, description, position)


def _read_cpt(node: XmlElement, family: Family) -> Floats:
    """Return the table of a `<cpt>` node, which lists all its probabilities."""
    probabilities = node.find_one("probabilities")
    return read_flat_table(probabilities.text, probabilities.at, family)


def _read_deterministic(node: XmlElement, family: Family) -> Floats:
    """Return the table of a `<deterministic>` node, whose parents fix its state."""
    element = node.find_one("resultingstates")
    return tabulate_results(element.text.split(), index_states(family[-1]), element.at, family)


def _read_noisy_max(node: XmlElement, family: Family) -> Floats:
    """Return the full table of a noisy-MAX node: [each parent's states…, own states].

    Each parent, and a leak, draws a state on its own, and the node takes the one that is listed first.
    The parameters are Díez's: a row for each state of each parent, in the order of `<strengths>`, then the leak's.
    """
    *sizes, width = get_shape(family)
    name = family[-1].name
    parameters = node.find_one("parameters")
    rows = read_numbers(parameters.text, (sum(sizes) + 1) * width, f"`<parameters>` of `{name}`", parameters.at)
    strengths = read_numbers(node.find_text("strengths"), sum(sizes), f"`<strengths>` of `{name}`", node.at)
    rows = rows.reshape(-1, width)
    if rows.min() < 0 or rows.max() > 1 or not np.allclose(rows.sum(axis=1), 1, atol=ROUNDING):
        fault = f"the parameters of `{name}` are not all probabilities"
        raise InputError(fault, parameters.at, f"make each run of {width} sum to 1")
    # The chance of each state or a later one multiplies over independent draws.
    tails = rows[:, ::-1].cumsum(axis=1)
    tails /= tails[:, -1:]
    combined = tails[-1]
    start = 0
    for parent, size in zip(family, sizes, strict=False):
        order = strengths[start : start + size]
        if sorted(order) != list(range(size)):
            fault = f"the strengths of `{name}` do not rank the states of `{parent.name}`"
            raise InputError(fault, node.at, f"list each of 0 to {size - 1} once")
        combined = combined[..., None, :] * tails[start + order.argsort()]
        start += size
    table: Floats = np.diff(combined, prepend=0)[..., ::-1]
    return table
