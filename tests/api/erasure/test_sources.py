"""Personal values that come from other places than JSON rows."""

import io
import json
import os
from copy import deepcopy

import openpyxl
import pytest

from decisis_local.cli.main import main
from decisis_local.embedded.backup import back_up
from decisis_local.embedded.folder import DataFolder
from tests.api.erasure.people import ORDERS, PERSONAL, erase, evidence, order, verified
from tests.harness.apps import TestApp, ok
from tests.harness.model import ScriptedModel
from tests.harness.postgres import running_postgres
from tests.harness.traces import traces

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def workbook(rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for cells in (["ID", "Amount", "EMAIL ", "Name"], *(row.values() for row in rows)):
        book.active.append(list(cells))
    book.active["D2"].number_format = "000000"
    book.save(data)
    return data.getvalue(), XLSX


def json_lines(rows):
    return "\n".join(map(json.dumps, rows)).encode(), "application/x-ndjson"


@pytest.mark.parametrize("file", [workbook, json_lines])
def test_the_cells_of_a_file_are_erased_by_a_number(stack, workspace, api, file):
    value = f"{file.__name__}@erased.example"
    app = TestApp.live(api, ORDERS)
    run = ok(app.run_file(*file([order("A", value, name=4711), order("B", "bob@example.com")])), 201)

    assert erase(stack, workspace.owner, "4711")["cells"] == 2

    assert traces(stack, workspace, value) == []
    assert verified(api, run).erased_subjects == 1
    [row] = ok(api.get(f"/v1/runs/{run['id']}/rows", params={"subject_key": "A"}))["rows"]
    assert list(row["cells"].values()) == ["A", 10, None, None]


def test_a_database_keeps_its_rows_and_its_errors_out_of_the_run(stack, workspace, owner):
    value = "dora@database.example"
    query = "SELECT CAST(:mail AS text) AS mail, 'Dropped' || 'Lane' AS home, CAST(:age AS int) AS age"
    read = {"name": "found", "kind": "database", "ref": "crm", "query": query, "parameters": ["mail", "age"]}
    read |= {"keep": "declared", "fields": {"mail": PERSONAL}}
    cards = [{"id": "same", "require": "found[0].mail == input.mail"}]
    with running_postgres() as postgres:
        ok(owner.post("/v1/connections", json={"name": "crm", **postgres.login}), 201)
        app = TestApp(owner)
        ok(app.post("/grants", kind="database", ref="crm"), 201)
        app.publish({"contract": {"reads": [read], "personal": ["mail", "age"]}, "logic": {"cards": cards}})
        ok(app.post("/enable"))
        run, failed = app.run({"mail": value, "age": 30}), app.run({"mail": "x", "age": value})
    assert evidence(run["rules"]) == {"db:crm:found:0:mail": value, "input:mail": value}
    assert "invalid input syntax" in failed["error"]["message"]

    assert erase(stack, owner, value)["cells"] == 5

    assert traces(stack, workspace, value) == traces(stack, workspace, "DroppedLane") == []
    assert [verified(owner, each).erased_cells for each in (run, failed)] == [3, 0]


def test_no_model_is_asked_whether_a_personal_value_is_like_another(api, monkeypatch):
    cards = [{"id": "same", "require": "similar(input.name, 'Jane Miller', 0.99, 0.1)"}]
    app = TestApp.live(api, {"contract": {"personal": ["name"]}, "logic": {"cards": cards}})

    with ScriptedModel({"same": True, "confidence": 1}).configure(monkeypatch) as model:
        run = app.run({"name": "Jane Millar"})

    assert (run["rules"][0]["reason"], model.requests) == ("fuzzy_below_threshold", [])
    assert "No model was asked" in run["warnings"][0]


def test_a_push_marks_the_tables_columns_and_adds_no_needless_version(
    stack, workspace, monkeypatch, tmp_path
):
    content = deepcopy(ORDERS)
    read = {
        "name": "staff",
        "kind": "reference_table",
        "ref": "staff",
        "version": 2,
        "fields": {"mail": PERSONAL},
    }
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables/staff.csv").write_text("Mail,team\nann@example.com,x\n")
    monkeypatch.setenv("DECISIS_URL", stack.url)
    monkeypatch.setenv("DECISIS_API_KEY", workspace.api_key)

    for version in (2, None):
        content["contract"]["reads"][1:] = [read | {"version": version}]
        (tmp_path / "app.yaml").write_text(
            json.dumps({"slug": "orders", "display_name": "Orders", **content})
        )
        with pytest.raises(SystemExit, match="0"):
            main(["push", str(tmp_path)])

    table = ok(workspace.api.get("/v1/reference-data/staff"))
    assert (table["personal"], table["version"]) == (["Mail"], 2)


@pytest.mark.parametrize("backend_name", ["embedded"])
def test_a_backup_has_the_side_objects_and_an_erasure_takes_abandoned_drafts(stack, workspace, tmp_path):
    value = "eve@backup.example"
    TestApp.live(workspace.api, ORDERS).run({"orders": [order("A", value)]})
    back_up(stack.folder, tmp_path / "copy")
    (draft := stack.local.folder.drafts / "killed.draft").write_text(value)
    os.utime(draft, (0, 0))

    erase(stack, workspace.owner, value)

    copied = DataFolder(tmp_path / "copy").side_objects
    [name] = copied.names(workspace.id, "", 10)
    assert value.encode() in copied.read(workspace.id, name)
    assert traces(stack, workspace, value) == []
