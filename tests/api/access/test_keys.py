import hashlib

import pytest

from decisis import clock
from tests.api.access.cast import body, new_email, refusal
from tests.harness.apps import LOADS, TestApp, loads

UNAUTHENTICATED = (401, "unauthenticated")


def test_a_key_is_shown_once_and_stored_only_as_its_hash(owner, aws_calls):
    made = body(owner.post("/v1/account/keys", json={"name": " ERP ", "scopes": ["read", "read"]}), 201)

    assert made["key"].startswith("tlnc_")
    assert (made["name"], made["scopes"], made["masked_prefix"]) == ("ERP", ["read"], made["key"][:9] + "...")
    assert made["key"] not in owner.get("/v1/account/keys").text
    written = repr([call.parameters for call in aws_calls if call.writes])
    assert made["key"] not in written
    assert hashlib.sha256(made["key"].encode()).hexdigest() in written


def test_revoking_a_key_refuses_its_very_next_request(cast, owner):
    key, key_id = cast.key("read")
    assert key.get("/v1/team/members").status_code == 200

    assert body(owner.delete(f"/v1/account/keys/{key_id}")) == {"deleted": True, "id": key_id}

    assert refusal(key.get("/v1/team/members")) == UNAUTHENTICATED
    assert owner.delete(f"/v1/account/keys/{key_id}").status_code == 200
    assert body(owner.get("/v1/account/keys"))["data"][0]["status"] == "revoked"


def test_a_key_stops_at_its_expiry(cast, owner, travel):
    key, _ = cast.key("read", expires_at=clock.later(100))
    assert key.get("/v1/me").status_code == 200
    travel(101)
    assert refusal(key.get("/v1/me")) == UNAUTHENTICATED
    assert body(owner.get("/v1/account/keys"))["data"][0]["status"] == "expired"


def test_an_expiry_is_kept_in_utc(owner):
    wanted = {"name": "k", "scopes": [], "expires_at": "2999-01-01T01:30:00+02:00"}
    assert body(owner.post("/v1/account/keys", json=wanted), 201)["expires_at"] == "2998-12-31T23:30:00.000Z"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": "  "}, "name: "),
        ({"scopes": ["admin"]}, "scopes[0]: "),
        ({"expires_at": "2001-01-01T00:00:00Z"}, "expires_at: should be in the future"),
        ({"expires_at": "2999-01-01"}, "expires_at: should be a time in ISO 8601 with its zone"),
        ({"expires_at": "9999-12-31T23:59:59-12:00"}, "expires_at: should be a time"),
    ],
)
def test_a_wrong_key_is_refused_at_its_place_and_not_saved(owner, change, message):
    answer = owner.post("/v1/account/keys", json={"name": "k", "scopes": ["read"]} | change)
    assert body(answer, 422)["message"].startswith(message)
    assert len(body(owner.get("/v1/account/keys"))["data"]) == 1


def test_keys_are_listed_newest_first_a_page_at_a_time(cast, owner):
    made = [cast.key()[1] for _ in range(3)]
    first = body(owner.get("/v1/account/keys", params={"limit": 2}))
    rest = body(owner.get("/v1/account/keys", params={"cursor": first["pagination"]["next_cursor"]}))
    assert [key["id"] for key in first["data"] + rest["data"]][:3] == made[::-1]
    assert (len(rest["data"]), rest["pagination"]["has_more"]) == (2, False)


def test_a_key_is_revoked_only_by_its_whole_id_in_its_own_workspace(stack, cast, owner):
    key, key_id = cast.key("read")
    assert stack.workspace().owner.delete(f"/v1/account/keys/{key_id}").status_code == 404
    assert owner.delete(f"/v1/account/keys/{key_id[:-1]}").status_code == 404
    assert key.get("/v1/me").status_code == 200


@pytest.mark.parametrize("header", ["Bearer", "Bearer tlnc_unknown", "Basic {key}", "{key}", "Bearer {key}0"])
def test_anything_but_a_bearer_key_is_a_401(stack, workspace, header):
    answer = stack.client(authorization=header.format(key=workspace.api_key)).get("/v1/me")
    assert refusal(answer) == UNAUTHENTICATED


def test_a_key_stays_in_its_workspace_whatever_the_header_says(stack, workspace, api):
    me = body(api.get("/v1/me", headers={"x-workspace-id": stack.workspace().id}))
    assert (me["kind"], me["scopes"], me["workspace_id"]) == ("key", ["read", "write"], workspace.id)
    assert me["workspaces"] == [{"id": workspace.id, "name": "Test", "role": None}]


def test_the_master_key_has_no_workspace(stack):
    master = stack.client(stack.master_key)
    assert body(master.get("/v1/me"))["workspaces"] == []
    refused = body(master.get("/v1/team/members"), 403)
    assert refused["message"] == "A concrete workspace is required for the Apps surface"


def test_a_workspace_needs_one_address_for_its_owner(stack):
    wanted = {"name": "Two", "owner_email": f"{new_email()}, {new_email()}"}
    refused = body(stack.client(stack.master_key).post("/v1/workspaces", json=wanted), 422)
    assert refused["message"].startswith("owner_email: should be one email address")


@pytest.mark.parametrize("head", ["api", "owner"])
def test_a_key_or_a_warm_session_costs_one_aws_call(workspace, aws_calls, head):
    caller = getattr(workspace, head)
    caller.get("/v1/me")
    aws_calls.clear()
    body(caller.get("/v1/me"))
    assert [call.service for call in aws_calls if call.function == "authorizer"] == ["dynamodb"]


def test_a_key_is_made_and_confined_in_one_step(stack, api, owner):
    ours, other = TestApp.live(api, LOADS), TestApp(api)
    run = ours.run(loads(a=1))
    wanted = {"name": "ERP", "scopes": [], "grants": [{"app_id": ours.id, "level": "read"}] * 2}
    made = body(owner.post("/v1/account/keys", json=wanted), 201)

    assert (made["strict"], made["grants"]) == (True, [{"app_id": ours.id, "level": "read"}])
    paths = [ours.path, f"{ours.path}/runs/{run['id']}", other.path, f"/v1/runs/{run['id']}", "/v1/reviews"]
    assert [stack.client(made["key"]).get(path).status_code for path in paths] == [200, 200, 403, 403, 403]

    elsewhere = [{"app_id": TestApp(stack.workspace().api).id, "level": "read"}]
    assert owner.post("/v1/account/keys", json=wanted | {"grants": elsewhere}).status_code == 404
    assert [key["name"] for key in body(owner.get("/v1/account/keys"))["data"]].count("ERP") == 1
