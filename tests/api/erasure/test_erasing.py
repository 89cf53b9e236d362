import json
from copy import deepcopy

import pytest

from decisis.core import codec
from decisis.core.proof import bundle as bundles
from decisis.core.proof.verification import verify
from decisis.core.refusals import Invalid
from decisis.features.erasure.models import Erasure
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.reader import Reader
from decisis_local.cli.main import main
from tests.api.erasure.people import ORDERS, PERSONAL, bundle, erase, evidence, order, upload, verified
from tests.harness.apps import LOADS, TestApp, ok, refused, varied
from tests.harness.backtests import backtest
from tests.harness.log import Auditor, sequenced
from tests.harness.reviews import resolve
from tests.harness.traces import traces

ANN, BOB = "ann@erased.example", "bob@example.com"
BOTH = {"orders": [order("A", ANN, name="Ann Erasedson"), order("B", BOB, 50)]}


@pytest.fixture
def app(api):
    return TestApp.live(api, ORDERS)


def with_table(**options):
    content = deepcopy(ORDERS)
    read = {"name": "staff", "kind": "reference_table", "ref": "staff", "key": "id", **options}
    content["contract"]["reads"].append(read)
    content["logic"]["cards"] = [{"id": "owned", "require": "staff[row.id].mail != ''"}]
    return content


def add_staff(api, **body):
    rows = [
        {"id": "A", "mail": ANN, "home": "1 Hidden Lane"},
        {"id": "B", "mail": BOB, "home": "2 Open Road"},
    ]
    return ok(api.post("/v1/reference-data", json={"name": "staff", "data": rows, **body}), 201)


def test_a_row_loses_all_its_personal_cells_and_other_rows_and_workspaces_none(stack, workspace, app, api):
    other = stack.workspace()
    run, foreign = app.run(BOTH), TestApp.live(other.api, ORDERS).run(BOTH)

    erasure = erase(stack, workspace.owner, "ann  ERASEDSON")

    assert (erasure["cells"], erasure["runs"]) == (2, 1)
    first, second = ok(api.get(f"/v1/runs/{run['id']}/verdicts"))["verdicts"]
    assert (first["outcome"], first["rules"][0]["reason"]) == ("passed", "erased")
    assert first["rules"][0]["explanation"] == "row.email is erased"
    assert evidence(first["rules"]) == {"input:orders:0:email": None, "input:orders:0:amount": 10}
    assert evidence(second["rules"])["input:orders:1:email"] == BOB
    assert verified(other.api, foreign).erased_cells == 0
    assert Reader(workspace.id).get(Erasure, keys.erasure(erasure["id"])).value_hash is None
    assert erase(stack, workspace.owner, ANN)["cells"] == 0
    assert len(ok(workspace.owner.get("/v1/erasures"))["data"]) == 2
    refused(other.owner.get(f"/v1/erasures/{erasure['id']}"), 404)
    refused(workspace.owner.post("/v1/erasures", json={"value": " \u200b"}), 422, "invalid_request")


def test_an_audit_accepts_a_run_that_was_erased_since_its_checkpoint(
    stack, workspace, api, app, tmp_path, monkeypatch, capsys
):
    app.run(BOTH)
    sequenced(stack)
    audit = Auditor(api, workspace.api_key, tmp_path, monkeypatch, capsys)
    audit()
    assert erase(stack, workspace.owner, ANN)["runs"] == 1
    assert "record and seal: 1." in audit()


