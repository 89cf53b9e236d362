"""A subject's verdict in a run, the answers that people gave, and the deliveries of its acts."""

from collections.abc import Iterator
from typing import Any

from decisis.core.shapes import Shape
from decisis.core.verdicts import Verdict
from decisis.features.runs.models import Run
from decisis.features.runs.resolutions import answers_about, resolutions
from decisis.features.runs.verdicts import explained, matrix_of
from decisis.features.story.finding import SubjectKey, position_of
from decisis.features.webhooks.deliveries import Delivery, Kind, Status
from decisis.store import keys
from decisis.store.pages import Query
from decisis.store.reader import Reader
from decisis.store.records import Record


class SubjectQuery(Query):
    subject_key: SubjectKey = None


class GivenAnswer(Shape):
    review_id: str
    kind: str
    by: str
    at: str
    values: dict[str, Any]


class ActDelivery(Shape):
    """Without its address or its errors, which take the configure tier."""

    id: str
    act: str
    idempotency_key: str
    subscriber_type: Kind
    subscriber_id: str
    subscriber_name: str | None
    status: Status
    held: bool
    attempts: int
    created_at: str
    next_attempt_at: str | None
    completed_at: str | None


class SubjectInRun(Shape):
    verdict: Verdict
    answers: list[GivenAnswer]
    """From the journal, oldest first."""
    deliveries: list[ActDelivery]
    """They are kept for 30 days once delivered, and for 90 once given up."""


class _BindingName(Record):
    """All that is read of a stored binding, whose own model brings the code that delivers."""

    name: str


def subject_in_run(reader: Reader, run: Run, query: SubjectQuery) -> SubjectInRun:
    matrix = matrix_of(reader, run)
    [verdict] = explained(reader, run, matrix, [position_of(reader, run, matrix, query.subject_key)])
    key = verdict.subject_key
    entries = answers_about(reader, run, [key])
    answers = [
        GivenAnswer.model_validate(each.data | {"by": each.actor.label, "at": each.at}) for each in entries
    ]
    verdict.resolution = resolutions(reader, run, entries).get(key) if run.batch else run.resolution
    spellings = dict.fromkeys([key, query.subject_key or key])
    deliveries = [each for spelling in spellings for each in _deliveries(reader, run, spelling)]
    return SubjectInRun(verdict=verdict, answers=answers, deliveries=deliveries)


def _deliveries(reader: Reader, run: Run, subject_key: str | None) -> Iterator[ActDelivery]:
    for delivery in reader.listed(Delivery, keys.act_deliveries(run.id, subject_key), descending=False):
        more = {"subscriber_name": _binding_name(reader, delivery), "attempts": len(delivery.attempts)}
        yield ActDelivery.model_validate(delivery.data | delivery.model_dump() | more)


def _binding_name(reader: Reader, delivery: Delivery) -> str | None:
    if delivery.subscriber_type != "binding":
        return None
    binding = reader.get(_BindingName, keys.subscribers("binding").at(delivery.subscriber_id))
    return binding.name if binding else None
