"""Which of a graph's last nodes count towards its result.

GoRules goes through a graph depth first and stops at the first output node. The result is that of all last
nodes which it has been through by then. Switches can change that order, so each way through is tried.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, product
from math import prod

from decisis.importers.faults import Untranslatable
from decisis.importers.jdm.data import Data, Maybe, excludes, sets_objects
from decisis.importers.jdm.shapes import Edge, Graph, Node, SwitchContent

_MOST_WAYS = 2048


def cut_off_by(
    graph: Graph, ends: Sequence[str], switches: Mapping[str, SwitchContent]
) -> dict[str, list[str]]:
    """For each last node, the output nodes that keep it from counting whenever they are reached."""
    outputs = [node.id for node in graph.nodes if node.type == "outputNode"]
    if len(ends) < 2 or not outputs:
        return {end: [] for end in ends}
    starts = [node.id for node in graph.nodes if node.type == "inputNode"]
    before: dict[tuple[str, str], bool] = {}
    for opened in _open_handles(switches):
        order = [each for each in _walk(starts, _live(graph.edges, opened, switches)) if each in ends]
        for pair in (
            (output, end) for output in outputs for end in order if output in order and output != end
        ):
            comes_first = order.index(pair[0]) < order.index(pair[1])
            if before.setdefault(pair, comes_first) != comes_first:
                raise Untranslatable(
                    "whether its result counts depends on the order in which GoRules walks the graph"
                )
    return {end: [output for output in outputs if before.get((output, end))] for end in ends}


def refuse_shared_objects(results: Sequence[tuple[Node, Data]]) -> None:
    """GoRules merges each result into the one before it in place, and so into whatever shares its objects."""
    for at, (node, result) in enumerate(results):
        when = result.when if isinstance(result, Maybe) else None
        before, after = (
            [
                each
                for other, each in side
                if not (node.type == other.type == "outputNode" or (when and excludes(when, each)))
            ]
            for side in (results[:at], results[at + 1 :])
        )
        shares = after or any(sets_objects(each, copied=True) for each in (*before, result))
        if before and shares and sets_objects(result, copied=False):
            raise Untranslatable("several last nodes change the same objects. Join them in one output node")


def _open_handles(switches: Mapping[str, SwitchContent]) -> Iterator[set[tuple[str, str | None]]]:
    """For each way through the switches, the statements that are open."""
    counts = (
        2 ** len(each.statements) if each.hit_policy == "collect" else len(each.statements) + 1
        for each in switches.values()
    )
    if prod(counts) > _MOST_WAYS:
        raise Untranslatable("the graph has several ends, and too many ways through its switches")
    choices = []
    for node, switch in switches.items():
        handles: list[tuple[str, str | None]] = [(node, each.id) for each in switch.statements]
        sizes = range(len(handles) + 1) if switch.hit_policy == "collect" else (0, 1)
        choices.append([chosen for size in sizes for chosen in combinations(handles, size)])
    return (set(chain.from_iterable(way)) for way in product(*choices))


def _live(
    edges: Sequence[Edge], opened: set[tuple[str, str | None]], switches: Mapping[str, object]
) -> list[Edge]:
    """Without the closed edges, and those that then lead from nowhere or to nowhere."""
    sources, targets = {each.source_id for each in edges}, {each.target_id for each in edges}
    live = [
        each
        for each in edges
        if each.source_id not in switches or (each.source_id, each.source_handle) in opened
    ]
    while True:
        unreached, stuck = (
            targets - {each.target_id for each in live},
            sources - {each.source_id for each in live},
        )
        left = [each for each in live if each.source_id not in unreached and each.target_id not in stuck]
        if len(left) == len(live):
            return live
        live = left


def _walk(starts: Sequence[str], edges: Sequence[Edge]) -> list[str]:
    """A node waits for those before it. Of several edges, the first is followed first."""
    parents: dict[str, list[str]] = {}
    children: dict[str, list[str]] = {}
    for edge in reversed(edges):
        parents.setdefault(edge.target_id, []).append(edge.source_id)
        children.setdefault(edge.source_id, []).append(edge.target_id)
    visited: dict[str, None] = {}
    waiting = list(starts)
    while waiting:
        if (node := waiting.pop()) in visited:
            continue
        if unvisited := [each for each in parents.get(node, ()) if each not in visited]:
            waiting += [node, *unvisited]
        else:
            visited[node] = None
            waiting += children.get(node, ())
    return list(visited)
