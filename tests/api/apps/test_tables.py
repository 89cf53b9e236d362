"""Decision tables and `logic.decision` through the API."""

from copy import deepcopy

from tests.harness.apps import LOADS, TestApp, loads, ok, refused
from tests.harness.reviews import held, resolve
from tests.importers.models import decision, dmn, input_data, literal, workbook

BINARY = {"content-type": "application/octet-stream"}
BANDS = {
    "inputs": [{"name": "quantity", "value": "row.quantity"}],
    "outputs": ["decision"],
    "rows": [["< 10", "'approve'"], ["[10..500]", "'refer'"]],
}


def content(**keys):
    banded = deepcopy(LOADS) | keys
    banded["contract"]["acts"] = [{"name": "bill", "decision": "approve"}]
    banded["logic"] |= {"tables": {"band": BANDS}, "decision": "band"}
    return banded


def test_import_answers_with_a_manifest_that_can_be_published_and_saves_nothing(api):
    model = dmn(input_data("Monthly"), decision("Yearly", literal("12 * Monthly"), "Monthly"))
    answer = ok(api.post("/v1/apps/import", content=model, headers={"content-type": "application/xml"}))
    assert ok(api.get("/v1/apps"))["apps"] == []
    logic = answer["manifest"]["logic"]
    assert TestApp.live(api, {"logic": logic}).run({"Monthly": 2})["outputs"]["Yearly"] == 24


def test_import_takes_a_workbook_with_options_and_names_an_unclear_cell(api):
    sheet = workbook(Sheet1=[["a", "x", "y"], ["< 1.250", 1, 2]])
    body = refused(api.post("/v1/apps/import", content=sheet, headers=BINARY), 422, "unclear_cell")
    assert body["details"]["cell"] == "Sheet1!A2"
    answer = ok(
        api.post(
            "/v1/apps/import",
            content=sheet,
            headers=BINARY,
            params={"decimal": ",", "outputs": "x,y", "name": "Fees.xlsx"},
        )
    )
    assert answer["manifest"]["logic"]["tables"]["Fees"]["rows"] == [["< 1250", 1, 2]]
    assert [each["kind"] for each in answer["table_findings"]] == ["gap"]


def test_saving_and_validating_find_the_gap_and_the_logic_can_be_sent_back(api):
    app = TestApp(api)
    saved, checked = app.draft(content()), ok(api.post("/v1/apps/manifest/validate", json=content()))
    assert saved["table_findings"] == checked["table_findings"]
    assert [(each["table"], each["kind"], each["example"]) for each in saved["table_findings"]] == [
        ("band", "gap", {"quantity": 501})
    ]
    assert saved["table_findings"][0]["message"] in saved["warnings"]
    shown = ok(app.get("/logic"))["draft"]
    assert (shown["tables"], shown["decision"]) == ({"band": BANDS}, "band")
    ok(api.put(f"{app.path}/logic", json={"logic": shown}))
    assert ok(app.get("/logic"))["draft"]["content_hash"] == saved["content_hash"]


def test_a_backtest_counts_the_hits_of_each_row_once_for_a_subject(stack, api):
    app = TestApp.live(api, content())
    app.run(loads(a=1, b=50))
    app.run(loads(b=5, c=60, d=900))
    wider = content()
    wider["logic"]["tables"] = {"band": BANDS | {"rows": [["< 0", "'hold'"], ["[0..70]", "'approve'"]]}}
    started = ok(app.post("/backtests", content=wider), 202)
    stack.drain()
    result = ok(api.get(f"/v1/backtests/{started['id']}"))["result"]
    [band] = result["tables"]
    assert (band["from"]["hits"], band["from"]["unmatched"]) == ({"1": 2, "2": 1}, 1)
    assert (band["to"]["hits"], band["to"]["unmatched"]) == ({"2": 3}, 1)
    assert {(each["from"], each["to"]): each["subjects"] for each in result["moves"]} == {
        ("refer", "approve"): 1,
        ("approve", "approve"): 2,
        ("hold", "hold"): 1,
    }


def test_a_run_counts_and_explains_rows_and_a_pass_gets_the_tables_decision(stack, api):
    reviewed = content()
    reviewed["logic"]["cards"][0]["on_fail"] = "review"
    app = TestApp.live(api, reviewed)
    reviews = held(stack, app, loads(a=1, b=50, c=200, d=900))
    [run] = ok(app.get("/runs"))["runs"]
    summary = ok(api.get(f"/v1/runs/{run['id']}"))["summary"]
    assert summary["decisions"] == {"hold": 2, "approve": 1, "refer": 1}
    assert summary["tables"] == [
        {"table": "band", "rows": 2, "hits": {"1": 1, "2": 2}, "unmatched": 1, "undecided": 0}
    ]
    verdicts = ok(api.get(f"/v1/runs/{run['id']}/verdicts"))["verdicts"]
    assert [each["tables"][0]["rows"] for each in verdicts] == [[1], [2], [2], []]
    for review in reviews.values():
        ok(resolve(api, review))
    stack.drain()
    assert {key: each["decision"] for key, each in app.subjects().items()} == {
        "a": "approve",
        "b": "refer",
        "c": "refer",
        "d": "approve",
    }
