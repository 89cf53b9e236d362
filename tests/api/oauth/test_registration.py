import pytest

from tests.api.access.cast import REDIRECT, body, refusal


def test_discovery_leads_from_a_401_to_every_endpoint(stack):
    anyone = stack.client()
    challenge = anyone.get("/v1/me").headers["www-authenticate"]
    resource = body(anyone.get(challenge.split('resource_metadata="')[1].split('"')[0]))
    [issuer] = resource["authorization_servers"]
    server = body(anyone.get(f"{issuer}/.well-known/oauth-authorization-server"))

    assert resource["resource"] == server["issuer"] == stack.url
    assert server["code_challenge_methods_supported"] == ["S256"]
    for name in ("authorization", "token", "registration", "revocation"):
        assert anyone.post(server[f"{name}_endpoint"]).status_code == 400


def test_only_a_confidential_client_gets_a_secret(cast):
    assert "client_secret" not in cast.register(logo_uri="https://client.example/a.png", scope=None)
    confidential = body(cast.anyone.post("/oauth/register", json={"redirect_uris": [REDIRECT]}), 201)
    assert confidential["token_endpoint_auth_method"] == "client_secret_basic"
    assert confidential["client_secret"]


@pytest.mark.parametrize(
    "uri",
    [
        "http://localhost:7/a",
        "http://[::1]/a",
        "com.example.app:/callback",
        "cursor://anysphere.cursor-mcp/oauth/callback",
    ],
)
def test_a_native_app_can_register(cast, uri):
    assert cast.register(redirect_uris=[uri])["redirect_uris"] == [uri]


@pytest.mark.parametrize(
    "uri",
    [
        "http://client.example/callback",
        "http://localhost.client.example/",
        "javascript:void(0)",
        "JavaScript://client.example/callback",
        "data:text/html,callback",
        "file:///callback",
        "https:/callback",
        "https://client.example/#fragment",
        "https://known.example@client.example/",
        "https://client.example/a b",
        "https://client.example:port/",
        "/callback",
    ],
)
def test_an_unsafe_redirect_cannot_be_registered(stack, uri):
    refused = body(stack.client().post("/oauth/register", json={"redirect_uris": [uri]}), 400)
    assert refused["error"] == refused["reason"] == "invalid_redirect_uri"
    assert refused["error_description"].startswith("redirect_uris[0]: ")


@pytest.mark.parametrize("change", [{"grant_types": ["client_credentials"]}, {"scope": "admin"}])
def test_nobody_registers_for_more_than_acting_for_people(stack, change):
    answer = stack.client().post("/oauth/register", json={"redirect_uris": [REDIRECT], **change})
    assert refusal(answer) == (400, "invalid_client_metadata")


def test_a_body_that_is_no_json_object_is_refused(stack):
    for content in (b"{", b"[]"):
        assert refusal(stack.client().post("/oauth/register", content=content)) == (
            400,
            "invalid_client_metadata",
        )
