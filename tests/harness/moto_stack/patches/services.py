"""Hooks into moto's SQS, EventBridge and KMS."""

from collections.abc import Callable
from functools import partial
from typing import Any

from moto.events.models import events_backends
from moto.kms.models import kms_backends
from moto.sqs.models import sqs_backends

from decisis_local.stack.template import ACCOUNT, REGION


def divert_queue(name: str, receive: Callable[[str, str, str | None, float], None]) -> None:
    """Hand each message's id, body, group and delay to `receive`: a queue of moto's slows as it fills."""
    queue: Any = sqs_backends[ACCOUNT][REGION].get_queue(name)

    def add_message(message: Any) -> None:
        delay = max(0, message.delayed_until - message.sent_timestamp) / 1000
        receive(message.id, message.body, message.group_id, round(delay))

    queue.add_message = add_message


def pass_events_whole(bus: str) -> None:
    """moto puts every event through an input transformer, which drops `account` and needs another library."""
    rules: dict[str, Any] = events_backends[ACCOUNT][REGION].event_buses[bus].rules
    for rule in rules.values():
        rule.send_to_targets = partial(rule.send_to_targets, transform_input=False)


def rename_key(made_id: str, key_id: str) -> None:
    """Give a key that was just made the id that the template's references resolve to."""
    keys = kms_backends[ACCOUNT][REGION].keys
    key: Any = keys.pop(made_id)
    key.id, key.arn = key_id, key.arn.replace(made_id, key_id)
    keys[key_id] = key