def test_comparisons_count_erased_subjects_and_no_flips(stack, owner, app):
    app.run(BOTH)
    app.run(BOTH)
    app.run({"orders": [order("C", ANN)]})
    assert ok(app.expect({"subject_key": "A", "expected_outcome": "passed"}))
    erase(stack, owner, ANN)
    stricter = varied(ORDERS, limit=5)

    replay = ok(app.post("/replays", versionSelector="active", window={}))
    diff = ok(app.post("/replay/verdict-diff", content=stricter))["summary"]
    latest, every = (
        backtest(stack, app, content=stricter, count=count)["result"] for count in ("latest", "every")
    )

    assert [(row["verdict"], row["erased_subjects"]) for row in replay["results"]] == [
        ("erased", 1),
        ("same", 1),
        ("same", 1),
    ]
    assert (replay["summary"]["erased"], replay["summary"]["changed"]) == (3, 0)
    assert diff == {"totalSubjects": 2, "flippedSubjects": 2, "erasedSubjects": 3}
    assert [(each["subjects"], each["flipped"], each["erased"]) for each in (latest, every)] == [
        (1, 1, 2),
        (2, 2, 3),
    ]
    assert "was erased" in ok(app.post("/acceptance/test", content=ORDERS))["warnings"][1]


def test_a_backtest_copies_no_personal_value_even_under_content_without_marks(stack, app):
    app.run(BOTH)
    app.run(BOTH)
    assert (
        "orders.email"
        in refused(app.post("/backtests", content=ORDERS, by={"who": "row.email"}), 422)["message"]
    )
    unmarked = json.loads(json.dumps(ORDERS).replace(json.dumps(PERSONAL), '"text"'))
    app.publish(unmarked)

    result = backtest(stack, app, content=varied(unmarked, limit=5), by={"who": "row.email"})["result"]

    assert [each["value"] for each in result["segments"]["who"]] == [None]
    assert "the personal field orders.email" in result["warnings"][0]


def test_a_pass_by_a_person_holds_for_the_same_rows_and_not_for_another_name(stack, owner, app):
    large = {"orders": [order("A", ANN, 500)]}
    app.run(large)
    stack.drain()
    ok(resolve(owner, app.reviews()[0]))

    for _ in range(2):
        app.run(large)
        stack.drain()
        assert (app.reviews(), app.subjects()["A"]["outcome"]) == ([], "passed")

    app.run({"orders": [order("A", ANN, 500, name="Another")]})
    stack.drain()
    assert len(app.reviews()) == 1


def test_a_repeat_is_told_by_its_input_and_confirms_no_guess_after_an_erasure(stack, workspace, owner, app):
    first = app.run(BOTH, idempotency_key="k")
    guess = {"orders": [order("A", "guess@example.com"), order("B", BOB, 50)]}
    assert app.run(BOTH, 200, idempotency_key="k")["id"] == first["id"]
    refused(app.post("/runs", input=guess, idempotency_key="k"), 409, "idempotency_conflict")
    assert not traces(stack, workspace, codec.digest([BOTH, None, None]))

    erase(stack, owner, ANN)

    assert app.run(BOTH, 200, idempotency_key="k")["id"] == app.run(guess, 200, idempotency_key="k")["id"]
    guess["orders"][1]["email"] = "other@example.com"
    refused(app.post("/runs", input=guess, idempotency_key="k"), 409, "idempotency_conflict")


def test_a_run_that_is_erased_while_it_waits_is_held_and_brings_nothing_back(stack, owner, api, monkeypatch):
    add_staff(api)
    content = with_table()
    content["logic"]["cards"] = ORDERS["logic"]["cards"]
    monkeypatch.setattr("decisis.features.deciding.intake.INLINE_ROWS", 0)
    run = TestApp.live(api, content).run(BOTH, 202)
    stack.lose_messages()

    assert erase(stack, owner, "Ann Erasedson")["cells"] == 2
    stack.sweep(restarted=True)

    summary = ok(api.get(f"/v1/runs/{run['id']}"))["summary"]
    assert (summary["passed"], summary["indeterminate"]) == (1, 1)
    assert verified(api, run).erased_cells == 2


