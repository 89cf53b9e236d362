"""What a run's last commit leaves for the log."""

from decisis.core.proof.log import Leaf
from decisis.features.runs.models import Run
from decisis.store import keys
from decisis.store.records import Record


class PendingLeaf(Record):
    sealed_at: str
    leaf: Leaf

    def key(self) -> keys.Key:
        return keys.pending_leaf(self.sealed_at, self.leaf.run_id)

    @classmethod
    def of(cls, run: Run) -> "PendingLeaf":
        leaf = Leaf(run_id=run.id, app_id=run.app_id, record_hash=run.sealed()[0])
        return cls(sealed_at=run.completed_at or run.created_at, leaf=leaf)
