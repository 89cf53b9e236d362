"""Turns the expressions of content into checked syntax trees, collecting every mistake with its place."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import Any

from decisis.core import codec
from decisis.core.compiler.constants import Constants
from decisis.core.compiler.lookalikes import Lookalikes
from decisis.core.compiler.sums import Sums
from decisis.core.compiler.table_cells import Allowance
from decisis.core.compiler.tables import CompiledTable, TableCompiler
from decisis.core.content.models import Card, Content, Read
from decisis.core.editions import Edition
from decisis.core.language.checker import Checker, Form, keys_taken
from decisis.core.language.parser import parse
from decisis.core.language.syntax import Mistake, Node

SKIPPED = object()
"""The value of a card whose `when` is false."""
SUBJECT_KEY = "subject_key"
"""In a single decision, `logic.key` is compiled as a let of this name."""
_NO_SUMS = Sums()


@dataclass(frozen=True)
class Expression:
    tree: Node
    fingerprint: str
    """Equal for two expressions, in any content, that give the same over one episode."""
    lets: frozenset[str]
    """Those that it needs, directly or not."""
    fields: tuple[tuple[str, str], ...]
    """The bindings and fields that it names, through its lets too."""
    ordered: tuple[tuple[tuple[str, str], ...], ...]
    """The fields that it orders against each other, or against a text."""
    says_null: bool = False
    """Whether it spells out `null` as a value, so that a null result need not come from a blank cell."""
    sums: Sums = _NO_SUMS

    @classmethod
    def bare(cls, tree: Node, fingerprint: str, lets: Mapping[str, "Expression"]) -> "Expression":
        """One that is only evaluated, with the lets that it needs of these."""
        named = tree.names & lets.keys()
        return cls(tree, fingerprint, named.union(*(lets[name].lets for name in named)), (), ())


@dataclass(frozen=True)
class CompiledCard:
    card: Card
    position: int
    """In `logic.cards`."""
    when: Node | None
    require: Node
    whole: Expression

    @property
    def id(self) -> str:
        return self.card.id


def read_fingerprint(read: Read, edition: Edition) -> str:
    return codec.digest([edition.number, read.model_dump()])


@lru_cache(maxsize=1024)
def _parsed(source: str, _path: str) -> Node:
    """Kept by place too: the evaluator counts a node's steps once, so two places may not share one."""
    return parse(source)


def _form_of(read: Read) -> Form:
    if read.key:
        return Form(read.name, read.fields, "record", 1)
    return Form(read.name, read.fields, "list", len(read.index or ()))


