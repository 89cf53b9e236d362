import csv
import hashlib
import io
import json
from decimal import Decimal

import jwt
import pytest

from tests.harness.apps import CLAIM, LOADS, TestApp, bus_events, loads, ok, refused, together, varied


def digest(value):
    return hashlib.sha256(
        json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
    ).hexdigest()


def test_a_single_decision_explains_itself(api):
    run = TestApp.live(api, CLAIM).run({"amount": 100.01})
    assert (run["status"], run["outcome"], run["decision"], run["auto"]) == (
        "completed",
        "failed",
        "hold",
        False,
    )
    assert (run["outputs"], run["reason_codes"]) == ({"amount": Decimal("100.01")}, ["TOO_HIGH"])
    assert run["rules"][0]["evidence"] == [{"locator": "input:amount", "value": Decimal("100.01")}]
    assert (run["run_id"], run["version"], run["decided_by"]["type"]) == (run["id"], 1, "rules")
    assert ok(api.get(f"/v1/runs/{run['id']}")) == run
    refused(api.get(f"/v1/runs/{run['id']}/verdicts"), 404)


def test_long_numbers_survive_the_request_the_store_and_the_answer(api):
    app = TestApp.live(api, CLAIM)
    made = ok(
        api.post(f"{app.path}/runs", content=b'{"input": {"amount": 100.00000000000000000000001}}'), 201
    )
    stored = api.get(f"/v1/runs/{made['id']}")
    assert (stored.json()["decision"], '"amount":100.00000000000000000000001' in stored.text) == (
        "hold",
        True,
    )


def test_a_division_by_zero_leaves_one_subject_unknown_and_the_run_completes(api):
    app = TestApp.live(api, varied(LOADS, cards=[{"id": "per-pallet", "require": "90 / row.quantity <= 40"}]))
    run = app.run(loads(a=3, b=0, c=2))
    verdicts = ok(api.get(f"/v1/runs/{run['id']}/verdicts"))["verdicts"]
    assert [verdict["outcome"] for verdict in verdicts] == ["passed", "indeterminate", "failed"]
    assert (verdicts[1]["rules"][0]["reason"], run["status"], run["outcome"]) == (
        "division_by_zero",
        "completed",
        None,
    )


def test_verdicts_are_filtered_and_paged(api):
    run = TestApp.live(api, LOADS).run(loads(a=1, b=200, c=None, d=300, e=2))

    def keys(**query):
        answer = ok(api.get(f"/v1/runs/{run['id']}/verdicts", params=query))
        rest = keys(**query | {"cursor": answer["next"]}) if answer["next"] else ""
        return "".join(verdict["subject_key"] for verdict in answer["verdicts"]) + rest

    assert keys(limit=2) == "abcde"
    assert (keys(rolled="failed", limit=1), keys(auto="true"), keys(subject_key="d")) == ("bd", "ae", "d")
    assert keys(rule="quantity-tolerance", status="indeterminate") == "c"
    assert ok(api.get(f"/v1/runs/{run['id']}/verdicts/summary")) == run["summary"]
    for query in ({"rolled": "maybe"}, {"limit": 0}, {"cursor": "!"}, {"roled": "failed"}):
        refused(api.get(f"/v1/runs/{run['id']}/verdicts", params=query), 400, "invalid_query")


@pytest.mark.parametrize("inline_bytes", [10**6, 10])
def test_verdicts_download_as_csv_with_no_live_formula(api, monkeypatch, inline_bytes):
    monkeypatch.setattr("decisis.features.runs.downloads._INLINE_BYTES", inline_bytes)
    run = TestApp.live(api, LOADS).run(loads(**{"=1+1": 1, "b": 200}))
    query = {"format": "csv", "rolled": "passed"}
    answer = api.get(f"/v1/runs/{run['id']}/verdicts", params=query, follow_redirects=True)
    [row] = csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")))
    assert (row["subject_key"], row["outcome"], bool(answer.history)) == (
        "'=1+1",
        "passed",
        inline_bytes == 10,
    )
    assert answer.headers["content-disposition"].startswith("attachment")


def test_the_journal_chains_and_a_stock_library_verifies_the_seal(api, stack):
    run = TestApp.live(api, LOADS).run(loads(a=1))
    events = api.get(f"/v1/runs/{run['id']}/events").json()["events"]
    assert [event["type"] for event in events] == ["run.accepted", "episode.frozen", "run.completed"]
    assert [event["previous_hash"] for event in events] == [None, events[0]["hash"], events[1]["hash"]]
    assert all(event["hash"] == digest({k: v for k, v in event.items() if k != "hash"}) for event in events)
    sealed = api.get(f"/v1/runs/{run['id']}/record").json()
    key = jwt.PyJWKSet.from_dict(ok(stack.client().get("/v1/signing-keys")))[
        jwt.get_unverified_header(sealed["seal"])["kid"]
    ]
    assert jwt.decode(sealed["seal"], key, ["ES256"]) == {
        "run_id": run["id"],
        "record_hash": digest(sealed["record"]),
    }
    assert (sealed["record"]["journal_head"], sealed["record"]["content_hash"]) == (
        events[2]["hash"],
        run["content_hash"],
    )


