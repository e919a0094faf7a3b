"""XML as elements that know their lines. A file that declares an entity is refused, and nothing is fetched."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from ...errors import InputError, Place

_LATE_DECLARATION = re.compile(rb"\A(\xef\xbb\xbf)?(\s++)(<\?xml\s[^>]*+>)")


@dataclass(eq=False)
class XmlElement:
    """An element, with its children and the pieces of text between them."""

    tag: str
    """In lower case and without a namespace, as are the names of attributes."""
    attributes: dict[str, str]
    at: Place
    children: list["XmlElement"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    def find_all(self, tag: str) -> list["XmlElement"]:
        """Return the children with this tag."""
        return [child for child in self.children if child.tag == tag]

    def find_one(self, tag: str) -> "XmlElement":
        """Return the child with this tag. Raise an error unless there is just one."""
        found = self.find_all(tag)
        if len(found) != 1:
            raise InputError(f"this `<{self.tag}>` has {len(found)} `<{tag}>` elements", self.at, "give it just one")
        return found[0]

    def find_text(self, tag: str) -> str:
        """Return the text of the child with this tag, or "" if it is left out."""
        return self.find_one(tag).text if self.find_all(tag) else ""

    def get_attribute(self, name: str) -> str:
        """Return an attribute's value. Raise an error if the element lacks it."""
        if name not in self.attributes:
            raise InputError(f"this `<{self.tag}>` has no `{name}`", self.at, f'add `{name}="…"`')
        return self.attributes[name]

    def walk(self) -> Iterator["XmlElement"]:
        """Yield every element below this one."""
        waiting = list(self.children)
        while waiting:
            element = waiting.pop()
            yield element
            waiting += element.children


class _XmlTreeBuilder:
    """Builds the tree. The parser calls `start`, `data` and `end` as it reads."""

    def __init__(self, at: Place) -> None:
        self.open = [XmlElement("", {}, at)]
        self.parser = DefusedXMLParser(target=self)
        self.expat = self.parser.parser
        self.expat.specified_attributes = True  # A DTD's long default, copied to each element, would be a bomb too.

    def locate(self) -> Place:
        """Return the line that the parser has reached."""
        return Place(self.open[0].at.file, self.expat.CurrentLineNumber)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        attributes = {_simplify_name(name): value for name, value in attributes.items()}
        element = XmlElement(_simplify_name(tag), attributes, self.locate())
        self.open[-1].children.append(element)
        self.open.append(element)

    def data(self, text: str) -> None:
        self.open[-1].pieces.append(text)

    def end(self, tag: str) -> None:
        self.open.pop()


def _simplify_name(name: str) -> str:
    """Return the name in lower case, without its namespace."""
    return name.rpartition("}")[2].lower()


def parse_xml(content: bytes, at: Place) -> XmlElement:
    """Return the root element of an XML file."""
    # XML allows no spaces before its declaration. Moving them after it keeps every line's number.
    content = _LATE_DECLARATION.sub(rb"\1\3\2", content)
    builder = _XmlTreeBuilder(at)
    try:
        builder.parser.feed(content)
        builder.parser.close()
    except DefusedXmlException:
        hint = "remove the `<!ENTITY>` and write its text in place"
        raise InputError("the file declares an XML entity, which is not allowed", builder.locate(), hint) from None
    except ParseError as error:
        fault = f"this is not well-formed XML: {ErrorString(error.code)}"
        raise InputError(fault, Place(at.file, error.position[0]), "save the network again from its editor") from None
    except (LookupError, ValueError) as error:
        raise InputError(f"the file's encoding cannot be read: {error}", builder.locate(), "save it as UTF-8") from None
    return builder.open[0].children[0]