def test_undeclared_columns_are_dropped_and_the_upload_is_deleted(stack, workspace, api):
    add_staff(api, personal=["mail", "home"])
    content = with_table(keep="declared", fields={"id": "text", "mail": "text"})
    content["contract"]["reads"][0] |= {"keep": "declared", "fields": {"id": "text", "amount": "number"}}
    app = TestApp.live(api, content)
    upload_id = upload(api, "ID,Amount,Note\nA,1,Zoë Droppedson\n".encode("cp1252"))

    runs = [
        app.run(upload_id=upload_id),
        app.run({"orders": [{"id": "A", "amount": 1, "note": "Droppedson"}]}),
    ]

    stack.drain()
    assert "Windows-1252" in runs[0]["warnings"][0]
    assert "Zo" not in runs[0]["warnings"][0]
    assert traces(stack, workspace, "Droppedson") == []
    for run in runs:
        assert verified(api, run).record.summary.passed == 1
        parts = b"".join(bundles.unzipped(bundle(api, run)).values())
        assert (ANN.encode() in parts, b"Hidden Lane" in parts) == (True, False)
    refused(app.post("/runs", upload_id=upload_id), 404)
    refused(app.post("/runs", upload_id=upload_id, idempotency_key="new"), 404)


def test_a_table_keeps_its_marks_and_new_runs_see_an_erasure(stack, owner, api):
    table = add_staff(api, personal=["MAIL"])
    path, app = f"/v1/reference-data/{table['id']}", TestApp.live(api, with_table())
    assert app.run(BOTH)["summary"]["passed"] == 2
    same = ok(api.put(path, json={"data": ok(api.get(f"{path}/rows"))["data"]}))
    assert (same["personal"], same["content_hash"]) == (["mail"], table["content_hash"])
    refused(api.put(path, json={"data": [{"id": "A", "e-mail": ANN}]}), 422, "missing_column")

    erase(stack, owner, ANN)

    assert [row["mail"] for row in ok(api.get(f"{path}/rows"))["data"]] == [None, BOB]
    summary = app.run(BOTH)["summary"]
    assert (summary["passed"], summary["indeterminate"]) == (1, 1)


def test_a_column_that_only_its_table_marks_cannot_reach_an_output(api):
    content = with_table()
    content["logic"]["outputs"] = {"owner": "staff[row.id].mail"}
    app = TestApp.live(api, content)

    [warning] = add_staff(api, personal=["mail"])["warnings"]
    run = app.run(BOTH)

    assert "will fail" in warning
    assert (run["status"], run["error"]["reason"]) == ("failed", "personal_flow")


def test_unmarked_cells_remain_until_their_runs_are_pruned(stack, workspace, owner, api):
    value = "carl@remaining.example"
    content = varied(
        LOADS, cards=[{"id": "c", "require": "input.loads[0].driver == ''", "on_fail": "review"}]
    )
    app, deleted = TestApp.live(api, content), TestApp.live(api, LOADS)
    rows = {"loads": [{"id": "L1", "quantity": 1, "driver": value.upper()}]}
    held, dry, gone = app.run(rows), app.run(rows, dry_run=True), deleted.run(rows)
    clean = app.run({"loads": [{"id": "L2", "quantity": 1, "driver": ""}]})
    stack.drain()
    ok(owner.delete(deleted.path))

    found = erase(stack, owner, value)
    pruned = erase(stack, owner, value, whole_runs=True)

    assert {each["run_id"]: each["locators"] for each in found["remaining"]} == {
        run["id"]: ["input:loads:0:driver"] for run in (held, dry, gone)
    }
    assert (found["pruned_runs"], pruned["pruned_runs"], pruned["remaining"]) == (0, 3, [])
    assert traces(stack, workspace, value) == []
    assert verified(api, clean).decided_again


def test_what_pruning_cannot_take_is_still_listed_with_its_cause(stack, owner, api):
    table = add_staff(api)
    on_hold, keyed = (
        TestApp.live(api, with_table(fields={"id": "text", "mail": PERSONAL})),
        TestApp.live(api, LOADS),
    )
    ok(owner.put(f"{on_hold.path}/retention", json={"days": None, "hold": True}))
    kept, named = on_hold.run(BOTH), keyed.run({"loads": [{"id": ANN, "quantity": 1}]})
    assert "uploaded without `personal`" in kept["warnings"][0]

    erasure = erase(stack, owner, ANN, whole_runs=True)

    assert erasure["cells"] == 2
    assert {
        each["run_id"] or each["source_id"]: (each["kept"], each["locators"]) for each in erasure["remaining"]
    } == {
        table["id"]: (None, ["ref:staff:0:mail"]),
        kept["id"]: ("hold", ["ref:staff:0:mail"]),
        named["id"]: ("standing_decision", ["verdict:0:subject_key"]),
    }


