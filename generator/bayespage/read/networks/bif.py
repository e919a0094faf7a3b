"""BIF, the Bayesian Interchange Format: both version 0.15 and the dialect of bnlearn and pgmpy."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import groupby

import numpy as np
from lark import ParseTree

from ...arrays import Floats
from ...errors import Errors, InputError, Place, join_names, suggestion
from .bif_names import restore_names
from .declarations import (
    Definition,
    Family,
    assemble,
    explain_unsupported,
    get_shape,
    index_states,
    make_variable,
    read_flat_table,
    read_numbers,
    split_property,
)
from .nodes import StatedNode
from .syntax import SLASH_COMMENT, STRING, NetworkText, get_branches, get_tokens, unquote

NAME = rf'{STRING}|(?:[^\s,;|(){{}}\[\]"\/]++|\/(?![\/*]))++'
_WORD = re.compile(f"{SLASH_COMMENT}|({NAME}|,)")
# A row's states are one token, and so are its numbers: that is what makes a large file quick to read.
GRAMMAR = rf"""
start: (network | variable | probability | ";")*
network: "network" NAME* "{{" property* "}}"
variable: "variable" NAME "{{" (type | property)* "}}"
type: "type" NAME ("[" NAME "]")? ("{{" names "}}")? ";"
property: "property" TEXT ";"
probability: "probability" "(" NAME "|"? names ")" "{{" (table | default | row | property)* "}}"
table: "table" NUMBERS ";"
default: "default" NUMBERS ";"
row: STATES NUMBERS ";"
names: (NAME | COMMA)*

