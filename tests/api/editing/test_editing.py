"""What an editor asks while someone types."""

from copy import deepcopy
from decimal import Decimal

import httpx

from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, refused, varied

CLAIMS = "Claim No;Betrag;Day;Urgent\n007;1.200,50;13/02/2027;yes\n007;3,5;01/02/2027;no\n008;n/a;;no\n"


def profile(api, text):
    return ok(api.post("/v1/files/profile", content=text.encode(), headers={"content-type": "text/csv"}))


def uploaded(api, text):
    upload = ok(api.post("/v1/uploads"), 201)
    assert httpx.put(upload["url"], content=text.encode()).is_success
    return upload["upload_id"]


def counts(preview):
    return [(each["passed"], each["failed"], each["indeterminate"]) for each in preview["summary"]["rules"]]


def test_a_file_is_profiled(api):
    found = profile(api, CLAIMS)
    assert (found["rows"], found["key"]) == (3, "claim_no")
    assert {each["name"]: each["field"] for each in found["columns"]} == {
        "claim_no": {"type": "text", "column": "Claim No"},
        "betrag": {"type": "number", "column": "Betrag", "decimal": ","},
        "day": {"type": "date", "column": "Day", "format": "DD/MM/YYYY"},
        "urgent": {"type": "boolean", "column": "Urgent"},
    }
    claim, amount, day, _ = found["columns"]
    assert (claim["samples"], claim["distinct"]) == (["007", "008"], 2)
    assert (amount["samples"], amount["unreadable"], day["blank"]) == (
        [Decimal("1200.5"), Decimal("3.5")],
        1,
        1,
    )


def test_an_ambiguous_column_is_not_guessed(api):
    _, amount, day = profile(api, "id;amount;day\na;1.200;01/02/2027\n")["columns"]
    assert amount["field"] == day["field"] == {"type": "text"}
    assert [each["decimal"] for each in amount["choices"]] == [".", ","]
    assert [each["format"] for each in day["choices"]][:2] == ["DD/MM/YYYY", "MM/DD/YYYY"]


def test_an_upload_and_a_stored_table_are_profiled_alike(api):
    ok(api.post("/v1/reference-data?name=t", content=CLAIMS, headers={"content-type": "text/csv"}), 201)
    for body in ({"upload_id": uploaded(api, CLAIMS)}, {"kind": "reference_table", "ref": "t"}):
        assert ok(api.post("/v1/files/profile", json=body)) == profile(api, CLAIMS)
    refused(api.post("/v1/files/profile", json={"kind": "reference_table", "ref": "other"}), 404)
    refused(api.post("/v1/files/profile", json={}), 422)


def test_conditions_go_both_ways_with_every_digit(api):
    def translated(*items):
        return ok(api.post("/v1/conditions", json={"items": items}))["items"]

    expression = "row['Total (EUR)'] <= 12345678901234567.000000010"
    read, free, broken = translated(*({"expression": each} for each in (expression, "a ? b : c", "a and b")))
    assert read["condition"]["right"] == {"kind": "number", "value": "12345678901234567.000000010"}
    assert translated({"condition": read["condition"]}) == [read]
    assert (free["condition"], free["error"]) == (None, None)
    assert "Write && for 'and'" in broken["error"]
    refused(
        api.post("/v1/conditions", json={"items": [{"value": {"kind": "number", "value": "1,200"}}]}), 422
    )


