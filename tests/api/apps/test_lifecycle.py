import hashlib
import json

import pytest

from tests.harness.apps import CLAIM, LOADS, TestApp, bus_events, loads, ok, refused, together, varied


def statuses(app):
    return {each["version"]: each["status"] for each in ok(app.get("/versions"))["data"]}


def test_a_new_app_is_disabled_and_its_content_is_draft_one(api):
    app = TestApp(api, CLAIM)
    entry, version = ok(app.get()), app.get("/versions/1").json()
    assert (entry["enabled"], entry["version"], version["status"], version["content"]) == (
        False,
        None,
        "draft",
        CLAIM,
    )
    canonical = json.dumps(CLAIM, sort_keys=True, separators=(",", ":")).encode()
    assert version["content_hash"] == hashlib.sha256(canonical).hexdigest()
    refused(app.post("/enable"), 409, "no_active_version")


def test_publish_supersedes_and_a_rollback_returns(api, stack, aws_calls):
    app = TestApp.live(api, CLAIM)
    assert [app.draft(varied(CLAIM, limit=limit))["version"] for limit in (5, 6)] == [2, 2]
    refused(app.post("/versions/2/activate"), 409, "never_published")
    ok(app.post("/versions/2/publish"))
    assert (statuses(app), app.run({"amount": 50})["decision"]) == ({2: "published", 1: "superseded"}, "hold")
    refused(app.post("/versions/1/publish"), 409, "not_a_draft")
    ok(app.post("/versions/1/activate"))
    assert (statuses(app), app.run({"amount": 50})["decision"]) == (
        {2: "superseded", 1: "published"},
        "approve",
    )
    stack.drain()
    assert [event["version"] for event in bus_events(aws_calls, "app.version.activated")] == [1, 2, 1]


def test_publishing_does_not_enable(api):
    app = TestApp(api, CLAIM)
    ok(app.post("/versions/1/publish"))
    refused(app.post("/runs", input={}), 409, "app_disabled")


def test_two_concurrent_publishes_leave_one_active_version(api):
    app = TestApp.live(api, CLAIM)
    app.draft(varied(CLAIM, limit=5))
    assert sorted(
        answer.status_code for answer in together(2, lambda _: app.post("/versions/2/publish"))
    ) == [200, 409]
    assert statuses(app) == {2: "published", 1: "superseded"}


def test_concurrent_rollbacks_and_a_publish_leave_one_active_version(api):
    app = TestApp.live(api, CLAIM)
    app.publish(varied(CLAIM, limit=5))
    app.draft(varied(CLAIM, limit=6))
    together(
        3, lambda n: app.post(["/versions/1/activate", "/versions/2/activate", "/versions/3/publish"][n])
    )
    assert [n for n, status in statuses(app).items() if status == "published"] == [ok(app.get())["version"]]


@pytest.mark.parametrize(
    ("cards", "reason"),
    [([{"id": "later", "sentence": "To be written."}], "pending_cards"), ([], "no_cards")],
)
def test_unfinished_logic_is_a_draft_but_not_a_version(api, cards, reason):
    content = varied(CLAIM, cards=cards)
    del content["logic"]["outputs"]
    refused(TestApp(api, content).post("/versions/1/publish"), 409, reason)


def test_outputs_need_no_card_but_paused_cards_do_not_pass_everything(api):
    ok(TestApp(api, varied(CLAIM, cards=[])).post("/versions/1/publish"))
    paused = [{"id": "limit", "require": "false", "paused": True}]
    refused(TestApp(api, varied(CLAIM, cards=paused)).post("/versions/1/publish"), 409, "no_cards")


def test_if_match_guards_against_a_lost_edit(api):
    app = TestApp(api, CLAIM)
    read = {"If-Match": f'"{ok(app.get("/versions/1"))["content_hash"]}"'}
    ok(api.patch(app.path, json={"content": varied(CLAIM, limit=5)}, headers=read))
    refused(api.patch(app.path, json={"content": varied(CLAIM, limit=6)}, headers=read), 409, "draft_changed")
    refused(api.post(f"{app.path}/versions/1/publish", headers=read), 409, "draft_changed")


def test_logic_that_was_read_can_be_edited_and_put_back(api):
    app = TestApp.live(api, LOADS)
    logic = app.get("/logic").json()["active"]
    logic["cards"].append({"id": "later", "sentence": "To be written."})
    both = ok(api.put(f"{app.path}/logic", json={"logic": logic}))
    assert [card["state"] for card in both["draft"]["cards"]] == ["compiled", "pending"]
    assert len(both["active"]["cards"]) == 1
    assert {field["field"] for field in ok(app.get("/logic/fields"))["fields"]} == {"id", "quantity"}


