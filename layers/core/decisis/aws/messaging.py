"""The Jobs port on SQS queues and the stack's EventBridge bus."""

from collections.abc import Sequence

from decisis import settings
from decisis.aws.clients import call
from decisis.ports import unavailable
from decisis.ports.jobs import Message

SOURCE = "decisis"
_BATCH = 10


def enqueue(queue: str, messages: Sequence[Message]) -> None:
    """Send to the queue in the setting `<queue>_QUEUE`."""
    url = settings.required(f"{queue}_QUEUE")
    for start in range(0, len(messages), _BATCH):
        entries = [
            {"Id": str(number), "MessageBody": body} | ({"MessageGroupId": group} if group else {})
            for number, (body, group) in enumerate(messages[start : start + _BATCH])
        ]
        if call("sqs", "send_message_batch", QueueUrl=url, Entries=entries).get("Failed"):
            raise unavailable("sqs")


def publish(events: Sequence[tuple[str, str]]) -> None:
    """Put pairs of detail type and detail on the bus."""
    common = {"EventBusName": settings.required("BUS"), "Source": SOURCE}
    entries = [common | {"DetailType": kind, "Detail": detail} for kind, detail in events]
    for start in range(0, len(entries), _BATCH):
        if call("events", "put_events", Entries=entries[start : start + _BATCH]).get("FailedEntryCount"):
            raise unavailable("events")
