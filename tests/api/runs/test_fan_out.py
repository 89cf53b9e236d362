from urllib.parse import quote

import pytest

from tests.harness.apps import CLAIM, LOADS, TestApp, bus_events, loads, ok, refused, varied


@pytest.fixture
def acts(aws_calls, stack):
    def fired():
        stack.drain()
        return [(event["act"], event["subject_key"]) for event in bus_events(aws_calls, "app.action.execute")]

    return fired


def test_an_act_carries_its_decision_and_evidence(api, stack, aws_calls):
    run = TestApp.live(api, LOADS).run(loads(a=7, b=200, c=None))
    stack.drain()
    [act] = bus_events(aws_calls, "app.action.execute")
    assert (act["run_id"], act["subject_key"], act["decision"], act["outputs"]) == (
        run["id"],
        "a",
        "approve",
        {"quantity": 7},
    )
    assert [locator.split(":")[1::2] for locator in act["evidence"]] == [["loads", "quantity"]]
    assert "quantity-tolerance" in act["rationale"]


def test_running_the_same_subjects_again_fires_no_act_twice(api, acts):
    app = TestApp.live(api, LOADS)
    app.run(loads(a=1, b=200))
    assert acts() == [("bill", "a")]
    app.run(loads(a=1, b=2))
    app.run(loads(b=2, a=1))
    assert (acts(), app.reviews()) == ([("bill", "a"), ("bill", "b")], [])


def test_a_repeating_act_and_a_single_decision_fire_each_time_with_keys_of_their_own(api, acts, aws_calls):
    batch = TestApp.live(api, varied(LOADS, acts=[{"name": "tell", "decision": "approve", "repeat": True}]))
    single = TestApp.live(api, CLAIM)
    for _ in range(2):
        batch.run(loads(a=1))
        single.run({"amount": 1})
        acts()
    assert sorted(acts(), key=str) == [("refund", None)] * 2 + [("tell", "a")] * 2
    assert len({event["idempotency_key"] for event in bus_events(aws_calls, "app.action.execute")}) == 4


def test_an_older_run_that_fans_out_after_a_newer_one_fires_nothing(api, stack, acts, travel):
    app = TestApp.live(api, LOADS)
    app.run(loads(a=1, b=1))
    stack.lose_messages()
    newer = app.run(loads(a=200))
    stack.drain()
    travel(130)
    stack.sweep()
    assert acts() == [("bill", "b")]
    assert (app.subjects()["a"]["run_id"], app.subjects()["a"]["outcome"]) == (newer["id"], "failed")


def test_no_act_fires_while_the_app_is_disabled(api, stack, acts, travel):
    app = TestApp.live(api, LOADS)
    app.run(loads(a=1))
    ok(app.post("/disable"))
    travel(600)
    stack.sweep()
    assert (acts(), app.subjects()) == ([], {})
    ok(app.post("/enable"))
    assert acts() == [("bill", "a")]


def test_a_subject_that_changes_after_its_act_gets_a_judgment_whatever_the_fallback(api, acts):
    app = TestApp.live(api, LOADS | {"fallback": "none"})
    for quantity in (1, 2, 2):
        app.run(loads(a=quantity, unknown=None))
        assert acts() == [("bill", "a")]
    [review] = app.reviews()
    assert (review["kind"], review["context"]["acted_on"]["outputs"]) == ("judgment", {"quantity": 1})


def test_publishing_a_new_act_on_an_app_that_has_acted_warns(api, stack):
    app = TestApp.live(api, LOADS)
    app.run(loads(a=1))
    stack.drain()
    assert (
        "'invoice'"
        in app.publish(varied(LOADS, acts=[{"name": "invoice", "outcome": "passed"}]))["warnings"][0]
    )


def test_a_row_with_a_blank_key_belongs_to_its_run_alone(api, stack):
    app = TestApp.live(api, LOADS)
    for _ in range(2):
        app.run({"loads": [{"id": None, "quantity": 1}]})
    stack.drain()
    assert (app.subjects(), len(app.reviews())) == ({}, 2)


@pytest.mark.parametrize("key", ["a/b c", "Größe ✓ 📦", "100%25", "summary", "k" * 900])
def test_a_subject_of_any_key_has_a_history(api, stack, key):
    app = TestApp.live(api, varied(LOADS, acts=[]))
    for quantity in (200, 1):
        app.run(loads(**{key: quantity}))
        stack.drain()
    history = ok(app.get(f"/subjects/{quote(key, safe='')}/history"))["data"]
    assert [(step["subject_key"], step["outcome"]) for step in history] == [(key, "passed"), (key, "failed")]
    refused(app.get("/subjects/other/history"), 404)


def test_standing_decisions_are_paged_and_counted_across_transactions(api, stack):
    app = TestApp.live(api, LOADS)
    app.run(loads(**{f"s{n:03}": n * 2 for n in range(90)}))
    app.run(loads(s089=None, extra=1))
    stack.drain()
    first = ok(app.get("/subjects", limit=60))
    rest = ok(app.get("/subjects", limit=60, cursor=first["pagination"]["next_cursor"]))
    assert [each["subject_key"] for each in first["data"] + rest["data"]] == [
        "extra",
        *(f"s{n:03}" for n in range(90)),
    ]
    counts = {"subjects": 91, "passed": 52, "failed": 38, "indeterminate": 1, "acted": 52, "in_review": 1}
    assert ok(app.get("/subjects/summary")) == counts
