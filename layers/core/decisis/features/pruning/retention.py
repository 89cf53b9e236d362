"""How long an app's runs are kept."""

from datetime import datetime, timedelta
from typing import Annotated

from pydantic import AfterValidator, Field

from decisis import clock
from decisis.core.shapes import StrictInput
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record, Timer

MAX_DAYS = 36_500


def _at_least_one(days: int) -> int:
    if days < 1:
        raise ValueError("should be at least 1, or null")
    return days


Days = Annotated[int, Field(le=MAX_DAYS, json_schema_extra={"minimum": 1}), AfterValidator(_at_least_one)]


class RetentionTerms(StrictInput):
    days: Days | None = Field(default=None, description="After a live run's end. With null it never expires.")
    dry_run_days: Days | None = Field(default=None, description="With null, dry runs follow `days`.")
    hold: bool = Field(default=False, description="Stops all pruning. Left out, it stays as it is.")


class AppRetention(Record):
    app_id: str
    days: int | None = None
    dry_run_days: int | None = None
    hold: bool = False
    updated_at: str | None = None
    pruning_id: str | None = None
    """The latest pruning, which starts whenever this is saved and `prunes`."""

    def key(self) -> keys.Key:
        return keys.retention(self.app_id)

    def timer(self) -> Timer | None:
        return Timer("retention", clock.later(86_400)) if self.prunes else None

    @property
    def prunes(self) -> bool:
        return bool(self.days or self.dry_run_days) and not self.hold

    def cutoff(self, dry_run: bool) -> str:
        """Runs that ended before this have expired. It is empty where none ever does."""
        days = (self.dry_run_days if dry_run else None) or self.days
        return clock.stamp(datetime.fromisoformat(clock.now()) - timedelta(days=days)) if days else ""


def retention_of(reader: Reader, app_id: str) -> AppRetention:
    return reader.get(AppRetention, keys.retention(app_id)) or AppRetention(app_id=app_id)
