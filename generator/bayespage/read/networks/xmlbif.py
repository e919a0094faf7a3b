"""XMLBIF 0.3, as Weka and JavaBayes write it."""

from functools import partial

from ...errors import Errors, InputError
from .declarations import (
    Definition,
    Variable,
    assemble,
    explain_unsupported,
    make_variable,
    read_flat_table,
    split_property,
)
from .nodes import StatedNode
from .xml_tree import XmlElement


def read_xmlbif(root: XmlElement) -> list[StatedNode]:
    """Return the nodes under the root element of an XMLBIF file."""
    network = root.find_one("network")
    older = network.find_all("probability")
    if older:  # Its tables run in another order.
        raise InputError("`<PROBABILITY>` is from an XMLBIF before 0.3", older[0].at, "save the network as XMLBIF 0.3")
    errors = Errors()
    variables = []
    definitions = []
    for element in network.children:
        with errors.catch():
            if element.tag == "variable":
                variables.append(_read_variable(element))
            elif element.tag == "definition":
                definitions.append(_read_definition(element))
            elif element.tag not in ("name", "property"):
                hint = "a network holds `<NAME>`, `<PROPERTY>`, `<VARIABLE>` and `<DEFINITION>`"
                raise InputError(f"`<{element.tag.upper()}>` is not part of XMLBIF", element.at, hint)
    errors.raise_any()
    return assemble(variables, definitions)


def _read_variable(element: XmlElement) -> Variable:
    """Return the variable of a `<VARIABLE>`. Refuse any but a discrete chance node."""
    name = element.find_one("name").text
    for kind in (element.attributes.get("type", ""), element.find_text("type")):
        if kind.lower() not in ("", "nature", "chance", "discrete"):
            raise explain_unsupported(name, kind, element.at)
    states = tuple(outcome.text for outcome in element.find_all("outcome"))
    properties = dict(split_property(note.text) for note in element.find_all("property"))
    return make_variable(name, states, element.at, properties)


def _read_definition(element: XmlElement) -> Definition:
    """Return the parents of a `<DEFINITION>`, with a function that reads its table."""
    table = element.find_one("table")
    parents = tuple(given.text for given in element.find_all("given"))
    return Definition(element.find_one("for").text, parents, element.at, partial(read_flat_table, table.text, table.at))
