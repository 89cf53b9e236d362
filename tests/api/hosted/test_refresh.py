import json

import pytest

from decisis.features.hosted import manifest
from tests.api.hosted.publisher import MANIFEST, READ, SLOT, STRICTER
from tests.harness.apps import CLAIM, TestApp, bus_events, ok, refused
from tests.harness.receiver import endless, hang, hang_up, reply


def served_with(**changes):
    return reply(200, json.dumps(MANIFEST | changes).encode())


BROKEN = [
    (reply(500), "manifest_unreachable", "answered 500"),
    (reply(302, location="/elsewhere"), "manifest_unreachable", "Redirects are not followed"),
    (hang_up, "manifest_unreachable", "manifest_url: "),
    (hang, "manifest_unreachable", "manifest_url: "),
    (endless, "manifest_too_large", "512 KB"),
    (reply(200, b'{"slug": '), "unreadable_file", "line 1"),
    (reply(200, b"<html>Sign in</html>"), "invalid_content", "should be an object"),
    (served_with(requires=[]), "invalid_content", "contract.reads[0].ref: a hosted app reads only through"),
    (served_with(requires=[SLOT | {"kind": "app"}]), "invalid_content", "contract.reads[0].kind"),
    (
        served_with(contract={"reads": [READ | {"ref": "ours"}]}),
        "invalid_content",
        "'ours' is not in requires",
    ),
    (served_with(subscriptions=["app.run.complete"]), "invalid_content", "mean 'app.run.completed'"),
    (served_with(subscriptions=["app.run.failed"]), "invalid_content", "subscriptions_endpoint"),
    (served_with(allowed_origins=["https://*.example"]), "invalid_content", "allowed_origins[0]"),
]


def test_a_broken_manifest_registers_nothing(api, publisher, monkeypatch):
    monkeypatch.setattr(manifest, "FETCH_SECONDS", 1)
    for answer, reason, cause in BROKEN:
        publisher.answer(answer)
        assert cause in refused(publisher.register(api), 422, reason)["message"]
    assert ok(api.get("/v1/apps"))["apps"] == []


def test_a_broken_manifest_shows_its_error_and_the_installed_version_serves_on(app, publisher):
    for answer, reason, cause in (BROKEN[0], BROKEN[2], BROKEN[5], BROKEN[9]):
        publisher.answer(answer)
        refused(app.post("/refresh"), 422, reason)
        assert cause in app.state()["fetch_error"]["message"]
        assert app.decision() == "approve"
    assert (app.change(), app.state()["fetch_error"]) == (1, None)


def test_loopback_is_not_fetched_unless_the_operator_allows_it(api, publisher, monkeypatch):
    monkeypatch.setenv("DECISIS_ALLOWED_NETWORKS", "")
    refused(publisher.register(api), 422, "address_not_allowed")
    assert publisher.requests == []


def test_a_taken_or_missing_slug_can_be_given_with_the_url(api, publisher):
    ok(publisher.register(api), 201)
    refused(publisher.register(api), 409, "slug_taken")
    publisher.offer(slug=None)
    refused(publisher.register(api), 422, "invalid_slug")
    assert ok(publisher.register(api, slug="second"), 201)["slug"] == "second"


def test_changed_content_becomes_one_fetched_version_and_one_event(stack, app, publisher, aws_calls):
    before = ok(app.get())
    assert ok(app.post("/refresh"))["changed"] is False
    publisher.offer(**STRICTER)
    first, second = ok(app.post("/refresh")), ok(app.post("/refresh"))
    assert [(each["version"], each["changed"]) for each in (first, second)] == [(2, True), (2, False)]
    stack.drain()
    expected = {"app_id": app.id, "app": "hosted-limits", "version": 2, "content_hash": first["content_hash"]}
    assert bus_events(aws_calls, "app.version_fetched") == [expected]
    assert ok(app.get()) | {"updated_at": None} == before | {"updated_at": None}
    assert ok(app.get("/versions/2"))["status"] == "fetched"
    assert app.decision() == "approve"


def test_a_change_that_is_taken_back_no_longer_waits(app):
    assert [app.change(**STRICTER), app.change()] == [2, 1]
    assert app.state()["version"] == 1


def test_the_timer_fetches_and_outlives_a_failure(stack, app, publisher, travel):
    publisher.answer(503)
    travel(901)
    stack.sweep()
    assert app.state()["fetch_error"]["reason"] == "manifest_unreachable"
    publisher.offer(**STRICTER)
    stack.sweep()
    assert app.state()["version"] == 1
    travel(901)
    stack.sweep()
    assert (app.state()["version"], app.state()["active_version"]) == (2, 1)


def test_a_hosted_manifest_cannot_be_edited(api, app):
    refused(api.patch(app.path, json={"content": CLAIM}), 409, "hosted_manifest_read_only")
    refused(api.put(f"{app.path}/logic", json={"logic": CLAIM["logic"]}), 409, "hosted_manifest_read_only")


@pytest.mark.parametrize("path", ["/refresh", "/install", "/install/approve", "/install/suspend"])
def test_a_pushed_app_has_no_install(owner, path):
    refused(TestApp(owner, CLAIM).post(path), 404)
