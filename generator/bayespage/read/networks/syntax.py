"""Parsing for the formats that are not XML."""

import re
from collections.abc import Iterable
from functools import cache

from lark import Lark, ParseTree, Token, Tree, UnexpectedCharacters, UnexpectedToken

from ...errors import InputError, Place, join_names

STRING = r'"(?:[^"\\]++|\\[\s\S])*+"'
SLASH_COMMENT = r"\/\/[^\n]*+|\/\*[\s\S]*?\*\/"
_ESCAPE = re.compile(r'\\([nrt"\\]|x[0-3][0-9a-f])')
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "\\": "\\"}


def unquote(word: str) -> str:
    """Return the text of a quoted string, or a bare word as it is. A backslash that starts no escape is kept."""
    if not word.startswith('"'):
        return str(word)
    return _ESCAPE.sub(_unescape, word[1:-1])


def _unescape(found: re.Match[str]) -> str:
    """Return the character that a backslash escape stands for."""
    code = found[1]
    return chr(int(code[1:], 16)) if code.startswith("x") else _ESCAPED[code]


def get_tokens(tree: ParseTree) -> list[Token]:
    """Return the children of a tree that are words of the text."""
    return [child for child in tree.children if isinstance(child, Token)]


def get_branches(tree: ParseTree, *rules: str) -> list[ParseTree]:
    """Return the children of a tree that match any of these rules of the grammar, in order."""
    return [child for child in tree.children if isinstance(child, Tree) and child.data in rules]


def read_attributes(block: ParseTree) -> dict[str, Token]:
    """Return the value of each `name = value;` in a block, by its name."""
    return {str(name): value for name, value in map(get_tokens, get_branches(block, "attribute"))}


@cache
def _build_parser(grammar: str) -> Lark:
    return Lark(grammar, parser="lalr", maybe_placeholders=False)


class NetworkText:
    """The text of a network file. It can be parsed, and it knows where each token stands."""

    def __init__(self, text: str, at: Place) -> None:
        self._text = text
        self._lines = text.split("\n")
        self._file = at.file

    def parse(self, grammar: str, format_name: str) -> ParseTree:
        """Parse the text with a Lark grammar. A syntax error names its place and what could have come there."""
        parser = _build_parser(grammar)
        try:
            return parser.parse(self._text)
        except UnexpectedToken as error:
            at = self.locate(error.token)
            found = error.token[:30].split("\n")[0]
            expected = error.accepts or error.expected
        except UnexpectedCharacters as error:
            at = self._make_place(error.line, error.column)
            found = error.char
            expected = error.allowed
        fault = f"`{found}` does not belong here" if found else "the file ends too soon"
        raise InputError(f"this is not valid {format_name}: {fault}", at, _describe_choices(parser, expected))

    def locate(self, token: Token) -> Place:
        """Return where a token stands in the file."""
        return self._make_place(token.line or 1, token.column or 1)

    def _make_place(self, line: int, column: int) -> Place:
        return Place(self._file, line, column, self._lines[line - 1])


def _describe_choices(parser: Lark, terminals: Iterable[str]) -> str:
    """Return a hint that lists the terminals: keywords and signs as they are written, and the others by name."""
    keywords = {one.name: one.pattern.value for one in parser.terminals if one.pattern.type == "str"}
    choices = {keywords.get(name, name.strip("_$").lower()) for name in terminals}
    hint = f"what can come next: {join_names(sorted(choices - {'end'}))}"
    if "name" in choices:
        hint += "; put quotes around a name that holds a bracket, a space or `//`"
    return hint
