from tests.api.access.cast import Cast
from tests.api.hosted.publisher import ORIGIN
from tests.harness.apps import CLAIM, TestApp, ok, refused

BOTH = ["apps:read", "apps:operate"]


def session(person, app):
    return person.post(f"{app.path}/session")


def test_a_token_has_the_lower_of_the_approved_scopes_and_the_role(stack, workspace, owner, app):
    app.change(surface={"scopes": BOTH})
    assert ok(session(owner, app), 201)["scopes"] == ["apps:read"]
    ok(app.as_owner("approve"))
    viewer, member = (Cast(stack, workspace).member(role)[0] for role in ("viewer", "member"))
    assert ok(session(viewer, app), 201)["scopes"] == ["apps:read"]
    page = stack.client(ok(session(member, app), 201)["token"])
    assert ok(page.post(f"{app.path}/runs", json={"input": {"amount": 1}}), 201)["decision"] == "approve"
    refused(page.post(f"{app.path}/disable"), 403, "insufficient_tier")


def test_a_token_reaches_its_own_app_for_fifteen_minutes(stack, api, owner, app, travel):
    page = stack.client(ok(session(owner, app), 201)["token"])
    refused(page.get(TestApp(api, CLAIM).path), 403, "insufficient_app_grant")
    refused(page.post(f"{app.path}/runs", json={}), 403, "insufficient_scope")
    travel(880)
    ok(page.get(app.path))
    travel(21)
    refused(page.get(app.path), 401)


def test_only_an_allowed_origin_can_use_a_token_and_read_its_answers(stack, owner, app):
    ok(app.post(f"/versions/{app.change(allowed_origins=['https://Surface.example/'])}/publish"))
    token = ok(session(owner, app), 201)["token"]
    asking = {"access_control_request_method": "GET", "access_control_request_headers": "authorization"}
    preflight = stack.client(origin=ORIGIN, **asking).options(app.path)
    assert "authorization" in preflight.headers["access-control-allow-headers"]
    for path, status in [(app.path, 200), ("/v1/webhooks", 403)]:
        answer = stack.client(token, origin=ORIGIN).get(path)
        assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (status, ORIGIN)
    foreign = stack.client(token, origin="https://other.example").get(app.path)
    assert (foreign.status_code, foreign.headers.get("access-control-allow-origin")) == (401, None)


def test_only_a_session_gets_a_token(stack, api, owner, app):
    for caller in (api, app.service, stack.client(ok(session(owner, app), 201)["token"])):
        refused(session(caller, app), 403, "session_required")


def test_no_token_is_issued_unless_the_install_serves(owner, pending):
    refused(session(owner, pending), 409, "install_pending_approval")
    ok(pending.as_owner("approve"))
    ok(pending.as_owner("suspend"))
    refused(session(owner, pending), 409, "install_not_ready")
