"""Joining through a link, and staying signed in."""

from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect


def sign_in_at_the_issuer(console, token):
    console.button("Sign in").click()
    console.page.get_by_label("Session token").fill(token)
    console.button("Sign in").click()


def test_a_person_whose_address_is_not_verified_joins_through_the_link(console, stack, workspace):
    workspace.owner.post("/v1/team/invite", json={"email": "grace@example.com", "role": "viewer"})
    console.sign_in()
    console.open("/settings")
    console.button("New link for grace@example.com").click()
    link = console.dialog.locator("code").inner_text()
    console.confirm("Done")
    console.button("Sign out").click()
    console.button("Sign in").wait_for()

    console.page.goto(link)
    sign_in_at_the_issuer(console, stack.session("g.h@example.org", email_verified=None))
    console.page.get_by_role("heading", name="Apps", exact=True).wait_for()
    assert "invitation" not in console.page.url


@pytest.mark.parametrize("renews", [True, False])
def test_an_expired_session_is_renewed_if_the_issuer_allows(console, stack, workspace, renews):
    expired, asked = stack.session(workspace.owner_email, seconds=-3600), []

    def token_endpoint(route):
        asked.append(dict(parse_qsl(route.request.post_data)))
        if len(asked) == 1:
            route.fulfill(json={"id_token": expired, "refresh_token": "first"})
        elif renews:
            route.fulfill(json={"id_token": stack.session(workspace.owner_email), "refresh_token": "second"})
        else:
            route.fulfill(status=400, json={"error": "invalid_grant"})

    console.page.route("**/issuer/token", token_endpoint)
    for status in (400, 401):
        console.expect_refusal(status)
    console.open("/settings/keys")
    sign_in_at_the_issuer(console, stack.session(workspace.owner_email))
    expect(console.main).to_contain_text("API keys" if renews else "Sign in to Decisis")
    assert asked[1:] == [
        {"grant_type": "refresh_token", "client_id": "decisis-console", "refresh_token": "first"}
    ]
    kept = console.page.evaluate("() => JSON.parse(localStorage.getItem('decisis.renewal'))?.refresh_token")
    assert kept == ("second" if renews else None)
