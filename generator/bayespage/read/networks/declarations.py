"""Joins a file's variables and tables into nodes. Every format declares the two apart, and shares these helpers."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from ... import limits
from ...arrays import Floats
from ...errors import Errors, InputError, Place, suggestion
from .nodes import StatedNode

PARENTS = limits.Limit(30, "30 parents")
NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?")


@dataclass(frozen=True)
class Variable:
    """A node as it is declared, without its parents and its table."""

    name: str
    states: tuple[str, ...]
    at: Place
    label: str = ""
    description: str = ""
    position: tuple[float, float] | None = None


Family = Sequence[Variable]
"""A node's parents, then the node: the axes of its table."""


@dataclass(frozen=True)
class Definition:
    """The parents and the table of the variable with this name."""

    name: str
    parents: tuple[str, ...]
    at: Place
    table: Callable[[Family], Floats]
    """Reads the table. It is called only once the table's size is known to be within the limits."""


def assemble(variables: Sequence[Variable], definitions: Sequence[Definition]) -> list[StatedNode]:
    """Join each variable to its definition, and read its table. The nodes come in the order of the variables."""
    declared = _index_variables(variables, definitions)
    families = []
    for definition in definitions:
        families.append([declared[name] for name in (*definition.parents, definition.name)])
    _check_sizes(definitions, families)
    errors = Errors()
    nodes = {}
    for definition, family in zip(definitions, families, strict=True):
        own = family[-1]
        with errors.catch():
            table = definition.table(family)
            nodes[own.name] = StatedNode(
                own.name, own.states, definition.parents, table, own.label, own.description, own.position, definition.at
            )
    errors.raise_any()
    return [nodes[name] for name in declared]


def _check_sizes(definitions: Sequence[Definition], families: Sequence[Family]) -> None:
    """Refuse too many parents or too many numbers, before any table is allocated."""
    total = 0
    for definition, family in zip(definitions, families, strict=True):
        subject = f"`{definition.name}` has {len(definition.parents):,} parents"
        PARENTS.check(len(definition.parents), subject, definition.at)
        total += prod(get_shape(family))
        subject = f"the table of `{definition.name}` brings the network to {total:,} numbers"
        limits.NUMBERS.check(total, subject, definition.at, "give it fewer parents")


def _index_variables(variables: Sequence[Variable], definitions: Sequence[Definition]) -> dict[str, Variable]:
    """Return the variables by name. Each must have states and just one table, and tables must name only them."""
    errors = Errors()
    declared: dict[str, Variable] = {}
    for variable in variables:
        if declared.setdefault(variable.name, variable) is not variable:
            errors.add(f"there are two nodes named `{variable.name}`", variable.at, "rename or remove one")
        if not variable.states:
            errors.add(f"`{variable.name}` has no states", variable.at, "list the values that it can take")
    defined: dict[str, Definition] = {}
    for definition in definitions:
        if defined.setdefault(definition.name, definition) is not definition:
            errors.add(f"`{definition.name}` has two tables", definition.at, "remove one")
        for name in (definition.name, *definition.parents):
            if name not in declared:
                errors.add(f"no node named `{name}` is declared", definition.at, suggestion(name, declared))
    for variable in variables:
        if variable.name not in defined:
            errors.add(f"`{variable.name}` has no table", variable.at, "state its probabilities")
    errors.raise_any()
    return declared


def get_shape(family: Family) -> tuple[int, ...]:
    """Return the shape of a family's table: the number of states of each member."""
    return tuple(len(variable.states) for variable in family)


def index_states(variable: Variable) -> dict[str, int]:
    """Return the position of each of the variable's states."""
    return {state: position for position, state in enumerate(variable.states)}


def read_numbers(text: str, count: int, subject: str, at: Place) -> Floats:
    """Read exactly `count` numbers, with spaces or commas between them. `subject` names them in an error."""
    words = text.replace(",", " ").split()
    for word in words:
        if not NUMBER.fullmatch(word):
            raise InputError(f"{subject} holds `{word[:60]}`, which is not a number", at, "write it like `0.25`")
    if len(words) != count:
        raise InputError(f"{subject} needs {count:,} numbers and has {len(words):,}", at, "give one for each state")
    return np.array(words, dtype=np.float64)


def read_flat_table(text: str, at: Place, family: Family) -> Floats:
    """Read a table that is listed row by row, with the last parent's state changing fastest."""
    shape = get_shape(family)
    return read_numbers(text, prod(shape), f"the table of `{family[-1].name}`", at).reshape(shape)


def tabulate_results(results: Sequence[str], positions: Mapping[str, int], at: Place, family: Family) -> Floats:
    """Return the table of a node whose parents fix its state. Each row holds a single 1.

    `results` names the state of each row, and `positions` says which state each such name is.
    """
    name = family[-1].name
    shape = get_shape(family)
    rows = prod(shape[:-1])
    if len(results) != rows:
        fault = f"`{name}` needs {rows:,} resulting states and has {len(results):,}"
        raise InputError(fault, at, "give one for each combination of the parents' states")
    table = np.zeros((rows, shape[-1]))
    for row, result in enumerate(results):
        if result not in positions:
            raise InputError(f"`{name}` has no state `{result}`", at, suggestion(result, positions))
        table[row, positions[result]] = 1
    return table.reshape(shape)


def read_centre(text: str) -> tuple[float, float] | None:
    """Return the point `x y`, or the middle of the box `left top right bottom`. Return None for anything else."""
    found = [float(number) for number in NUMBER.findall(text)]
    if len(found) not in (2, 4) or max(map(abs, found)) > 1e9:
        return None
    return (found[0] + found[-2]) / 2, (found[1] + found[-1]) / 2


def split_property(text: str) -> tuple[str, str]:
    """Split one of the `key = value` notes of BIF and XMLBIF. The key comes in lower case."""
    key, _, value = text.partition("=")
    return key.strip().lower(), value.strip()


def make_variable(name: str, states: tuple[str, ...], at: Place, properties: Mapping[str, str]) -> Variable:
    """Return a variable with the label, description and position that its properties give."""
    position = read_centre(properties.get("position", ""))
    return Variable(name, states, at, properties.get("label", ""), properties.get("description", ""), position)


def explain_unsupported(name: str, kind: str, at: Place) -> InputError:
    """Return the error for a node that is not a discrete chance node."""
    hint = "only discrete chance nodes can be read: turn it into one, or remove it"
    return InputError(f"`{name}` is a node of the type `{kind}`, which is not supported", at, hint)
