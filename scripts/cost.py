"""Counts what a run asks of AWS on moto, its workers too, and prices a million decisions.

It also finds the partition that takes most of the writes, which bounds the runs a second.
"""

import math
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any
from unittest.mock import patch

import httpx
from botocore.client import BaseClient

from decisis.features.access.bootstrap import bootstrap
from decisis_local.stack.functions import Function
from tests.harness.moto_stack.assembly import MotoStack, moto_stack

BATCH_SUBJECTS = 1000
SINGLE_RUNS = 100
UNITS_A_SECOND = 1000
"""The write units that DynamoDB gives one partition."""
ASSUMED_CALL_SECONDS = {"dynamodb": 0.01, "s3": 0.03, "kms": 0.015, "sqs": 0.015, "events": 0.015}
ASSUMED_INVOCATION_SECONDS = 0.01
ASSUMED_SUBJECT_SECONDS = 0.001
DOLLARS_A_MILLION = {
    "HTTP requests": 3.50 + 1.00 + 0.10,  # API Gateway, CloudFront, and its function.
    "Lambda invocations": 0.20,
    "Lambda GB-seconds": 13.3334,
    "DynamoDB write units": 0.625,
    "DynamoDB read units": 0.125,
    "S3 puts": 5.00,
    "S3 gets": 0.40,
    "KMS signatures": 15.00,
    "SQS requests": 0.40,
    "EventBridge events": 1.00,
}


def kilobytes(item: dict[str, dict[str, str]]) -> float:
    return sum(len((name + text).encode()) for name, value in item.items() for text in value.values()) / 1024


def write_units(operation: str, sent: dict[str, Any]) -> Counter[str]:
    """By partition. A timer is also written to the index and later taken out of it."""
    units: Counter[str] = Counter()
    steps = [step for item in sent.get("TransactItems", []) for step in item.values()]
    for step in [sent] if operation in ("PutItem", "UpdateItem", "DeleteItem") else steps:
        item = step.get("Item") or step["Key"]
        units[item["pk"]["S"]] += (2 if steps else 1) * math.ceil(kilobytes(item))
        if "due_shard" in item:
            units[f"the index of timers#{item['due_shard']['S']}"] += 2
    return units


def usage(operation: str, sent: dict[str, Any], answer: dict[str, Any]) -> dict[str, int]:
    match operation:
        case "PutItem" | "UpdateItem" | "DeleteItem" | "TransactWriteItems":
            return {"DynamoDB write units": write_units(operation, sent).total()}
        case "GetItem" | "Query":
            items = answer.get("Items", [answer.get("Item", {})])
            return {"DynamoDB read units": max(1, math.ceil(sum(map(kilobytes, items)) / 4))}
        case "BatchGetItem":
            return {"DynamoDB read units": sum(len(table["Keys"]) for table in sent["RequestItems"].values())}
        case "SendMessageBatch":  # Each message is sent, received and deleted.
            return {"SQS requests": 3 * len(sent["Entries"])}
        case "PutEvents":
            return {"EventBridge events": len(sent["Entries"]), "SQS requests": 3 * len(sent["Entries"])}
    return {{"PutObject": "S3 puts", "GetObject": "S3 gets", "Sign": "KMS signatures"}[operation]: 1}


@contextmanager
def metered(partitions: Counter[str]) -> Iterator[Counter[str]]:
    used: Any = Counter()
    gigabytes = 0.0
    make_call, invoke = BaseClient._make_api_call, Function.invoke

    def counted_call(client: Any, operation: str, sent: dict[str, Any]) -> Any:
        answer = make_call(client, operation, sent)
        used.update(usage(operation, sent, answer))
        partitions.update(write_units(operation, sent))
        used["Lambda GB-seconds"] += gigabytes * ASSUMED_CALL_SECONDS[client.meta.service_model.service_name]
        return answer

    def counted_invoke(function: Function, event: dict[str, Any]) -> Any:
        nonlocal gigabytes
        gigabytes = function.memory / 1024
        used.update({"Lambda invocations": 1, "Lambda GB-seconds": gigabytes * ASSUMED_INVOCATION_SECONDS})
        return invoke(function, event)

    with (
        patch.object(BaseClient, "_make_api_call", counted_call),
        patch.object(Function, "invoke", counted_invoke),
    ):
        yield used


