"""The Table port on DynamoDB."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from decisis import settings
from decisis.aws.clients import Rejected, call
from decisis.ports import unavailable
from decisis.ports.table import Address, Contended, Item, Range, Write, pause

_MAX_KEYS = 100
_MAX_PAGE = 10_000
_ATTEMPTS = 6


def get(address: Address) -> Item | None:
    found = _call("get_item", Key=_pack(address._asdict()), ConsistentRead=True).get("Item")
    return unpack(found) if found else None


def get_many(addresses: Sequence[Address]) -> dict[Address, Item]:
    name = settings.required("TABLE")
    waiting = [_pack(address._asdict()) for address in dict.fromkeys(addresses)]
    found: list[Item] = []
    stalls = 0
    while waiting:
        request = {name: {"Keys": waiting[:_MAX_KEYS], "ConsistentRead": True}}
        answer = call("dynamodb", "batch_get_item", RequestItems=request)
        found += map(unpack, answer["Responses"].get(name, []))
        left = answer.get("UnprocessedKeys", {}).get(name, {}).get("Keys", [])
        waiting = left + waiting[_MAX_KEYS:]
        if left:
            pause(stalls := stalls + 1)
    return {Address(item["pk"], item["sk"]): item for item in found}


def query(span: Range, *, descending: bool, page_size: int) -> Iterator[Item]:
    if _is_empty(span):
        return
    for page in _pages(**_selection(span), ScanIndexForward=not descending, Limit=page_size):
        yield from map(unpack, page["Items"])


def count(span: Range) -> int:
    return 0 if _is_empty(span) else sum(page["Count"] for page in _pages(**_selection(span), Select="COUNT"))


def due(shard: str, until: str) -> Iterator[Item]:
    """Timers from the sparse index, which is eventually consistent: a hint, never an answer."""
    for page in _pages(
        IndexName="due",
        KeyConditionExpression="due_shard = :shard AND due_at <= :until",
        ExpressionAttributeValues=_pack({":shard": shard, ":until": until}),
    ):
        yield from map(unpack, page["Items"])


def scan(after: Address | None, limit: int) -> list[Item]:
    start = {"ExclusiveStartKey": _pack(after._asdict())} if after else {}
    return list(map(unpack, _call("scan", ConsistentRead=True, Limit=limit, **start)["Items"]))


def scrub() -> None:
    """DynamoDB offers no way: its stream and its recovery window keep old items until they run out."""


def commit(writes: Sequence[Write]) -> None:
    """Apply all writes or none. botocore does not retry a clash between transactions, so this does."""
    for attempt in range(1, _ATTEMPTS + 1):
        try:
            return _send(writes)
        except Rejected as rejected:
            causes = {
                rejected.code,
                *(r.get("Code") for r in rejected.response.get("CancellationReasons", [])),
            }
            if causes & {"ConditionalCheckFailed", "ConditionalCheckFailedException"}:
                if _took_effect(writes):
                    return None
                raise Contended from rejected
            if not causes & {
                "TransactionConflict",
                "TransactionConflictException",
                "ThrottlingError",
                "ProvisionedThroughputExceeded",
            }:
                raise
            pause(attempt)
    raise unavailable("dynamodb")


def _adds(writes: Sequence[Write]) -> bool:
    return any(write.add for write in writes)


def _took_effect(writes: Sequence[Write]) -> bool:
    """Whether a transaction that adds was refused only because the SDK repeated it after a lost answer."""
    put = next((write for write in writes if write.action == "Put" and write.guarded), None)
    if put is None or not _adds(writes):
        return False
    return bool((get(put.address) or {}).get("rev") == put.item["rev"])


def unpack(item: Mapping[str, Any]) -> Item:
    return {name: value["S"] if "S" in value else int(value["N"]) for name, value in item.items()}


def _pack(item: Mapping[str, str | int]) -> Item:
    return {name: {"S": v} if isinstance(v, str) else {"N": str(v)} for name, v in item.items()}


def _call(operation: str, **parameters: Any) -> Any:
    return call("dynamodb", operation, TableName=settings.required("TABLE"), **parameters)


def _pages(**parameters: Any) -> Iterator[Item]:
    while True:
        page = _call("query", **parameters)
        yield page
        if "LastEvaluatedKey" not in page:
            return
        parameters["ExclusiveStartKey"] = page["LastEvaluatedKey"]
        if "Limit" in parameters:  # It applies before a filter, so a rare match must not take many calls.
            parameters["Limit"] = min(4 * parameters["Limit"], _MAX_PAGE)


def _is_empty(span: Range) -> bool:
    """DynamoDB refuses such bounds, where one would expect no items."""
    return span.low > span.high


def _selection(span: Range) -> dict[str, Any]:
    values = {":pk": span.pk, ":low": span.low, ":high": span.high}
    selection: dict[str, Any] = {
        "KeyConditionExpression": "pk = :pk AND sk BETWEEN :low AND :high",
        "ExpressionAttributeValues": _pack(values | {f":{name}": v for name, v in span.where.items()}),
        "ConsistentRead": True,
    }
    if span.where:
        selection["FilterExpression"] = " AND ".join(f"#{name} = :{name}" for name in span.where)
        selection["ExpressionAttributeNames"] = {f"#{name}": name for name in span.where}
    return selection


def _send(writes: Sequence[Write]) -> None:
    # Only a transaction has a token, which keeps the SDK from adding an amount twice.
    if len(writes) == 1 and writes[0].action != "ConditionCheck" and not writes[0].add:
        _call(f"{writes[0].action.lower()}_item", **_request(writes[0], repeatable=True))
    elif writes:
        table, repeatable = {"TableName": settings.required("TABLE")}, not _adds(writes)
        call(
            "dynamodb",
            "transact_write_items",
            TransactItems=[{w.action: table | _request(w, repeatable)} for w in writes],
        )


def _request(write: Write, repeatable: bool) -> dict[str, Any]:
    key = write.address._asdict()
    request: dict[str, Any] = (
        {"Item": _pack(write.item | key)} if write.action == "Put" else {"Key": _pack(key)}
    )
    values: Item = {}
    if write.action == "Update":
        request |= _update(write, values)
    if write.guarded:
        request["ConditionExpression"] = _condition(write, values, repeatable)
    return request | ({"ExpressionAttributeValues": _pack(values)} if values else {})


def _condition(write: Write, values: Item, repeatable: bool) -> str:
    condition = "attribute_not_exists(pk)"
    if write.expected:
        condition, values[":expected"] = "rev = :expected", write.expected
    if write.action == "Put" and repeatable:
        # Finding its own revision means that the SDK repeated a write whose answer was lost.
        condition += " OR rev = :own"
        values[":own"] = write.item["rev"]
    return condition


def _update(write: Write, values: Item) -> dict[str, Any]:
    names: dict[str, str] = {}
    clauses = []
    for verb, sign, attributes in (("SET", " = ", write.item), ("ADD", " ", write.add)):
        terms = []
        for name, value in attributes.items():
            number = len(names)
            names[f"#a{number}"], values[f":a{number}"] = name, value
            terms.append(f"#a{number}{sign}:a{number}")
        if terms:
            clauses.append(f"{verb} {', '.join(terms)}")
    return {"UpdateExpression": " ".join(clauses), "ExpressionAttributeNames": names}
