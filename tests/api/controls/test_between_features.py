"""The promises on acts and approvals, where they meet other features."""

import pytest

from tests.api.controls.payables import CFO, MANAGERS, NOT_BLOCKED, PAY, answer, approval, lines, payables
from tests.harness.apps import TestApp, ok, refused
from tests.harness.tasks import Decider

BY_CHANNEL = [{"name": "wire", "decision": "wire"}, {"name": "cheque", "decision": "cheque"}]
CHANNEL = {"decision": "row.note == 'abroad' ? 'wire' : 'cheque'"}
EXTERNAL = {"mode": "external", "external": {"sla_seconds": 300, "require_evidence": False}}


def fired(office):
    return [(act["act"], act["decision"]) for act in office.acts()]


def test_a_pass_gets_the_decision_that_the_logic_gives_the_subject(office):
    contract = {"type": "object", "properties": {"decision": {"enum": ["wire", "cheque", "hold"]}}}
    card = approval("large", 1000, may_set=["amount"])
    app = office.app(card, acts=BY_CHANNEL, logic=CHANNEL, output_contract=contract)
    review = office.review(app, lines(note="abroad", a=5000))
    assert review["context"]["if_passed"] == "wire"
    ok(answer(office.owner, review, outputs={"amount": 4000}))
    assert fired(office) == [("wire", "wire")]
    office.settle(app, lines(note="abroad", a=5000))
    assert (app.reviews(), app.subjects()["a"]["decision"], len(office.acts())) == ([], "wire", 1)


def test_a_subject_whose_decision_changes_is_not_paid_by_a_second_act_unasked(office):
    app = office.app(acts=BY_CHANNEL, logic=CHANNEL)
    office.settle(app, lines(note="home", a=10))
    office.settle(app, lines(note="abroad", a=10))
    assert fired(office) == [("cheque", "cheque")]
    review = office.review(app)
    assert (review["kind"], review["context"]["acted_on"]["decision"]) == ("judgment", "cheque")
    ok(answer(office.api, review))
    assert fired(office) == [("cheque", "cheque"), ("wire", "wire")]


def test_a_pass_does_not_cover_another_decision(office):
    logic = {"decision": "input.abroad ? 'wire' : 'cheque'"}
    app = office.app(approval("large", 1000), acts=BY_CHANNEL, logic=logic)
    ok(answer(office.owner, office.review(app, lines(a=5000) | {"abroad": False})))
    office.settle(app, lines(a=5000) | {"abroad": True})
    assert (len(app.reviews()), fired(office)) == (1, [("cheque", "cheque")])


def test_a_pass_keeps_the_decision_that_an_outside_decider_chose(office):
    app = office.app(acts=BY_CHANNEL, logic=CHANNEL, **EXTERNAL)
    decider, run = Decider(office.stack, office.owner, app), app.run(lines(a=10))
    subject = {"subject_key": "a", "rule_outcomes": {}, "auto": False, "detail": {"decision": "wire"}}
    ok(decider.submit(run, decider.claim(run), outcome={"subjects": [subject]}, evidence=[]))
    office.stack.drain()
    ok(answer(office.api, office.review(app)))
    assert fired(office) == [("wire", "wire")]


def test_a_blank_key_is_no_way_around_the_rules_for_overrides(office):
    blocked = {"lines": [{"id": None, "amount": 10, "vendor": "Blocked", "note": ""}]}
    forbidding = office.app(NOT_BLOCKED, overrides="none")
    refused(answer(office.api, office.review(forbidding, blocked)), 409, "overrides_disabled")
    cfo, app = office.person("CFO"), office.app(NOT_BLOCKED, overrides={"team": "CFO"})
    review = office.review(app, blocked)
    refused(answer(office.api, review), 403, "person_required")
    ok(answer(cfo, review))
    assert office.paid() == [("row:0", 10)]


def test_a_decider_that_never_answers_takes_no_approval_away(office, travel):
    manager, cfo = office.person("Managers"), office.person("CFO")
    app = office.app(MANAGERS, CFO, approval("paused", 1) | {"paused": True}, **EXTERNAL)
    app.run(lines(a=50_000))
    travel(400)
    office.stack.sweep()
    [first] = [each for each in app.reviews() if each["origin"] == "run"]
    refused(answer(office.api, first), 403, "person_required")
    second = ok(answer(manager, first))["next_review_id"]
    assert office.acts() == []
    ok(answer(cfo, {"id": second}))
    assert fired(office) == [("pay", "approve")]