def drain(stack: MotoStack) -> None:
    while waiting := [backlog for backlog in stack.pump.backlogs if backlog.has_waiting()]:
        waiting[0].deliver(waiting[0].take(), retry_after=0)
    if any(backlog.dead_letters for backlog in stack.pump.backlogs):
        raise SystemExit("A worker failed, so the counts would be wrong.")


def one_run(stack: MotoStack, api: httpx.Client, slug: str, inputs: list[Any], subjects: int) -> Counter[str]:
    """The usage of the last run; those before it fill the functions' caches."""
    for body in inputs:
        drain(stack)
        with metered(Counter()) if body is inputs[-1] else nullcontext(Counter[str]()) as used:
            api.post(f"/v1/apps/{slug}/runs", json={"input": body}).raise_for_status()
            drain(stack)
    used.update({"HTTP requests": 1, "Lambda GB-seconds": 2 * subjects * ASSUMED_SUBJECT_SECONDS})
    return used


def busiest_partitions(stack: MotoStack, api: httpx.Client) -> list[tuple[str, float]]:
    """The write units of a single decision in each, on average."""
    partitions: Counter[str] = Counter()
    with metered(partitions):
        for number in range(SINGLE_RUNS):
            api.post("/v1/apps/single/runs", json={"input": {"total": number}}).raise_for_status()
            drain(stack)
    return [(name, units / SINGLE_RUNS) for name, units in partitions.most_common(5)]


def publish(api: httpx.Client, slug: str, content: dict[str, Any]) -> None:
    app = {"slug": slug, "display_name": slug, "mode": "rules", "content": content}
    api.post("/v1/apps", json=app).raise_for_status()
    api.post(f"/v1/apps/{slug}/versions/1/publish").raise_for_status()
    api.post(f"/v1/apps/{slug}/enable").raise_for_status()


def cards(subject: str) -> list[dict[str, str]]:
    return [
        {
            "id": f"limit-{n}",
            "sentence": "Hold what is above the limit.",
            "require": f"{subject}.total < {n}000",
        }
        for n in range(1, 11)
    ]


def measure(stack: MotoStack, api: httpx.Client) -> dict[int, Counter[str]]:
    """Usage of one run, by its number of subjects."""
    publish(api, "single", {"logic": {"cards": cards("input")}})
    logic = {"subjects": {"from": "rows", "group_by": "id"}, "cards": cards("row")}
    publish(api, "batch", {"contract": {"reads": [{"name": "rows", "kind": "input"}]}, "logic": logic})
    batches = [{"rows": [{"id": f"{n}-{i}", "total": i} for i in range(n)]} for n in (1, BATCH_SUBJECTS)]
    return {
        1: one_run(stack, api, "single", [{"total": 1}, {"total": 2}], 1),
        BATCH_SUBJECTS: one_run(stack, api, "batch", batches, BATCH_SUBJECTS),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as data, moto_stack(Path(data)) as stack:
        bearer = {"Authorization": f"Bearer {bootstrap('Costs', 'owner@example.com').api_key}"}
        with httpx.Client(base_url=stack.url, headers=bearer, timeout=60, trust_env=False) as api:
            runs, busiest = measure(stack, api), busiest_partitions(stack, api)
    totals = dict.fromkeys(runs, 0.0)
    for name, price in DOLLARS_A_MILLION.items():
        cells = [name, f"{price:.3f}"]
        for subjects, used in runs.items():
            totals[subjects] += (dollars := used[name] * price / subjects)
            cells += [f"{round(used[name], 2):g}", f"{dollars:.2f}"]
        print(f"| {' | '.join(cells)} |")
    print(
        "| **A million decisions** | | "
        + " | ".join(f"| **{total:.2f}**" for total in totals.values())
        + " |"
    )
    for name, units in busiest:
        print(f"{units:.1f} write units a run, so {UNITS_A_SECOND / units:.0f} runs a second: {name}")


if __name__ == "__main__":
    main()
