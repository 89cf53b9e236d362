"""When an app's schedule next calls for a run."""

from datetime import datetime
from zoneinfo import ZoneInfo

from cronsim import CronSim

from decisis import clock
from decisis.core.content.models import Schedule
from decisis.features.apps.models import App
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Change, Record, Remove, Timer


class NextRun(Record):
    app_id: str
    schedule: Schedule
    at: str | None = None

    def key(self) -> keys.Key:
        return keys.schedule(self.app_id)

    def timer(self) -> Timer | None:
        return Timer("schedule", self.at) if self.at else None

    def from_now(self) -> "NextRun":
        """Times that were missed make one run, not one each."""
        local = datetime.fromisoformat(clock.now()).astimezone(ZoneInfo(self.schedule.timezone))
        moment = next(CronSim(self.schedule.cron, local), None)
        self.at = clock.stamp(moment) if moment else None
        return self


def rescheduled(reader: Reader, app: App, schedule: Schedule | None) -> Change | None:
    """The change that makes the app's timer follow the schedule of a version that becomes active."""
    stored = reader.get(NextRun, keys.schedule(app.id))
    if schedule is None:
        return Remove(stored) if stored else None
    if stored and stored.schedule == schedule:
        return None
    timer = stored or NextRun(app_id=app.id, schedule=schedule)
    timer.schedule = schedule
    return timer.from_now()
