import pytest

from tests.api.controls.payables import (
    CFO,
    LIMIT,
    MANAGERS,
    NOT_BLOCKED,
    PAY,
    REJECT,
    answer,
    approval,
    lines,
    payables,
)
from tests.harness.apps import TestApp, ok, refused

ASKING = LIMIT | {"on_fail": "review"}


def ask(client, app, key="a", **more):
    return client.post(f"{app.path}/reviews", json={"question": "Pay it anyway?", "subject_key": key, **more})


@pytest.mark.parametrize("amount", [50_000, "a lot"])
def test_every_approval_is_signed_in_card_order_each_by_another_person(office, amount):
    both, cfo = office.person("Managers", "CFO"), office.person("CFO")
    app = office.app(MANAGERS, CFO, logic={"outputs": {"amount": "50000"}})
    first = office.review(app, lines(a=amount))
    refused(answer(cfo, first), 403, "team_required")
    signed = ok(answer(both, first))
    second = office.review(app)
    assert (office.paid(), app.subjects()["a"]["review_id"]) == ([], second["id"])
    assert (office.team_of(first), office.team_of(second)) == ("Managers", "CFO")
    assert [(each["card"], each["review_id"]) for each in second["context"]["signed"]] == [
        ("large", first["id"])
    ]
    assert (signed["next_review_id"], ok(app.get("/precedents"))["precedents"]) == (second["id"], [])
    refused(answer(both, second), 403, "already_signed")
    ok(answer(cfo, second))
    assert (office.paid(), app.reviews()) == ([("a", 50_000)], [])
    assert ok(app.get("/subjects/summary"))["in_review"] == 0


@pytest.mark.parametrize("refuser", [0, 1])
def test_one_refusal_ends_a_chain(office, refuser):
    people = [office.person("Managers"), office.person("CFO")]
    app = office.app(MANAGERS, CFO, acts=[PAY, REJECT])
    office.settle(app, lines(a=50_000))
    for number, person in enumerate(people[: refuser + 1]):
        ok(answer(person, office.review(app), "failed" if number == refuser else "passed"))
    assert ([act["act"] for act in office.acts()], app.reviews()) == (["reject"], [])


def test_a_correction_starts_the_chain_again(office):
    manager, _ = office.person("Managers"), office.person("CFO")
    app = office.app(MANAGERS, CFO)
    ok(answer(manager, office.review(app, lines(a=50_000))))
    review = office.review(app, lines(a=90_000))
    assert (office.team_of(review), review["context"]["signed"]) == ("Managers", [])


def test_a_single_decision_with_no_key_needs_every_signature_too(office):
    people = [office.person("Managers"), office.person("CFO")]
    cards = [card | {"require": card["require"].replace("row", "input")} for card in (MANAGERS, CFO)]
    content = {"contract": {"acts": [PAY]}, "logic": {"cards": cards, "outputs": {"amount": "input.amount"}}}
    app = TestApp.live(office.api, content)
    run = office.settle(app, {"amount": 50_000})
    for person in people:
        assert (office.paid(), ok(app.get(f"/runs/{run['id']}"))["resolution"]) == ([], None)
        ok(answer(person, office.review(app)))
    assert office.paid() == [(None, 50_000)]
    assert ok(app.get(f"/runs/{run['id']}"))["resolution"]["outcome"] == "passed"


def test_an_override_needs_every_approval_that_the_failed_cards_ask_for(office):
    outsider, manager, cfo = office.person("Other"), office.person("Managers"), office.person("CFO")
    app = office.app(MANAGERS, CFO, NOT_BLOCKED)
    office.settle(app, lines(a=50_000, vendor="Blocked"))
    override = ok(ask(outsider, app, team_id="Other", context={"rules": [], "why": "Urgent"}), 201)
    refused(answer(outsider, override), 403, "team_required")
    assert [rule["rule_id"] for rule in override["context"]["rules"]] == ["large", "huge", "not-blocked"]
    ok(answer(manager, override))
    assert (office.paid(), office.review(app)["context"]["why"]) == ([], "Urgent")
    ok(answer(cfo, office.review(app)))
    assert office.paid() == [("a", 50_000)]


def test_content_names_the_team_for_overrides_and_bars_the_asker(office):
    asker, colleague, outsider = office.person("CFO"), office.person("CFO"), office.person()
    app = office.app(overrides={"team": "CFO", "self_approve": False})
    office.settle(app, lines(a=200))
    override = ok(ask(asker, app), 201)
    refused(answer(outsider, override), 403, "team_required")
    refused(answer(asker, override), 403, "own_request")
    ok(answer(colleague, override))
    assert office.paid() == [("a", 200)]


def test_the_active_version_can_forbid_overrides(office):
    app = office.app()
    office.settle(app, lines(a=200))
    app.publish(payables(overrides="none"))
    refused(ask(office.owner, app), 409, "overrides_disabled")


@pytest.mark.parametrize(
    ("overrides", "status", "reason"),
    [("none", 409, "overrides_disabled"), ({"team": "CFO"}, 403, "person_required")],
)
def test_a_judgment_is_no_way_around_the_rules_for_overrides(office, overrides, status, reason):
    office.person("CFO")
    app = office.app(acts=[PAY, REJECT], overrides=overrides)
    office.settle(app, lines(a=200))
    refused(answer(office.api, office.review(app, lines(a=300))), status, reason)
    assert office.paid() == []


