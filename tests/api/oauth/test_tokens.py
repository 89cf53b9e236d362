from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.access.cast import body, refusal

INVALID_GRANT = (400, "invalid_grant")


@pytest.fixture
def me(stack):
    return lambda tokens: stack.client(tokens["access_token"]).get("/v1/me")


def test_a_code_gives_tokens_that_are_stored_only_as_hashes(stack, cast, owner, client_id, aws_calls, me):
    code = cast.code(owner, client_id, resource=f"{stack.url}/mcp")
    answer = cast.redeem(client_id, code, resource=f"{stack.url}/mcp")
    tokens = body(answer)

    assert (tokens["token_type"], tokens["expires_in"], answer.headers["cache-control"]) == (
        "Bearer",
        3600,
        "no-store",
    )
    assert (body(me(tokens))["kind"], body(me(tokens))["scopes"]) == ("oauth", ["apps:read"])
    written = repr([call.parameters for call in aws_calls if call.writes])
    assert not [each for each in (code, tokens["access_token"], tokens["refresh_token"]) if each in written]


def test_a_reused_code_is_refused_and_ends_what_it_gave(cast, owner, client_id, me):
    code = cast.code(owner, client_id)
    tokens = body(cast.redeem(client_id, code))
    assert refusal(cast.redeem(client_id, code)) == INVALID_GRANT
    assert me(tokens).status_code == 401
    assert refusal(cast.refresh(client_id, tokens["refresh_token"])) == INVALID_GRANT


def test_of_exchanges_that_race_one_wins(cast, owner, client_id):
    code = cast.code(owner, client_id)
    with ThreadPoolExecutor(5) as pool:
        statuses = pool.map(lambda _: cast.redeem(client_id, code).status_code, range(5))
        assert sorted(statuses) == [200, 400, 400, 400, 400]


def test_a_code_works_only_with_its_verifier_redirect_client_and_resource(cast, owner, client_id):
    code = cast.code(owner, client_id)
    assert refusal(cast.redeem(client_id, code, code_verifier="x" * 43)) == INVALID_GRANT
    assert refusal(cast.redeem(client_id, code, code_verifier="")) == (400, "invalid_request")
    assert refusal(cast.redeem(client_id, code, redirect_uri="https://client.example/other")) == INVALID_GRANT
    assert refusal(cast.redeem(cast.register()["client_id"], code)) == INVALID_GRANT
    assert refusal(cast.redeem(client_id, code, resource="https://other.example")) == (400, "invalid_target")
    assert refusal(cast.refresh(client_id, code)) == INVALID_GRANT
    assert cast.redeem(client_id, code).status_code == 200


def test_a_confidential_client_needs_its_secret(cast, owner):
    client = cast.register(token_endpoint_auth_method="client_secret_post")
    client_id = client["client_id"]
    code = cast.code(owner, client_id)
    assert refusal(cast.redeem(client_id, code)) == (401, "invalid_client")
    assert refusal(cast.redeem(client_id, code, client_secret="wrong")) == (401, "invalid_client")
    assert cast.redeem(client_id, code, client_secret=client["client_secret"]).status_code == 200


def test_codes_and_tokens_expire(cast, owner, client_id, travel, me):
    code, tokens = cast.code(owner, client_id), cast.tokens(owner, client_id)
    travel(301)
    assert refusal(cast.redeem(client_id, code)) == INVALID_GRANT
    travel(3300)
    assert me(tokens).status_code == 401
    renewed = body(cast.refresh(client_id, tokens["refresh_token"]))
    assert me(renewed).status_code == 200
    travel(30 * 86_400 + 1)
    assert refusal(cast.refresh(client_id, renewed["refresh_token"])) == INVALID_GRANT


def test_a_refresh_token_rotates_and_its_reuse_ends_the_whole_line(cast, owner, client_id, me):
    first, unrelated = cast.tokens(owner, client_id), cast.tokens(owner, client_id)
    second = body(cast.refresh(client_id, first["refresh_token"]))
    assert second["refresh_token"] != first["refresh_token"]
    assert body(me(second))["id"] == body(me(first))["id"]

    assert refusal(cast.refresh(client_id, first["refresh_token"])) == INVALID_GRANT

    assert refusal(cast.refresh(client_id, second["refresh_token"])) == INVALID_GRANT
    assert [me(each).status_code for each in (first, second, unrelated)] == [401, 401, 200]


def test_a_refresh_can_narrow_the_scope_and_never_widen_it(cast, owner, client_id):
    token = cast.tokens(owner, client_id, "apps:read apps:operate")["refresh_token"]
    assert refusal(cast.refresh(client_id, token, scope="apps:decide")) == (400, "invalid_scope")
    narrow = body(cast.refresh(client_id, token, scope="apps:read"))
    assert narrow["scope"] == "apps:read"
    assert body(cast.refresh(client_id, narrow["refresh_token"]))["scope"] == "apps:read apps:operate"


