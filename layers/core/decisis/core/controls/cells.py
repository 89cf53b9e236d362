"""The cells of a subject that a version's rules read, to tell whether a refused case has changed."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from decisis.core import codec
from decisis.core.compiler.logic import Logic
from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.engine.episode import Episode
from decisis.core.external.records import Binding
from decisis.core.language.syntax import SELECTIONS, Node
from decisis.core.language.values import as_json
from decisis.core.refusals import Refusal


class CellsRead:
    """An episode that `decider` decided, as the rules of `reader` read it.

    Cells count by their values, so a file that is saved in another format or order has the same ones.
    An outside decider is shown every cell, so in External mode all of them count.
    """

    def __init__(self, reader: Logic, decider: Logic, episode: Episode) -> None:
        self._logic = reader
        self._shows_all = reader.content.mode == "external"
        self._comparable = reader.batch == decider.batch
        if (ours := reader.content.logic.subjects) and (theirs := decider.content.logic.subjects):
            rows = BoundEpisode(decider, episode).source(decider.reads[theirs.read])
            episode = replace(episode, reads={ours.read: rows})
        self._bound = BoundEpisode(reader, episode)

    def of(self, rows: Sequence[int]) -> bytes | None:
        """`rows` are a subject's, in a batch. None where those rules cannot read this episode."""
        if not self._comparable:
            return None
        subjects = self._logic.content.logic.subjects
        try:
            return codec.canonical(self._rows(subjects.read, rows) if subjects else self._input())
        except Refusal:
            return None

    def _rows(self, read: str, rows: Sequence[int] | None = None) -> list[str]:
        sheet = self._bound.sheet(read)
        positions = range(sheet.table.size) if rows is None else rows
        if self._shows_all:
            found = list(map(Binding(sheet).values, positions))
        else:
            names = sheet.names if self._passes_on(read) else self._logic.named_fields(read)
            found = [{name: sheet.shown(row, name) for name in names} for row in positions]
        return sorted(codec.canonical(as_json(cells)).decode() for cells in found)

    def _passes_on(self, read: str) -> bool:
        """Whether an output holds whole rows of the read, and so cells that no rule names."""
        whole = ("row", "rows") if self._logic.batch else (read,)
        trees = (output.tree for output in self._logic.outputs.values())
        return any(tree.kind == "name" and tree.value in whole for tree in trees)

    def _input(self) -> list[Any]:
        logic, document = self._logic, self._bound.episode.input
        reads = [name for name, read in logic.reads.items() if read.kind == "input"]
        if self._shows_all:
            given = {name: value for name, value in document.items() if name not in reads}
            return [given, *map(self._rows, reads)]
        nodes = [node for each in logic.expressions for node in each.tree.walk()]
        named = {node.value for node in nodes if _is_text(node)}
        taken = logic.keys_taken("input")
        given = {name: value for name, value in document.items() if taken is None or name in taken}
        # Rules name nothing within an object that they pass on, or look into by a key from the data.
        searched = [n.children[0] for n in nodes if n.kind in SELECTIONS and not _is_text(n.children[1])]
        maps = [value for node in searched if isinstance(value := _value_at(node, document), dict)]
        passed_on = [_value_at(output.tree, document) for output in logic.outputs.values()]
        return [_only(given, named), maps, passed_on, *map(self._rows, reads)]


def _is_text(node: Node) -> bool:
    return node.kind == "literal" and type(node.value) is str


def _value_at(node: Node, document: dict[str, Any]) -> Any:
    """What a plain path such as `input.order.prices` leads to. None for any other expression."""
    if node.kind == "name":
        return document if node.value == "input" else None
    if node.kind not in ("select", "optional") or not _is_text(node.children[1]):
        return None
    holder = _value_at(node.children[0], document)
    return holder.get(node.children[1].value) if isinstance(holder, dict) else None


def _only(value: Any, names: Collection[str]) -> Any:
    if isinstance(value, dict):
        return {name: _only(each, names) for name, each in value.items() if name in names}
    return [_only(each, names) for each in value] if isinstance(value, list) else value