@pytest.mark.parametrize("change", ["blocklist", "price"])
def test_a_pass_covers_only_what_the_person_saw(office, change):
    def terms(blocked=False, price=1):
        return [{"vendor": "Alder", "blocked": blocked, "price": price}]

    office.table("terms", terms())
    app = office.app(
        ASKING,
        {"id": "not-blocked", "require": "!terms[row.vendor].blocked"},
        reads=[{"name": "terms", "kind": "reference_table", "ref": "terms", "key": "vendor"}],
        logic={"outputs": {"amount": "row.amount * terms[row.vendor].price"}},
    )
    ok(answer(office.api, office.review(app, lines(a=200))))
    office.settle(app, lines(a=200))
    assert (app.subjects()["a"]["outcome"], app.reviews()) == ("passed", [])
    changed = terms(blocked=True) if change == "blocklist" else terms(price=2)
    ok(office.api.put("/v1/reference-data/terms", json={"data": changed}))
    review = office.review(app, lines(a=200))
    assert (app.subjects()["a"]["outcome"], review["kind"], office.paid()) == (
        "failed",
        "judgment",
        [("a", 200)],
    )


def test_only_a_person_or_a_change_of_the_cells_read_undoes_a_refusal(office):
    app = office.app(ASKING)
    office.settle(app, lines(a=200, b=200))
    for review in app.reviews():
        ok(answer(office.api, review, "failed"))
    office.settle(app, lines(a=200, b=200, note="Reminder"))
    app.publish(payables(ASKING, NOT_BLOCKED, limit=1000))
    ok(app.run_file(b"vendor;ID;amount;note\nBirch;b;200,00;\nBirch;a;200,00;x\n"), 201)
    assert (office.paid(), app.reviews()) == ([], [])
    assert {(each["outcome"], each["decided_by"]["type"]) for each in app.subjects().values()} == {
        ("failed", "human")
    }
    office.settle(app, lines(a=199, b=200))
    assert office.paid() == [("a", 199)]
    ok(answer(office.owner, ok(ask(office.api, app, "b"), 201)))
    assert office.paid() == [("a", 199), ("b", 200)]


def test_a_refusal_of_a_single_decision_rests_on_the_values_that_its_rules_read(office):
    def content(limit):
        cards = [{"id": "limit", "require": f"input.bill.total <= {limit}", "on_fail": "review"}]
        logic = {"key": "input.no", "cards": cards, "outputs": {"amount": "input.bill.total"}}
        return {"contract": {"acts": [PAY]}, "logic": logic}

    app = TestApp.live(office.api, content(100))
    ok(answer(office.api, office.review(app, {"no": "7", "bill": {"total": 200}}), "failed"))
    app.publish(content(1000))
    office.settle(app, {"no": "7", "total": 1, "bill": {"total": 200.0, "memo": "Again"}})
    assert office.paid() == []
    office.settle(app, {"no": "7", "bill": {"total": 201}})
    assert office.paid() == [("7", 201)]


@pytest.mark.parametrize("kind", ["approval", "resolution"])
def test_team_from_routes_each_subject_and_leaves_the_rest_to_an_owner(office, kind):
    it, outsider = office.person("IT"), office.person()
    office.table("matrix", [{"vendor": "Alder", "team": "IT"}, {"vendor": "Birch", "team": "Nobody"}])
    card = approval("large", 1000, kind=kind, team_from="matrix[row.vendor].team")
    app = office.app(
        card, reads=[{"name": "matrix", "kind": "reference_table", "ref": "matrix", "key": "vendor"}]
    )
    office.settle(
        app, {"lines": [{"id": each, "vendor": each, "amount": 2000} for each in ("Alder", "Birch", "Cedar")]}
    )
    reviews = {review["subject_key"]: review for review in app.reviews()}
    assert office.team_of(reviews["Alder"]) == "IT"
    ok(answer(it, reviews["Alder"]))
    for key in ("Birch", "Cedar"):
        for client in (it, outsider, office.api):
            refused(answer(client, reviews[key]), 403, "owner_required")
    assign = f"/v1/reviews/{reviews['Cedar']['id']}/assign"
    refused(it.post(assign, json={"team_id": "IT"}), 403, "insufficient_tier")
    ok(office.owner.post(assign, json={"team_id": "IT"}))
    ok(answer(it, reviews["Cedar"]))
    ok(answer(office.owner, reviews["Birch"]))
    assert len(office.paid()) == 3


def test_may_set_lets_a_resolver_set_outputs_within_contract_and_ceilings(office):
    manager, cfo = office.person("Managers"), office.person("CFO")
    app = office.app(
        approval("large", 1000, team="Managers", may_set=["amount"]),
        CFO,
        logic={"outputs": {"amount": "row.amount", "vendor": "row.vendor"}},
        thresholds={"ceilings": {"amount": 30_000}},
        output_contract={"type": "object", "properties": {"amount": {"minimum": 1}}},
    )
    run = office.settle(app, lines(a=50_000))
    first = office.review(app)
    for outputs in ({"amount": 30_001}, {"amount": 0}, {"amount": "20"}, {"amount": None}, {"vendor": "Me"}):
        message = refused(answer(manager, first, outputs=outputs), 422, "invalid_values")["message"]
        assert message.startswith("values.outputs")
    ok(answer(manager, first, outputs={"amount": 20_000.5}))
    second = office.review(app)
    assert second["context"]["outputs"]["amount"] == 20_000.5
    refused(answer(cfo, second, outputs={"amount": 1}), 422, "invalid_values")
    ok(answer(cfo, second))
    office.settle(app, lines(a=50_000))
    assert (office.paid(), app.reviews()) == ([("a", 20_000.5)], [])
    assert office.journal(run, "review.resolved")[-1]["data"]["set_outputs"] == {"amount": 20_000.5}
