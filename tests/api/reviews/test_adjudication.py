import pytest

from tests.harness.apps import TestApp, ok

CARD = {"id": "payee", "sentence": "The names match.", "require": "similar(row.billed, row.known, 0.95, 0.3)"}
NAMES = {
    "contract": {"reads": [{"name": "bills", "kind": "input"}]},
    "logic": {"subjects": {"from": "bills", "group_by": "id"}, "cards": [CARD]},
}
BILLS = {
    "bills": [
        {"id": "close", "billed": "Acme Corp", "known": "Acme Corporation"},
        {"id": "equal", "billed": "Bolt", "known": "BOLT"},
    ]
}


def decided(stack, app):
    run = app.run(BILLS, status=202)
    stack.drain()
    verdicts = ok(app.api.get(f"/v1/runs/{run['id']}/verdicts"))["verdicts"]
    return ok(app.api.get(f"/v1/runs/{run['id']}")), verdicts[0]


def test_an_adjudication_is_frozen_for_replay_and_withheld_from_the_diff(api, stack, model):
    model.answer({"same": True, "confidence": 0.97}, {"same": False, "confidence": 1})
    app = TestApp.live(api, NAMES)
    _, verdict = decided(stack, app)
    assert (verdict["outcome"], str(verdict["confidence"]), verdict["auto"]) == ("passed", "0.97", True)
    assert ok(app.post("/replays", versionSelector="active", window={}))["summary"]["same"] == 1
    assert ok(app.post("/replay/verdict-diff", content=NAMES))["flips"] == []
    never = NAMES | {"logic": NAMES["logic"] | {"cards": [CARD | {"require": "row.id == 'equal'"}]}}
    [flip] = ok(app.post("/replay/verdict-diff", content=never))["flips"]
    assert (flip["subjectKey"], flip["from"]) == ("close", "indeterminate")
    assert model.asked == [{"a": "Acme Corp", "b": "Acme Corporation"}]


def test_an_unsure_adjudicator_leaves_the_subject_to_a_person(api, stack, model):
    model.answer({"same": True, "confidence": 0.6})
    app = TestApp.live(api, NAMES)
    decided(stack, app)
    assert [each["context"]["blocked_by"] for each in app.reviews()] == [["auto_execute_above_confidence"]]


@pytest.mark.parametrize(
    "answer", [503, "Yes.", {"same": True, "confidence": 7}, {"same": False, "confidence": 0.5}]
)
def test_a_pair_stays_unknown_when_the_model_is_down_talks_nonsense_or_guesses(api, stack, model, answer):
    model.answer(answer)
    run, verdict = decided(stack, TestApp.live(api, NAMES))
    assert (run["status"], verdict["rules"][0]["reason"]) == ("completed", "fuzzy_below_threshold")
    assert run["warnings"] == ["The model settled 0 of 1 fuzzy pairs."]


@pytest.mark.parametrize(
    ("change", "logic", "reviewed"),
    [
        ({}, {}, True),
        ({}, {"let": {"alike": CARD["require"]}, "cards": [CARD | {"require": "alike"}]}, True),
        ({}, {"cards": [CARD, {"id": "other", "require": "row.id != 'close'"}]}, False),
        ({"semantics": 1}, {}, False),
    ],
    ids=["alone", "through a let", "beside a certain failure", "in edition 1"],
)
def test_a_failure_that_rests_on_the_model_goes_to_a_person(api, stack, model, change, logic, reviewed):
    model.answer({"same": False, "confidence": 1})
    app = TestApp.live(api, NAMES | change | {"logic": NAMES["logic"] | logic})
    _, verdict = decided(stack, app)
    assert verdict["outcome"] == "failed"
    assert [each["subject_key"] for each in app.reviews()] == (["close"] if reviewed else [])
    assert ok(app.post("/replays", versionSelector="active", window={}))["summary"]["same"] == 1


def test_a_single_decision_that_fails_on_the_models_answer_goes_to_a_person(api, stack, model):
    model.answer({"same": False, "confidence": 1})
    card = CARD | {"require": CARD["require"].replace("row.", "input.")}
    app = TestApp.live(api, {"logic": {"cards": [card]}})
    app.run(BILLS["bills"][0], status=202)
    stack.drain()
    assert [each["context"]["outcome"] for each in app.reviews()] == ["failed"]


def test_a_run_says_why_the_model_refused(api, stack, model):
    model.answer(403)
    run, _ = decided(stack, TestApp.live(api, NAMES))
    assert run["warnings"][1:] == ["The model's endpoint answered with status 403."]


def test_a_pair_stays_unknown_with_no_model(api):
    assert TestApp.live(api, NAMES).run(BILLS)["summary"]["indeterminate"] == 1
