import json
import socket

import pytest

from decisis_local.cli.main import main
from tests.harness.apps import ok


@pytest.fixture
def decisis(stack, workspace, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("DECISIS_URL", stack.url)
    monkeypatch.setenv("DECISIS_API_KEY", workspace.api_key)
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0):
        capsys.readouterr()
        with pytest.raises(SystemExit) as exit:
            main(arguments)
        printed = capsys.readouterr()
        assert exit.value.code == code, printed
        return json.loads(printed.out) if "--json" in arguments else printed.out + printed.err

    run("init", "claims")
    return run


def test_push_creates_drafts_and_publishes_and_can_be_repeated(decisis, api):
    assert "version 1 (draft)" in decisis("push", "claims")
    for _ in range(2):
        pushed = decisis("push", "claims", "--publish", "--enable", "--json")
        assert (pushed["version"], pushed["status"], pushed["enabled"]) == (1, "published", True)
    assert ok(api.get("/v1/apps/expense-claims"))["description"].startswith("Decides which")


def test_push_follows_the_manifests_names_and_its_mode(decisis, api, tmp_path):
    manifest = tmp_path / "claims/app.yaml"
    seen = []
    for old, new in (("mode: rules", "mode: assisted"), ("Expense claims", "Travel"), ("mode: assisted", "")):
        manifest.write_text(manifest.read_text().replace(old, new))
        decisis("push", "claims", "--publish")
        entry = ok(api.get("/v1/apps/expense-claims"))
        seen.append((entry["version"], entry["mode"], entry["display_name"]))
    assert seen == [(1, "assisted", "Expense claims"), (1, "assisted", "Travel"), (2, "rules", "Travel")]


def test_a_queued_run_is_followed_exported_and_verified_with_no_network(
    decisis, stack, monkeypatch, tmp_path
):
    monkeypatch.setattr("decisis.features.deciding.intake.INLINE_ROWS", 0)
    decisis("push", "claims", "--publish", "--enable")
    with stack.pumping():
        run = decisis("submit", "expense-claims", "claims/receipts.csv", "--json")
    assert run["summary"] == decisis("run", "claims", "claims/receipts.csv", "--json")["summary"]
    decisis("export", run["id"], "-o", "run.zip", "--keys", "keys.json")
    monkeypatch.setattr(socket.socket, "connect", None)
    assert "VERIFIED" in decisis("verify", "run.zip", "--keys", "keys.json")
    (tmp_path / "run.zip").write_bytes((tmp_path / "run.zip").read_bytes()[:-100])
    assert "cannot be unpacked" in decisis("verify", "run.zip", "--keys", "keys.json", code=1)


def test_the_apis_refusal_and_a_missing_setting_are_plain_messages(decisis, monkeypatch):
    assert "No such run." in decisis("export", "nothing", "-o", "run.zip", code=1)
    monkeypatch.delenv("DECISIS_URL")
    assert "DECISIS_URL" in decisis("push", "claims", code=1)
