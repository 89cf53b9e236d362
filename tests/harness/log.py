"""Steps that tests of the log and of audits share."""

import json
import time

import pytest

from decisis_local.cli.main import main
from tests.harness.apps import ok


def sequenced(stack):
    """All pending work, and the sequencer's next round with no wait for it."""
    stack.drain()
    stack.sweep(restarted=True)


def eventually(condition):
    """For a real server, which works in its own time."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "It did not happen within a minute."
        time.sleep(0.05)


def log_entries(api):
    found, more = [], {}
    while True:
        page = ok(api.get("/v1/log/entries", params={"limit": 1000, **more}))
        found += page["data"]
        if not page["pagination"]["has_more"]:
            return found
        more = {"cursor": page["pagination"]["next_cursor"]}


class Auditor:
    """`decisis audit`, with its keys and its checkpoint in a folder."""

    def __init__(self, api, api_key, folder, monkeypatch, capsys):
        monkeypatch.setenv("DECISIS_URL", str(api.base_url))
        monkeypatch.setenv("DECISIS_API_KEY", api_key)
        self.keys, self.checkpoint, self._capsys = folder / "keys.json", folder / "checkpoint.json", capsys
        self.keys.write_text(json.dumps(ok(api.get("/v1/signing-keys"))))

    def __call__(self, *more, code=0):
        self._capsys.readouterr()
        with pytest.raises(SystemExit) as exit:
            main(["audit", "--keys", str(self.keys), "--checkpoint", str(self.checkpoint), *more])
        printed = self._capsys.readouterr()
        assert exit.value.code == code, printed
        return json.loads(printed.out) if "--json" in more else printed.out + printed.err
