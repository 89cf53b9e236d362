import re

import pytest

from tests.harness.apps import CLAIM, LOADS, TestApp, ok, refused, together, varied

STAMP = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z"


def etag(api):
    answer = api.get("/v1/apps")
    assert answer.headers["etag"] == answer.json()["etag"]
    return answer.headers["etag"]


def test_an_entry_has_the_fields_and_defaults_that_clients_expect(api):
    app = TestApp.live(api, {"logic": CLAIM["logic"]}, "invoice-approval")
    ok(app.post("/pin"))
    [entry] = api.get("/v1/apps").json()["apps"]
    assert re.fullmatch(r"app_[0-9a-f]{16}", entry.pop("app_id"))
    assert re.fullmatch(r"[0-9a-f]{64}", entry.pop("content_hash"))
    assert all(re.fullmatch(STAMP, entry.pop(name)) for name in ("nav_pinned_at", "created_at", "updated_at"))
    assert entry == {
        "id": app.id,
        "slug": "invoice-approval",
        "display_name": "An app",
        "description": None,
        "version": 1,
        "mode": "rules",
        "enabled": True,
        "display_icon": None,
        "nav_pinned": True,
        "trigger_floor_at": None,
        "contract": {"reads": [], "acts": []},
        "output_contract": {
            "type": "object",
            "required": ["decision"],
            "properties": {"decision": {"enum": ["approve", "hold"]}},
        },
        "input_schema": {
            "type": "object",
            "properties": {
                "input": {"type": "object"},
                "idempotency_key": {"type": "string", "maxLength": 64},
                "dry_run": {"type": "boolean"},
            },
        },
        "triggers": {"api": True, "manual": True},
        "thresholds": {"auto_execute_above_confidence": 0.9},
        "fallback": "hold",
        "display": None,
        "endpoints": {"mcp_tool": "app_invoice_approval", "rest": f"/v1/apps/{app.id}"},
        "surface": {"embed": "link", "scopes": ["apps:read"], "context": [], "url": None},
        "required_grants": [],
        "subscriptions": [],
        "subscriptions_endpoint": None,
        "source": "pushed",
        "manifest_url": None,
        "install_status": None,
        "identity": None,
        "requires": [],
        "allowed_origins": [],
    }


def test_the_etag_moves_with_each_change_that_a_tool_catalog_shows(api, owner):
    seen = [etag(api)]
    app = TestApp(api, CLAIM)
    seen.append(etag(api))
    for step in (
        lambda: app.post("/versions/1/publish"),
        lambda: app.post("/enable"),
        lambda: app.post("/pin"),
        lambda: api.patch(f"{app.path}/presentation", json={"display_name": "Renamed"}),
        lambda: api.patch(f"{app.path}/presentation", json={"display_icon": "truck"}),
        lambda: app.post("/unpin"),
        lambda: app.post(f"/versions/{app.draft(varied(CLAIM, limit=5))['version']}/publish"),
        lambda: app.post("/disable"),
        lambda: owner.delete(app.path),
    ):
        ok(step())
        seen.append(etag(api))
        assert seen[-1] != seen[-2]
    assert re.fullmatch(r'"[0-9a-f]{32}"', seen[-1])


def test_drafts_and_runs_leave_the_etag_alone(api):
    app = TestApp.live(api, CLAIM)
    before = etag(api)
    app.draft(varied(CLAIM, limit=5))
    app.run({"amount": 1})
    assert etag(api) == before


@pytest.mark.parametrize(
    ("header", "status"), [("{}", 304), ("W/{}", 304), ('"x", {}', 304), ("*", 304), ('"x"', 200)]
)
def test_a_conditional_fetch(api, header, status):
    TestApp(api)
    current = etag(api)
    answer = api.get("/v1/apps", headers={"If-None-Match": header.format(current)})
    assert (answer.status_code, answer.headers["etag"], answer.content == b"") == (
        status,
        current,
        status == 304,
    )


def test_a_304_takes_at_most_three_calls_however_many_apps_exist(api, aws_calls):
    for _ in range(12):
        TestApp(api)
    current = etag(api)
    aws_calls.clear()
    assert api.get("/v1/apps", headers={"If-None-Match": current}).status_code == 304
    assert len(aws_calls) <= 3


def test_an_app_is_found_by_uuid_short_id_and_slug_and_only_in_its_workspace(api, stack):
    app, stranger = TestApp.live(api, LOADS), stack.workspace().api
    run = app.run({"loads": []})
    for name in (app.id, app.id.upper(), ok(app.get())["app_id"], app.slug):
        assert ok(api.get(f"/v1/apps/{name}"))["id"] == app.id
        refused(stranger.get(f"/v1/apps/{name}"), 404, "not_found")
    refused(stranger.get(f"/v1/runs/{run['id']}"), 404, "not_found")
    assert ok(stranger.get("/v1/apps"))["apps"] == []


@pytest.mark.parametrize(
    "slug", ["ab", "x" * 61, "Upper", "a_b", "manifest", "abc\n", "80afca3e-c66c-4f07-abbf-78913ee80dff"]
)
def test_a_slug_that_cannot_name_a_tool_or_a_path_is_refused(api, slug):
    assert refused(api.post("/v1/apps", json={"slug": slug, "display_name": "X"}), 422)["message"].startswith(
        "slug:"
    )


def test_of_concurrent_creations_with_one_slug_one_wins(api):
    answers = together(6, lambda _: api.post("/v1/apps", json={"slug": "only-one", "display_name": "X"}))
    assert sorted(answer.status_code for answer in answers) == [201, *[409] * 5]


def test_a_workspace_holds_a_limited_number_of_apps(api, monkeypatch):
    monkeypatch.setattr("decisis.features.apps.catalog.MAX_APPS", 1)
    TestApp(api)
    refused(api.post("/v1/apps", json={"slug": "second", "display_name": "X"}), 409, "too_many_apps")


def test_references_inside_an_input_contract_still_resolve_in_the_input_schema(api):
    from jsonschema import Draft202012Validator

    contract = {"$defs": {"n": {"type": "number"}}, "properties": {"amount": {"$ref": "#/$defs/n"}}}
    validator = Draft202012Validator(
        ok(TestApp(api, varied(CLAIM, input_contract=contract)).get())["input_schema"]
    )
    assert [validator.is_valid({"input": {"amount": amount}}) for amount in (1, "1")] == [True, False]


def test_a_refusal_is_the_envelope(api):
    answer = api.get("/v1/apps/nothing-here")
    body = answer.json()
    assert re.fullmatch(STAMP, body.pop("timestamp"))
    assert body == {
        "statusCode": 404,
        "code": "RESOURCE_NOT_FOUND",
        "reason": "not_found",
        "error": "not_found",
        "message": "No such app.",
        "retryable": False,
        "details": {},
        "request_id": answer.headers["x-request-id"],
        "path": "/v1/apps/nothing-here",
    }
