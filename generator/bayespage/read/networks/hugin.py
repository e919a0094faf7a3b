"""Hugin's NET language."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
from lark import ParseTree

from ...arrays import Floats
from ...errors import Errors, InputError, Place
from .declarations import Definition, Family, Variable, assemble, explain_unsupported, read_centre, read_flat_table
from .nodes import StatedNode
from .syntax import STRING, NetworkText, get_branches, get_tokens, read_attributes, unquote

COMMENT = r"%[^\n]*+"
GRAMMAR = rf"""
start: ("net" "{{" attribute* "}}")? _element* | "class" NAME "{{" (attribute | _element)* "}}"
_element: node | potential | instance
node: kind NAME "{{" attribute* "}}"
!kind: ("discrete" | "continuous")? ("node" | "decision" | "utility" | "function")
instance: "instance" NAME ":" BINDINGS "{{" attribute* "}}"
potential: "potential" "(" NAME ("|" NAME*)? ")" "{{" attribute* "}}"
attribute: NAME "=" VALUE ";"

NAME: /[\w.-]+/
BINDINGS: /[^\s{{][^{{]*+/
VALUE: /(?=[^\s%])(?:{STRING}|{COMMENT}|[^;"%{{}}=<>!]++|[=<>!]=|[<>!])++/
%ignore /\s+/
%ignore /{COMMENT}/
"""


def read_hugin(text: str, at: Place) -> list[StatedNode]:
    """Return the nodes in the text of a NET file."""
    source = NetworkText(text, at)
    tree = source.parse(GRAMMAR, "Hugin NET")
    errors = Errors()
    for instance in tree.find_data("instance"):
        name = get_tokens(instance)[0]
        errors.extend(explain_unsupported(name, "instance", source.locate(name)).problems)
    variables = []
    for node in tree.find_data("node"):
        with errors.catch():
            variables.append(_read_variable(source, node))
    errors.raise_any()
    definitions = []
    for potential in tree.find_data("potential"):
        with errors.catch():
            definitions.append(_read_definition(source, potential))
    errors.raise_any()
    return assemble(_flip_vertically(variables), definitions)


def _read_variable(source: NetworkText, node: ParseTree) -> Variable:
    """Return the variable that a `node` block declares. Refuse any node but a discrete chance node."""
    [name] = get_tokens(node)
    [kind] = get_branches(node, "kind")
    words = get_tokens(kind)
    if " ".join(words) not in ("node", "discrete node"):
        raise explain_unsupported(name, " ".join(word for word in words if word != "node"), source.locate(name))
    attributes = read_attributes(node)
    label = "".join(_read_strings(attributes.get("label", "")))
    description = "".join(_read_strings(attributes.get("HR_Desc", "")))
    position = read_centre(_strip_brackets(attributes.get("position", "")))
    return Variable(str(name), tuple(_read_states(attributes)), source.locate(name), label, description, position)


def _read_states(attributes: Mapping[str, str]) -> list[str]:
    """Return a node's states. Boolean, numbered and interval nodes need not label theirs."""
    labels = _read_strings(attributes.get("states", ""))
    if any(labels):
        return labels
    subtype = _strip_brackets(attributes.get("subtype", "")).strip()
    values = _strip_brackets(attributes.get("state_values", "")).split()
    if subtype == "boolean":
        return ["false", "true"]
    if subtype == "number":
        return values
    if subtype == "interval":
        return [f"{low} - {high}" for low, high in pairwise(values)]
    return labels


def _read_definition(source: NetworkText, potential: ParseTree) -> Definition:
    """Return the parents of a `potential` block, with a function that reads its table."""
    tokens = get_tokens(potential)
    name, *parents = map(str, tokens)
    at = source.locate(tokens[0])
    attributes = read_attributes(potential)
    if "model_data" in attributes:
        fault = f"the table of `{name}` is an expression (`model_data`), which is not supported"
        raise InputError(fault, source.locate(attributes["model_data"]), "state its numbers as `data` instead")
    if "data" not in attributes:
        raise InputError(f"the potential of `{name}` has no `data`", at, "write `data = ( 0.2 0.8 );`")
    table = partial(_read_weights, _strip_brackets(attributes["data"]), source.locate(attributes["data"]))
    return Definition(name, tuple(parents), at, table)


def _read_weights(text: str, at: Place, family: Family) -> Floats:
    """Read a table whose rows are weights, such as `( 10 90 )`, and scale each to a sum of 1, as Hugin does.

    A row whose sum is not positive and finite is left as it is, so that the network's checks report it.
    """
    table = read_flat_table(text, at, family)
    with np.errstate(over="ignore", invalid="ignore"):
        sums = table.sum(axis=-1, keepdims=True)
    np.divide(table, sums, out=table, where=(sums > 0) & (sums < np.inf))
    return table


def _read_strings(value: str) -> list[str]:
    """Return the strings in a value. Bare words count too, since aGrUM writes states without quotes."""
    return [unquote(found) for found in re.findall(rf'{COMMENT}|({STRING}|[^\s()"%,]+)', value) if found]


def _strip_brackets(value: str) -> str:
    """Return a list without its brackets and comments."""
    return re.sub(f"{COMMENT}|[()]", " ", value)


def _flip_vertically(variables: Sequence[Variable]) -> list[Variable]:
    """Return the variables with y growing downwards. Hugin's y grows upwards."""
    top = max((variable.position[1] for variable in variables if variable.position), default=0)
    flipped = []
    for variable in variables:
        if variable.position:
            x, y = variable.position
            variable = replace(variable, position=(x, top - y))
        flipped.append(variable)
    return flipped
