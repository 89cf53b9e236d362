"""Hooks into moto's S3, SQS, EventBridge and KMS."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from moto.events.models import events_backends
from moto.kms.models import kms_backends
from moto.s3.models import s3_backends
from moto.sqs.models import sqs_backends

from decisis_local.stack.folder import StoredObject
from decisis_local.stack.patches.transport import request_in_hand
from decisis_local.stack.template import ACCOUNT, REGION


def load_objects(bucket: str, objects: Iterable[StoredObject]) -> None:
    for stored in objects:
        s3_backends[ACCOUNT]["aws"].put_object(bucket, stored.key, stored.data).set_metadata(stored.metadata)


def watch_objects(save: Callable[[str, StoredObject], None]) -> None:
    """Call `save` before each put takes effect, so that what it cannot keep is never seen."""
    backend: Any = s3_backends[ACCOUNT]["aws"]
    put = backend.put_object

    def put_object(bucket: str, key: str, data: bytes, *args: Any, **kwargs: Any) -> Any:
        backend.get_bucket(bucket)
        # moto gives an object its metadata only afterwards.
        headers = request_in_hand.get().headers
        metadata = {name: headers[name].decode() for name in headers if name.startswith("x-amz-meta-")}
        save(bucket, StoredObject(key, metadata, data))
        return put(bucket, key, data, *args, **kwargs)

    backend.put_object = put_object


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


def restore_key(made_id: str, key_id: str, material: bytes) -> None:
    """Give a key that was just made the id and the 32 bytes of material that it had before."""
    keys = kms_backends[ACCOUNT][REGION].keys
    key: Any = keys.pop(made_id)
    key.id, key.arn, key.key_material = key_id, key.arn.replace(made_id, key_id), material
    if key.key_spec == "ECC_NIST_P256":
        # One bit short of the curve's order, so always a valid scalar.
        key.private_key.private_key = ec.derive_private_key(int.from_bytes(material) >> 1, ec.SECP256R1())
    keys[key_id] = key
