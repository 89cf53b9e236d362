"""An app's retention as it is shown, with what the latest pruning did."""

from decisis.core.shapes import Failure, Shape
from decisis.features.pruning.locked import locked_objects
from decisis.features.pruning.models import Pruning, Reason, Removal
from decisis.features.pruning.retention import retention_of
from decisis.features.shards.models import WalkStatus
from decisis.store import keys
from decisis.store.reader import Reader


class PruningView(Shape):
    status: WalkStatus
    created_at: str
    completed_at: str | None
    pruned: int
    kept: dict[Reason, int]
    """How many expired runs stay, for each reason."""
    error: Failure | None


class Retention(Shape):
    days: int | None
    dry_run_days: int | None
    hold: bool
    updated_at: str | None
    last_pruning: PruningView | None
    removing: bool
    """Whether objects of the workspace's pruned runs are still being removed."""
    removal_error: Failure | None
    locked_objects: int
    """Objects of this app's pruned runs of which Object Lock still holds a copy."""


def shown_retention(reader: Reader, app_id: str) -> Retention:
    retention = retention_of(reader, app_id)
    walk = reader.get(Pruning, keys.pruning(retention.pruning_id)) if retention.pruning_id else None
    removal = reader.get(Removal, keys.REMOVAL)
    return Retention(
        **retention.model_dump(include={"days", "dry_run_days", "hold", "updated_at"}),
        last_pruning=PruningView.model_validate(walk, from_attributes=True) if walk else None,
        removing=removal is not None,
        removal_error=removal.error if removal else None,
        locked_objects=locked_objects(reader, app_id),
    )
