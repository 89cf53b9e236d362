"""Changes the text of every expression in content, and leaves spacing, comments and all else as it is."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from decisis.core import codec
from decisis.core.compiler.expressions import Compiler
from decisis.core.compiler.logic import Logic
from decisis.core.language.checker import Checker, Form, Forms
from decisis.core.language.parser import parse
from decisis.core.language.syntax import Node
from decisis.core.language.tables.notation import TESTED, ends_of, parse_value
from decisis.core.refusals import Invalid


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Term(NamedTuple):
    """A node, with what stands around it."""

    node: Node
    parent: Node | None
    variables: frozenset[str]
    """Those of the loops, and of the table, that it is in."""


class Written(Checker):
    """One expression, with what each of its terms is known to be."""

    def __init__(self, tree: Node, forms: Forms, variables: Iterable[str], path: str) -> None:
        super().__init__()
        self.path = path
        self.forms: dict[Node, Form | None] = {}
        self.check(tree, forms)
        self.terms = list(_terms(tree, None, frozenset(variables)))

    def check(self, node: Node, forms: Forms) -> Form | None:
        self.forms[node] = super().check(node, forms)
        return self.forms[node]

    def refusal(self, node: Node, problem: str) -> Invalid:
        return Invalid("cannot_rewrite", f"{node.label} {problem}", path=self.path)


Editor = Callable[[Written], Iterable[Edit]]


def key_edit(key: Node, name: str) -> Edit:
    """For `.key` and `['key']` alike. `name` is a plain one."""
    return Edit(key.start, key.end, name if key.text == key.value else f"'{name}'")


def rewritten(logic: Logic, editor: Editor) -> dict[str, Any]:
    """A copy of the document, with the editor's edits made."""
    document: dict[str, Any] = codec.decode_stored(codec.encode(logic.document))
    spec, forms = document.get("logic", {}), Compiler(logic.content, logic.edition).forms
    places = [(spec, key, f"logic.{key}") for key in ("key", "decision")]
    for part in ("let", "outputs"):
        places += [(spec[part], name, f"logic.{part}.{name}") for name in spec.get(part, {})]
    for at, card in enumerate(spec.get("cards", [])):
        path = f"logic.cards[{at}]"
        places += [(card, key, f"{path}.{key}") for key in ("when", "require")]
        places.append((card.get("review") or {}, "team_from", f"{path}.review.team_from"))
    for holder, key, path in places:
        if (source := holder.get(key)) is not None:
            holder[key] = _edited(source, editor(Written(parse(source), forms, (), path)))
    for name, table in spec.get("tables", {}).items():
        _Table(editor, forms, f"logic.tables.{name}").rewrite(table)
    return document


class _Table:
    def __init__(self, editor: Editor, forms: Forms, path: str) -> None:
        self._editor, self._forms, self._path = editor, forms, path
        self._variables: list[str] = []

    def rewrite(self, table: dict[str, Any]) -> None:
        if each := table.get("each"):
            # As a loop, so that the checker knows what one item is.
            item = Node("loop", "filter", (parse(each["value"]), Node("literal")), variable=each["name"])
            written = Written(item, self._forms, (), f"{self._path}.each.value")
            each["value"] = _edited(each["value"], self._editor(written))
            form = written.forms[item]
            self._forms = {**self._forms, each["name"]: form and Form(form.binding, form.fields)}
            self._variables.append(each["name"])
        for column in table["inputs"]:
            column["value"] = self._value(column["value"])
            if isinstance(column.get("values"), str):
                column["values"] = self._test(column["values"])
        tests = len(table["inputs"])
        test, value = cache(self._test), cache(self._value)
        table["rows"] = [
            [
                (test if at < tests else value)(cell) if type(cell) is str else cell
                for at, cell in enumerate(row)
            ]
            for row in table["rows"]
        ]
        if "default" in table:
            table["default"] = self._default(table["default"])

    def _default(self, cells: Any) -> Any:
        if isinstance(cells, dict):
            return {name: self._default(cell) for name, cell in cells.items()}
        if isinstance(cells, list):
            return list(map(self._default, cells))
        return self._value(cells) if isinstance(cells, str) else cells

    def _value(self, source: str) -> str:
        return _edited(source, self._edits(source))

    def _test(self, cell: str) -> str:
        edits = (
            Edit(offset + start, offset + end, text)
            for offset, source in ends_of(cell)
            for start, end, text in self._edits(source)
        )
        return _edited(cell, edits)

    def _edits(self, source: str) -> Iterable[Edit]:
        if (tree := parse_value(source)).kind == "literal":
            return ()
        return self._editor(Written(tree, {TESTED: None, **self._forms}, self._variables, self._path))


def _terms(node: Node, parent: Node | None, variables: frozenset[str]) -> Iterator[Term]:
    yield Term(node, parent, variables)
    for at, child in enumerate(node.children):
        yield from _terms(child, node, variables | {node.variable} if node.variable and at else variables)


def _edited(source: str, edits: Iterable[Edit]) -> str:
    for start, end, text in sorted(set(edits), reverse=True):
        source = source[:start] + text + source[end:]
    return source
