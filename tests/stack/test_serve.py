"""`decisis serve` as a user runs it."""

import json
import os
import stat
import subprocess
import sys
from urllib.parse import urlsplit

import httpx
import pytest

from decisis_local.stack.process import throwaway_server
from tests.harness.clients import client

# Prints the public signing key and a ciphertext, or with a ciphertext given, the key and its plaintext.
USE_KEYS = """
import os, sys
from pathlib import Path
from decisis.aws import kms
from decisis_local.stack.assembly import local_stack
with local_stack(Path(sys.argv[1]), 0):
    print(os.environ["DECISIS_SIGNING_KEY"], kms.public_key(os.environ["DECISIS_SIGNING_KEY"]).hex())
    print(kms.decrypt("w", sys.argv[2]) if sys.argv[2:] else kms.encrypt("w", "a secret"))
"""


def python(*arguments):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=120)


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


def test_it_announces_itself_and_keeps_a_second_server_out(served, tmp_path):
    file = served.data / "credentials.json"
    written = file.read_text()
    fields = {"url", "workspace_id", "api_key", "owner_email", "owner_session", "master_key"}
    assert set(json.loads(written)) == fields
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    same_folder = python("-m", "decisis_local", "serve", "--data", served.data, "--port", 0)
    same_port = python(
        "-m", "decisis_local", "serve", "--data", tmp_path, "--port", urlsplit(served.url).port
    )

    assert (same_folder.returncode, same_port.returncode) == (1, 1)
    assert "Another server is using" in same_folder.stderr
    assert "Choose another with --port" in same_port.stderr
    assert file.read_text() == written
    assert served.api.get("/v1/me").status_code == 200
    assert f"{served.url}/#session={served.credentials.owner_session}" in served.log


def test_a_throwaway_server_ends_with_its_context():
    with throwaway_server() as credentials:
        api = client(credentials.url, credentials.api_key)
        assert credentials.workspace_id in api.get("/v1/me").text
    with pytest.raises(httpx.ConnectError):
        api.get("/v1/me")


def test_kms_keys_keep_their_ids_and_material(tmp_path):
    signing_key, ciphertext = python("-c", USE_KEYS, tmp_path).stdout.splitlines()
    assert python("-c", USE_KEYS, tmp_path, ciphertext).stdout.splitlines() == [signing_key, "a secret"]
