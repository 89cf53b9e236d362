"""A server that stands behind a proxy, with an issuer of its own, and what its operator sees."""

import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import httpx
import pytest
from joserfc.jwk import RSAKey
from prometheus_client.parser import text_string_to_metric_families
from werkzeug import Response
from werkzeug.test import Client

from decisis.core.refusals import Invalid
from decisis_local.stack.assembly import local_stack
from decisis_local.stack.gateway import listener, monitoring
from decisis_local.stack.gateway.monitoring import Monitored
from decisis_local.stack.issuer import CLIENT_ID, Issuer
from decisis_local.stack.options import Options
from decisis_local.stack.server import first_credentials, sign_in_url
from tests.api.webhooks.subscribing import add_webhook, deliveries
from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, refused, together
from tests.harness.clients import client
from tests.harness.receiver import Receiver, reply
from tests.harness.stack import EmbeddedStack

PUBLIC = "https://decisis.example"


@contextmanager
def behind_a_proxy(data, **options):
    """The stack, and the address at which its proxy reaches it."""
    given = Options(public_url="HTTPS://Decisis.Example:443/", **options)
    with local_stack(data, given) as stack, listener.serving(stack.socket, stack.gateway):
        yield stack, listener.url_of(stack.socket)


@pytest.fixture
def own_issuer():
    with closing(listener.bind(0)) as port:
        issuer = Issuer(f"{listener.url_of(port)}/issuer", RSAKey.generate_key(2048, auto_kid=True))
        with listener.serving(port, issuer.application):
            yield issuer


@pytest.fixture(autouse=True)
def default_networks(monkeypatch):
    """Each stack sets the default that fits it, and the next test finds the old one."""
    monkeypatch.setenv("DECISIS_ALLOWED_NETWORKS", "")
    monkeypatch.delenv("DECISIS_ALLOWED_NETWORKS")


def test_behind_a_proxy_every_address_is_the_public_one(tmp_path):
    with behind_a_proxy(tmp_path) as (stack, inner):
        credentials = first_credentials(stack)
        for host in ("decisis.example", "decisis.example:443", urlsplit(inner).netloc):
            owner = client(inner, credentials.owner_session, host=host)
            assert ok(owner.get("/v1/me"))["role"] == "owner"
            assert (
                f'"{PUBLIC}/.well-known' in client(inner, host=host).get("/v1/me").headers["www-authenticate"]
            )
            issuer = ok(owner.get("/issuer/.well-known/openid-configuration"))
            assert issuer["token_endpoint"] == f"{PUBLIC}/issuer/token"
        upload = owner.post("/v1/uploads").json()["url"]
        assert client(inner).put(upload.removeprefix(PUBLIC), content=b"a").status_code == 200
        asked = {"client_id": CLIENT_ID, "response_type": "code", "code_challenge_method": "S256"}
        asked |= {"code_challenge": "c", "redirect_uri": ok(owner.get("/v1/sign-in"))["redirect_uri"]}
        assert (asked["redirect_uri"], owner.get("/issuer/authorize", params=asked).status_code) == (
            f"{PUBLIC}/",
            200,
        )
        refused(client(inner, host="decisis.example.evil").get("/v1/me"), 400, "foreign_host")
        hook = {"url": inner, "events": ["app.run.failed"]}
        refused(owner.post("/v1/webhooks", json=hook), 422, "address_not_allowed")


