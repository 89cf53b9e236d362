import base64
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from decisis_local.stack.gateway import api as api_gateway
from decisis_local.stack.gateway import listener
from decisis_local.stack.gateway.site import Gateway
from tests.harness.clients import client
from tests.local.stack import toys

ROUTES = [
    toys.route("echo", "POST", "/v1/things/{key}"),
    toys.route("echo", "GET", "/v1/things/{key}"),
    toys.route("echo", "GET", "/v1/things/summary"),
    toys.route("echo", "GET", "/v1/open", public=True),
    *(toys.route(name, "GET", f"/v1/{name}") for name in ("crash", "flood", "hang", "release")),
]


@pytest.fixture(scope="module")
def url(process_stack):
    functions = {"Authorizer": toys.function("authorize"), **{str(n): each for n, each in enumerate(ROUTES)}}
    gateway = Gateway(process_stack.local.template, functions, {})
    with closing(listener.bind(0)) as socket, listener.serving(socket, gateway):
        yield listener.url_of(socket)


@pytest.fixture
def caller(url):
    toys.released.clear()
    yield client(url, "good")
    toys.released.set()


def refusal(answer):
    """Status, reason and retryable, from what must be a whole envelope."""
    body = answer.json()
    assert set(body) == {
        *("statusCode", "code", "reason", "error", "message", "retryable", "request_id", "path", "timestamp")
    }
    assert body["statusCode"] == answer.status_code
    assert body["request_id"] == answer.headers["x-request-id"]
    assert body["path"] == answer.request.url.raw_path.decode()
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", body["timestamp"])
    return answer.status_code, body["reason"], body["retryable"]


def test_the_event_keeps_path_parameters_encoded_and_decodes_the_query(caller):
    event = caller.get("/v1/things/a%2Fb%20%C3%A9?x=1&x=%C3%A9+2&empty=").json()
    assert (event["resource"], event["pathParameters"]) == ("/v1/things/{key}", {"key": "a%2Fb%20%C3%A9"})
    assert event["queryStringParameters"] == {"x": "é 2", "empty": ""}
    assert event["multiValueQueryStringParameters"]["x"] == ["1", "é 2"]
    assert event["requestContext"]["authorizer"] == {"who": "me", "principalId": "someone"}
    assert event["body"] is None


def test_a_literal_segment_wins_over_a_parameter(caller):
    assert caller.get("/v1/things/summary/").json()["resource"] == "/v1/things/summary"


def test_only_listed_media_types_keep_their_bytes(caller):
    def sent_as(media_type):
        return caller.post("/v1/things/a", content=b"\xa35", headers={"content-type": media_type}).json()

    binary, text = sent_as("text/csv; charset=latin-1"), sent_as("text/plain")
    assert (binary["isBase64Encoded"], base64.b64decode(binary["body"])) == (True, b"\xa35")
    assert (text["isBase64Encoded"], text["body"]) == (False, "\ufffd5")


def test_a_public_route_skips_the_authorizer_and_its_challenge_is_renamed(url):
    answer = client(url, "crash").get("/v1/open")
    assert "authorizer" not in answer.json()["requestContext"]
    assert answer.headers["x-amzn-remapped-www-authenticate"] == "Basic"
    assert "www-authenticate" not in answer.headers


def test_a_401_points_to_the_resource_metadata(url):
    answer = client(url).get("/v1/things/a")
    assert refusal(answer) == (401, "unauthenticated", False)
    expected = f'Bearer resource_metadata="{url}/.well-known/oauth-protected-resource"'
    assert answer.headers["www-authenticate"] == expected


@pytest.mark.parametrize("token", ["crash", "nested"])
def test_an_authorizer_that_fails_is_a_retryable_503(url, token):
    assert refusal(client(url, token).get("/v1/things/a")) == (503, "service_unavailable", True)


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("GET", "/v1/nothing%22"),
        ("DELETE", "/v1/things/a"),
        ("POST", "/v1/things/summary"),
        ("GET", "/v1/things//"),
        ("GET", "/missing.js"),
        ("GET", "/..%2Ftemplate.yaml"),
        ("GET", "/%00"),
        ("POST", "/"),
    ],
)
def test_an_unknown_path_or_method_is_a_404(caller, method, path):
    assert refusal(caller.request(method, path)) == (404, "not_found", False)


@pytest.mark.parametrize(
    ("content", "media_type"),
    [
        (lambda: b"x" * 11_000_000, "application/json"),
        (lambda: (b"x" * 1_000_000 for _ in range(7)), "application/json"),
        (lambda: b"x" * 5_000_000, "text/csv"),
    ],
    ids=["declared", "chunked", "past the limit once in base64"],
)
def test_a_body_past_lambdas_limit_is_a_413(caller, content, media_type):
    answer = caller.post("/v1/things/a", content=content(), headers={"content-type": media_type})
    assert refusal(answer) == (413, "body_too_large", False)


@pytest.mark.parametrize("path", ["/v1/crash", "/v1/flood"])
def test_a_function_that_crashes_or_answers_too_much_is_a_500(caller, path):
    answer = caller.get(path)
    assert refusal(answer) == (500, "internal_error", True)
    assert "secret" not in answer.text


def test_a_function_that_takes_too_long_is_a_504(caller, monkeypatch):
    monkeypatch.setattr(api_gateway, "TIMEOUT_SECONDS", 0.05)
    assert refusal(caller.get("/v1/hang")) == (504, "timeout", True)


def test_a_busy_function_holds_up_neither_requests_nor_the_table(caller, stack):
    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(caller.get, "/v1/hang")
        stack.workspace()
        assert caller.get("/v1/release").status_code == 200
        assert busy.result().status_code == 200


@pytest.mark.parametrize("host", ["shop.example", "localhost.example:80", "127.0.0.1.example"])
def test_a_foreign_host_header_is_refused(url, host):
    assert refusal(client(url, "good", host=host).get("/v1/open")) == (400, "foreign_host", False)


def test_a_preflight_passes_as_it_does_at_cloudfront_and_opens_no_answer(url, process_stack):
    page = client(url, origin="https://surface.example")
    preflight = page.options("/v1/things/a")
    allowed = {name: value for name, value in preflight.headers.items() if name.startswith("access-control")}
    deployed = process_stack.local.template.properties("ViewerFacts")["FunctionCode"]

    assert (preflight.status_code, allowed["access-control-allow-origin"]) == (204, "*")
    assert allowed == dict(re.findall(r'"(access-control-[a-z-]+)": \{ value: "(.+)" \}', deployed))
    assert "access-control-allow-origin" not in page.get("/v1/open").headers
    assert page.options("/oauth/register").status_code == 204


def test_the_console_is_served_with_its_security_policy(url, tmp_path, monkeypatch):
    monkeypatch.setattr("decisis_local.stack.gateway.site.shipped", lambda name: tmp_path)
    assert "run `make console`" in client(url).get("/").text
    (tmp_path / "index.html").write_text("<!doctype html>")
    page = client(url, host="localhost:1").get("/")
    policy = page.headers["content-security-policy"].split("; ")
    assert page.headers["content-type"].startswith("text/html")
    assert {"default-src 'none'", "script-src 'self'", "connect-src 'self'"} <= set(policy)
