"""A data folder of format 1, with unfinished work, becomes one of format 2."""

import json
import multiprocessing
import os
import signal
import sqlite3
import zipfile
from contextlib import closing
from itertools import chain, count
from pathlib import Path

import pytest
import time_machine
from standardwebhooks import Webhook

from decisis.core.proof.verification import verify
from decisis.core.refusals import Conflict
from decisis_local.cli.remote import Remote
from decisis_local.embedded.folder import DataFolder
from decisis_local.stack.server import first_credentials
from tests.harness.apps import ok
from tests.harness.receiver import Receiver
from tests.harness.stack import EmbeddedStack

UNFINISHED = Path(__file__).with_name("unfinished")
FACTS = json.loads((UNFINISHED / "facts.json").read_bytes())


def old_folder(path):
    with zipfile.ZipFile(UNFINISHED / "data.zip") as data:
        data.extractall(path)
    return path


def rows(file, table):
    with closing(sqlite3.connect(file)) as sql:
        return sorted(sql.execute(f"SELECT * FROM {table}"))


def migrated(path):
    with DataFolder.open(path) as folder:
        objects = {name: folder.ledger.read(*name) for name in folder.ledger.names()}
    return [rows(path / "decisis.sqlite", table) for table in ("items", "secrets")], objects


def test_keys_secrets_and_seals_stay_and_all_pending_work_is_done_once(tmp_path):
    with time_machine.travel(FACTS["first_try"]["timestamp"]) as clock, Receiver() as receiver:
        with EmbeddedStack.open(old_folder(tmp_path)) as stack:
            assert first_credentials(stack.local).api_key == FACTS["api_key"]
            api, remote = stack.client(FACTS["api_key"]), Remote(stack.url, FACTS["api_key"])
            ok(api.patch(f"/v1/webhooks/{FACTS['webhook']['id']}", json={"url": receiver.url}))
            clock.shift(70)  # Past the delivery's wait for its second attempt.
            stack.sweep(restarted=True)
            assert all(
                verify(remote.bundle(run), FACTS["keys"]).decided_again for run in FACTS["runs"].values()
            )
            assert ok(api.get("/v1/signing-keys")) == FACTS["keys"]
        with EmbeddedStack.open(tmp_path) as stack:
            stack.sweep(restarted=True)
        acts = [
            Webhook(FACTS["webhook"]["secret"]).verify(each.body, each.headers) for each in receiver.requests
        ]

    stages = {run: stage for stage, run in FACTS["runs"].items()}
    assert sorted((stages[act["data"]["run_id"]], act["data"]["subject_key"] or "") for act in acts) == [
        ("in the outbox", ""),
        ("not fanned out", "a"),
        ("not fanned out", "b"),
        ("queued", "c"),
        ("refused by the receiver", ""),
    ]
    assert FACTS["first_try"] in acts


def test_every_row_arrives_and_the_old_file_stays(tmp_path):
    tables = ("items", "objects", "secrets")
    old = [rows(old_folder(tmp_path / "untouched") / "decisis.sqlite", table) for table in tables]
    (items, secrets), objects = migrated(old_folder(tmp_path / "data"))
    assert (len(items), len(objects), secrets) == (len(old[0]), len(old[1]), old[2])
    assert [rows(tmp_path / "data/decisis-format-1.sqlite", table) for table in tables] == old


def die_at_step(path, step):
    """Each step is the moment before something is made durable or takes another's place."""
    steps = count(1)

    def fatal(call):
        def maybe_die():
            if next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        return lambda *arguments: (maybe_die(), call(*arguments))[1]

    os.fsync, os.replace = fatal(os.fsync), fatal(os.replace)
    with DataFolder.open(path):
        pass


def test_a_migration_killed_at_any_step_starts_again(tmp_path):
    whole = migrated(old_folder(tmp_path / "whole"))
    objects = len(whole[1])
    # Three steps store an object, and all objects go alike.
    for step in chain([1, 2, 3, 4, objects], count(3 * objects)):
        path = old_folder(tmp_path / str(step))
        victim = multiprocessing.get_context("fork").Process(target=die_at_step, args=[path, step])
        victim.start()
        victim.join()
        assert migrated(path) == whole, step
        assert (path / "decisis-format-1.sqlite").exists()
        if victim.exitcode != -signal.SIGKILL:
            break
    assert (victim.exitcode, step > 3 * objects + 5) == (0, True)


def test_a_folder_that_an_old_server_holds_is_left_alone(tmp_path):
    with closing(sqlite3.connect(old_folder(tmp_path) / "decisis.sqlite")) as old_server:
        old_server.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
        with pytest.raises(Conflict, match="Another server"):
            migrated(tmp_path)
    assert not (tmp_path / "decisis-format-1.sqlite").exists()
