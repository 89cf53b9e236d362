import sys
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from moto.dynamodb.models.dynamo_type import Item

from decisis.aws.clients import Rejected, call

pytestmark = pytest.mark.aws


def waking(step):
    step["Put"]["Item"]["wake"] = {"N": "1"}
    return step


def streamed(stack):
    return [message.record for message in stack.local.pump.backlogs[0].remove_all()]


def test_a_failed_transaction_leaves_nothing_in_table_index_or_stream(stack, partition):
    timer = {"due_shard": partition.pk, "due_at": "1"}
    partition.put("changed", value="old")
    partition.put("deleted", **timer)
    failing = partition.put_step("last")
    failing["Put"]["ConditionExpression"] = "attribute_exists(pk)"

    with pytest.raises(Rejected) as refused:
        partition.transact(
            waking(partition.put_step("made", **timer)),
            partition.put_step("changed", value="new"),
            {"Delete": {"TableName": partition.table, "Key": partition.item("deleted")}},
            failing,
        )

    assert refused.value.response["CancellationReasons"][3]["Code"] == "ConditionalCheckFailed"
    assert partition.get("made") is None
    assert partition.get("changed") == partition.item("changed", value="old")
    due = call(
        "dynamodb",
        "query",
        TableName=partition.table,
        IndexName="due",
        KeyConditionExpression="due_shard = :shard",
        ExpressionAttributeValues={":shard": {"S": partition.pk}},
    )
    assert [item["sk"]["S"] for item in due["Items"]] == ["deleted"]
    assert streamed(stack) == []


def test_only_items_that_wake_reach_the_stream(stack, partition):
    partition.transact(waking(partition.put_step("a")), partition.put_step("b"))
    partition.transact(waking(partition.put_step("a")))
    call("dynamodb", "delete_item", TableName=partition.table, Key=partition.item("a"))

    records = streamed(stack)
    assert [record["eventName"] for record in records] == ["INSERT", "MODIFY"]
    assert records[0]["dynamodb"]["NewImage"] == partition.item("a") | {"wake": {"N": "1"}}


def test_a_transaction_copies_no_other_item(partition, monkeypatch):
    partition.put("bystander")
    copied = []
    monkeypatch.setattr(Item, "__deepcopy__", lambda item, _memo: copied.append(item) or item)
    partition.transact(partition.put_step("a"), partition.put_step("b"))
    assert copied == []
    assert partition.get("b") == partition.item("b")


def test_a_transaction_past_four_megabytes_is_refused(partition):
    steps = [partition.put_step(str(n), text="x" * 390_000) for n in range(11)]
    with pytest.raises(Rejected, match="4 MB"):
        partition.transact(*deepcopy(steps))
    assert partition.get("0") is None
    partition.transact(*steps[:10])


def test_concurrent_conditional_increments_lose_nothing(partition):
    def increment(attempt):
        seen = partition.get("counter")["n"]["S"]
        step = partition.put_step("counter", n=str(int(seen) + 1))
        step["Put"] |= {"ConditionExpression": "n = :n", "ExpressionAttributeValues": {":n": {"S": seen}}}
        try:
            partition.transact(step, partition.put_step(f"receipt-{attempt}"))
        except Rejected:
            return False
        return True

    partition.put("counter", n="0")
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            acknowledged = list(pool.map(increment, range(64)))
    finally:
        sys.setswitchinterval(interval)

    assert int(partition.get("counter")["n"]["S"]) == sum(acknowledged) > 0
    assert [partition.get(f"receipt-{n}") is not None for n in range(64)] == acknowledged
