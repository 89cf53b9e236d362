"""Which keys of another app a run can look up, as far as the logic shows."""

from collections.abc import Iterator

from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Read
from decisis.core.language.syntax import SELECTIONS, Node


class _AnyKey(Exception):
    """The keys cannot be told before the other app's rows are there."""


def lookups_of(logic: Logic, read: Read) -> list[Node] | None:
    """Expressions that look up every key that the rules could, whatever their conditions say.

    None where the run needs all the standing decisions of the app that it reads.
    """
    spec, subjects = (read.fields or {}).get("subject_key"), logic.content.logic.subjects
    is_the_key = spec is None or (spec.type == "text" and spec.column in (None, "subject_key"))
    by_key = read.kind == "app" and read.key == "subject_key" and is_the_key
    if not by_key or logic.content.mode == "external" or (subjects and subjects.read == read.name):
        return None
    try:
        found = [lookup for each in logic.expressions for lookup in _lookups(each.tree, read.name, ())]
        return [_unconditional(logic, read.name, key, loops) for key, loops in found]
    except _AnyKey:
        return None


def _lookups(node: Node, name: str, loops: tuple[Node, ...]) -> Iterator[tuple[Node, tuple[Node, ...]]]:
    """Each key that is looked up in `name`, with the macros around it."""
    if name not in node.names:
        return
    if node.kind == "name":
        raise _AnyKey
    if node.kind == "loop":
        source, body = node.children
        yield from _lookups(source, name, loops)
        yield from _lookups(body, name, (*loops, node)) if node.variable != name else ()
        return
    is_in = node.kind == "call" and node.value == "in"
    if is_in or node.kind in SELECTIONS:
        container, key = node.children[::-1] if is_in else node.children
        if container.kind == "name" and container.value == name:
            yield key, loops
            return
    for child in node.children:
        yield from _lookups(child, name, loops)


def _unconditional(logic: Logic, name: str, key: Node, loops: tuple[Node, ...]) -> Node:
    around = []
    wanted = key.names
    for loop in reversed(loops):
        if loop.variable in wanted:
            around.append(loop)
            wanted = wanted - {loop.variable} | loop.children[0].names
    inputs = [key, *(loop.children[0] for loop in around)]
    lets = {let for each in wanted & logic.lets.keys() for let in (each, *logic.lets[each].lets)}
    if any(_comes_later(logic, tree) for tree in [*inputs, *(logic.lets[let].tree for let in lets)]):
        raise _AnyKey
    lookup = Node("call", "in", (key, Node("name", name)))
    for loop in around:
        lookup = Node("loop", "map", (loop.children[0], lookup), variable=loop.variable)
    return lookup


def _comes_later(logic: Logic, tree: Node) -> bool:
    """Whether it needs the rows of an app, or an adjudicator's answer."""
    apps = {name for name, read in logic.reads.items() if read.kind == "app"}
    return bool(tree.names & apps) or any(
        node.kind == "call" and node.value == "similar" for node in tree.walk()
    )
