import pytest
from moto.dynamodb.models.table import Table

from decisis.aws.clients import call

pytestmark = pytest.mark.aws

KEYS = ["b", "a#10", "é", "a#2", "Z", "a#1", "\U0001f600", "c", "\uff5e", "a"]


def pages(partition, condition, values, **options):
    values = {name: {"S": value} for name, value in {":p": partition.pk, **values}.items()}
    query = {"KeyConditionExpression": condition, "ExpressionAttributeValues": values, **options}
    while True:
        page = call("dynamodb", "query", TableName=partition.table, **query)
        yield page["Items"]
        if "LastEvaluatedKey" not in page:
            return
        query["ExclusiveStartKey"] = page["LastEvaluatedKey"]


def sort_keys(all_pages):
    return [item["sk"]["S"] for page in all_pages for item in page]


@pytest.mark.parametrize("forward", [True, False])
@pytest.mark.parametrize("limit", [1, 3, 100])
def test_pages_hold_the_range_in_the_order_of_its_bytes(partition, forward, limit):
    partition.transact(*map(partition.put_step, KEYS))
    options = {"Limit": limit, "ScanIndexForward": forward}
    ordered = sorted(KEYS, key=str.encode, reverse=not forward)

    assert sort_keys(pages(partition, "pk = :p", {}, **options)) == ordered
    between = pages(partition, "pk = :p AND sk BETWEEN :a AND :b", {":a": "a#1", ":b": "c"}, **options)
    assert sort_keys(between) == [key for key in ordered if key in ("a#1", "a#10", "a#2", "b", "c")]


def test_a_page_ends_at_a_megabyte(partition):
    partition.transact(*(partition.put_step(key, text="x" * 300_000) for key in "abcde"))
    assert [len(page) for page in pages(partition, "pk = :p", {})] == [3, 2]


def test_the_index_follows_its_items_and_projects_them(partition):
    for key, due_at in {"a": "3", "b": "1", "c": "1", "d": "9", "e": "2", "f": "2"}.items():
        partition.put(key, due_shard=partition.pk, due_at=due_at, timer="t", body="hidden")
    partition.put("e")
    partition.put("f", due_shard="another", due_at="2")

    found = list(pages(partition, "due_shard = :p AND due_at <= :t", {":t": "3"}, IndexName="due", Limit=1))
    assert sort_keys(found) == ["b", "c", "a"]
    assert set(found[0][0]) == {"pk", "sk", "due_shard", "due_at", "timer"}


def test_a_query_does_not_walk_the_table(partition, monkeypatch):
    partition.put("a")
    monkeypatch.setattr(Table, "all_items", lambda _table: pytest.fail("The whole table was read."))
    assert sort_keys(pages(partition, "pk = :p", {})) == ["a"]
