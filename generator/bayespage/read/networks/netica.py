"""Netica's DNET text, which it saves as `.dne`."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import pairwise

from lark import ParseTree, Token

from ... import limits
from ...arrays import Floats
from ...errors import Errors, InputError, Place
from .declarations import (
    Definition,
    Family,
    Variable,
    assemble,
    explain_unsupported,
    index_states,
    read_centre,
    read_flat_table,
    tabulate_results,
)
from .nodes import StatedNode
from .syntax import SLASH_COMMENT, STRING, NetworkText, get_branches, get_tokens, read_attributes, unquote

GRAMMAR = rf"""
start: "bnet" NAME "{{" _statement* "}}" ";"?
_statement: block | attribute | structure | ";"
block: NAME NAME? "{{" _statement* "}}"
attribute: NAME "=" VALUE ";"
structure: NAME "=" VALUE "{{" _statement* "}}"

NAME: /\w+/
VALUE: /(?=[^\s\/])(?:{STRING}|{SLASH_COMMENT}|[^;"{{}}=\/]++)++/
%ignore /\s+/
%ignore /{SLASH_COMMENT}/
"""
_PIECE = re.compile(rf'{SLASH_COMMENT}|({STRING}|,|[^\s,()"\/]+)')
_CONTINUATION = re.compile(r"(\\\\)|\\\r?\n[ \t]*")  # A backslash carries a long string on to the next line.

Attributes = Mapping[str, Token]


def read_netica(text: str, at: Place) -> list[StatedNode]:
    """Return the nodes in the text of a DNET file."""
    source = NetworkText(text, at)
    errors = Errors()
    variables = []
    definitions = []
    for node in _find_blocks(source.parse(GRAMMAR, "Netica DNET"), "node"):
        attributes = read_attributes(node)
        kind = _read_text(attributes, "kind").lower()
        if kind == "constant":  # A heading, a note or a number for equations. It has no chances.
            continue
        with errors.catch():
            name = get_tokens(node)[-1]
            if kind not in ("", "nature"):
                raise explain_unsupported(name, kind, source.locate(name))
            variable = _read_variable(node, attributes, str(name), source.locate(name))
            variables.append(variable)
            definitions.append(_read_definition(source, attributes, variable))
    errors.raise_any()
    return assemble(variables, definitions)


def _find_blocks(tree: ParseTree, keyword: str) -> list[ParseTree]:
    """Return the blocks directly in this one that start with a keyword, such as `node rain { … }`."""
    return [block for block in get_branches(tree, "block") if get_tokens(block)[0] == keyword]


def _read_variable(node: ParseTree, attributes: Attributes, name: str, at: Place) -> Variable:
    """Return the variable of a `node` block, with its title, its comment and its position."""
    drawings = _find_blocks(node, "visual")
    position = read_centre(read_attributes(drawings[0]).get("center", "")) if drawings else None
    states = tuple(_read_states(attributes, name, at))
    return Variable(name, states, at, _read_text(attributes, "title"), _read_text(attributes, "comment"), position)


def _read_states(attributes: Attributes, name: str, at: Place) -> list[str]:
    """Return a node's states. Without names of their own, they go by their titles, or else by their levels."""
    levels = _read_list(attributes, "levels")
    is_continuous = _read_text(attributes, "discrete") == "FALSE"
    if is_continuous:
        levels = [f"{low} - {high}" for low, high in pairwise(levels)]
    choices = (_read_list(attributes, "states"), _read_list(attributes, "statetitles"), levels)
    states = next((names for names in choices if names and all(names)), [])
    if is_continuous and (not levels or len(levels) != len(states)):
        fault = f"`{name}` is a continuous node, and its `levels` do not cut it into states"
        raise InputError(fault, at, "discretize it in Netica, or remove it")
    count = _read_text(attributes, "numstates")
    if states or not re.fullmatch("[0-9]{1,18}", count):
        return states
    limits.ATTRIBUTES.check(int(count), f"`{name}` has {int(count):,} states", at)
    return [f"state{number}" for number in range(int(count))]


def _read_definition(source: NetworkText, attributes: Attributes, variable: Variable) -> Definition:
    """Return a node's parents, with a function that reads its table from `probs` or `functable`."""
    name = variable.name
    if set(_read_list(attributes, "delays")) - {"", "0"}:
        fault = f"`{name}` has a link with a time delay, which is not supported"
        hint = "expand the net over time in Netica, and save that"
        raise InputError(fault, source.locate(attributes["delays"]), hint)
    if "probs" in attributes:
        table = partial(read_flat_table, " ".join(_read_list(attributes, "probs")), source.locate(attributes["probs"]))
    elif "functable" in attributes:
        table = partial(_read_function, attributes, source.locate(attributes["functable"]))
    elif "equation" in attributes:
        fault = f"`{name}` has an equation and no table"
        raise InputError(fault, variable.at, "use Netica's Equation to Table, and save the net again")
    else:
        raise InputError(f"`{name}` has no table", variable.at, "enter its probabilities in Netica")
    return Definition(name, tuple(_read_list(attributes, "parents")), variable.at, table)


def _read_function(attributes: Attributes, at: Place, family: Family) -> Floats:
    """Return the table of a deterministic node. Each result is a state's name, or its number as in `#0`."""
    positions = index_states(family[-1])
    positions |= {f"#{position}": position for position in range(len(family[-1].states))}
    return tabulate_results(_read_list(attributes, "functable"), positions, at, family)


def _read_list(attributes: Attributes, key: str) -> list[str]:
    """Return the entries of a list, however it is nested. An entry that is left empty is ""."""
    entries = [""]
    for piece in _PIECE.findall(attributes.get(key, "")):
        if piece == ",":
            entries.append("")
        elif piece.startswith('"'):
            entries[-1] += unquote(_CONTINUATION.sub(r"\1", piece))
        elif piece:
            entries[-1] += f" {piece}" if entries[-1] else piece
    return [] if entries == [""] else entries


def _read_text(attributes: Attributes, key: str) -> str:
    """Return a word or a string, or "" if the attribute is left out."""
    return "".join(_read_list(attributes, key))
