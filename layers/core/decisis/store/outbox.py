"""An event is committed with the change that it reports, and stays here until its deliveries exist."""

from typing import Any

from decisis import clock
from decisis.store import keys
from decisis.store.records import Listing, Record, Timer

TIMER = "event"
_RESEND_SECONDS = 120


class Event(Record):
    id: str
    type: str
    at: str
    data: dict[str, Any]
    act_of: str | None = None
    """The id of the app, if this is an act."""

    def key(self) -> keys.Key:
        return keys.outbox(self.id)

    def listings(self) -> list[Listing]:
        if self.act_of is None:
            return []
        return [Listing(keys.pending_acts(self.act_of, self.id).at(self.id), {"kind": "event"})]

    def timer(self) -> Timer:
        return Timer(TIMER, clock.later(_RESEND_SECONDS), recovery=True)
