import pytest

from tests.harness.apps import LOADS, TestApp, loads, ok, refused, varied
from tests.harness.model import completion

[LIMIT] = LOADS["logic"]["cards"]
EMPTY = {"id": "empty", "sentence": "Hold any load of nothing."}
PENDING = varied(LOADS, cards=[LIMIT, EMPTY])
GOOD = {"require": "row.quantity > 0"}


def test_a_pending_card_is_compiled_into_the_draft_alone(api, model):
    model.answer(GOOD)
    app = TestApp.live(api, LOADS)
    app.draft(varied(LOADS, cards=[LIMIT, EMPTY, {"id": "other", "sentence": "Later."}]))
    answer = ok(app.post("/logic/compile", card_ids=["empty"], guidance="Zero is nothing."))
    assert (answer["compiled"], len(answer["active"]["cards"])) == (["empty"], 1)
    assert [card["state"] for card in answer["draft"]["cards"]] == ["compiled", "compiled", "pending"]
    assert app.run(loads(a=0, b=1), dry_run=True)["summary"]["failed"] == 1
    [asked] = model.asked
    assert (asked["sentence"], asked["guidance"]) == (EMPTY["sentence"], "Zero is nothing.")
    assert {"read": "loads", "field": "quantity", "type": "number"} in asked["fields"]


def test_the_model_is_shown_its_mistake_once(api, model):
    model.answer({"require": "row.quantiy > 0"}, GOOD)
    assert ok(TestApp(api, PENDING).post("/logic/compile"))["compiled"] == ["empty"]
    assert "Did you mean 'quantity'" in model.asked[1]["refused"]["error"]


@pytest.mark.parametrize("require", ["row.weight > 0", "quantity is positive", "true", "", LIMIT["require"]])
def test_what_does_not_compile_or_adds_nothing_is_not_saved(api, model, require):
    model.answer({"require": require})
    app = TestApp(api, PENDING)
    before = ok(app.get("/logic"))
    answer = ok(app.post("/logic/compile"))
    assert (answer["compiled"], [each["card_id"] for each in answer["uncompiled"]]) == ([], ["empty"])
    assert (ok(app.get("/logic")), len(model.requests)) == (before, 2)


@pytest.mark.parametrize(("sentence", "compiled"), [(EMPTY["sentence"], ["empty"]), ("Another rule.", [])])
def test_an_edit_made_while_the_model_writes_is_kept(api, model, sentence, compiled):
    app = TestApp(api, PENDING)

    def late(peer):
        app.draft(varied(LOADS, limit=7, cards=[LIMIT, EMPTY | {"sentence": sentence}]))
        completion(GOOD)(peer)

    model.answer(late)
    answer = ok(app.post("/logic/compile"))
    assert (answer["compiled"], answer["draft"]["params"]) == (compiled, {"limit": 7})


@pytest.mark.parametrize("answer", [503, "row.quantity > 0"])
def test_a_model_that_gives_no_answer_is_named_as_the_cause(api, model, answer):
    model.answer(answer)
    assert "model" in refused(TestApp(api, PENDING).post("/logic/compile"), 503, "model_failed")["message"]


def test_only_pending_cards_can_be_named(api, model):
    answer = TestApp(api, PENDING).post("/logic/compile", card_ids=[LIMIT["id"]])
    assert (refused(answer, 422)["message"][:11], model.requests) == ("card_ids[0]", [])


def test_compiling_needs_a_model(api):
    refused(TestApp(api, PENDING).post("/logic/compile"), 409, "model_not_configured")
