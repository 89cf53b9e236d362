import json
import os

import pytest
from botocore.awsrequest import AWSRequest
from botocore.httpsession import URLLib3Session
from moto.dynamodb.models.dynamo_type import Item
from moto.kms.models import kms_backends

from decisis.aws import kms
from decisis.aws.clients import Rejected, call
from decisis_local.stack.patches import transport
from decisis_local.stack.resources import make_keys
from decisis_local.stack.template import ACCOUNT, REGION


def waiting_for(stack, worker):
    [backlog] = [each for each in stack.local.pump.backlogs if each.function.name == worker]
    return backlog


def test_an_object_is_saved_with_its_metadata_and_a_refused_put_is_not(stack, partition):
    where = {"Bucket": os.environ["DECISIS_LEDGER_BUCKET"], "Key": partition.pk, "IfNoneMatch": "*"}
    call("s3", "put_object", **where, Body=b"first", Metadata={"format": "1"})
    with pytest.raises(Rejected, match="PreconditionFailed"):
        call("s3", "put_object", **where, Body=b"second")

    with transport.lock:
        [saved] = [each for each in stack.local.folder.objects(where["Bucket"]) if each.key == partition.pk]
    assert (saved.data, saved.metadata) == (b"first", {"x-amz-meta-format": "1"})


def test_a_message_waits_out_its_delay_outside_moto(stack, travel):
    url = os.environ["DECISIS_WORK_QUEUE"]
    call("sqs", "send_message", QueueUrl=url, MessageBody="<é>", DelaySeconds=60)
    backlog = waiting_for(stack, "WorkWorker")
    assert backlog.take() == []

    travel(61)
    assert "Messages" not in call("sqs", "receive_message", QueueUrl=url)
    assert [message.record["body"] for message in backlog.take()] == ["<é>"]


def test_the_bus_passes_on_only_events_of_decisis(stack):
    entry = {"EventBusName": os.environ["DECISIS_BUS"], "DetailType": "t", "Detail": "{}"}
    call("events", "put_events", Entries=[entry | {"Source": "decisis"}, entry | {"Source": "other"}])
    [message] = waiting_for(stack, "DispatchWorker").remove_all()
    event = json.loads(message.record["body"])
    assert (event["source"], event["account"], event["detail"]) == ("decisis", ACCOUNT, {})


def test_keys_made_again_from_the_folder_are_the_same_keys(stack):
    signing_key = os.environ["DECISIS_SIGNING_KEY"]
    public_key, ciphertext = kms.public_key(signing_key), kms.encrypt("workspace", "a secret")
    kms_backends[ACCOUNT][REGION].keys.clear()

    make_keys(stack.local.template, stack.local.folder)

    assert (kms.public_key(signing_key), kms.decrypt("workspace", ciphertext)) == (public_key, "a secret")


def test_the_sites_parameter_is_the_only_one(stack):
    found = call("ssm", "get_parameter", Name=os.environ["DECISIS_SITE_PARAMETER"])
    assert json.loads(found["Parameter"]["Value"])["url"] == stack.url
    with pytest.raises(Rejected, match="ParameterNotFound"):
        call("ssm", "get_parameter", Name="/another")


def test_moto_keeps_no_list_of_old_items(partition):
    before = len(Item.instances_tracked)
    partition.put("a")
    assert len(Item.instances_tracked) == before


def test_a_call_that_moto_does_not_know_is_answered_without_a_connection(stack, monkeypatch):
    monkeypatch.setattr(transport, "_send_over_network", lambda *_: pytest.fail("It tried to connect."))
    answer = URLLib3Session().send(AWSRequest("GET", "https://service.invalid/").prepare())
    assert answer.status_code == 404
