"""The whole way of a person: to the issuer, back to the consent page, and on to the client."""

import html
import re
import shutil
from urllib.parse import parse_qsl, urlsplit

import pytest
from authlib.integrations.requests_client import OAuth2Session

from tests.api.access.cast import CHALLENGE, REDIRECT, VERIFIER, authorization, body, refusal, returned


def signed_in(browser, url, session):
    """The address at which the issuer sends the person back."""
    at_issuer = browser.get(url).headers["location"]
    assert "Session token" in browser.get(at_issuer).text
    return browser.post(at_issuer, data={"token": session}).headers["location"]


def allow(browser, page):
    fields = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)">', page.text)
    form = {name: html.unescape(value) for name, value in fields} | {"decision": "allow"}
    return browser.post("/oauth/authorize", data=form).headers["location"]


def authorize_url(browser, client_id, **changes):
    return browser.build_request("GET", "/oauth/authorize", params=authorization(client_id, **changes)).url


def test_authlibs_client_completes_the_code_flow_against_decisis_serve(served):
    browser = served.client()
    server = body(browser.get("/.well-known/oauth-authorization-server"))
    registered = body(browser.post(server["registration_endpoint"], json={"redirect_uris": [REDIRECT]}), 201)
    with OAuth2Session(
        registered["client_id"],
        registered["client_secret"],
        scope="apps:read",
        redirect_uri=REDIRECT,
        code_challenge_method="S256",
    ) as client:
        client.trust_env = False
        url, state = client.create_authorization_url(server["authorization_endpoint"], code_verifier=VERIFIER)
        back = allow(browser, browser.get(signed_in(browser, url, served.credentials.owner_session)))

        first = client.fetch_token(
            server["token_endpoint"], authorization_response=back, state=state, code_verifier=VERIFIER
        )["access_token"]
        assert client.get(f"{served.url}/v1/apps").json()["apps"] == []
        assert client.post(f"{served.url}/v1/apps").json()["reason"] == "insufficient_scope"

        renewed = client.refresh_token(server["token_endpoint"])
        assert renewed["access_token"] != first
        assert client.get(f"{served.url}/v1/me").json()["role"] == "owner"

        client.revoke_token(server["revocation_endpoint"], renewed["refresh_token"]).raise_for_status()
        assert client.get(f"{served.url}/v1/me").status_code == 401
    assert first not in served.log


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
def test_a_browser_gets_through_both_pages_under_their_policy(stack, cast, workspace):
    from playwright.sync_api import sync_playwright

    # Another origin than the site's, which this server answers too.
    redirect = stack.url.replace("127.0.0.1", "localhost") + "/.well-known/oauth-protected-resource"
    client_id = cast.register(redirect_uris=[redirect])["client_id"]
    url = authorize_url(cast.anyone, client_id, redirect_uri=redirect, scope="apps:read apps:decide")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        page, messages = browser.new_page(), []
        page.on("console", lambda message: messages.append(message.text))
        page.goto(str(url))
        page.get_by_label("Session token").fill(stack.session(workspace.owner_email))
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("button", name="Allow, but not deciding").click()
        page.wait_for_url(f"{redirect}?*")
        code = dict(parse_qsl(urlsplit(page.url).query))["code"]

    assert body(cast.redeem(client_id, code, redirect_uri=redirect))["scope"] == "apps:read"
    assert not [message for message in messages if "Content Security Policy" in message]


def test_a_sign_in_ends_only_in_the_browser_that_began_it_and_only_once(stack, workspace, client_id):
    browser, other = stack.client(), stack.client()
    callback = signed_in(browser, authorize_url(browser, client_id), stack.session(workspace.owner_email))
    assert refusal(other.get(callback)) == (400, "invalid_request")
    other.get(authorize_url(other, client_id))
    assert refusal(other.get(callback)) == (400, "invalid_request")

    assert browser.get(callback).status_code == 200
    assert refusal(browser.get(callback)) == (400, "invalid_request")


def test_a_request_too_long_for_its_cookie_is_refused_before_the_sign_in(cast, client_id):
    refused = body(cast.anyone.get(authorize_url(cast.anyone, client_id, state="s" * 3000)), 400)
    assert "limit of 2900 characters" in refused["message"]


@pytest.fixture
def at_issuer(stack):
    def post(token, **changes):
        asked = authorization("decisis-console", **{"redirect_uri": f"{stack.url}/", **changes})
        return stack.client().post("/issuer/authorize", params=asked, data={"token": token})

    return post


def test_the_local_issuer_gives_the_console_its_session_for_the_right_verifier(stack, at_issuer):
    session = stack.session("ada@example.com")

    def redeem(verifier):
        form = {"grant_type": "authorization_code", "client_id": "decisis-console", "code_verifier": verifier}
        form |= {"code": returned(at_issuer(session))["code"], "redirect_uri": f"{stack.url}/"}
        return stack.client().post("/issuer/token", data=form)

    assert body(redeem(CHALLENGE), 400) == {"error": "invalid_grant"}
    assert body(redeem(VERIFIER))["id_token"] == session


def test_the_local_issuer_needs_a_live_token_and_returns_only_to_its_own_site(stack, at_issuer):
    assert at_issuer("ada@example.com").status_code == 401
    assert at_issuer(stack.session("ada@example.com", exp=1)).status_code == 401
    assert at_issuer(stack.session("ada@example.com"), redirect_uri=REDIRECT).status_code == 400
    assert at_issuer(stack.session("ada@example.com"), code_challenge=None).status_code == 400
