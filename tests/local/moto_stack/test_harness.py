"""Other tests' claims about roles and faults are only as good as these."""

import os

import pytest

from decisis.aws.clients import Rejected, call
from decisis.core.refusals import Unavailable
from tests.local.stack import toys

pytestmark = pytest.mark.aws


def as_function(role, service, operation, **parameters):
    toys.function("call_aws", role).invoke(
        {"service": service, "operation": operation, "parameters": parameters}
    )


def write(partition, *keys):
    steps = [partition.put_step(key) for key in keys]
    as_function("WriterRole", "dynamodb", "transact_write_items", TransactItems=steps)


def test_a_call_outside_the_role_is_denied_and_remembered(stack, partition):
    with pytest.raises(Rejected, match="AccessDenied"):
        as_function("ReaderRole", "dynamodb", "transact_write_items", TransactItems=[partition.put_step("a")])
    with pytest.raises(Rejected, match="AccessDenied"):
        as_function("WriterRole", "s3", "put_object", Bucket="decisis-consolebucket", Key="index.html")

    first, second = stack.aws.take_denied()
    assert "dynamodb:PutItem" in first
    assert "s3:PutObject on arn:aws:s3:::decisis-consolebucket/index.html" in second
    assert partition.get("a") is None


def test_only_the_calls_of_functions_are_recorded(partition, aws_calls):
    partition.put("a")
    write(partition, "b")
    assert [(each.service, each.operation, each.writes) for each in aws_calls] == [
        ("dynamodb", "TransactWriteItems", True)
    ]


@pytest.mark.parametrize("after", [False, True])
def test_the_nth_call_fails_before_or_after_its_effect(partition, faults, after):
    fault = faults.fail(2, after=after)
    write(partition, "first")
    with pytest.raises(Unavailable):
        write(partition, "second")
    write(partition, "third")
    assert (partition.get("second") is not None, len(fault.fired)) == (after, 1)


def test_throttling_lasts_until_it_is_cleared(partition, faults):
    faults.throttle(service="dynamodb")
    for _ in range(2):
        with pytest.raises(Unavailable):
            write(partition, "a")
    faults.clear()
    write(partition, "a")


def test_a_conflict_cancels_the_transaction(partition, faults):
    faults.conflict()
    with pytest.raises(Rejected) as refused:
        write(partition, "a", "b")
    assert refused.value.response["CancellationReasons"] == [
        {"Code": "TransactionConflict"},
        {"Code": "None"},
    ]
    assert partition.get("a") is None


def test_a_resent_put_meets_its_own_item(partition, faults):
    faults.resend()
    put = partition.put_step("a")["Put"] | {"ConditionExpression": "attribute_not_exists(pk)"}
    with pytest.raises(Rejected, match="ConditionalCheckFailed"):
        as_function("WriterRole", "dynamodb", "put_item", **put)


@pytest.mark.parametrize(("how", "expected"), [("twice", "aabbcc"), ("reversed", "cba"), ("never", "")])
def test_messages_arrive_as_asked(stack, faults, how, expected):
    faults.deliver(how, "work")
    for body in "abc":
        call("sqs", "send_message", QueueUrl=os.environ["DECISIS_WORK_QUEUE"], MessageBody=body)
    waiting = [message for backlog in stack.local.pump.backlogs for message in backlog.remove_all()]
    assert "".join(message.record["body"] for message in waiting) == expected


def test_draining_reports_a_message_that_no_worker_can_handle(stack):
    call("sqs", "send_message", QueueUrl=os.environ["DECISIS_WORK_QUEUE"], MessageBody="not a job")
    with pytest.raises(AssertionError, match="not a job"):
        stack.drain()
