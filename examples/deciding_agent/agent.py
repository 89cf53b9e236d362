"""An outside decider: it claims an External app's tasks and approves amounts up to a limit.

Usage: DECISIS_URL=... DECISIS_API_KEY=... python agent.py SLUG
The key needs a `decide` grant on the app. Put your own judgment, or a model's, into `judge`.
"""

import json
import os
import sys
from decimal import Decimal
from typing import Any

import httpx

LIMIT = Decimal(250)


def judge(record: dict[str, Any]) -> dict[str, Any] | None:
    """A submission, or None for a record that this agent cannot decide."""
    amount = record.get("amount")
    if amount is None or type(amount["value"]) not in (int, Decimal):
        return None
    within = amount["value"] <= LIMIT
    return {
        "outcome": {"decision": "approve" if within else "hold"},
        "evidence": [amount["locator"]],
        "rationale": f"{amount['value']} is {'within' if within else 'above'} the limit of {LIMIT}.",
    }


def read(answer: httpx.Response) -> Any:
    return json.loads(answer.raise_for_status().content, parse_float=Decimal)


def work(api: httpx.Client, task_id: str) -> str:
    path = f"/v1/decision-tasks/{task_id}"
    claim = api.post(f"{path}/claim")
    if claim.status_code == httpx.codes.CONFLICT:
        return "taken by another"
    epoch = {"execution_epoch": read(claim)["task"]["execution_epoch"]}
    submission = judge(read(api.get(f"{path}/package"))["data"][0]["record"])
    if submission is None:
        return str(read(api.post(f"{path}/fail", json=epoch | {"reason": "There is no amount."}))["status"])
    return str(read(api.post(f"{path}/submit", json=epoch | submission))["status"])


def main(slug: str) -> None:
    headers = {"Authorization": f"Bearer {os.environ['DECISIS_API_KEY']}"}
    with httpx.Client(base_url=os.environ["DECISIS_URL"], headers=headers, timeout=30) as api:
        while tasks := read(api.get(f"/v1/apps/{slug}/decision-tasks", params={"status": "available"}))[
            "data"
        ]:
            for task in tasks:
                print(task["id"], work(api, task["id"]))


if __name__ == "__main__":
    main(sys.argv[1])
