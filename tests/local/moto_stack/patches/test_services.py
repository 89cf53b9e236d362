import json
import os

import pytest
from botocore.awsrequest import AWSRequest
from botocore.httpsession import URLLib3Session
from moto.dynamodb.models.dynamo_type import Item

from decisis.aws.clients import Rejected, call
from decisis_local.stack.template import ACCOUNT
from tests.harness.moto_stack.patches import transport

pytestmark = pytest.mark.aws


def waiting_for(stack, worker):
    [backlog] = [each for each in stack.local.pump.backlogs if each.function.name == worker]
    return backlog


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
