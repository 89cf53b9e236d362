"""The cells of a subject that a version's rules read, to tell whether a refused case has changed."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from decisis.core import codec
from decisis.core.compiler.logic import Logic
from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.engine.episode import Episode
from decisis.core.language.values import as_json
from decisis.core.refusals import Refusal


class CellsRead:
    """An episode that `decider` decided, as the rules of `reader` read it.

    Cells count by their values, so a file that is saved in another format or order has the same ones.
    """

    def __init__(self, reader: Logic, decider: Logic, episode: Episode) -> None:
        self._logic = reader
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
        sheet, expressions = self._bound.sheet(read), self._logic.expressions
        names = sorted({field for each in expressions for binding, field in each.fields if binding == read})
        return sorted(
            codec.canonical([as_json(sheet.shown(row, name)) for name in names]).decode()
            for row in (range(sheet.table.size) if rows is None else rows)
        )

    def _input(self) -> list[Any]:
        logic, document = self._logic, self._bound.episode.input
        nodes = (node for each in logic.expressions for node in each.tree.walk())
        named = {node.value for node in nodes if node.kind == "literal" and type(node.value) is str}
        taken = logic.keys_taken("input")
        given = {name: value for name, value in document.items() if taken is None or name in taken}
        reads = [name for name, read in logic.reads.items() if read.kind == "input"]
        return [_only(given, named), *map(self._rows, reads)]


def _only(value: Any, names: Collection[str]) -> Any:
    if isinstance(value, dict):
        return {name: _only(each, names) for name, each in value.items() if name in names}
    return [_only(each, names) for each in value] if isinstance(value, list) else value
