"""What a removal must know: which objects may no longer be needed, and which a commit is about to name."""

from collections.abc import Mapping

from pydantic import Field

from decisis import clock
from decisis.core.shapes import Shape
from decisis.ports.ledger import Copies
from decisis.store import keys
from decisis.store.records import Record, Remove
from decisis.store.scope import Scope


class PrunedRun(Shape):
    """With the roots that it had."""

    id: str
    input_root: str
    episode_root: str | None


class Leftover(Record):
    """Objects that lost a user, committed with that loss. A removal finds out whether they have others."""

    id: str = Field(default_factory=clock.new_id)
    app_id: str | None = None
    is_urgent: bool = False
    """That of a pruning. Any other waits for the next removal."""
    parts: list[str] = Field(default_factory=list)
    roots: list[str] = Field(default_factory=list)
    """Those of `parts` that were the roots of runs."""
    runs: list[PrunedRun] = Field(default_factory=list)
    """Pruned runs that still have their notes."""
    source_id: str | None = None
    """A deleted table, whose versions' objects are not yet among `parts`."""
    side_objects: dict[str, list[str]] = Field(default_factory=dict)
    """Those of the tables among `parts`, by the table's anchor."""
    removal_id: str | None = None
    copies: Copies = Field(default_factory=dict)
    """What that removal has withdrawn."""
    needed: list[str] = Field(default_factory=list)
    """Those of them that it found a user for."""

    def key(self) -> keys.Key:
        return keys.LEFTOVERS.at(self.id)


class Storing(Record):
    """A removal that withdraws one of the parts deletes this. The writer then loses, and stores anew."""

    id: str
    parts: list[str]

    def key(self) -> keys.Key:
        return keys.STORING.at(self.id)

    def discard_at(self) -> str:
        return clock.later(86_400)


def store_announced(scope: Scope, parts: Mapping[str, bytes]) -> Remove:
    """Store objects that others may share, outside an open run. Commit the result with what names them."""
    storing = Storing(id=clock.new_id(), parts=list(parts))
    scope.commit(storing)
    scope.store(parts)
    return Remove(storing)
