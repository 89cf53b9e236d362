"""The Jobs port on SQS queues and the stack's EventBridge bus."""

from collections.abc import Callable, Sequence
from functools import partial

from decisis import settings
from decisis.aws.clients import call
from decisis.ports import unavailable
from decisis.ports.jobs import Message
from decisis.ports.table import pause

SOURCE = "decisis"
_BATCH = 10
_ATTEMPTS = 3

Entries = list[dict[str, str]]


def enqueue(queue: str, messages: Sequence[Message]) -> None:
    """Send to the queue in the setting `<queue>_QUEUE`."""
    url = settings.required(f"{queue}_QUEUE")
    for start in range(0, len(messages), _BATCH):
        entries = [
            {"Id": str(number), "MessageBody": body} | ({"MessageGroupId": group} if group else {})
            for number, (body, group) in enumerate(messages[start : start + _BATCH])
        ]
        _send_all("sqs", partial(_send_messages, url), entries)


def publish(events: Sequence[tuple[str, str]]) -> None:
    """Put pairs of detail type and detail on the bus."""
    common = {"EventBusName": settings.required("BUS"), "Source": SOURCE}
    entries = [common | {"DetailType": kind, "Detail": detail} for kind, detail in events]
    for start in range(0, len(entries), _BATCH):
        _send_all("events", _put_events, entries[start : start + _BATCH])


def _send_all(service: str, send: Callable[[Entries], Entries], entries: Entries) -> None:
    """Both services may take part of a batch. `send` returns the rest, and only that is sent again."""
    for attempt in range(1, _ATTEMPTS + 1):
        if not (entries := send(entries)):
            return
        pause(attempt)
    raise unavailable(service)


def _send_messages(url: str, entries: Entries) -> Entries:
    answer = call("sqs", "send_message_batch", QueueUrl=url, Entries=entries)
    failed = {each["Id"] for each in answer.get("Failed", [])}
    return [entry for entry in entries if entry["Id"] in failed]


def _put_events(entries: Entries) -> Entries:
    results = call("events", "put_events", Entries=entries)["Entries"]
    return [entry for entry, result in zip(entries, results, strict=True) if result.get("ErrorCode")]
