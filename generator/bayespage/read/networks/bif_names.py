"""Names in BIF. pyAgrum reads only plain ones, so any other is respelled, and its true form goes in a property."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...errors import InputError
from .nodes import StatedNode

_KEYWORDS = {"network", "variable", "probability", "property", "type", "discrete", "default", "table"}
_IDENTIFIER = re.compile(r"(?:[A-Za-z_]|[0-9]+[A-DF-Za-df-z_])[\w.-]*", re.ASCII)  # `1e` would start a number.
_INTEGER = re.compile(r"[-+]?[0-9]{1,9}")
_SIGNS = {"<=": "le", ">=": "ge", "≤": "le", "≥": "ge", "<": "lt", ">": "gt", "=": "eq", "+": "plus", "−": "minus"}
_NAME_KEY = "bayespage_name"
_STATE_KEY = "bayespage_state_{}"


def simplify_nodes(nodes: Sequence[StatedNode]) -> list[StatedNode]:
    """Return the nodes with plain names and states."""
    true_names = [node.name for node in nodes]
    names = dict(zip(true_names, _simplify_names(true_names, allow_integers=False), strict=True))
    return [_rename(node, names, _simplify_names(node.states, allow_integers=True)) for node in nodes]


def list_true_names(node: StatedNode, plain: StatedNode) -> Iterator[tuple[str, str]]:
    """Yield a property's key and value for each name that differs in the plain form of a node."""
    if plain.name != node.name:
        yield _NAME_KEY, node.name
    for position, state in enumerate(node.states):
        if plain.states[position] != state:
            yield _STATE_KEY.format(position), state


def restore_names(nodes: Sequence[StatedNode], properties: Mapping[str, Mapping[str, str]]) -> list[StatedNode]:
    """Return the nodes with the true names that their properties hold. `properties` is by node."""
    names = {node.name: properties[node.name].get(_NAME_KEY, node.name) for node in nodes}
    uses = Counter(names.values())
    restored = []
    for node in nodes:
        if uses[names[node.name]] > 1:
            raise InputError(f"there are two nodes named `{names[node.name]}`", node.at, f"change one's `{_NAME_KEY}`")
        own = properties[node.name]
        states = [own.get(_STATE_KEY.format(position), state) for position, state in enumerate(node.states)]
        restored.append(_rename(node, names, states))
    return restored


def _rename(node: StatedNode, names: Mapping[str, str], states: Sequence[str]) -> StatedNode:
    """Return the node with these states, and with its own name and its parents' mapped through `names`."""
    parents = tuple(names[parent] for parent in node.parents)
    return replace(node, name=names[node.name], states=tuple(states), parents=parents)


def _simplify_names(names: Sequence[str], allow_integers: bool) -> list[str]:
    """Return a plain name for each, with no two alike. A name that is plain already is kept."""
    kept = {name for name in names if _is_identifier(name) or (allow_integers and _INTEGER.fullmatch(name))}
    taken = set(kept)
    uses: Counter[str] = Counter()
    simple = []
    for name in names:
        if name not in kept:
            stem = _spell_plainly(name)
            name = stem
            while name in taken:
                uses[stem] += 1
                name = f"{stem}_{uses[stem] + 1}"
            taken.add(name)
        simple.append(name)
    return simple


def _spell_plainly(name: str) -> str:
    """Return an identifier that looks like the name: `very_low` for `very low`, or `lt_2.5` for `< 2.5`."""
    for sign, word in _SIGNS.items():
        name = name.replace(sign, f" {word} ")
    letters = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    plain = "_".join(re.findall(r"[\w.-]+", letters, re.ASCII))
    return plain if _is_identifier(plain) else f"_{plain}"


def _is_identifier(name: str) -> bool:
    """Say whether BIF allows a name without quotes."""
    return bool(_IDENTIFIER.fullmatch(name)) and name not in _KEYWORDS
