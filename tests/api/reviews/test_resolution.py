import csv
import io

import pytest

from tests.harness.apps import CLAIM, INVOICES, LOADS, TestApp, loads, ok, refused, together, varied
from tests.harness.reviews import current, held, resolve


def test_the_real_file_opens_13_reviews_and_a_resolution_leaves_the_past_alone(shared, api, owner, events):
    data = (shared / "data/online-retail/2010-12-01.csv").read_bytes()
    app = TestApp.live(api, INVOICES)
    run = ok(app.run_file(data), 201)
    assert len(events("app.review.raised")) == len(app.reviews()) == 13
    anonymous = {
        row["InvoiceNo"] for row in csv.DictReader(io.StringIO(data.decode())) if not row["CustomerID"]
    }
    assert {review["subject_key"] for review in app.reviews()} <= anonymous
    review = app.reviews()[0]
    key, [cause] = review["subject_key"], review["context"]["rules"]
    assert (cause["sentence"], cause["reason"]) == ("The buyer is not blocked.", "null_value")
    assert cause["evidence"][0]["locator"].endswith(":CustomerID")
    ok(app.expect({"subject_key": key, "expected_outcome": "passed"}))

    def past():
        return api.get(f"/v1/runs/{run['id']}/record").content, ok(app.get("/acceptance/check"))

    before = past()
    ok(resolve(owner, review))
    assert past() == before
    assert before[1]["score"] == 0
    standing = app.subjects()[key]
    assert (standing["outcome"], standing["decision"], standing["acted"]) == ("passed", "approve", ["pay"])
    last = ok(api.get(f"/v1/runs/{run['id']}/events"))["events"][-1]
    assert (last["type"], last["data"]["review_id"]) == ("review.resolved", review["id"])

    ok(app.run_file(data), 201)
    paid = [act for act in events("app.action.execute") if act["subject_key"] == key]
    assert [act["decided_by"]["type"] for act in paid] == ["human"]
    assert len(events("app.action.execute")) == 92 + 1
    assert app.subjects()[key]["decided_by"]["type"] == "human"
    reopened = [each["subject_key"] for each in app.reviews()]
    assert (len(reopened), key in reopened, len(app.reviews("cancelled"))) == (12, False, 12)


def test_of_ten_resolvers_one_wins(api, stack, events):
    app = TestApp.live(
        api, varied(LOADS, acts=[{"name": each, "outcome": each} for each in ("passed", "failed")])
    )
    review = held(stack, app, loads(a=None))["a"]
    answers = together(10, lambda n: resolve(api, review, ("passed", "failed")[n % 2]))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 9
    [won] = [ok(answer)["values"]["outcome"] for answer in answers if answer.status_code == 200]
    assert [act["act"] for act in events("app.action.execute")] == [won]
    assert [event["values"] for event in events("app.review.resolved")] == [{"outcome": won}]
    assert app.subjects()["a"]["outcome"] == won


def test_held_subjects_get_one_review_each_through_worker_crashes(api, stack, faults, travel, events):
    app = TestApp.live(api, LOADS)
    keys = [f"s{n:03}" for n in range(300)]
    app.run(loads(**dict.fromkeys(keys)))
    commits = {"function": "workers.work", "operation": "TransactWriteItems"}
    crashes = [faults.fail(3, after=True, **commits), faults.fail(6, **commits)]
    stack.drain()
    for _ in crashes:
        travel(130)
        stack.sweep()
    assert all(crash.fired for crash in crashes)
    pages = [ok(app.get("/reviews", limit=200, offset=offset)) for offset in (0, 200)]
    assert sorted(review["subject_key"] for page in pages for review in page["reviews"]) == keys
    assert (pages[0]["total"], ok(app.get("/subjects/summary"))["in_review"]) == (300, 300)
    assert len(events("app.review.raised")) == 300


def test_a_resolution_that_fails_leaves_nothing_and_can_be_sent_again(api, stack, faults, events):
    app = TestApp.live(api, LOADS)
    review = held(stack, app, loads(a=None))["a"]
    faults.fail(function="reviews.resolve", writes=True)
    refused(resolve(api, review), 503)
    assert (current(api, review)["status"], events("app.action.execute")) == ("open", [])
    ok(resolve(api, review))
    assert len(events("app.action.execute")) == 1


@pytest.mark.parametrize("values", [{}, {"outcome": "maybe"}, {"outcome": "passed", "paid": True}])
def test_values_must_fit_the_contract(api, stack, values):
    review = held(stack, TestApp.live(api, LOADS), loads(a=None))["a"]
    answer = api.post(f"/v1/reviews/{review['id']}/resolve", json={"values": values})
    assert refused(answer, 422, "invalid_values")["message"].startswith("values")
    assert current(api, review)["status"] == "open"


def test_a_disabled_app_takes_no_resolution(api, stack):
    app = TestApp.live(api, LOADS)
    review = held(stack, app, loads(a=None))["a"]
    ok(app.post("/disable"))
    refused(resolve(api, review), 409, "app_disabled")


def test_a_persons_pass_ends_with_a_change_of_rows_or_version(api, stack):
    app = TestApp.live(api, LOADS)
    for review in held(stack, app, loads(a=None, b=None)).values():
        ok(resolve(api, review))
    assert list(held(stack, app, loads(a=None, b="twelve"))) == ["b"]
    app.publish(varied(LOADS, limit=5))
    assert sorted(held(stack, app, loads(a=None))) == ["a", "b"]


def test_a_newer_run_that_settles_a_subject_cancels_its_review(api, stack):
    app = TestApp.live(api, LOADS)
    review = held(stack, app, loads(a=None))["a"]
    assert held(stack, app, loads(a=200)) == {}
    assert refused(resolve(api, review), 409, "review_closed")["message"] == "This review is cancelled."


def test_a_judgment_on_a_changed_subject_pays_no_second_time(api, stack, events):
    app = TestApp.live(api, LOADS)
    held(stack, app, loads(a=1))
    ok(resolve(api, held(stack, app, loads(a=2))["a"]))
    assert held(stack, app, loads(a=2)) == {}
    assert held(stack, app, loads(a=3))["a"]["kind"] == "judgment"
    assert len(events("app.action.execute")) == 1


def test_a_single_decision_that_a_ceiling_blocks_acts_once_it_is_resolved(api, stack, events):
    app = TestApp.live(api, CLAIM | {"thresholds": {"ceilings": {"amount": 10}}})
    review = held(stack, app, {"amount": 50})[None]
    assert (review["context"]["blocked_by"], events("app.action.execute")) == (["ceilings.amount"], [])
    ok(resolve(api, review))
    assert [act["outputs"] for act in events("app.action.execute")] == [{"amount": 50}]
    run = ok(api.get(f"/v1/runs/{review['run_id']}"))
    assert (run["auto"], run["resolution"]["decision"]) == (False, "approve")


def test_neither_a_dry_run_nor_the_fallback_none_asks_anyone(api, stack):
    TestApp.live(api, LOADS).run(loads(a=None), dry_run=True)
    TestApp.live(api, LOADS | {"fallback": "none"}).run(loads(a=None))
    stack.drain()
    assert ok(api.get("/v1/reviews")) == {"reviews": [], "total": 0, "next": None}