def test_typed_cells_are_read_one_by_one(api):
    def read(*columns, **options):
        found = ok(api.post("/v1/table-cells", json={"columns": columns, **options}))["columns"]
        return [[each["problem"] or each["cell"] for each in column] for column in found]

    amounts, centres, flags, teams = read(
        {"role": "input", "cells": ["up to 1,000", "1k to 5k", "", "about 500", "{> params.large}"]},
        {"role": "input", "type": "text", "cells": ["IT, R&D", "not IT", "4711"]},
        {"role": "input", "type": "boolean", "cells": ["Yes"]},
        {"role": "output", "cells": ["CFO", ""]},
    )
    assert amounts[:3] + amounts[4:] == ["<= 1000", "[1000..5000]", "-", "> params.large"]
    assert "'about 500', but its column holds numbers" in amounts[3]
    assert (centres, flags) == (["'IT', 'R&D'", "not('IT')", "'4711'"], [True])
    assert teams == ["'CFO'", "A row needs each of its results. Write null for none."]

    unclear = {"role": "output", "cells": ["1.250"]}
    assert "could be 1.25 or 1250" in read(unclear)[0][0]
    assert read(unclear, decimal=",") == read(unclear, {"role": "output", "cells": ["3,5"]})[:1] == [[1250]]


def test_unsaved_content_is_counted_on_the_latest_run_and_nothing_is_stored(api):
    app = TestApp(api, LOADS)
    assert ok(app.post("/preview", content=LOADS))["summary"] is None
    app.run(loads(z=1), dry_run=True)
    run = app.run(loads(a=50, b=120, c=400, d="many"), dry_run=True)

    found = ok(app.post("/preview", content=varied(LOADS, limit=150), profiles=True))
    assert counts(found) == [(2, 1, 1)]
    assert [each["id"] for each in found["runs"]] == [run["id"]]
    assert [(each["outcome"], each["subject_key"]) for each in found["examples"]] == [
        ("failed", "c"),
        ("indeterminate", "d"),
    ]
    assert [each["name"] for each in found["profiles"]["loads"]["columns"]] == ["id", "quantity"]
    assert ok(app.get("/runs"))["total"] == 2
    assert ok(app.get("/versions/1"))["content"] == LOADS


def test_single_decisions_are_counted_together(api):
    app = TestApp(api, CLAIM)
    for amount in (5, 120, 500):
        app.run({"amount": amount}, dry_run=True)
    found = ok(app.post("/preview", content=varied(CLAIM, limit=150)))
    assert (counts(found), found["summary"]["subjects"]) == ([(2, 1, 0)], 3)


def test_a_preview_reads_todays_table_and_says_when_there_is_none(api):
    app, content = TestApp(api, LOADS), varied(LOADS, cards=[{"id": "a", "require": "row.id in known"}])
    content["contract"]["reads"].append({"name": "known", "kind": "reference_table", "ref": "k", "key": "id"})
    asked = {"content": content, "upload_id": uploaded(api, "id,quantity\na,1\nb,2\nc,3\n")}
    assert "there is no reference table 'k'" in ok(app.post("/preview", **asked))["problem"]
    ok(api.post("/v1/reference-data", json={"name": "k", "data": [{"id": "b"}]}), 201)
    assert counts(ok(app.post("/preview", **asked))) == [(1, 2, 0)]


def test_a_column_that_the_sample_lacks_is_located(api):
    app, upload_id = TestApp(api, LOADS), uploaded(api, "id,Quantity\na,1\n")
    undeclared = varied(LOADS, cards=[{"id": "a", "require": "row.quantity > 0 && row.quantty < 9"}])
    del undeclared["contract"]["reads"][0]["fields"]
    [absent] = ok(app.post("/preview", content=undeclared, upload_id=upload_id))["absent_columns"]
    assert (absent["path"], absent["column"]) == ("logic.cards[0].require", 25)
    assert "no column 'quantty'. Did you mean 'Quantity'?" in absent["message"]

    declared = deepcopy(LOADS)
    declared["contract"]["reads"][0]["fields"]["weight"] = "number"
    found = ok(app.post("/preview", content=declared, upload_id=upload_id))
    assert [each["path"] for each in found["absent_columns"]] == ["contract.reads[0].fields.weight"]
    assert found["summary"] is None


def test_a_blank_name_is_refused(api):
    body = refused(api.post("/v1/apps", json={"slug": "blank", "display_name": " \u200b "}), 422)
    assert "display_name: should not be blank" in body["message"]