def test_a_dry_run_uses_the_draft_on_a_disabled_app_and_leaves_no_trace_but_itself(api, stack, aws_calls):
    app = TestApp.live(api, LOADS)
    app.draft(varied(LOADS, limit=1000))
    ok(app.post("/disable"))
    stack.drain()
    aws_calls.clear()
    run = app.run(loads(a=500, b=None), dry_run=True)
    assert (run["version"], run["summary"]["passed"]) == (2, 1)
    assert app.run(loads(a=500), dry_run=True, version=1)["summary"]["failed"] == 1
    stack.sweep()
    assert not [call for call in aws_calls if call.service in ("events", "sqs", "kms")]
    ok(app.post("/enable"))
    stack.sweep()
    refused(api.get(f"/v1/runs/{run['id']}/record"), 404)
    assert (app.subjects(), app.reviews()) == ({}, [])
    assert not [call for call in aws_calls if call.service in ("events", "kms")]


def test_a_key_with_the_same_input_in_another_order_answers_the_first_run(api):
    app = TestApp.live(api, CLAIM)
    first = app.run({"amount": 1, "note": "x"}, idempotency_key="k")
    assert app.run({"note": "x", "amount": 1.0}, 200, idempotency_key="k") == first
    again = api.post(
        f"{app.path}/runs", json={"input": {"amount": 1, "note": "x"}}, headers={"Idempotency-Key": "k"}
    )
    assert ok(again)["id"] == first["id"]
    refused(app.post("/runs", input={"amount": 2}, idempotency_key="k"), 409, "idempotency_conflict")
    assert app.run({"amount": 2}, idempotency_key="k", dry_run=True)["id"] != first["id"]
    ok(app.post("/disable"))
    assert app.run({"amount": 1, "note": "x"}, 200, idempotency_key="k") == first


def test_twenty_concurrent_runs_with_one_key_make_one_run(api):
    app = TestApp.live(api, CLAIM)
    answers = together(20, lambda _: app.post("/runs", input={"amount": 1}, idempotency_key="once"))
    assert sorted(answer.status_code for answer in answers) == [*[200] * 19, 201]
    assert len({answer.json()["id"] for answer in answers}) == ok(app.get("/runs"))["total"] == 1


@pytest.mark.parametrize("caller", ["api", "owner"])
def test_a_warm_single_decision_takes_at_most_ten_calls(workspace, aws_calls, caller):
    app, client = TestApp.live(workspace.api, CLAIM), getattr(workspace, caller)
    for key in ("cold", "warm"):
        aws_calls.clear()
        ok(
            client.post(f"/v1/apps/{app.slug}/runs", json={"input": {"amount": 1}, "idempotency_key": key}),
            201,
        )
    assert len(aws_calls) <= 10, aws_calls


@pytest.mark.parametrize(
    ("send", "said"),
    [
        (lambda app: app.post("/runs", input={}), "loads"),
        (lambda app: app.post("/runs", input={"loads": [3]}), "loads[0]"),
        (lambda app: app.post("/runs", input=loads(a=1), dryrun=True), "dry_run"),
        (lambda app: app.post("/runs", input=loads(a=1), idempotency_key="k" * 65), "idempotency_key"),
        (lambda app: app.post("/runs", input=loads(a=1), version=7), "active version"),
        (lambda app: app.run_file(b"id,weight\na,1\n"), "weight"),
        (lambda app: app.run_file(b'id,quantity\na,"1,200"\n'), "decimal"),
    ],
)
def test_input_that_cannot_be_read_makes_no_run(api, send, said):
    app = TestApp.live(api, LOADS)
    assert said in refused(send(app), 422)["message"]
    assert ok(app.get("/runs"))["total"] == 0


def test_a_file_with_no_content_type_is_told_to_set_one(api):
    answer = TestApp.live(api, LOADS).run_file(b"id,quantity\na,1\n", "application/x-www-form-urlencoded")
    assert "Content-Type" in refused(answer, 400, "malformed_json")["message"]


def test_a_misspelt_option_on_a_file_does_not_go_live(api):
    refused(TestApp.live(api, LOADS).run_file(b"id,quantity\na,1\n", dryrun="true"), 400, "invalid_query")


def test_a_trigger_that_is_off_refuses_its_callers(api, owner):
    app = TestApp.live(api, CLAIM | {"triggers": {"api": False}})
    refused(app.post("/runs", input={"amount": 1}), 409, "trigger_disabled")
    assert ok(owner.post(f"{app.path}/runs", json={"input": {"amount": 1}}), 201)["trigger"] == "manual"


def test_runs_are_listed_newest_first_within_inclusive_bounds(api, travel):
    app = TestApp.live(api, CLAIM)
    runs = [travel(1) or app.run({"amount": n}) for n in range(4)]

    def listed(**query):
        answer = ok(app.get("/runs", **query))
        return [run["outputs"]["amount"] for run in answer["runs"]], answer["total"]

    assert listed(limit=2, offset=1) == ([2, 1], 4)
    assert listed(**{"from": runs[1]["created_at"], "to": runs[2]["created_at"]}) == ([2, 1], 2)
    assert listed(to=runs[3]["created_at"][:10])[1] == 4
    assert listed(status="failed") == listed(**{"from": "2031-01-01", "to": "2030-01-01"}) == ([], 0)


def test_a_live_run_announces_its_end_and_its_seal(api, stack, aws_calls):
    app = TestApp.live(api, LOADS)
    run = app.run(loads(a=1, b=2))
    stack.drain()
    [completed], [sealed] = (
        bus_events(aws_calls, "app.run.completed"),
        bus_events(aws_calls, "app.run.sealed"),
    )
    record = ok(api.get(f"/v1/runs/{run['id']}/record"))["record"]
    assert (completed["run_id"], completed["app"], completed["version"]) == (run["id"], app.slug, 1)
    assert (sealed["status"], sealed["subjects"], sealed["record_set_id"]) == (
        "completed",
        2,
        record["matrix_hash"],
    )
