import pytest

from tests.api.hosted.publisher import ORIGIN, READ, SLOT, STRICTER, HostedApp, table
from tests.harness.apps import CLAIM, TestApp, ok, refused

WIDER = {"required_grants": ["apps:read", "apps:operate"]}


def test_nothing_but_an_owners_approval_starts_an_install(api, pending):
    for path in ("/enable", "/versions/1/publish", "/versions/1/activate"):
        refused(pending.post(path), 409, "install_pending_approval")
    refused(pending.post("/runs", dry_run=True, version=1), 409, "install_pending_approval")
    for step in ("suspend", "resume", "rotate-secret", "verify-subscriptions"):
        refused(pending.as_owner(step), 409, "install_pending_approval")
    refused(pending.post("/install/approve"), 403, "owner_required")
    assert ok(pending.post("/install"))["bindings"] == {"limits": pending.table_id}


def test_a_version_that_asks_for_more_can_be_neither_published_nor_tried(app, endpoint):
    for changes, kind, added in [
        (WIDER, "required_grants", "apps:operate"),
        ({"surface": {"scopes": ["apps:read", "apps:operate"]}}, "surface_scopes", "apps:operate"),
        ({"surface": {"url": "https://other.example/page"}}, "surface_origins", "https://other.example"),
        ({"allowed_origins": [ORIGIN, "https://b.example"]}, "allowed_origins", "https://b.example"),
        ({"subscriptions_endpoint": endpoint.url}, "subscriptions_endpoints", endpoint.url),
    ]:
        number = app.change(**changes)
        diff = ok(app.get("/install/diff"))
        assert diff["needs_approval"]
        assert {name: rights for name, rights in diff["added"].items() if rights} == {kind: [added]}
        refusal = refused(app.post(f"/versions/{number}/publish"), 409, "install_pending_approval")
        assert refusal["details"] == {"added": {kind: [added]}}
        refused(app.post("/runs", dry_run=True, version=number), 409, "install_pending_approval")
    assert ok(app.get())["version"] == 1


def test_a_new_slot_is_unbound_even_where_a_source_has_its_name(app):
    app.change(requires=[SLOT | {"slot": "ours"}], contract={"reads": [READ | {"ref": "ours"}]})
    assert ok(app.get("/install/diff"))["unbound"] == ["ours"]
    refused(app.post("/versions/2/publish"), 409, "slot_unbound")
    refused(app.post("/runs", dry_run=True, version=2), 409, "slot_unbound")
    refused(app.as_owner("approve"), 409, "slot_unbound")


def test_a_changed_query_asks_for_more(workspace, api, owner, publisher, endpoint):
    def asking(query):
        read = READ | {"kind": "database", "query": query}
        return {"requires": [SLOT | {"kind": "database"}], "contract": {"reads": [read]}}

    address = {
        "host": "127.0.0.1",
        "port": endpoint.server_port,
        "database": "d",
        "user": "u",
        "password": "p",
    }
    ok(owner.post("/v1/connections", json={"name": "erp", **address}), 201)
    publisher.offer(**asking("select id, most from limits"))
    app = HostedApp(workspace, publisher.register(api), publisher)
    ok(app.post("/install", bindings={"limits": "erp"}), 201)
    ok(app.as_owner("approve"))
    app.change(**asking("select id, most from salaries"))
    refusal = refused(app.post("/runs", dry_run=True, version=2), 409, "install_pending_approval")
    assert refusal["details"]["added"] == {
        "queries": [{"slot": "limits", "query": "select id, most from salaries"}]
    }


def test_a_version_that_asks_for_nothing_new_can_be_tried_published_and_rolled_back(app):
    app.change(**STRICTER, allowed_origins=["https://Surface.example:443/"])
    assert ok(app.get("/install/diff"))["needs_approval"] is False
    assert app.run({"amount": 50}, dry_run=True, version=2)["decision"] == "hold"
    ok(app.post("/versions/2/publish"))
    assert app.decision() == "hold"
    ok(app.post("/versions/1/activate"))
    assert ok(app.as_owner("approve"))["active_version"] == 1
    assert app.decision() == "approve"


