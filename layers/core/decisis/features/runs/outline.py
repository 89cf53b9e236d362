"""The few fields of a stored run that work over a long history needs. It is only ever read."""

from decisis.core.shapes import Shape
from decisis.features.runs.models import Status
from decisis.store.records import Record


class _Version(Shape):
    content_hash: str
    semantics: int


class _Counts(Shape):
    subjects: int


class RunOutline(Record):
    id: str
    status: Status
    dry_run: bool
    created_at: str
    pruned_at: str | None = None
    pinned: _Version
    input_root: str
    episode_root: str | None = None
    matrix_root: str | None = None
    rows: int = 0
    cells: int = 0
    summary: _Counts | None = None

    @property
    def ended(self) -> bool:
        return self.status in ("completed", "failed", "cancelled")

    @property
    def position(self) -> str:
        """Its place in the app's history. Positions sort as text, among themselves and with times."""
        return f"{self.created_at}#{self.id}"
