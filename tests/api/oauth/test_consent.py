import pytest

from tests.api.access.cast import REDIRECT, authorization, body, new_email, refusal, returned


def decide(person, client_id, decision, **changes):
    return person.post("/oauth/authorize", data=authorization(client_id, decision=decision, **changes))


def test_the_page_keeps_a_clients_texts_as_text_and_runs_no_script(cast, owner):
    client_id = cast.register(client_name="<i>Q&A</i>")["client_id"]
    page = owner.get("/oauth/authorize", params=authorization(client_id, state='"><b>'))

    assert page.headers["content-type"] == "text/html; charset=utf-8"
    assert "Allow &lt;i&gt;Q&amp;A&lt;/i&gt; to use" in page.text
    assert 'value="&quot;&gt;&lt;b&gt;"' in page.text
    assert "<b>client.example</b>" in page.text
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


def test_allowing_returns_a_code_with_the_state_and_the_issuer(stack, owner, client_id):
    answer = decide(owner, client_id, "allow")
    assert answer.headers["location"].startswith(f"{REDIRECT}?code=")
    assert (returned(answer)["state"], returned(answer)["iss"]) == ("af0i fj&sl", stack.url)


def test_denying_returns_no_code(owner, client_id):
    back = returned(decide(owner, client_id, "deny"))
    assert (back["error"], back["state"], "code" in back) == ("access_denied", "af0i fj&sl", False)
    assert refusal(decide(owner, client_id, None)) == (400, "invalid_request")


def test_deciding_is_asked_every_time_and_is_never_a_default(cast, owner):
    client_id = cast.register(scope="apps:read apps:decide")["client_id"]
    both = "apps:read apps:decide"
    assert cast.tokens(owner, client_id, both)["scope"] == both

    again = owner.get("/oauth/authorize", params=authorization(client_id, scope=both, prompt="none"))
    assert (again.status_code, "apps:decide</code>" in again.text) == (200, True)
    assert cast.tokens(owner, client_id, None)["scope"] == "apps:read"
    code = cast.code(owner, client_id, scope=both, decision="allow_without_decide")
    assert body(cast.redeem(client_id, code))["scope"] == "apps:read"


@pytest.mark.parametrize("uri", ["https://other.example/callback", f"{REDIRECT}/more", f"{REDIRECT}?a=1"])
def test_nobody_is_sent_to_an_unregistered_redirect(cast, owner, client_id, uri):
    asked = authorization(client_id, redirect_uri=uri)
    for answer in (
        cast.anyone.get("/oauth/authorize", params=asked),
        owner.get("/oauth/authorize", params=asked),
        decide(owner, client_id, "allow", redirect_uri=uri),
        decide(owner, client_id, "deny", redirect_uri=uri),
    ):
        assert (*refusal(answer), "location" in answer.headers) == (400, "invalid_request", False)


def test_a_loopback_redirect_may_differ_in_its_port_alone(cast, owner):
    client_id = cast.register(redirect_uris=["http://127.0.0.1/back"])["client_id"]
    uri = "http://127.0.0.1:53682/back"
    assert cast.redeem(client_id, cast.code(owner, client_id, redirect_uri=uri), redirect_uri=uri).is_success
    assert decide(owner, client_id, "allow", redirect_uri=f"{uri}door").status_code == 400


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"code_challenge": None, "code_challenge_method": None}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": None}, "invalid_request"),
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"scope": 'apps:read "é"'}, "invalid_scope"),
        ({"resource": "https://other.example/mcp"}, "invalid_target"),
    ],
)
def test_a_wrong_request_goes_back_to_the_client_only_for_a_signed_in_person(
    cast, owner, client_id, change, error
):
    assert returned(decide(owner, client_id, "allow", **change))["error"] == error
    visitor = cast.anyone.get("/oauth/authorize", params=authorization(client_id, **change))
    assert refusal(visitor) == (400, error)


def test_a_client_gets_no_more_than_it_registered_for(cast, owner):
    client_id = cast.register(scope="apps:read")["client_id"]
    assert returned(decide(owner, client_id, "allow", scope="write"))["error"] == "invalid_scope"


def test_a_browser_gets_its_refusal_as_a_page(cast):
    page = cast.anyone.get(
        "/oauth/authorize", params=authorization("nobody"), headers={"accept": "text/html"}
    )
    assert (page.status_code, "<code>invalid_client</code>" in page.text) == (400, True)


def test_only_a_members_session_can_consent(stack, cast, api, owner, client_id):
    for caller in (cast.anyone, api, cast.oauth(owner, "write")):
        assert refusal(decide(caller, client_id, "allow")) == (401, "login_required")
    outsider = stack.client(stack.session(new_email()))
    assert refusal(decide(outsider, client_id, "allow")) == (403, "access_denied")


def test_a_token_belongs_to_the_workspace_that_its_person_chose(stack, cast, workspace, owner, client_id):
    second = stack.workspace()
    second.owner.post("/v1/team/invite", json={"email": workspace.owner_email, "role": "viewer"})
    for unusable in (None, stack.workspace().id):
        assert refusal(decide(owner, client_id, "allow", workspace_id=unusable)) == (400, "invalid_request")

    token = body(cast.redeem(client_id, cast.code(owner, client_id, workspace_id=second.id)))["access_token"]

    me = body(stack.client(token, x_workspace_id=workspace.id).get("/v1/me"))
    assert (me["workspace_id"], me["role"]) == (second.id, "viewer")