class Compiler:
    def __init__(self, content: Content, edition: Edition) -> None:
        self._edition = edition
        self.errors: list[dict[str, Any]] = []
        self._logic = content.logic
        self._reads = {read.name: read for read in content.contract.reads}
        self.forms: dict[str, Form | None] = {name: _form_of(read) for name, read in self._reads.items()}
        self.forms |= {"input": Form("input"), "params": Form("params", self._logic.params), "now": None}
        self.forms |= dict.fromkeys([*self._logic.let, *self._logic.tables])
        self._prints = {name: read_fingerprint(read, edition) for name, read in self._reads.items()}
        self._grouping = ""
        self._lookalikes = Lookalikes(content)
        if subjects := self._logic.subjects:
            read = self._reads[subjects.read]
            self.forms |= {"row": Form(read.name, read.fields), "rows": Form(read.name, read.fields, "list")}
            self.forms["subject_key"] = None
            self._grouping = codec.digest([self._prints[read.name], subjects.group_by])
        elif self._logic.key is not None:
            self.forms[SUBJECT_KEY] = None
        self.lets: dict[str, Expression] = {}
        """In an order in which they can be evaluated. A table is one of them."""
        self.tables: dict[str, CompiledTable] = {}
        self._compile_lets()

    def card(self, position: int, card: Card) -> CompiledCard | None:
        """Nothing for a pending card, or for one with a mistake."""
        checker, path = Checker(), f"logic.cards[{position}]"
        when, require = (
            None if source is None else self._tree(source, checker, f"{path}.{key}", card.id)
            for key, source in (("when", card.when), ("require", card.require))
        )
        if require is None:
            return None
        tree = Node("choice", None, (when, require, Node("literal", SKIPPED))) if when else require
        whole = self._expression(tree, ["card", card.when, card.require], checker)
        return CompiledCard(card, position, when, require, whole)

    def output(self, name: str, source: str) -> Expression | None:
        checker = Checker()
        tree = self._tree(source, checker, f"logic.outputs.{name}")
        return self._expression(tree, ["output", source], checker) if tree else None

    def decision(self) -> Expression | None:
        if (source := self._logic.decision) is None:
            return None
        checker = Checker()
        tree = self._tree(source, checker, "logic.decision")
        return self._expression(tree, ["output", source], checker) if tree else None

    def team(self, position: int, card: Card) -> Expression | None:
        if card.review is None or (source := card.review.team_from) is None:
            return None
        checker = Checker()
        tree = self._tree(source, checker, f"logic.cards[{position}].review.team_from", card.id)
        return self._expression(tree, ["team", source], checker) if tree else None

    def _compile_lets(self) -> None:
        paths = {name: f"logic.let.{name}" for name in self._logic.let}
        trees = {name: self._tree(source, None, paths[name]) for name, source in self._logic.let.items()}
        if (source := self._logic.key) is not None:
            paths[SUBJECT_KEY], key = "logic.key", self._tree(source, None, "logic.key")
            trees[SUBJECT_KEY] = key and Node("call", "subject key", (key,), source, key.start, key.end)
        constant, allowance = Constants(self._logic.params, self._edition).value, Allowance()
        tables = {
            name: TableCompiler(name, spec, constant, allowance) for name, spec in self._logic.tables.items()
        }
        paths |= {name: f"logic.tables.{name}" for name in tables}
        trees |= {name: table.tree for name, table in tables.items()}
        needs = {
            name: sorted(tree.names & trees.keys()) if tree else [] for name, tree in sorted(trees.items())
        }
        try:
            order = list(TopologicalSorter(needs).static_order())
        except CycleError as error:
            cycle = error.args[1][::-1]
            message = f"depends on itself: {' → '.join(cycle)}."
            self.errors.append({"path": paths[cycle[0]], "message": message})
            return
        for name in order:
            if name in tables:
                self._check_table(name, tables[name])
            elif tree := trees[name]:
                checker = Checker()
                try:
                    self.forms[name] = checker.check(tree, self.forms)
                except Mistake as mistake:
                    self.errors.append(mistake.located(paths[name]))
                self.lets[name] = self._expression(
                    tree, ["key" if paths[name] == "logic.key" else "let", tree.source], checker, name
                )

    def _check_table(self, name: str, table: TableCompiler) -> None:
        checker = Checker()
        self.forms[name] = table.check(checker, self.forms)
        self.errors += table.errors
        written = codec.sha256(codec.encode(self._logic.tables[name].model_dump()))
        self.lets[name] = self._expression(table.tree, ["table", name, written], checker)
        self.tables[name] = table.compiled(checker, self._reads)

    def _tree(self, source: str, checker: Checker | None, path: str, card: str | None = None) -> Node | None:
        try:
            tree = _parsed(source, path)
            if checker:
                checker.check(tree, self.forms)
        except Mistake as mistake:
            self.errors.append(mistake.located(path, card))
            return None
        return tree

    def _expression(
        self, tree: Node, sources: list[str | None], checker: Checker, defines: str | None = None
    ) -> Expression:
        lets = {name: self.lets[name] for name in sorted(tree.names) if name in self.lets}
        taken = keys_taken(tree, "params")
        params = {name: each for name, each in self._logic.params.items() if taken is None or name in taken}
        prints = {name: self._prints[name] for name in tree.names if name in self._prints}
        prints |= {name: let.fingerprint for name, let in lets.items()}
        fields = dict.fromkeys([*checker.fields, *(field for let in lets.values() for field in let.fields)])
        needed = frozenset(lets).union(*(let.lets for let in lets.values()))
        return Expression(
            self._lookalikes.matched(tree, checker.named, defines) if self._edition.tidies_text else tree,
            codec.digest([self._edition.number, self._grouping, sources, params, prints]),
            needed,
            tuple(fields),
            tuple(checker.ordered),
            _says_null(tree, lets),
            Sums.of(checker, {name: let.fields for name, let in lets.items()}),
        )


def _says_null(node: Node, lets: Mapping[str, Expression]) -> bool:
    if node.kind == "literal":
        return node.value is None
    if node.kind == "name":
        return node.value in lets and lets[node.value].says_null
    if node.kind == "call" and node.value in ("== null", "!= null", "in or null"):
        return False
    return any(_says_null(child, lets) for child in node.children)
