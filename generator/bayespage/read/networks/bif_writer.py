"""A network as BIF, for other programs to open."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from .bif_names import list_true_names, simplify_nodes
from .nodes import StatedNode

# These characters are written by their codes: pyAgrum ends a property at any semicolon, even a quoted one.
ESCAPES = {code: f"\\x{code:02x}" for code in (*range(32), *b'";')} | {ord("\n"): "\\n", ord("\\"): "\\\\"}


def write_bif(nodes: Sequence[StatedNode], name: str) -> str:
    """Return the text of a BIF file for the network with these nodes and this name."""
    plain_nodes = simplify_nodes(nodes)
    states = {node.name: node.states for node in plain_nodes}
    lines = [f"network {_quote(name)} {{", "}"]
    for node, plain in zip(nodes, plain_nodes, strict=True):
        lines += _write_variable(node, plain)
    for plain in plain_nodes:
        lines += _write_probability(plain, states)
    return "\n".join(lines) + "\n"


def _write_variable(node: StatedNode, plain: StatedNode) -> Iterator[str]:
    """Yield the lines of a `variable` block. `plain` is the node with the plain names that are written."""
    yield f"variable {plain.name} {{"
    yield f"  type discrete [ {len(plain.states)} ] {{ {', '.join(plain.states)} }};"
    position = "({:.10g}, {:.10g})".format(*node.position) if node.position else ""
    notes = {"label": node.label, "description": node.description, "position": position}
    properties = {key: value for key, value in notes.items() if value}
    properties.update(list_true_names(node, plain))
    for key, value in properties.items():
        yield f"  property {key} = {_quote(value)};"
    yield "}"


def _write_probability(node: StatedNode, states: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """Yield the lines of a node's `probability` block. `states` gives each parent's states."""
    given = f" | {', '.join(node.parents)}" if node.parents else ""
    yield f"probability ( {node.name}{given} ) {{"
    rows = node.table.reshape(-1, len(node.states)).tolist()
    conditions = product(*(states[parent] for parent in node.parents))
    for condition, row in zip(conditions, rows, strict=True):
        start = f"({', '.join(condition)})" if condition else "table"
        yield f"  {start} {', '.join(map(repr, row))};"
    yield "}"


def _quote(text: str) -> str:
    return f'"{text.translate(ESCAPES)}"'
