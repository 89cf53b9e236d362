"""A text field is tidied, so whatever a rule compares it with is tidied too.

Otherwise a blocked vendor whose name was pasted with its no-break space would match nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Any

from decisis.core.content.models import Content
from decisis.core.language.syntax import Node
from decisis.core.tabular.texts import tidy

_COMPARISONS = ("==", "!=", "in", "in or null")

Field = tuple[str, str]


@dataclass(frozen=True)
class Texts:
    """Where the texts of a term may come from."""

    tidied: bool = False
    raw: bool = False

    def __or__(self, other: "Texts") -> "Texts":
        return Texts(self.tidied or other.tidied, self.raw or other.raw)


class Lookalikes:
    def __init__(self, content: Content) -> None:
        self._reads = {read.name: read for read in content.contract.reads}
        self._params = content.logic.params
        self._names = {"subject_key": Texts(tidied=True), "input": Texts(raw=True)}
        self._keys = {
            (read.name, name) for read in self._reads.values() for name in read.index or [read.key or ""]
        }
        if subjects := content.logic.subjects:
            self._keys |= {(subjects.read, name) for name in subjects.columns}

    def matched(self, tree: Node, named: Mapping[Node, Field], let: str | None = None) -> Node:
        """Mostly the tree itself. A `let` must come before what uses it."""
        tree, texts = self._walk(tree, named, self._names)
        if let:
            self._names[let] = texts
        return tree

    def _walk(
        self, node: Node, named: Mapping[Node, Field], names: Mapping[str, Texts]
    ) -> tuple[Node, Texts]:
        if node.kind == "literal":
            return node, Texts(raw=_is_untidy(node.value))
        if node.kind == "name":
            return node, names.get(node.value, self._of_name(node.value))
        if node.kind == "table":
            return node, Texts()
        if node.kind == "loop":
            source = self._walk(node.children[0], named, names)
            walked = [source, self._walk(node.children[1], named, {**names, node.variable: source[1]})]
        else:
            walked = [self._walk(child, named, names) for child in node.children]
        children = tuple(child for child, _ in walked)
        if node.kind == "call" and node.value in _COMPARISONS:
            children = tuple(
                _tidied(side) if own.raw and other.tidied else side
                for (side, own), (_, other) in zip(walked, reversed(walked), strict=True)
            )
        texts = (
            self._of_field(*named[node])
            if node in named
            else reduce(or_, (each for _, each in walked), Texts())
        )
        return node if children == node.children else replace(node, children=children), texts

    def _of_name(self, name: str) -> Texts:
        return Texts(raw=name == "params" and _is_untidy(self._params))

    def _of_field(self, binding: str, name: str) -> Texts:
        if binding == "params":
            return Texts(raw=_is_untidy(self._params.get(name)))
        fields = self._reads[binding].fields if binding in self._reads else None
        # A backtest's measures can add a column that has no declaration.
        if fields is None or (name in fields and fields.get(name) is None):
            return Texts(tidied=True) if (binding, name) in self._keys else Texts(raw=True)
        kind = fields[name].type if name in fields else None
        return Texts(tidied=kind == "text", raw=kind in ("list", "object"))


def _tidied(node: Node) -> Node:
    if node.kind == "call" and node.value in ("lowerAscii", "upperAscii"):
        # These change the letter under a loose accent, and leave a composed one alone.
        return replace(node, children=(_tidied(node.children[0]),))
    return Node("call", "tidy text", (node,), node.source, node.start, node.end, depth=node.depth)


def _is_untidy(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_is_untidy, [*value, *value.values()] if isinstance(value, dict) else value))
    return type(value) is str and tidy(value) not in (value, "")
