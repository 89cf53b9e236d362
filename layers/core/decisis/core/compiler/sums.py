"""How rules add fields up. It tells whether an amount that is merged over rows counts once, or for each."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from decisis.core.language.checker import Checker
from decisis.core.language.syntax import Node

Field = tuple[str, str]


@dataclass(frozen=True)
class Sums:
    reached: frozenset[Field] = frozenset()
    """The fields that go into a sum, in any way."""
    singly: frozenset[Field] = frozenset()
    """The fields that are read other than as in `sum(rows.map(r, r.field))`."""

    @classmethod
    def of(cls, checker: Checker, fields_of_lets: Mapping[str, Iterable[Field]]) -> "Sums":
        named = checker.named
        reached = {named[node] for each in checker.sums for node in each.walk() if node in named}
        reached.update(*(fields_of_lets.get(name, ()) for each in checker.sums for name in each.names))
        added = {term for each in checker.sums for term in _terms_of_all_rows(each, named)}
        singly = (field for node, field in named.items() if node not in added and node.kind != "has")
        return cls(frozenset(reached), frozenset(singly))

    @classmethod
    def together(cls, several: Iterable["Sums"]) -> "Sums":
        all_of = list(several)
        return cls(
            frozenset().union(*(each.reached for each in all_of)),
            frozenset().union(*(each.singly for each in all_of)),
        )

    @property
    def added(self) -> frozenset[Field]:
        """The fields that are added up and read in no other way."""
        return self.reached - self.singly

    def only_added(self, read: str) -> frozenset[str]:
        return frozenset(name for binding, name in self.added if binding == read)


def _terms_of_all_rows(summed: Node, named: Mapping[Node, Field]) -> Iterator[Node]:
    """A filter could drop the one row that counts, unless all it asks is whether that field is there."""
    if summed.kind != "loop" or summed.value != "map":
        return
    source, body = summed.children
    terms = [term for term in _terms(body, named) if term in named and term.names == {summed.variable}]
    if source.kind == "loop" and source.value == "filter":
        source, test = source.children
        terms = [term for term in terms if test.kind == "has" and named.get(test) == named[term]]
    yield from (term for term in terms if source.kind == "name" and source.value in ("rows", named[term][0]))


def _terms(node: Node, named: Mapping[Node, Field]) -> Iterator[Node]:
    if node.kind == "call" and node.value in ("+", "-"):
        for child in node.children:
            yield from _terms(child, named)
    elif node.kind == "choice" and (test := node.children[0]).kind == "has":
        if named.get(test) == named.get(node.children[1]):
            yield node.children[1]
    else:
        yield node
