import json

import pytest

from decisis.core import codec
from decisis.features.log.tree import Head, Tile
from decisis.features.runs.lookup import require_run
from decisis.features.runs.signing import sign
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.records import Remove
from decisis.store.scope import Scope
from tests.harness.apps import CLAIM, TestApp
from tests.harness.log import Auditor, sequenced


@pytest.fixture
def audit(workspace, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("decisis_local.cli.auditing._PAGE", 2)
    return Auditor(workspace.api, workspace.api_key, tmp_path, monkeypatch, capsys)


@pytest.fixture
def app(api):
    return TestApp.live(api, CLAIM)


@pytest.fixture
def second(stack, workspace, app, audit):
    """Of three runs, which an audit has seen."""
    runs = [app.run({"amount": amount}) for amount in (1, 2, 3)]
    sequenced(stack)
    assert "no checkpoint yet" in audit()
    return require_run(Scope(workspace.id), runs[1]["id"])


def test_an_honest_log_passes_and_the_checkpoint_moves_on(stack, app, audit, second):
    app.run({"amount": 4})
    sequenced(stack)
    found = audit("--json")
    assert (found["passed"], found["saved"]["size"], found["checkpoint"]["size"]) == (True, 3, 4)
    assert json.loads(audit.checkpoint.read_text()) == found["checkpoint"]


def remove_the_run(scope, run):
    scope.commit(Remove(run))


def remove_its_record(scope, run):
    ledger = backend().ledger
    ledger.remove(scope.workspace_id, ledger.withdraw(scope.workspace_id, [run.record_hash]))


def overwrite_its_record(scope, run):
    changed = codec.canonical(scope.document(run.record_hash) | {"status": "failed"})
    remove_its_record(scope, run)
    scope.store({run.record_hash: changed})


def seal_another_record(scope, run):
    run.record_hash = scope.store_document(scope.document(run.record_hash) | {"status": "failed"})
    run.seal = sign({"run_id": run.id, "record_hash": run.record_hash})
    scope.commit(run)


def change_its_seal(scope, run):
    run.seal = sign({"run_id": run.id, "record_hash": "0" * 64})
    scope.commit(run)


@pytest.mark.parametrize(
    "tamper", [remove_the_run, remove_its_record, overwrite_its_record, seal_another_record, change_its_seal]
)
def test_a_removed_or_changed_run_is_named_and_the_checkpoint_stays(workspace, audit, second, tamper):
    before = audit.checkpoint.read_bytes()
    tamper(Scope(workspace.id), second)
    assert [each["run_id"] for each in audit("--json", code=1)["findings"]] == [second.id]
    assert second.id in audit(code=1)
    assert audit.checkpoint.read_bytes() == before


@pytest.mark.parametrize(("later_runs", "said"), [(0, "It has 2 entries, and had 3"), (2, "first 3 entries")])
def test_a_log_that_was_rewritten_without_a_run_is_caught(
    stack, workspace, app, audit, second, later_runs, said
):
    scope = Scope(workspace.id)
    head, tile = scope.get(Head, keys.LOG_HEAD), scope.get(Tile, keys.log_tile(0, 0))
    head.size, tile.leaves = 2, [leaf for leaf in tile.leaves if leaf.run_id != second.id]
    scope.commit(head, tile, Remove(second))
    for amount in range(later_runs):
        app.run({"amount": amount})
    sequenced(stack)
    assert said in audit(code=1)


def test_an_entry_that_was_given_to_another_run_is_caught(workspace, audit, second):
    scope = Scope(workspace.id)
    tile = scope.get(Tile, keys.log_tile(0, 0))
    tile.leaves[1].run_id = tile.leaves[0].run_id
    scope.commit(tile, Remove(second))
    assert "entry 1" in audit(code=1)


@pytest.mark.parametrize("text", ["", "[]", "{}", None])
def test_a_checkpoint_file_that_is_empty_or_edited_is_refused_and_kept(audit, second, text):
    text = audit.checkpoint.read_text().replace('"size":3', '"size":2') if text is None else text
    audit.checkpoint.write_text(text)
    assert "checkpoint.json" in audit(code=1)
    assert audit.checkpoint.read_text() == text
