import pytest

from decisis.outbound import guard
from tests.harness.apps import CLAIM, TestApp, ok, refused, varied
from tests.harness.certificates import write_certificate
from tests.harness.postgres import TLS_NAME, running_postgres

QUERY = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
CONTENT = varied(
    CLAIM,
    contract={"reads": [{"name": "link", "kind": "database", "ref": "erp", "query": QUERY}]},
    cards=[{"id": "secure", "require": "link[0].ssl"}],
)
LOGIN = {"name": "erp", "host": TLS_NAME, "database": "erp", "user": "erp", "password": "secret"}


@pytest.fixture(scope="module")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.mark.parametrize("trusted", ["its own", "another", "the system's"])
def test_a_connection_trusts_the_authority_that_it_was_given(
    api, owner, postgres, tmp_path, monkeypatch, trusted
):
    monkeypatch.setattr(guard, "resolve", lambda host: ["127.0.0.1"])
    other = write_certificate(tmp_path, "other.test")[0].read_text()
    as_notepad_saves_it = "\ufeff" + (other + postgres.certificate.read_text()).replace("\n", "\r\n")
    given = {"its own": as_notepad_saves_it, "another": other, "the system's": None}[trusted]
    login = postgres.login | {"name": "erp", "host": TLS_NAME, "tls": True, "ca_certificate": given}
    assert ok(owner.post("/v1/connections", json=login), 201)["has_ca_certificate"] == bool(given)
    app = TestApp(api)
    ok(owner.post(f"{app.path}/grants", json={"kind": "database", "ref": "erp"}), 201)
    app.publish(CONTENT)
    run = app.run({"amount": 1}, dry_run=True)
    if trusted == "its own":
        assert run["outcome"] == "passed"
    else:
        assert "not trusted" in run["error"]["message"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"ca_certificate": "global-bundle.pem"}, "PEM"),
        ({"ca_certificate": ""}, "PEM"),
        ({"ca_certificate": "any", "tls": False}, "tls is false"),
    ],
)
def test_a_certificate_that_cannot_serve_is_refused(owner, change, cause):
    message = refused(owner.post("/v1/connections", json=LOGIN | change), 422)["message"]
    assert (message.startswith("ca_certificate"), cause in message) == (True, True)