def test_a_refresh_token_is_no_bearer_token(stack, cast, owner, client_id):
    assert stack.client(cast.tokens(owner, client_id)["refresh_token"]).get("/v1/me").status_code == 401


def test_a_token_follows_its_persons_role_and_does_not_return_with_them(stack, cast, owner, client_id):
    person, user_id = cast.member("owner")
    email = body(person.get("/v1/me"))["label"]
    tokens = cast.tokens(person, client_id, "apps:read write")
    agent = stack.client(tokens["access_token"])
    assert agent.get("/v1/webhooks").status_code == 200

    cast.set_role(user_id, "senior_member")
    assert refusal(agent.get("/v1/webhooks")) == (403, "insufficient_tier")

    owner.delete(f"/v1/team/members/{user_id}")
    owner.post("/v1/team/invite", json={"email": email, "role": "owner"})
    assert body(person.get("/v1/me"))["role"] == "owner"
    assert refusal(agent.get("/v1/team/members")) == (403, "insufficient_tier")
    assert refusal(cast.refresh(client_id, tokens["refresh_token"])) == INVALID_GRANT


def revoke(cast, client_id, token):
    return cast.anyone.post("/oauth/revoke", data={"client_id": client_id, "token": token})


def test_revoking_an_access_token_leaves_the_refresh_token_which_ends_all(cast, owner, client_id, me):
    first = cast.tokens(owner, client_id)
    assert revoke(cast, client_id, first["access_token"]).status_code == 200
    assert me(first).status_code == 401

    second = body(cast.refresh(client_id, first["refresh_token"]))
    assert revoke(cast, client_id, second["refresh_token"]).status_code == 200
    assert me(second).status_code == 401
    assert refusal(cast.refresh(client_id, second["refresh_token"])) == INVALID_GRANT


def test_a_client_revokes_only_its_own_tokens(cast, workspace, owner, client_id, me):
    tokens, other = cast.tokens(owner, client_id), cast.register()["client_id"]
    assert refusal(revoke(cast, other, tokens["access_token"])) == INVALID_GRANT
    assert refusal(revoke(cast, other, tokens["refresh_token"])) == INVALID_GRANT
    assert revoke(cast, other, workspace.api_key).status_code == 200
    assert (me(tokens).status_code, workspace.api.get("/v1/me").status_code) == (200, 200)


@pytest.mark.parametrize(
    ("request_", "error"),
    [
        ({"json": {"grant_type": "refresh_token"}}, "invalid_request"),
        ({"data": {"grant_type": ["refresh_token", "client_credentials"]}}, "invalid_request"),
        ({"data": {"grant_type": "password"}}, "unsupported_grant_type"),
        ({"data": {"grant_type": 'é"'}}, "unsupported_grant_type"),
    ],
)
def test_a_refusal_fits_oauth_and_the_envelope(stack, request_, error):
    refused = body(stack.client().post("/oauth/token", **request_), 400)
    assert (refused["error"], refused["reason"], refused["code"]) == (error, error, "VALIDATION_ERROR")
    assert refused["error_description"] == refused["message"]


def test_client_credentials_act_for_no_person_within_the_registered_scopes(cast, workspace, me):
    client = cast.machine_client("apps:read", "apps:operate")
    tokens = body(cast.machine_token(client))
    caller = body(me(tokens))

    assert (tokens["scope"], "refresh_token" in tokens) == ("apps:read apps:operate", False)
    assert (caller["workspace_id"], caller["user_id"], caller["label"]) == (workspace.id, None, "ERP")
    assert refusal(cast.machine_token(client, scope="write")) == (400, "invalid_scope")
    assert refusal(cast.machine_token(client | {"client_secret": "wrong"})) == (401, "invalid_client")


def test_client_credentials_never_decide(cast, owner):
    answer = owner.post("/v1/account/oauth-clients", json={"name": "ERP", "scopes": ["apps:decide"]})
    assert answer.status_code == 422
    assert refusal(cast.machine_token(cast.machine_client("write"), scope="apps:decide")) == (
        400,
        "invalid_scope",
    )


def test_a_client_that_registered_itself_gets_no_client_credentials(cast):
    client = cast.register(token_endpoint_auth_method="client_secret_basic")
    assert refusal(cast.machine_token(client)) == (400, "unauthorized_client")


def test_removing_a_client_ends_its_tokens_and_is_for_its_owner_alone(stack, cast, owner, me):
    client = cast.machine_client("apps:read")
    tokens, path = body(cast.machine_token(client)), f"/v1/account/oauth-clients/{client['id']}"
    listed = owner.get("/v1/account/oauth-clients")
    assert [each["id"] for each in body(listed)["data"]] == [client["id"]]
    assert client["client_secret"] not in listed.text
    assert stack.workspace().owner.delete(path).status_code == 404

    assert owner.delete(path).status_code == 200

    assert me(tokens).status_code == 401
    assert refusal(cast.machine_token(client)) == (401, "invalid_client")
    assert body(owner.get("/v1/account/oauth-clients"))["data"] == []
