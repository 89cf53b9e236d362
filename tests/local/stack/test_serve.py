"""`decisis serve` as a user runs it."""

import json
import os
import stat
import subprocess
import sys
from urllib.parse import urlsplit

import httpx
import pytest

from decisis.core.refusals import Conflict
from decisis_local.stack.gateway.listener import bind
from decisis_local.stack.process import throwaway_server
from tests.harness.clients import client


def test_data_keys_and_sessions_survive_a_kill_and_another_port(served):
    first = served.credentials
    made = served.owner.post("/v1/account/keys", json={"name": "before", "scopes": ["read"]})
    table = served.api.post("/v1/reference-data", json={"name": "rates", "data": [{"rate": 1.5}]})
    rows = served.api.get(f"/v1/reference-data/{table.json()['id']}/rows")
    assert (made.status_code, rows.status_code) == (201, 200)

    served.restart(port=0)

    assert (served.credentials.api_key, served.credentials.master_key) == (first.api_key, first.master_key)
    assert served.client(made.json()["key"]).get(rows.url.path).json() == rows.json()
    for session in (first.owner_session, served.credentials.owner_session):
        assert made.json()["id"] in served.client(session).get("/v1/account/keys").text


def test_it_announces_itself_and_keeps_a_second_server_out(served):
    file = served.data / "credentials.json"
    written = file.read_text()
    fields = {"url", "workspace_id", "api_key", "owner_email", "owner_session", "master_key"}
    assert set(json.loads(written)) == fields
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    command = [sys.executable, "-m", "decisis_local", "serve", "--data", str(served.data), "--port", "0"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    second = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=120)
    with pytest.raises(Conflict, match="Choose another with --port"):
        bind(urlsplit(served.url).port)

    assert second.returncode == 1
    assert "Another server is using" in second.stderr
    assert file.read_text() == written
    assert served.api.get("/v1/me").status_code == 200
    assert f"{served.url}/#session={served.credentials.owner_session}" in served.log


def test_a_throwaway_server_ends_with_its_context():
    with throwaway_server() as credentials:
        api = client(credentials.url, credentials.api_key)
        assert credentials.workspace_id in api.get("/v1/me").text
    with pytest.raises(httpx.ConnectError):
        api.get("/v1/me")
