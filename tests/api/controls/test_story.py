"""What accounts for one decision: its rows, its rules, who answered, and where its acts went."""

import io

import openpyxl
import pytest

from tests.api.controls.payables import CFO, MANAGERS, answer, lines, payables
from tests.api.webhooks.subscribing import add_binding, add_destination
from tests.harness.apps import CLAIM, TestApp, ok, refused

HEAD = "id,amount,vendor,note\n"


def of_run(office, run, part, **query):
    return ok(office.api.get(f"/v1/runs/{run['id']}/{part}", params=query))


def workbook(rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for number, row in rows.items():
        for column, value in enumerate(row, 2):
            book.active.cell(number, column, value)
    book.save(saved)
    return saved.getvalue()


FILES = {
    "plain": (f"{HEAD}a,1,V,\nb,200,V,\nb,200,W,\n".encode(), [3, 4]),
    "title and blanks": (f"March\n\n{HEAD}a,1,V,\n,,,\nb,200,V,\n\nb,200,W,\n".encode(), [6, 8]),
    "cell of two lines": (f'{HEAD}a,1,V,"x\ny"\nb,200,V,\nb,200,W,\n'.encode(), [3, 4]),
    "repeated header": (f"{HEAD}b,200,V,\n{HEAD}b,200,W,\n".encode(), [2, 4]),
    "stated separator": (f"sep=,\r\n{HEAD}b,200,V,\nb,200,W,\n".encode(), [2, 3]),
    "workbook": (workbook({3: HEAD.strip().split(","), 4: ["b", 200, "V"], 7: ["b", 200, "W"]}), [4, 7]),
}


def test_rows_and_evidence_are_numbered_as_a_spreadsheet_shows_them(office):
    app = office.app()
    for name, (data, numbers) in FILES.items():
        run = ok(app.run_file(data, dry_run=True), 201)
        rows = of_run(office, run, "rows", subject_key="b")["rows"]
        assert [row["row"] for row in rows] == numbers, name
        assert [row["cells"]["vendor"] for row in rows] == ["V", "W"], name
        [verdict] = of_run(office, run, "verdicts", subject_key="b")["verdicts"]
        assert [item["row"] for item in verdict["rules"][0]["evidence"]] == numbers[:1], name


@pytest.mark.parametrize("size", [3, 300])
def test_all_rows_of_a_subject_come_a_page_at_a_time(office, size):
    given = [{"id": "ab"[at % 2], "amount": 1, "vendor": "V", "note": str(at)} for at in range(2 * size)]
    run = office.app().run({"lines": given, "month": "May"}, dry_run=True)
    first = of_run(office, run, "rows", subject_key="b", limit=size // 2 + 1)
    rest = of_run(office, run, "rows", subject_key="b", limit=200, cursor=first["next"])
    assert [row["cells"] for row in first["rows"] + rest["rows"]] == given[1::2]
    assert (first["total"], rest["next"], first["input"]) == (size, None, {"month": "May"})
    assert first["rows"][0] == {"position": 1, "row": None, "cells": given[1]}
    refused(office.api.get(f"/v1/runs/{run['id']}/rows?subject_key=c"), 404)


def test_a_single_decision_shows_its_input_and_its_delivery(office):
    run = office.settle(TestApp.live(office.api, CLAIM), {"amount": 5})
    assert of_run(office, run, "rows")["input"] == {"amount": 5}
    assert [each["act"] for each in of_run(office, run, "subject")["deliveries"]] == ["refund"]


def test_a_delivery_is_named_after_its_binding(office):
    add_binding(office.api, add_destination(office.api, office.receiver))
    run = office.settle(TestApp.live(office.api, CLAIM), {"amount": 5})
    sent = of_run(office, run, "subject")["deliveries"]
    assert {each["subscriber_type"]: each["subscriber_name"] for each in sent} == {
        "binding": "Pay",
        "webhook": None,
    }


def test_a_subject_shows_each_signature_and_its_own_deliveries(office):
    manager, cfo, app = office.person("Managers"), office.person("CFO"), office.app(MANAGERS, CFO)
    review = office.review(app, lines(a=50_000, b=1))
    assert ok(cfo.get(f"/v1/reviews/{review['id']}"))["barred"]["reason"] == "team_required"
    assert "barred" not in ok(manager.get(f"/v1/reviews/{review['id']}"))
    first = ok(answer(manager, review, note="Agreed"))
    second = ok(answer(cfo, office.review(app)))
    [act] = [each for each in office.acts() if each["subject_key"] == "a"]

    story = of_run(office, {"id": review["run_id"]}, "subject", subject_key="a")
    assert [(each["by"], each["values"].get("note")) for each in story["answers"]] == [
        (first["resolved_by"]["label"], "Agreed"),
        (second["resolved_by"]["label"], None),
    ]
    [sent] = story["deliveries"]
    assert (sent["status"], sent["attempts"]) == ("delivered", 1)
    assert sent["idempotency_key"] == act["idempotency_key"]
    assert (story["verdict"]["outcome"], story["verdict"]["resolution"]["outcome"]) == ("failed", "passed")
    assert [each["acted"] for each in ok(app.get("/subjects", subject_key="a"))["data"]] == [["pay"]]
    lost = refused(answer(cfo, review, "failed"), 409, "review_closed")
    assert lost["details"]["resolved_by"] == first["resolved_by"]["label"]


def test_a_standing_key_finds_its_subject_in_a_run_that_spelt_it_otherwise(office):
    app = office.app()
    office.settle(app, lines(**{"a/1": 1}))
    app.publish(payables(logic={"subjects": {"from": "lines", "group_by": ["id"]}}))
    run = office.settle(app, lines(**{"a/1": 1}))
    assert of_run(office, run, "subject", subject_key="a/1")["verdict"]["subject_key"] == "a%2F1"


def test_a_dry_run_of_a_draft_that_changed_is_marked_and_keeps_its_rules(office):
    app = TestApp(office.api, payables(limit=1))
    early = app.run(lines(a=5), dry_run=True)
    app.draft(payables(limit=9))
    app.run(lines(a=5), dry_run=True)
    ok(app.post("/versions/1/publish"))
    assert [run.get("other_content") for run in ok(app.get("/runs"))["runs"]] == [None, True]
    assert ok(office.api.get(f"/v1/runs/{early['id']}"))["other_content"] is True
    assert of_run(office, early, "content")["content"]["logic"]["params"] == {"limit": 1}


def test_verdicts_are_found_by_part_of_a_key_and_counted(office):
    run = office.app().run(lines(INV1=1, INV2=200, x=200, inv3=200, INV4=200), dry_run=True)
    page = of_run(office, run, "verdicts", q=" inv", rolled="failed", offset=1, limit=1)
    assert (page["total"], page["verdicts"][0]["subject_key"]) == (3, "inv3")
    last = of_run(office, run, "verdicts", q="inv", rolled="failed", cursor=page["next"])
    assert ([each["subject_key"] for each in last["verdicts"]], last["next"]) == (["INV4"], None)
    assert [of_run(office, run, "verdicts", decision=each)["total"] for each in ("hold", "approve")] == [4, 1]


def test_the_inbox_misses_none_when_earlier_ones_are_answered_meanwhile(office):
    app = office.app()
    office.settle(app, lines(**dict.fromkeys("abcde")))
    everyone = [review["id"] for review in app.reviews()]
    _, user_id = office.cast.member("senior_member")
    ok(office.api.post(f"/v1/reviews/{everyone[3]}/assign", json={"assignee_user_id": user_id}))
    first = ok(app.get("/reviews", waiting=True, limit=2))
    ok(answer(office.owner, first["reviews"][0]))
    rest = ok(app.get("/reviews", waiting=True, cursor=first["next"]))
    assert [review["id"] for review in first["reviews"] + rest["reviews"]] == everyone
    assert (first["total"], rest["total"], rest["next"]) == (5, 4, None)
