import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.api.hosted.publisher import HostedApp
from tests.harness.apps import ok, refused

EXAMPLE = Path(__file__).parents[3] / "examples/hosted_app"
INVOICE = {"input": {"supplier": "acme", "amount": 120}}


@pytest.fixture
def host(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    command = [sys.executable, "host.py", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as child:
        try:
            yield child
        finally:
            child.kill()


def test_the_example_goes_from_registration_to_resumption(stack, workspace, api, host, tmp_path):
    url = host.stdout.readline().split()[-1]
    origin = url.removesuffix("/app.yaml")
    suppliers = {"name": "our-suppliers", "data": [{"id": "acme", "credit_limit": 500}]}
    ok(api.post("/v1/reference-data", json=suppliers), 201)

    app = HostedApp(workspace, api.post("/v1/apps/from-url", json={"manifest_url": url}))
    entry = ok(app.get())
    assert (entry["source"], entry["manifest_url"], entry["enabled"]) == ("hosted", url, False)
    assert (entry["identity"]["publisher"], entry["display"]["icon"]) == ("Example Publisher", "truck")
    assert (entry["required_grants"], entry["requires"][0]["slot"]) == (["apps:read"], "suppliers")
    assert (entry["subscriptions_endpoint"], entry["allowed_origins"]) == (f"{origin}/events", [origin])
    assert entry["surface"]["url"] is None
    refused(app.post("/runs", **INVOICE), 409, "install_pending_approval")

    etags = [ok(api.get("/v1/apps"))["etag"]]
    assert ok(app.post("/install"), 201)["status"] == "pending_approval"
    etags.append(ok(api.get("/v1/apps"))["etag"])
    assert refused(app.as_owner("approve"), 409, "slot_unbound")["details"] == {"slots": ["suppliers"]}
    shown = ok(app.bind(suppliers="our-suppliers"))
    approval = ok(app.as_owner("approve", content_hash=shown["content_hash"], bindings=shown["bindings"]))
    (tmp_path / "signing-secret").write_text(approval["signing_secret"])
    assert len({*etags, ok(api.get("/v1/apps"))["etag"]}) == 3
    assert ok(app.get())["surface"]["url"] == f"{origin}/"
    assert "Recent decisions" in stack.client().get(f"{origin}/").text

    service = stack.client(approval["service_key"])
    assert app.run(**INVOICE)["decision"] == "approve"
    assert ok(service.get(f"{app.path}/runs"))["total"] == 1
    refused(service.post(f"{app.path}/runs", json=INVOICE), 403, "insufficient_grant")

    manifest = tmp_path / "app.yaml"
    wider = manifest.read_text().replace("grants: [apps:read]", "grants: [apps:read, apps:operate]")
    manifest.write_text(wider.replace("input.amount <=", "input.amount * 5 <="))
    assert ok(app.post("/refresh"))["status"] == "fetched"
    assert ok(app.get("/install/diff"))["added"]["required_grants"] == ["apps:operate"]
    assert app.run(**INVOICE)["decision"] == "approve"
    refused(service.post(f"{app.path}/runs", json=INVOICE), 403, "insufficient_grant")

    again = ok(app.as_owner("approve"))
    assert (again["active_version"], again["service_key"], again["signing_secret"]) == (2, None, None)
    assert ok(service.post(f"{app.path}/runs", json=INVOICE), 201)["decision"] == "hold"
    stack.drain()

    ok(app.as_owner("suspend"))
    refused(service.post(f"{app.path}/runs", json=INVOICE), 409, "install_not_ready")
    stack.drain()
    ok(app.as_owner("resume"))
    stack.drain()
    assert app.run(**INVOICE)["version"] == 2

    host.kill()
    events = ["app.run.completed"] * 3 + ["app.install.suspended", "app.install.resumed"]
    assert host.stdout.read().splitlines() == [f"{event} supplier-check" for event in events]
