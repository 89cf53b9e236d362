import pytest


@pytest.mark.parametrize(
    "method, path, readable",
    [
        ("GET", "/.well-known/oauth-authorization-server", True),
        ("GET", "/.well-known/oauth-protected-resource", True),
        ("POST", "/oauth/register", True),
        ("POST", "/oauth/token", True),
        ("POST", "/oauth/revoke", True),
        ("GET", "/oauth/authorize", False),
        ("POST", "/oauth/authorize", False),
    ],
)
def test_any_page_may_read_what_a_client_calls_but_not_the_consent_pages(stack, method, path, readable):
    answer = stack.client(origin="https://client.example").request(method, path)
    assert answer.headers.get("access-control-allow-origin") == ("*" if readable else None)
