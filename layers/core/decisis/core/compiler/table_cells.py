"""Compiles the cells of one table. What depends on nothing but `params` is worked out here, once."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from decisis.core.content.tables import cell_text
from decisis.core.language.parser import optional
from decisis.core.language.syntax import Mistake, Node
from decisis.core.language.tables.cell_tests import ANY, CONDITION, Comparison, Test
from decisis.core.language.tables.notation import parse_test, parse_value
from decisis.core.refusals import Invalid
from decisis.core.shapes import Problem, invalid
from decisis.core.unknown import Unknown

Constant = Callable[[Node], Any]
"""The value of an expression that names only `params`, or an unknown."""

MAX_EXPRESSION_CHARACTERS = 500_000
_LONGEST_EXPANDED = 1000
_MOST_ERRORS = 50


@dataclass
class Allowance:
    """Of all tables together: the characters of the different cells that hold more than plain values."""

    left: int = MAX_EXPRESSION_CHARACTERS

    def take(self, characters: int) -> None:
        self.left -= characters
        if self.left < 0:
            problem = (
                f"more than the limit of {MAX_EXPRESSION_CHARACTERS:,} characters of different expressions."
            )
            raise invalid("invalid_content", [Problem("logic.tables", f"the cells hold {problem}")])


class Cells:
    def __init__(self, constant: Constant, allowance: Allowance) -> None:
        self._constant = constant
        self._allowance = allowance
        self.errors: list[dict[str, Any]] = []
        self.trees: list[tuple[Node, str, str]] = []
        """Each expression that is more than a literal, with its path and its place in words."""
        self._tests: dict[tuple[str, str], Test] = {}
        self._values: dict[str, Node] = {}

    def expression(self, source: str, path: str, lenient: bool = False) -> Node:
        try:
            tree = parse_value(source)
            return self._noted(optional(tree) if lenient else tree, path, "")
        except Mistake as mistake:
            self.refuse(mistake, path, "")
            return Node("literal")

    def test(self, cell: Any, tested: str, place: Callable[[], tuple[str, str]]) -> Test:
        """Cells that are written alike share one test."""
        text = cell_text(cell)
        if text is None:
            self.refuse('should be a test. Put a range in quotes: "[1..5]".', *place())
            return ANY
        if (text, tested) not in self._tests:
            try:
                test = parse_test(text, tested)
                alternatives = [each for own in test.alternatives for each in self._settled(own, *place())]
                test = test._replace(alternatives=tuple(alternatives))
            except Mistake as mistake:
                self.refuse(mistake, *place())
                test = ANY
            self._tests[text, tested] = test
        return self._tests[text, tested]

    def value(self, cell: Any, place: Callable[[], tuple[str, str]]) -> Node:
        text = cell_text(cell)
        if text is None or not text.strip():
            self.refuse("should be an expression, such as 5, \"'text'\" or null.", *place())
            return Node("literal")
        if text not in self._values:
            try:
                self._values[text] = self._folded(self._noted(parse_value(text), *place()))
            except Mistake as mistake:
                self.refuse(mistake, *place())
                self._values[text] = Node("literal")
        return self._values[text]

    def refuse(self, mistake: Mistake | str, path: str, words: str) -> None:
        error = mistake.located(path) if isinstance(mistake, Mistake) else {"path": path, "message": mistake}
        self.errors.append(error | {"message": words + error["message"]})
        if len(self.errors) == _MOST_ERRORS:
            raise Invalid("invalid_content", "{path}: {message}".format(**self.errors[0]), errors=self.errors)

    def _settled(
        self, alternative: tuple[Comparison, ...], path: str, words: str
    ) -> list[tuple[Comparison, ...]]:
        """A value that is a list stands for each of its items."""
        folded = tuple(
            Comparison(how, self._folded(self._noted(end, path, words))) for how, end in alternative
        )
        how, end = folded[0]
        items = end.value if end.kind == "literal" and how not in (CONDITION, "!=") else None
        if how == "==" and type(items) is list and 0 < len(items) <= _LONGEST_EXPANDED:
            return [(Comparison(how, replace(end, value=item)),) for item in items]
        return [folded]

    def _noted(self, tree: Node, path: str, words: str) -> Node:
        if tree.kind != "literal":
            self._allowance.take(len(tree.source))
            self.trees.append((tree, path, words))
        return tree

    def _folded(self, tree: Node) -> Node:
        if tree.kind == "literal" or not tree.names <= {"params"}:
            return tree
        value = self._constant(tree)
        return tree if type(value) is Unknown else replace(tree, kind="literal", value=value, children=())
