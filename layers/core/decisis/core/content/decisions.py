"""The decisions that `logic.decision` can give, as far as its text shows."""

from collections.abc import Iterator, Mapping

from decisis.core.content.tables import TableSpec, cell_text
from decisis.core.language.syntax import Mistake, Node
from decisis.core.language.tables.notation import parse_value


class _Open(Exception):
    """The decision may come from the data."""


def decided_texts(
    source: str, lets: Mapping[str, str], tables: Mapping[str, TableSpec], params: Mapping[str, object]
) -> tuple[list[str], bool]:
    """The texts that are written out as its results, and whether there can be no others."""
    found: dict[str, None] = {}
    waiting, seen, closed = [source], {source}, True
    while waiting:
        try:
            results = list(_results(parse_value(waiting.pop())))
        except Mistake:
            continue
        for result in results:
            try:
                if (value := _constant(result, params)) is not result:
                    found |= {value: None} if isinstance(value, str) and value else {}
                else:
                    fresh = [
                        each for each in dict.fromkeys(_sources(result, lets, tables)) if each not in seen
                    ]
                    seen.update(fresh)
                    waiting += reversed(fresh)
            except _Open:
                closed = False
    return list(found), closed


def _results(node: Node) -> Iterator[Node]:
    if node.kind == "choice" or (node.kind == "call" and node.value == "coalesce"):
        for child in node.children[node.kind == "choice" :]:
            yield from _results(child)
    else:
        yield node


def _selection(node: Node) -> tuple[str, object]:
    """The name and the key of `name.key`."""
    if node.kind in ("select", "optional"):
        container, key = node.children
        if container.kind == "name" and key.kind == "literal":
            return container.value, key.value
    return node.value if node.kind == "name" else "", None


def _constant(node: Node, params: Mapping[str, object]) -> object:
    """The node itself where it is none."""
    name, key = _selection(node)
    if name == "params" and isinstance(key, str):
        return params.get(key)
    return node.value if node.kind == "literal" else node


def _sources(node: Node, lets: Mapping[str, str], tables: Mapping[str, TableSpec]) -> Iterator[str]:
    """The expressions of the let or the table's output that a node stands for."""
    name, key = _selection(node)
    if name in lets and key is None:
        yield lets[name]
        return
    if name not in tables:
        raise _Open
    table = tables[name]
    names = [each.name for each in table.outputs]
    if (key is None) != (len(names) == 1) or (key is not None and key not in names):
        raise _Open
    position = names.index(key) if isinstance(key, str) else 0
    column, default = len(table.inputs) + position, table.default
    cells = [cell for row in table.rows for cell in row[column : column + 1]]
    if isinstance(default, list | dict):
        cells += (
            [default.get(names[position])] if isinstance(default, dict) else default[position : position + 1]
        )
    elif default is not None and len(names) > 1:
        raise _Open
    else:
        cells.append(default)
    yield from filter(None, map(cell_text, cells))