def test_pruning_deletes_the_side_objects_of_a_run_and_of_a_table_that_nothing_needs(
    stack, workspace, api, travel
):
    """Its runs froze a narrower table, which shares the side objects."""
    table = add_staff(api, personal=["mail"])
    app = TestApp.live(api, with_table(keep="declared", fields={"id": "text", "mail": "text"}))
    app.run(BOTH)
    stack.drain()

    def left_after_pruning():
        ok(stack.client(stack.session(workspace.owner_email)).put(f"{app.path}/retention", json={"days": 1}))
        for _ in range(5):
            stack.sweep(restarted=True)
        return len(backend().side_objects.names(workspace.id, "", 10))

    assert left_after_pruning() == 2
    travel(2 * 86_400)
    assert left_after_pruning() == 1
    run = app.run(BOTH)
    ok(api.delete(f"/v1/reference-data/{table['id']}"))
    assert left_after_pruning() == 2
    assert verified(api, run).erased_cells == 0
    travel(2 * 86_400)
    assert left_after_pruning() == 0


def test_a_bundle_names_its_format_and_nobody_else_can_erase_or_change_its_cells(api, app):
    files, jwks = bundles.unzipped(bundle(api, app.run(BOTH))), ok(api.get("/v1/signing-keys"))
    [name] = [name for name in files if name.startswith("personal/")]
    assert verify(bundles.zipped(files), jwks).format == 2

    for changed in (files[name].replace(b"ann@", b"eve@"), b'{"format":1}', None):
        forged = {part: data for part, data in (files | {name: changed}).items() if data}
        with pytest.raises(Invalid, match=name):
            verify(bundles.zipped(forged), jwks)


def test_the_commands_erase_and_verify(stack, workspace, app, monkeypatch, tmp_path, capsys):
    run = app.run(BOTH)
    monkeypatch.setenv("DECISIS_URL", stack.url)
    monkeypatch.setenv("DECISIS_API_KEY", stack.session(workspace.owner_email))
    monkeypatch.chdir(tmp_path)

    def decisis(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(arguments)
        assert ended.value.code == 0
        return " ".join(capsys.readouterr().out.split())

    with stack.pumping():
        assert "cells: 2, runs that held them: 1" in decisis("erase", "--value", ANN)
    decisis("export", run["id"], "-o", "run.zip", "--keys", "keys.json")
    said = decisis("verify", "run.zip", "--keys", "keys.json")

    decisis("audit", "--keys", "keys.json", "--checkpoint", "checkpoint.json")

    assert "2 cells were erased" in said
    assert "the 1 of 2 subjects that read no erased cell" in said


def test_shards_that_break_off_after_they_have_erased_count_every_cell_once(stack, owner, app, monkeypatch):
    app.run(BOTH)
    app.run(BOTH)
    save_file, broken_off = Erasure.save_file, []

    def breaking_once(erasure, reader, name, data):
        if name.startswith("found-") and name not in broken_off:
            broken_off.append(name)
            raise RuntimeError("killed")
        save_file(erasure, reader, name, data)

    monkeypatch.setattr(Erasure, "save_file", breaking_once)

    erasure = erase(stack, owner, ANN)

    assert (erasure["cells"], erasure["runs"], len(broken_off)) == (4, 2, 6)


def test_an_app_that_marks_nothing_never_calls_on_the_side_objects(stack, api, aws_calls):
    app = TestApp.live(api, LOADS)
    verified(api, app.run({"loads": [{"id": "L1", "quantity": 1}]}, idempotency_key="k"))
    stack.drain()

    assert not [
        call
        for call in aws_calls
        if call.parameters.get("Bucket") == stack.local.template.name("PersonalBucket")
    ]
