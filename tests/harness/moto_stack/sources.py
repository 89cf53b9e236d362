"""The table's stream and the queues, connected to their workers as the template says."""

import hashlib
import itertools
import json
import time
from collections.abc import Iterable
from functools import partial
from typing import Any

from decisis_local.stack.functions import Function
from decisis_local.stack.template import ACCOUNT, REGION, Template
from tests.harness.moto_stack.backlog import Backlog, Message
from tests.harness.moto_stack.patches.services import divert_queue
from tests.harness.moto_stack.patches.table import Change


class Stream:
    def __init__(self, functions: Iterable[Function]) -> None:
        [(function, trigger)] = [
            (each, trigger) for each in functions for trigger in each.triggers("DynamoDB")
        ]
        self.backlog = Backlog(function, trigger["BatchSize"], 1, trigger["MaximumRetryAttempts"] + 1)
        self._patterns = [json.loads(each["Pattern"]) for each in trigger["FilterCriteria"]["Filters"]]
        self._arn = trigger["Stream"]
        self._sequence = itertools.count(10**20)

    def append(self, change: Change) -> None:
        number = str(next(self._sequence))
        image = {"NewImage": change.item} if change.item else {}
        record = {
            "eventID": number,
            "eventName": "REMOVE" if change.item is None else "MODIFY" if change.existed else "INSERT",
            "eventSource": "aws:dynamodb",
            "eventSourceARN": self._arn,
            "eventVersion": "1.1",
            "awsRegion": REGION,
            "dynamodb": {
                "ApproximateCreationDateTime": int(time.time()),
                "Keys": change.key,
                "SequenceNumber": number,
                "StreamViewType": "NEW_IMAGE",
                **image,
            },
        }
        if any(_matches(pattern, record) for pattern in self._patterns):
            self.backlog.put(Message(number, record))


def _matches(pattern: Any, value: Any) -> bool:
    """Lambda's event filters, as far as listed values and `exists`."""
    if isinstance(pattern, dict):
        return isinstance(value, dict) and all(_matches(pattern[key], value.get(key)) for key in pattern)
    return value in pattern or {"exists": value is not None and not isinstance(value, dict)} in pattern


def connect_queues(template: Template, functions: Iterable[Function]) -> list[Backlog]:
    consumers = {trigger["Queue"]: (each, trigger) for each in functions for trigger in each.triggers("SQS")}
    backlogs = []
    for logical_id, queue in template.of_type("AWS::SQS::Queue").items():
        if (arn := template.arn(logical_id)) in consumers:
            function, trigger = consumers[arn]
            concurrency = trigger["ScalingConfig"]["MaximumConcurrency"]
            attempts = queue["RedrivePolicy"]["maxReceiveCount"]
            backlogs.append(Backlog(function, trigger["BatchSize"], concurrency, attempts))
            divert_queue(template.name(logical_id), partial(_enqueue, backlogs[-1], arn))
    return backlogs


def _enqueue(backlog: Backlog, arn: str, message_id: str, body: str, group: str | None, delay: float) -> None:
    record = {
        "messageId": message_id,
        "receiptHandle": message_id,
        "body": body,
        "md5OfBody": hashlib.md5(body.encode(), usedforsecurity=False).hexdigest(),
        "attributes": {"SenderId": ACCOUNT, "SentTimestamp": str(int(time.time() * 1000))},
        "messageAttributes": {},
        "eventSource": "aws:sqs",
        "eventSourceARN": arn,
        "awsRegion": REGION,
    }
    backlog.put(Message(message_id, record, group, due_at=time.time() + delay if delay else 0))