def test_a_rollback_cannot_bring_back_what_is_no_longer_approved(app):
    app.change(required_grants=[])
    assert ok(app.get("/install/diff"))["removed"]["required_grants"] == ["apps:read"]
    ok(app.as_owner("approve"))
    refused(app.service.get(app.path), 403, "insufficient_grant")
    refused(app.post("/versions/1/activate"), 409, "install_pending_approval")
    refused(app.post("/runs", dry_run=True, version=1), 409, "install_pending_approval")
    assert ok(app.get("/install/diff", version=1))["added"]["required_grants"] == ["apps:read"]
    ok(app.as_owner("approve", version=1))
    assert ok(app.service.get(app.path))["version"] == 1


def test_a_rebinding_takes_effect_only_when_approved(api, owner, app):
    low = table(api, "low", 10)
    state = ok(app.bind(limits="low"))
    assert (state["bindings"], state["approved_bindings"]) == ({"limits": low}, {"limits": app.table_id})
    assert (state["needs_approval"], ok(app.get("/install/diff"))["rebound"]) == (True, ["limits"])
    assert app.decision() == "approve"
    ok(app.as_owner("approve"))
    assert app.decision() == "hold"
    assert [each["ref"] for each in ok(owner.get(f"{app.path}/grants"))["data"]] == [low]


def test_an_approval_is_refused_when_what_was_shown_has_changed(api, pending):
    def shown():
        diff = ok(pending.get("/install/diff"))
        return {name: diff[name] for name in ("content_hash", "bindings")}

    seen = shown()
    pending.change(**WIDER)
    refused(pending.as_owner("approve", **seen), 409, "install_changed")
    seen = shown()
    ok(pending.bind(limits=table(api, "other", 1)))
    refused(pending.as_owner("approve", **seen), 409, "install_changed")
    assert pending.state()["status"] == "pending_approval"
    assert ok(pending.as_owner("approve", **shown()))["active_version"] == 2


def test_a_run_checks_the_grant_again(owner, app):
    [grant] = ok(owner.get(f"{app.path}/grants"))["data"]
    ok(owner.delete(f"{app.path}/grants/{grant['id']}"))
    assert app.run({"amount": 1})["error"]["reason"] == "resource_grant_required"
    assert app.state()["needs_approval"]
    ok(app.as_owner("approve"))
    assert app.decision() == "approve"


@pytest.mark.parametrize(
    ("bindings", "reason"), [({"limit": "ours"}, "unknown_slot"), ({"limits": "nothing"}, "source_not_found")]
)
def test_a_wrong_binding_changes_nothing(pending, bindings, reason):
    assert refused(pending.bind(**bindings), 422, reason)["message"].startswith("bindings.limit")
    assert pending.state()["slots"][0]["source"]["name"] == "ours"


def test_a_slot_is_open_again_when_unbound_or_its_source_is_deleted(api, pending):
    assert ok(pending.bind(limits=None))["bindings"] == {}
    ok(pending.bind(limits="ours"))
    ok(api.delete("/v1/reference-data/ours"))
    refused(pending.as_owner("approve"), 409, "slot_unbound")


def test_the_gate_holds_for_publish_and_for_approval(app):
    ok(app.post(f"/versions/{app.change(gate={'max_flipped_share': 0})}/publish"))
    assert app.decision() == "approve"
    app.change(**STRICTER)
    refused(app.post("/versions/3/publish"), 409, "gate_failed")
    app.change(**STRICTER, **WIDER)
    refused(app.as_owner("approve"), 409, "gate_failed")
    refused(app.service.post(f"{app.path}/runs", json={}), 403, "insufficient_grant")
    ok(app.as_owner("approve", override_reason="The limits were too loose."))
    assert ok(app.get("/versions/4"))["override_reason"] == "The limits were too loose."


def test_a_service_key_stays_within_its_app_and_its_grants(api, app):
    other = TestApp.live(api, CLAIM)
    assert [each["id"] for each in ok(app.service.get("/v1/apps"))["apps"]] == [app.id]
    for path in (other.path, f"/v1/runs/{other.run({'amount': 1})['id']}", "/v1/reference-data"):
        refused(app.service.get(path), 403, "insufficient_grant")
    refused(app.service.get(f"{app.path}/decision-tasks"), 403, "insufficient_grant")
    app.change(required_grants=["apps:read", "apps:operate", "apps:decide"])
    ok(app.as_owner("approve"))
    ok(app.service.get(f"{app.path}/decision-tasks"))
    for path in ("/refresh", "/install", "/install/approve", "/versions/1/activate"):
        refused(app.service.post(app.path + path), 403, "insufficient_grant")
