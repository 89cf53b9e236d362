"""`decisis submit` with an app that decides one case a run."""

import json
from pathlib import Path

import pytest

from decisis_local.cli.main import main
from tests.harness.apps import CLAIM, LOADS, TestApp, ok, varied


@pytest.fixture
def submit(stack, workspace, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("DECISIS_URL", stack.url)
    monkeypatch.setenv("DECISIS_API_KEY", workspace.api_key)
    monkeypatch.chdir(tmp_path)

    def run(app, name, content, *options, code=0):
        Path(name).write_bytes(content)
        with pytest.raises(SystemExit) as exit_:
            main(["submit", app.slug, name, "--json", *options])
        printed = capsys.readouterr()
        assert exit_.value.code == code, printed
        return json.loads(printed.out)

    return run


def test_one_object_is_the_input_of_one_run(api, submit):
    run = submit(TestApp.live(api, CLAIM), "claim.yaml", b"amount: 99.10\n")
    assert (run["decision"], run["outputs"]) == ("approve", {"amount": 99.1})


def test_each_row_is_a_run_and_sending_again_makes_no_more(api, submit):
    app, rows = TestApp.live(api, CLAIM), b"Amount;note\n99,10;a\n1.200,00;b\n"
    first, again = (submit(app, "c.csv", rows, "--idempotency-key", "k")["runs"] for _ in range(2))
    assert [run["outcome"] for run in first] == ["passed", "failed"]
    assert [run["id"] for run in again] == [run["id"] for run in first]


def test_a_bad_row_stops_the_file_before_any_row_is_run(api, submit):
    app = TestApp.live(api, varied(CLAIM, input_contract={"properties": {"amount": {"type": "number"}}}))
    assert submit(app, "c.csv", b"amount\n5\nfive\n", code=1)["error"]["message"].startswith("row:1: ")
    assert ok(app.get("/runs"))["runs"] == []


def test_a_dry_run_reads_the_file_as_the_draft_needs_it(api, submit):
    app = TestApp.live(api, LOADS)
    app.draft(CLAIM)
    assert submit(app, "c.json", b'{"amount": 500}', "--dry-run")["outcome"] == "failed"


def test_a_table_fills_the_read_of_a_single_decision_in_the_named_encoding(api, submit):
    cards = [{"id": "c", "require": "lines.exists(l, l.v == 'Dvořák')"}]
    content = {"contract": {"reads": [{"name": "lines", "kind": "input"}]}, "logic": {"cards": cards}}
    rows = "v\nDvořák\n".encode("cp1250")
    assert submit(TestApp.live(api, content), "l.csv", rows, "--encoding", "cp1250")["outcome"] == "passed"
