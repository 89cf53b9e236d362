"""Where personal values go in a logic's expressions.

A value flows through whatever is computed from it. It does not flow through a test of it, through the choice
that such a test makes, or into the row that it finds as a key: those give away no more than a card does.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from decisis.core.compiler.expressions import Expression
from decisis.core.compiler.marks import Marks
from decisis.core.content.models import Content, Read
from decisis.core.language.syntax import SELECTIONS, Node
from decisis.core.tabular.columns import folded

_TESTS = frozenset(
    {"!", "<", "<=", ">", ">=", "==", "!=", "== null", "!= null", "in", "in or null", "is", "holds", "type"}
    | {"contains", "startsWith", "endsWith", "matches", "similar"}
)
_KEEPING_SHAPE = ("+", "dyn", "coalesce", "distinct", "slice")

_Path = tuple[str | None, ...]
"""A read or `input`, and then folded keys. None is a key that the data gives."""


class _Layer(NamedTuple):
    kind: Literal["list", "lookup", "entry"]
    name: str | None = None
    """The column that a lookup goes by, or the key of a map's entry."""


class _Origin(NamedTuple):
    """A part of the episode that a value may hold, inside some layers."""

    path: _Path
    layers: tuple[_Layer, ...] = ()


_Origins = frozenset[_Origin]
_LIST, _NOTHING = _Layer("list"), _Origins()


@dataclass
class Flow:
    """Each text is the name of a personal field."""

    gives: str | None = None
    """It is in the expression's value."""
    reads: str | None = None
    """An explanation could quote it."""
    as_key: str | None = None
    """It picks a field or an entry, so that a locator could spell it."""
    as_subject: str | None = None
    """It looks up another app's subject."""
    as_likeness: str | None = None
    """`similar` compares it."""

    def absorb(self, let: "Flow") -> None:
        self.reads, self.as_key = self.reads or let.reads, self.as_key or let.as_key
        self.as_likeness = self.as_likeness or let.as_likeness