COMMA: ","
NAME: /{NAME}/
STATES: /\((?:[\s,]++|{SLASH_COMMENT}|{NAME})*+\)/
TEXT: /(?=\S)(?:{STRING}|[^;"]++)++/
NUMBERS: /(?=[^\s\/])(?:[^;(){{}}\/]++|{SLASH_COMMENT}|\/(?!\*))++/
%ignore /\s+/
%ignore /{SLASH_COMMENT}/
"""


def read_bif(text: str, at: Place) -> list[StatedNode]:
    """Return the nodes in the text of a BIF file."""
    source = NetworkText(text, at)
    tree = source.parse(GRAMMAR, "BIF")
    errors = Errors()
    variables = []
    properties = {}
    for block in get_branches(tree, "variable"):
        [token] = get_tokens(block)
        name = unquote(token)
        at = source.locate(token)
        properties[name] = _read_properties(block)
        with errors.catch():
            states = _read_states(source, get_branches(block, "type"), name, at)
            variables.append(make_variable(name, states, at, properties[name]))
    errors.raise_any()
    definitions = [_read_definition(source, block) for block in get_branches(tree, "probability")]
    return restore_names(assemble(variables, definitions), properties)


def _read_properties(block: ParseTree) -> dict[str, str]:
    """Return the `property key = value;` notes of a block, by their keys in lower case."""
    properties = {}
    for note in get_branches(block, "property"):
        # Either the whole of a property is quoted, or its value, or nothing.
        key, value = split_property(_unquote_if_whole(get_tokens(note)[0].strip()))
        properties[key] = _unquote_if_whole(value)
    return properties


def _read_states(source: NetworkText, types: Sequence[ParseTree], name: str, at: Place) -> tuple[str, ...]:
    """Return the states from a variable's one `type discrete [ 2 ] { yes, no };`."""
    words = get_tokens(types[0]) if types else []
    if words and words[0] != "discrete":
        raise explain_unsupported(name, words[0], at)
    if len(types) != 1 or len(types[0].children) != 3 or not re.fullmatch("[0-9]{1,18}", words[1]):
        raise InputError(f"`{name}` does not state its type once", at, "write `type discrete [ 2 ] { yes, no };`")
    count = int(words[1])
    [names] = get_branches(types[0], "names")
    states = _read_names(get_tokens(names), count)
    if len(states) != count:
        fault = f"`{name}` declares {count:,} states and lists {len(states):,}"
        raise InputError(fault, source.locate(words[1]), "make the two agree")
    return states


def _read_names(words: Sequence[str], count: int | None = None) -> tuple[str, ...]:
    """Return the names in a list. Commas or spaces divide them.

    If that gives more than `count`, only commas do, as in `very low, high`.
    """
    names = tuple(unquote(word) for word in words if word != ",")
    if count is None or len(names) <= count:
        return names
    runs = groupby(words, key=lambda word: word == ",")
    phrases = [" ".join(map(unquote, run)) for is_comma, run in runs if not is_comma]
    return tuple(phrases) if len(phrases) == count else names


def _unquote_if_whole(text: str) -> str:
    """Remove the quotes if the whole text is one quoted string."""
    return unquote(text) if re.fullmatch(STRING, text) else text


def _read_definition(source: NetworkText, block: ParseTree) -> Definition:
    """Return the parents of a `probability` block, with a function that reads its table."""
    [name] = get_tokens(block)
    [parents] = get_branches(block, "names")
    at = source.locate(name)
    entries = get_branches(block, "table", "default", "row")
    return Definition(unquote(name), _read_names(get_tokens(parents)), at, partial(_read_table, source, at, entries))


def _read_table(source: NetworkText, at: Place, entries: Sequence[ParseTree], family: Family) -> Floats:
    """Return the table that a whole `table`, single rows and a `default` fill: [each parent's states…, own states]."""
    *parents, own = family
    shape = get_shape(family)
    table = np.full(shape, np.nan)
    default = None
    positions = [index_states(parent) for parent in parents]
    for entry in entries:
        tokens = get_tokens(entry)
        text = re.sub(SLASH_COMMENT, " ", tokens[-1])
        here = source.locate(tokens[-1])
        if entry.data == "table":
            # Unlike in the other formats, the node's own state changes slowest.
            by_own_state = read_flat_table(text, here, family).reshape(shape[-1], *shape[:-1])
            values = np.moveaxis(by_own_state, 0, -1)
        else:
            values = read_numbers(text, shape[-1], f"this row of `{own.name}`", here)
        if entry.data == "default":
            is_repeated = default is not None
            default = values
        else:
            row = _find_row(tokens[0], parents, positions, here) if entry.data == "row" else ()
            is_repeated = not np.isnan(table[row]).all()
            table[row] = values
        if is_repeated:
            raise InputError(f"these probabilities of `{own.name}` are stated twice", here, "keep one statement")
    _fill_missing_rows(table, default, family, at)
    return table


def _fill_missing_rows(table: Floats, default: Floats | None, family: Family, at: Place) -> None:
    """Put the default in each row that is still NaN. With no default, such a row is an error."""
    *parents, own = family
    missing = np.isnan(table[..., 0])
    if default is not None:
        table[missing] = default
    elif missing.any():
        first = np.unravel_index(missing.argmax(), missing.shape)
        given = ", ".join(parent.states[state] for parent, state in zip(parents, first, strict=True))
        fault = f"`{own.name}` has no row for `({given})`" if parents else f"`{own.name}` has no probabilities"
        raise InputError(fault, at, "state every row, or a `default` for the rest")


def _find_row(condition: str, parents: Family, positions: Sequence[dict[str, int]], at: Place) -> tuple[int, ...]:
    """Return the index in the table of a row such as `(yes, low)`."""
    words = [word for word in _WORD.findall(condition) if word]
    states = _read_names(words, len(parents))
    if len(states) != len(parents):
        hint = f"name one state for each parent: {join_names(parent.name for parent in parents) or 'there are none'}"
        raise InputError(f"the row `({', '.join(states)})` does not match the parents", at, hint)
    for state, parent, known in zip(states, parents, positions, strict=True):
        if state not in known:
            raise InputError(f"`{parent.name}` has no state `{state}`", at, suggestion(state, known))
    return tuple(known[state] for state, known in zip(states, positions, strict=True))