def test_logic_that_is_put_back_unchanged_keeps_its_hash(api):
    app = TestApp.live(api, CLAIM)
    both = ok(api.put(f"{app.path}/logic", json={"logic": app.get("/logic").json()["active"]}))
    assert both["draft"]["content_hash"] == both["active"]["content_hash"]


def test_content_that_names_no_mode_keeps_the_apps(api):
    app = TestApp(api, mode="external")
    modes = [
        app.publish(content) and ok(app.get())["mode"]
        for content in (CLAIM, CLAIM, CLAIM | {"mode": "rules"})
    ]
    assert modes == ["external", "external", "rules"]


def test_a_slug_is_fixed_by_the_first_publish(api):
    app = TestApp(api, CLAIM)
    app.draft(CLAIM | {"slug": "better-name"})
    ok(api.post("/v1/apps/better-name/versions/1/publish"))
    refused(api.patch(app.path, json={"content": CLAIM | {"slug": "third-name"}}), 409, "slug_fixed")


CARD = {"id": "a", "require": "true"}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (CLAIM | {"treshold": {}}, ["treshold:", "thresholds"]),
        (varied(CLAIM, cards=[CARD, CARD]), ["cards[0]", "cards[1]"]),
        (varied(CLAIM, cards=[{"id": "a", "require": "input.a and input.b"}]), ["cards[0].require", "&&"]),
        (
            varied(CLAIM, cards=[{"id": "a", "require": "(" * 200 + "true" + ")" * 200}]),
            ["cards[0].require", "64"],
        ),
        (varied(LOADS, cards=[{"id": "a", "require": "row.quantty > 0"}]), ["cards[0].require", "quantity"]),
        (CLAIM | {"fallback": 3}, ["fallback:"]),
    ],
)
def test_malformed_content_is_refused_at_its_place_and_saves_nothing(api, stack, aws_calls, content, said):
    app = TestApp(api, CLAIM)
    aws_calls.clear()
    for answer in (
        api.patch(app.path, json={"content": content}),
        api.post("/v1/apps", json={"slug": "other", "display_name": "X", "content": content}),
    ):
        message = refused(answer, 422, "invalid_content")["message"]
        assert all(part in message for part in said), message
    checked = ok(stack.client().post("/v1/apps/manifest/validate", json=content))
    assert (checked["valid"], checked["errors"][0]["path"]) == (False, message.partition(": ")[0])
    assert not [call for call in aws_calls if call.writes]


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        (b'{"slug": ', 400, "JSON"),
        (b"\xff\xfe", 400, "JSON"),
        (b"[]", 422, "body:"),
        (
            b'{"slug": "abc", "display_name": "X", "content": {"logic": {"params": {"a": 1e99999999}}}}',
            422,
            "params.a",
        ),
        (b"[" * 100 + b"]" * 100, 422, "64"),
        (b"[" * 100_000, 422, "64"),
    ],
    ids=["cut", "bytes", "list", "exponent", "deep", "endless"],
)
def test_a_malformed_body_is_refused(api, body, status, said):
    assert said in refused(api.post("/v1/apps", content=body), status)["message"]


def test_manifest_validation_needs_no_credential_and_touches_nothing(stack, api, aws_calls):
    expected = ok(TestApp(api, CLAIM).get("/versions/1"))["content_hash"]
    aws_calls.clear()
    checked = ok(
        stack.client().post(
            "/v1/apps/manifest/validate",
            json=CLAIM | {"slug": "claims", "endpoints": {"mcp_tool": "app_claims"}},
        )
    )
    assert (checked, aws_calls) == (
        {"valid": True, "errors": [], "warnings": [], "content_hash": expected},
        [],
    )


def test_a_deleted_app_keeps_its_history_and_frees_its_slug(api, owner, stack):
    app = TestApp.live(api, LOADS)
    run = app.run(loads(a=1))
    stack.drain()
    assert ok(owner.delete(app.path)) == {"deleted": True, "id": app.id}
    refused(app.get(), 404)
    refused(app.post("/runs"), 404)
    assert [each["id"] for each in ok(app.get("/runs"))["runs"]] == [run["id"]]
    assert ok(api.get(f"/v1/runs/{run['id']}/record"))["record"]["app"] == app.slug
    assert TestApp(api, slug=app.slug).id != app.id


def test_versions_come_in_pages(api):
    app = TestApp.live(api, CLAIM)
    for limit in (1, 2):
        app.publish(varied(CLAIM, limit=limit))
    first = ok(app.get("/versions", limit=2))
    rest = ok(app.get("/versions", limit=2, cursor=first["pagination"]["next_cursor"]))
    assert [each["version"] for each in first["data"] + rest["data"]] == [3, 2, 1]
    assert (first["pagination"]["has_more"], rest["pagination"]["has_more"]) == (True, False)