def test_a_dry_run_decides_with_unsaved_content_and_saves_none_of_it(api):
    app = TestApp.live(api, CLAIM)
    options = {"input": {"amount": 120}, "dry_run": True, "idempotency_key": "once"}
    run = ok(app.post("/runs", content=varied(CLAIM, limit=150), **options), 201)
    assert (run["outcome"], run["version"]) == ("passed", 1)
    assert ok(api.get(f"/v1/runs/{run['id']}"))["other_content"]
    assert ok(app.get("/logic"))["draft"] is None
    refused(app.post("/runs", content=varied(CLAIM, limit=7), **options), 409, "idempotency_conflict")


def test_unsaved_content_decides_no_live_run_and_takes_an_author(api, owner, stack):
    app, edited = TestApp.live(api, CLAIM), varied(CLAIM, limit=150)
    refused(app.post("/runs", input={"amount": 120}, content=edited), 422, "invalid_request")
    email = f"{app.slug}@example.com"
    ok(owner.post("/v1/team/invite", json={"email": email, "role": "senior_member"}), 201)
    headers, body = {"authorization": f"Bearer {stack.session(email)}"}, {"input": {}, "dry_run": True}
    refused(api.post(f"{app.path}/runs", json=body | {"content": edited}, headers=headers), 403)
    ok(api.post(f"{app.path}/runs", json=body, headers=headers), 201)


def test_an_erased_value_is_in_no_preview_and_no_profile(api, owner, stack):
    content = varied(LOADS, cards=[{"id": "a", "require": "row.driver != 'Jo'"}])
    content["contract"]["reads"][0]["fields"]["driver"] = {"type": "text", "personal": True}
    app, rows = TestApp(api, content), [{"id": "a", "quantity": 1, "driver": "Kim Roe"}]
    app.run({"loads": rows}, dry_run=True)
    ok(api.post("/v1/reference-data", json={"name": "t", "data": rows, "personal": ["driver"]}), 201)

    def answers():
        table = api.post("/v1/files/profile", json={"kind": "reference_table", "ref": "t"})
        return [ok(table), ok(app.post("/preview", content=content, profiles=True))]

    assert all("Kim Roe" in str(each) for each in answers())
    ok(owner.post("/v1/erasures", json={"value": "Kim Roe"}), 202)
    stack.drain()
    assert "Kim Roe" not in str(after := answers())
    assert counts(after[1]) == [(0, 0, 1)]


def test_content_is_rewritten_with_its_numbers_as_they_were(api):
    content = deepcopy(LOADS)
    content["logic"]["params"]["limit"] = 12345678901234567891
    rename = {"kind": "param", "name": "limit", "to": "most"}
    logic = ok(api.post("/v1/rewrites", json={"content": content, "rename": rename}))["content"]["logic"]
    assert logic["params"] == {"most": 12345678901234567891}
    assert logic["cards"][0]["require"] == "row.quantity <= params.most"
    taken = rename | {"to": "limit"}
    refused(api.post("/v1/rewrites", json={"content": content, "rename": taken}), 422, "cannot_rewrite")
    refused(api.post("/v1/rewrites", json={"content": content}), 422, "invalid_request")


def test_an_erased_cell_of_the_sample_is_not_counted_as_unreadable(api, stack, workspace):
    content = deepcopy(LOADS)
    content["contract"]["reads"][0]["fields"]["driver"] = {"type": "text", "personal": True}
    app = TestApp(api, content)
    ok(app.run_file(b"id,quantity,driver\nA,1,Ann Lee\nB,2,Bo Park\n", dry_run=True), 201)
    assert workspace.owner.post("/v1/erasures", json={"value": "Ann Lee"}).is_success
    stack.drain()
    found = ok(app.post("/preview", content=content, profiles=True))["profiles"]["loads"]["columns"][2]
    assert (found["samples"], found["blank"], found["unreadable"]) == (["Bo Park"], 1, 0)