class Flows:
    def __init__(self, content: Content, lets: Mapping[str, Expression], marks: Marks) -> None:
        """Each let comes after those that it uses."""
        reads = {read.name: read for read in content.contract.reads}
        self._personal = dict(_personal_paths(reads.values(), marks))
        self._apps = {(name,) for name, read in reads.items() if read.kind == "app"}
        self._names = {name: _Origins([_Origin((name,), _layers(read))]) for name, read in reads.items()}
        self._names["input"] = _Origins([_Origin(("input",))])
        if subjects := content.logic.subjects:
            self._names["row"] = _Origins([_Origin((subjects.read,))])
            self._names["rows"] = _inside(_LIST, self._names["row"])
        self.lets: dict[str, Flow] = {}
        for name, let in lets.items():
            self._names[name], self.lets[name] = self._follow(let.tree)

    def of(self, expression: Expression) -> Flow:
        return self._follow(expression.tree)[1]

    def field(self, read: str, name: str) -> str | None:
        return self._personal.get((read, folded(name)))

    def _follow(self, tree: Node) -> tuple[_Origins, Flow]:
        self._flow = flow = Flow()
        origins = self._origins(tree, self._names)
        flow.gives = self._held(origins)
        for name in sorted(tree.names & self.lets.keys()):
            flow.absorb(self.lets[name])
        return origins, flow

    def _origins(self, node: Node, names: Mapping[str, _Origins]) -> _Origins:
        if node.kind == "name":
            found = names.get(node.value, _NOTHING)
        elif node.kind == "loop":
            found = self._loop(node, names)
        else:
            found = self._combined(node, [self._origins(child, names) for child in node.children], names)
        self._flow.reads = self._flow.reads or self._held(found, wholly=True)
        return found

    def _combined(self, node: Node, parts: list[_Origins], names: Mapping[str, _Origins]) -> _Origins:
        if node.kind in SELECTIONS:
            selected = self._select(parts[0], node.children[1], parts[1])
            self._flow.reads = self._flow.reads or self._held(selected, wholly=True)
            return _NOTHING if node.kind == "has" else selected
        if node.kind == "choice":
            return parts[1] | parts[2]
        if node.kind == "table":
            policy = node.value.policy
            results = dict.fromkeys(filter(None, [*policy.results, policy.default]))
            given = _NOTHING.union(*(self._origins(each, names) for each in results))
            # A policy may collect or add up its results.
            return given | _inside(_LIST, given) if policy.collects else given
        return self._call(node, parts) if node.kind == "call" else _NOTHING

    def _select(self, containers: _Origins, key: Node, keys: _Origins) -> _Origins:
        name = folded(key.value) if key.kind == "literal" and type(key.value) is str else None
        self._note_key(containers, keys)
        found = set()
        for path, layers in containers:
            if layers:
                if layers[0].kind != "entry" or None in (name, layers[0].name) or name == layers[0].name:
                    found.add(_Origin(path, layers[1:]))
                continue
            self._flow.as_key = self._flow.as_key or self._held(keys)
            if name is None:
                found.add(_Origin(path))  # An item of a list in the input.
            if name is not None or key.kind != "literal":
                found.add(_Origin((*path, name)))
        return _Origins(found)

    def _note_key(self, containers: _Origins, keys: _Origins) -> None:
        if any(path in self._apps and layers and layers[0].kind == "lookup" for path, layers in containers):
            self._flow.as_subject = self._flow.as_subject or self._held(keys)

    def _loop(self, node: Node, names: Mapping[str, _Origins]) -> _Origins:
        source, body = node.children
        items = _Origins(item for each in self._origins(source, names) for item in _items(each))
        self._flow.reads = self._flow.reads or self._held(items, wholly=True)
        mapped = self._origins(body, {**names, node.variable: items})
        return _inside(_LIST, {"map": mapped, "filter": items}.get(node.value, _NOTHING))

    def _call(self, node: Node, arguments: list[_Origins]) -> _Origins:
        name, given = node.value, _NOTHING.union(*arguments)
        if name in _KEEPING_SHAPE:
            return given
        if name == "[]":
            return _inside(_LIST, given)
        if name == "{}" and not self._held(_NOTHING.union(*arguments[::2])):
            keys = [folded(key.value) if _is_text(key) else None for key in node.children[::2]]
            entries = zip(keys, arguments[1::2], strict=True)
            return _NOTHING.union(*(_inside(_Layer("entry", key), value) for key, value in entries))
        if name == "size":
            given = _Origins(each for each in given if not each.layers and self._held([each], wholly=True))
        if name in ("in", "in or null"):
            self._note_key(arguments[1], arguments[0])
        if name == "similar":
            self._flow.as_likeness = self._flow.as_likeness or self._held(given)
        return _NOTHING if name in _TESTS else _Origins(map(_Origin, self._reached(given, wholly=False)))

    def _held(self, origins: Iterable[_Origin], *, wholly: bool = False) -> str | None:
        """A personal field that is in the value. With `wholly`, one that the value is, or is a part of."""
        return min((self._personal[path] for path in self._reached(origins, wholly)), default=None)

    def _reached(self, origins: Iterable[_Origin], wholly: bool) -> Iterator[_Path]:
        for origin in origins:
            for path in self._personal:
                alike = all(ours in (None, its) for ours, its in zip(origin.path, path, strict=False))
                if alike and (not wholly or len(origin.path) >= len(path)):
                    yield path


def _personal_paths(reads: Iterable[Read], marks: Marks) -> Iterator[tuple[_Path, str]]:
    """Each way to a personal value, with the name that its author knows it by."""
    for path in sorted(marks.paths):
        yield ("input", *map(folded, path)), ".".join(path)
    for read in reads:
        for column in sorted(marks.columns_of(read.name)):
            fields = [
                name
                for name, spec in (read.fields or {}).items()
                if folded((spec and spec.column) or name) == column
            ]
            label = f"{read.name}.{next(iter(fields), column)}"
            yield from (((read.name, folded(name)), label) for name in fields or [column])
            if read.kind == "input":
                yield ("input", folded(read.name), column), label


def _layers(read: Read) -> tuple[_Layer, ...]:
    if read.key:
        return (_Layer("lookup", folded(read.key)),)
    return *(_Layer("lookup", folded(name)) for name in read.index or ()), _LIST


def _inside(layer: _Layer, origins: _Origins) -> _Origins:
    return _Origins(_Origin(path, (layer, *layers)) for path, layers in origins)


def _items(origin: _Origin) -> list[_Origin]:
    """What a macro goes through: a list's items, or the keys of a lookup or a map."""
    if not origin.layers:
        return [origin]
    kind, name = origin.layers[0]
    if kind == "lookup":
        return [_Origin((*origin.path, name))]
    return [_Origin(origin.path, origin.layers[1:])] if kind == "list" else []


def _is_text(node: Node) -> bool:
    return node.kind == "literal" and type(node.value) is str
