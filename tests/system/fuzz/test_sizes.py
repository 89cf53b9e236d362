"""Input that is within the limits, and whose answers would pass Lambda's 6 MB."""

import pytest

from decisis.core.ledger.parts import INLINE_SIZE
from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, varied

QUOTES = '"' * 400_000
"""Each is escaped in the body, and again in the function's answer."""


def echoing(content, source):
    content = varied(content)
    content["logic"]["outputs"] = {"note": source}
    return content


def by_offset(app, name):
    ids = []
    while len(ids) < (page := ok(app.get(f"/{name}", offset=len(ids))))["total"]:
        ids += [each["id"] for each in page[name]]
    return ids


def test_lists_of_large_runs_and_reviews_end_early_and_lose_nothing(api, stack):
    app = TestApp.live(api, echoing(CLAIM, "input.note"))
    made = [app.run({"note": QUOTES})["id"] for _ in range(5)]
    stack.drain()
    assert by_offset(app, "runs") == made[::-1]
    assert len(set(by_offset(app, "reviews"))) == 5


def test_a_list_of_large_subjects_ends_early_and_loses_nothing(api, stack):
    app = TestApp.live(api, echoing(LOADS, "input.note"))
    app.run(loads(a=1, b=1, c=1, d=1, e=1) | {"note": QUOTES})
    stack.drain()
    first = ok(app.get("/subjects"))
    rest = ok(app.get("/subjects", cursor=first["pagination"]["next_cursor"]))
    assert [each["subject_key"] for each in first["data"] + rest["data"]] == list("abcde")


@pytest.mark.parametrize(
    "content, input", [(CLAIM, {"amount": 1}), (LOADS, loads(a=1))], ids=["single", "batch"]
)
def test_a_verdict_too_large_to_be_read_fails_its_run_and_names_the_limit(api, stack, content, input):
    app = TestApp.live(api, echoing(content, "input.note"))
    run = app.run(input | {"note": "x" * 1_000_000})
    stack.drain()
    assert (run["status"], run["error"]["reason"]) == ("failed", "answer_too_large")
    assert (by_offset(app, "runs"), app.subjects()) == ([run["id"]], {})


def test_one_verdict_too_large_is_found_in_the_last_chunk_of_a_large_run(api, stack):
    app = TestApp.live(api, echoing(LOADS, "subject_key == 'last' ? input.note : ''"))
    amounts = dict.fromkeys([*map(str, range(INLINE_SIZE)), "last"], 1)
    run = app.run(loads(**amounts) | {"note": "x" * 1_000_000})
    stack.drain()
    error = ok(api.get(f"/v1/runs/{run['id']}"))["error"]
    assert (error["reason"], "'last'" in error["message"]) == ("answer_too_large", True)


def test_a_run_and_its_review_can_be_read_when_many_cards_cite_one_large_value(api, stack):
    cards = [{"id": f"c{n}", "sentence": "It is short.", "require": f"input.note == '{n}'"} for n in range(5)]
    cards = [card | {"on_fail": "review"} for card in cards]
    app = TestApp.live(api, varied(CLAIM, cards=cards))
    run = app.run({"amount": 1, "note": "x" * 2_000_000})
    stack.drain()
    assert (run["decision"], by_offset(app, "runs")) == ("hold", [run["id"]])
    assert [rule["evidence"][0]["value"] for rule in app.reviews()[0]["context"]["rules"]] == [
        "x" * 500 + "…"
    ] * 5


@pytest.mark.parametrize("subject_key", ["k" * 5000, "\U0010ffff" * 300, "a\0b"], ids=["long", "wide", "NUL"])
def test_any_subject_key_has_a_standing_decision_and_a_place_in_the_list(api, stack, subject_key):
    app = TestApp.live(api, LOADS | {"semantics": 1})  # Edition 2 would tidy the NUL away.
    app.run(loads(**{subject_key: None, subject_key + "2": 1}))
    stack.drain()
    first = ok(app.get("/subjects", limit=1))
    rest = ok(app.get("/subjects", cursor=first["pagination"]["next_cursor"]))
    assert {each["subject_key"] for each in first["data"] + rest["data"]} == {subject_key, subject_key + "2"}