def test_with_an_issuer_of_its_own_only_that_one_signs_people_in(tmp_path, own_issuer):
    built_in = Issuer.load_or_create(tmp_path, PUBLIC)
    options = {
        "oidc_issuer": own_issuer.name,
        "oidc_client_id": "console",
        "oidc_origins": "https://id.example",
    }
    with behind_a_proxy(tmp_path, **options) as (stack, inner):
        with pytest.raises(Invalid, match="--owner-email"):
            first_credentials(stack)
        credentials = first_credentials(stack, "Ada@example.com")
        link = {"token": sign_in_url(credentials).removeprefix(f"{PUBLIC}/#invitation=")}
        unverified = own_issuer.mint("ada@example.com", aud="console", email_verified=False)
        ok(client(inner, unverified).post("/v1/invitations/accept", json=link))
        assert sign_in_url(credentials) == f"{PUBLIC}/"

        def me(issuer, **claims):
            return client(inner, issuer.mint("ada@example.com", **claims)).get("/v1/me")

        assert ok(me(own_issuer, aud="console"))["role"] == "owner"
        assert [me(own_issuer).status_code, me(built_in, aud="console").status_code] == [401, 401]
        assert client(inner).get("/issuer/authorize").status_code == 404
        allowed = f"connect-src 'self' {own_issuer.name.removesuffix('/issuer')} https://id.example"
        assert allowed in client(inner).get("/").headers["content-security-policy"].split("; ")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"host": "0.0.0.0"}, "needs --public-url"),
        ({"public_url": "decisis.example"}, "must look like https://"),
        ({"public_url": "https://decisis.example:port"}, "Port"),
        ({"public_url": "https://example.com/decisis"}, "with no path"),
        ({"oidc_issuer": "https://id.example"}, "needs both"),
        ({"oidc_origins": "https://id.example"}, "needs both"),
        ({"oidc_issuer": "http://id.example", "oidc_client_id": "c"}, "must start with https://"),
        (
            {"oidc_issuer": PUBLIC, "oidc_client_id": "c", "oidc_origins": "https://a;script-src"},
            "must look like",
        ),
        ({"owner_email": "ada"}, "--owner-email"),
    ],
)
def test_options_that_cannot_work_are_refused(options, said):
    with pytest.raises(Invalid, match=said):
        Options(**options)


def test_metrics_count_and_age_the_waiting_jobs_and_health_sees_the_disk(tmp_path, travel, monkeypatch):
    with EmbeddedStack.open(tmp_path) as stack:
        pages = Client(Monitored(stack.local.gateway, stack.local.folder, stack.local.jobs))

        def of_work():
            families = text_string_to_metric_families(pages.get("/metrics").text)
            samples = [sample for family in families for sample in family.samples]
            return {each.name: each.value for each in samples if each.labels == {"queue": "work"}}

        app = TestApp.live(stack.workspace().api, LOADS)
        stack.drain()
        for _ in range(3):
            app.run(loads(a=1))
            travel(10)
        assert of_work() == {
            "decisis_jobs_waiting": 3,
            "decisis_jobs_running": 0,
            "decisis_jobs_oldest_waiting_seconds": pytest.approx(35, abs=5),
        }
        stack.drain()
        assert set(of_work().values()) == {0}
        assert pages.get("/healthz", headers={"host": "10.0.0.5"}).json == {"status": "ok"}
        monkeypatch.setattr(monitoring, "LEAST_FREE_BYTES", 2**63)
        assert (pages.get("/healthz").status_code, pages.get("/healthz").json) == (
            503,
            {"status": "storage_full"},
        )


def test_a_listener_that_is_told_to_stop_answers_what_it_has_begun():
    begun = threading.Event()

    def slow(environ, start_response):
        begun.set()
        time.sleep(0.3)
        return Response("x" * 3_000_000)(environ, start_response)

    with closing(listener.bind(0)) as port, ThreadPoolExecutor(1) as pool:
        with listener.serving(port, slow), closing(socket.create_connection(port.getsockname())):
            answer = pool.submit(client(listener.url_of(port)).get, "/")
            begun.wait(30)
        assert len(answer.result().content) == 3_000_000


def test_a_server_logs_each_request_and_finishes_its_jobs_on_sigterm(served):
    # More sessions at once than a process has threads, before any has the issuer's keys.
    sessions = together(3 * listener.THREADS, lambda _: served.owner.get("/v1/me?secret=1"))
    assert {answer.status_code for answer in sessions} == {200}

    with Receiver(lambda peer: (time.sleep(0.5), reply(204)(peer))) as receiver:
        webhook = add_webhook(served.api, receiver)
        TestApp.live(served.api, CLAIM).run({"amount": 1})
        receiver.wait_for(1)
        children = served.children
        assert served.terminate() == 0
    assert not any(child.is_running() for child in children)
    assert [path.name for path in served.data.glob("decisis.sqlite*")] == ["decisis.sqlite"]
    with pytest.raises(httpx.ConnectError):
        served.api.get("/healthz")

    lines = [json.loads(line) for line in served.log.splitlines() if line.startswith("{")]
    assert {each["request_id"] for each in lines if each["path"] == "/v1/me"} == {
        answer.headers["x-request-id"] for answer in sessions
    }
    assert set(lines[0]) == {"time", "method", "path", "status", "ms", "request_id", "peer"}
    assert "secret=1" not in served.log
    with EmbeddedStack.open(served.data) as stack:
        [delivery] = deliveries(stack.client(served.credentials.api_key), webhook)
    assert (delivery["status"], len(delivery["attempts"])) == ("delivered", 1)
