"""XML as a tree of elements that know their line. A document type, and so any entity, is refused."""

from dataclasses import dataclass, field
from typing import NoReturn
from xml.parsers import expat

from decisis.core.refusals import Invalid

_DEEPEST = 100
_MOST_ELEMENTS = 700_000


@dataclass(slots=True)
class Element:
    """Tags and attributes are without their namespace, which is all that differs between DMN's editions."""

    tag: str
    attributes: dict[str, str]
    line: int
    children: list["Element"] = field(default_factory=list)
    text: str = ""

    def get(self, attribute: str, otherwise: str = "") -> str:
        return self.attributes.get(attribute, otherwise)

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def first(self, tag: str) -> "Element | None":
        return next((child for child in self.children if child.tag == tag), None)

    def text_at(self, *tags: str) -> str:
        """The text at the end of a path of tags, or none."""
        if not tags:
            return self.text.strip()
        child = self.first(tags[0])
        return child.text_at(*tags[1:]) if child else ""


def read_xml(data: bytes, name: str) -> Element:
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    open_elements, count = [Element("", {}, 0)], 0

    def refuse(problem: str) -> NoReturn:
        line = parser.CurrentLineNumber
        raise Invalid("invalid_model", f"{name}, line {line}: {problem}.", line=line) from None

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        if len(open_elements) > _DEEPEST:
            refuse(f"nested deeper than the limit of {_DEEPEST}")
        if (count := count + 1) > _MOST_ELEMENTS:
            refuse(f"more than the limit of {_MOST_ELEMENTS:,} elements")
        own = {key: value for key, value in attributes.items() if " " not in key}
        element = Element(tag.rpartition(" ")[2], own, parser.CurrentLineNumber)
        open_elements[-1].children.append(element)
        open_elements.append(element)

    def text(characters: str) -> None:
        if not open_elements[-1].children:
            open_elements[-1].text += characters

    parser.StartDoctypeDeclHandler = lambda *_: refuse("a DOCTYPE is not read, nor are entities. Remove it")
    parser.StartElementHandler, parser.CharacterDataHandler = start, text
    parser.EndElementHandler = lambda _: open_elements.pop()
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        refuse(f"not valid XML: {expat.ErrorString(error.code)}")
    except (LookupError, ValueError):
        refuse("its encoding cannot be read. Save it as UTF-8")
    return open_elements[0].children[0]
