"""A file is read alike in a body, uploaded, as a reference table and as a data product."""

import json

import pytest

from decisis.files.documents import read_document
from tests.api.datasets.test_sources import upload
from tests.files.reading import sheet
from tests.harness.apps import CLAIM, TestApp, ok, refused

WAYS = ("body", "upload", "reference-data", "data-products")
KINDS = {"reference-data": "reference_table", "data-products": "data_product"}
BYTES = {"content-type": "application/octet-stream"}
CZECH = "id,vendor\na,Dvořák\nb,Plain\n".encode("cp1250")


def vendors(require="row.vendor != 'Dvořák'", **read):
    lines = {"name": "items", "kind": "input", "fields": {"id": "text", "vendor": "text"}, **read}
    logic = {"subjects": {"from": "items", "group_by": "id"}, "cards": [{"id": "c", "require": require}]}
    return {"contract": {"reads": [lines]}, "logic": logic}


def sent(api, way, content, data, **query):
    """The answer to a dry run that is given the file in that way, or the refusal of its table."""
    if way in KINDS:
        table = api.post(f"/v1/{way}", content=data, headers=BYTES, params={"name": "items", **query})
        if table.is_error:
            return table
        [read] = content["contract"]["reads"]
        content = content | {"contract": {"reads": [read | {"kind": KINDS[way], "ref": "items"}]}}
        return TestApp(api, content).post("/runs", dry_run=True)
    app = TestApp(api, content)
    if way == "upload":
        return app.post("/runs", upload_id=upload(api, data), dry_run=True, **query)
    return app.run_file(data, BYTES["content-type"], dry_run="true", **query)


def outcomes(api, run):
    verdicts = ok(api.get(f"/v1/runs/{run['id']}/verdicts"))["verdicts"]
    return {each["subject_key"]: each["outcome"] for each in verdicts}


@pytest.mark.parametrize("way", WAYS)
def test_what_a_sheet_shows_reaches_the_verdicts_and_the_warnings(api, way):
    rows = [["id", "vendor"], [1, 4711], [2, "#N/A"], [3, "=B2"], [4, 123456]]
    data = sheet(rows, formats={"A2": "000", "B2": "000000"}, hidden=[5])
    run = ok(sent(api, way, vendors("row.vendor != '004711'"), data), 201)
    assert outcomes(api, run) == {"001": "failed", "2": "indeterminate", "3": "indeterminate", "4": "passed"}
    assert ["hides 1 of its rows (5)" in each for each in run["warnings"]] == [True]


@pytest.mark.parametrize("way", WAYS)
def test_a_code_page_is_named_with_the_file(api, way):
    run = ok(sent(api, way, vendors(), CZECH, encoding="windows-1250"), 201)
    assert (outcomes(api, run), run["warnings"]) == ({"a": "failed", "b": "passed"}, [])


@pytest.mark.parametrize("way", WAYS)
def test_a_code_page_that_was_assumed_is_warned_of(api, way):
    [warning] = ok(sent(api, way, vendors(), CZECH), 201)["warnings"]
    assert "'Dvoøák'" in warning


def test_a_reads_encoding_holds_for_its_file_and_stops_a_table_that_was_read_otherwise(api):
    content = vendors(encoding="windows-1250")
    assert outcomes(api, ok(sent(api, "body", content, CZECH), 201))["a"] == "failed"
    error = ok(sent(api, "reference-data", content, CZECH), 201)["error"]
    assert "Upload it with ?encoding=windows-1250" in error["message"]


@pytest.mark.parametrize("name", ["klingon", "rot13", "idna", "a\0"])
def test_an_unknown_encoding_is_refused(api, name):
    assert "text encoding" in refused(sent(api, "body", vendors(), CZECH, encoding=name), 400)["message"]


def test_a_key_that_is_used_again_with_another_encoding_is_a_conflict(api):
    app = TestApp(api, vendors())
    ok(app.run_file(CZECH, dry_run="true", idempotency_key="k"), 201)
    again = app.run_file(CZECH, dry_run="true", idempotency_key="k", encoding="cp1250")
    refused(again, 409, "idempotency_conflict")


def test_a_table_shows_its_cells_as_the_sheet_does_and_says_how_it_was_read(api):
    data = sheet([["id", "n"], [7, "#N/A"]], formats={"A2": "000"}, hidden=[2])
    table = ok(api.post("/v1/reference-data", content=data, headers=BYTES, params={"name": "t"}), 201)
    assert "hides 1 of its rows" in table["warnings"][0]
    assert ok(api.get("/v1/reference-data/t/rows"))["data"] == [{"id": "007", "n": "#N/A"}]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"loads": []}, 'has no `input`. Put the values to decide inside it: {"input": {"loads": ...}}'),
        ({"dry_run": True, "amount": 5}, '{"input": {"amount": ...}}'),
        ([{"amount": 5}], "Rows go inside `input`"),
        ({"inputs": {}}, "Did you mean 'input'?"),
        ({"input": {}, "dryrun": True}, "Did you mean 'dry_run'?"),
    ],
)
def test_a_body_with_no_input_around_it_is_told_so(api, body, message):
    answer = api.post(f"{TestApp(api, CLAIM).path}/runs", json=body)
    assert message in refused(answer, 422, "invalid_request")["message"]


@pytest.mark.parametrize("way", ["body", "reference-data"])
def test_the_reported_files_come_out_right(stack, shared, way):
    for case in sorted(found.parent for found in (shared / "cases" / "files").glob("*/expected.json")):
        api, expected = stack.workspace().api, json.loads((case / "expected.json").read_text())
        manifest = read_document((case / "app.yaml").read_bytes(), "app.yaml")
        content = {key: manifest[key] for key in ("contract", "logic")}
        named = content["contract"]["reads"][0].get("encoding")
        query = {"encoding": named} if named and way in KINDS else {}
        run = sent(api, way, content, next(case.glob("input.*")).read_bytes(), **query).json()
        if run.get("status") != "completed":
            assert expected["may_refuse"], (case.name, run)
            assert (run.get("reason") or run["error"]["reason"]) in ("totals_row", "unreadable_key")
            continue
        got, allowed = outcomes(api, run), expected["subjects"]
        assert got.keys() == allowed.keys(), case.name
        assert all(got[key] in allowed[key] for key in got), (case.name, got)
        assert run["warnings"] or not expected["warns"], case.name