def test_in_external_mode_a_refusal_rests_on_all_that_the_decider_is_shown(office):
    card = {"id": "in-order", "require": "true", "on_fail": "review"}
    app = office.app(card, logic={"outputs": {}}, **EXTERNAL)
    decider = Decider(office.stack, office.owner, app)

    def decide(amount, found):
        run = app.run(lines(a=amount))
        subject = {"subject_key": "a", "rule_outcomes": {"in-order": found}, "detail": {"amount": amount}}
        ok(decider.submit(run, decider.claim(run), outcome={"subjects": [subject]}, evidence=[]))
        office.stack.drain()

    decide(5000, "failed")
    ok(answer(office.api, office.review(app), "failed"))
    decide("5000.00", "passed")
    assert office.paid() == []
    decide(50, "passed")
    assert office.paid() == [("a", 50)]


def test_a_single_outside_decision_that_was_refused_is_paid_once_it_is_corrected(office):
    content = {"contract": {"acts": [PAY]}, "logic": {"key": "input.no"}} | EXTERNAL
    app = TestApp.live(office.api, content)
    decider = Decider(office.stack, office.owner, app)

    def decide(amount, confidence):
        run = app.run({"no": "INV-7", "total": {"net": amount}})
        outcome = {"decision": "approve", "amount": amount}
        ok(decider.submit(run, decider.claim(run), outcome=outcome, evidence=[], confidence=confidence))
        office.stack.drain()

    decide(5000, 0.5)
    ok(answer(office.api, office.review(app), "failed"))
    decide(5000, 1)
    decide(50, 1)
    assert office.paid() == [("INV-7", 50)]


@pytest.mark.parametrize("outcome", ["failed", "passed"])
def test_an_answer_about_a_single_decision_does_not_cover_another_file(office, outcome):
    read = {"name": "lines", "kind": "input", "fields": {"no": "text", "amount": "number"}}
    card = {"id": "small", "require": "lines[0].amount <= 100", "on_fail": "review"}
    logic = {"key": "lines[0].no", "cards": [card]}
    app = TestApp.live(office.api, {"contract": {"reads": [read], "acts": [PAY]}, "logic": logic})

    def send(amount):
        ok(app.run_file(f"no,amount\nINV-7,{amount}\n".encode()), 201)
        office.stack.drain()

    send(200)
    ok(answer(office.api, office.review(app), outcome))
    send(200)
    assert app.reviews() == []
    send(90_000)
    assert len(app.reviews()) == 1


@pytest.mark.parametrize(
    ("require", "outputs"),
    [("input.prices[input.sku] <= 100", {}), ("input.sku == ''", {"prices": "input.prices"})],
)
def test_a_refusal_ends_when_a_value_changes_that_rules_read_without_naming_it(office, require, outputs):
    card = {"id": "fair", "require": require, "on_fail": "review"}
    app = TestApp.live(office.api, {"logic": {"key": "input.no", "cards": [card], "outputs": outputs}})
    order = {"no": "7", "sku": "A1", "prices": {"A1": 200}}
    ok(answer(office.api, office.review(app, order), "failed"))
    office.settle(app, order | {"remark": "Please"})
    assert app.reviews() == []
    office.settle(app, order | {"prices": {"A1": 150}})
    assert len(app.reviews()) == 1


def test_a_refusal_ends_when_a_cell_changes_in_a_row_that_is_passed_on_whole(office):
    app = office.app(approval("large", 1000), logic={"outputs": {"line": "row"}})
    ok(answer(office.owner, office.review(app, lines(note="Account 1", a=5000)), "failed"))
    office.settle(app, lines(note="Account 2", a=5000))
    assert len(app.reviews()) == 1


@pytest.mark.parametrize(("first", "then"), [("id", ["id"]), (["id"], "id")])
def test_a_sealed_correction_stops_an_older_run_that_spelt_the_key_otherwise(office, first, then):
    def content(group_by):
        return payables(logic={"subjects": {"from": "lines", "group_by": group_by}})

    app = TestApp.live(office.api, content(first))
    app.run(lines(**{"INV/7": 10}))
    app.publish(content(then))
    app.run(lines(**{"INV/7": 200}))
    assert office.paid() == []


def test_a_key_that_only_looks_like_another_spelling_stops_nothing(office):
    app = office.app()
    app.run(lines(**{"INV/7": 10}))
    app.run(lines(**{"INV%2F7": 200}))
    assert office.paid() == [("INV/7", 10)]
