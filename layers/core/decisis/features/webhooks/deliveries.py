"""A delivery: one event for one subscriber, with its attempts."""

from datetime import datetime, timedelta
from typing import Any, Literal

from pydantic import Field

from decisis import clock, settings
from decisis.core.shapes import Shape
from decisis.features.events.payloads import ActionExecute
from decisis.store import keys
from decisis.store.records import Listing, Record, Timer, Wake

TIMER = "delivery"
KEPT_ATTEMPTS = 50
KEPT_DAYS = {"delivered": 30, "dead": 90}
LEASE_SECONDS = 90
"""Longer than the sender's function can run."""

_QUEUED_SECONDS = 300
_HELD_SECONDS = 3600
"""Enabling the app wakes a held act. This is for one that it missed."""
_SENDER_STOPPED = "The sender stopped before it recorded an answer."

ITEMS = keys.delivery_items("items")
DEAD_LETTERS = keys.deliveries("dead")

Kind = Literal["webhook", "binding", "subscription"]
Status = Literal["pending", "delivered", "dead"]


class Result(Shape):
    status_code: int | None = None
    error: str | None = None
    duration_ms: int | None = None

    @property
    def succeeded(self) -> bool:
        return self.status_code is not None and self.error is None


class Attempt(Result):
    """One that has neither a status code nor an error is under way."""

    attempt: int
    at: str


class _Progress(Shape):
    id: str
    subscriber_type: Kind
    subscriber_id: str
    event_id: str
    event_type: str
    status: Status = "pending"
    attempts: list[Attempt] = Field(default_factory=list)
    last_error: str | None = None
    next_attempt_at: str | None = None
    held: bool = False
    """It is an act, and waits for its app to be live again."""
    created_at: str
    """When the event happened."""
    completed_at: str | None = None


class DeliveryView(_Progress):
    app_id: str | None = None
    app: str | None = None
    run_id: str | None = None
    subject_key: str | None = None
    """These four are its payload's, where that has them."""


class DeliveryDetail(DeliveryView):
    payload: dict[str, Any]


class Delivery(Record, _Progress):
    data: dict[str, Any]
    failures: int = 0
    """Since it was made or last replayed: its place in the schedule of retries."""
    leased_until: str | None = None

    def key(self) -> keys.Key:
        return keys.delivery(self.id)

    def listings(self) -> list[Listing]:
        spans: list[keys.Span | keys.CountedList] = [DEAD_LETTERS] if self.status == "dead" else []
        if self.subscriber_type == "binding":
            spans += [keys.delivery_items(self.subscriber_id), ITEMS]
        else:
            spans += [keys.deliveries(self.subscriber_id)]
        if self.act_of:
            spans += [keys.act_deliveries(self.data["run_id"], self.data["subject_key"])]
        listings = [
            Listing(span.at(self.listed_as()), {"status": self.status}, self.discard_at()) for span in spans
        ]
        if self.act_of and self.status == "pending":
            tags = {"kind": "delivery", "stage": "held" if self.held else None}
            listings.append(Listing(keys.pending_acts(self.act_of, self.event_id).at(self.listed_as()), tags))
        return listings

    @property
    def act_of(self) -> str | None:
        """The id of the app, if it carries an act."""
        return self.data["app_id"] if self.event_type == ActionExecute.event_type else None

    def timer(self) -> Timer | None:
        if self.status != "pending":
            return None
        if self.held:
            return Timer(TIMER, clock.later(_HELD_SECONDS), lane=self.subscriber_id)
        if self.next_attempt_at:
            return Timer(TIMER, self.next_attempt_at, lane=self.subscriber_id)
        overdue_at = self.leased_until or clock.later(_QUEUED_SECONDS)
        return Timer(TIMER, overdue_at, recovery=True, lane=self.subscriber_id)

    def discard_at(self) -> str | None:
        """At a midnight, so that all the deliveries of a day share their counters."""
        if self.completed_at is None:
            return None
        day = datetime.fromisoformat(self.completed_at).date() + timedelta(KEPT_DAYS[self.status] + 1)
        return f"{day}T00:00:00.000Z"

    def listed_as(self) -> str:
        return f"{self.event_id}#{self.id}"

    def view(self) -> DeliveryView:
        about = {name: self.data.get(name) for name in ("app_id", "app", "run_id", "subject_key")}
        return DeliveryView.model_validate(self.model_dump(exclude={"data"}) | about)

    def detail(self) -> DeliveryDetail:
        return DeliveryDetail(**dict(self.view()), payload=self.data)

    def begin_attempt(self) -> None:
        if self.leased_until:
            self.attempts[-1].error = _SENDER_STOPPED
        number = self.attempts[-1].attempt + 1 if self.attempts else 1
        self.attempts = [*self.attempts, Attempt(attempt=number, at=clock.now())][-KEPT_ATTEMPTS:]
        self.leased_until, self.next_attempt_at, self.held = clock.later(LEASE_SECONDS), None, False

    def hold(self) -> None:
        if self.leased_until:
            self.attempts[-1].error = _SENDER_STOPPED
        self.leased_until, self.next_attempt_at, self.held = None, None, True

    def end_attempt(self, result: Result) -> None:
        self.attempts[-1] = self.attempts[-1].model_copy(update=result.model_dump())
        waits = [float(wait) for wait in settings.listed("RETRY_SECONDS", "60,300,1800,14400")]
        if result.succeeded:
            self.end("delivered", None)
        elif self.failures >= len(waits):
            self.end("dead", result.error)
        else:
            self.last_error, self.leased_until = result.error, None
            self.next_attempt_at = clock.later(waits[self.failures])
            self.failures += 1

    def end(self, status: Status, error: str | None) -> None:
        self.status, self.last_error, self.completed_at = status, error, clock.now()
        self.leased_until, self.next_attempt_at, self.held = None, None, False

    def replayed(self) -> Wake | None:
        """The change that sends it now with a fresh schedule, or None when it is being sent anyway."""
        if self.status == "pending" and not self.next_attempt_at:
            return None
        self.status, self.failures, self.next_attempt_at, self.completed_at = "pending", 0, None, None
        return Wake(self)


class ReplayedDelivery(Shape):
    replayed: bool = True
