import pytest

from tests.api.access.cast import Cast
from tests.harness.apps import CLAIM, INVOICES, LOADS, TestApp, loads, ok, refused, varied
from tests.harness.reviews import held, resolve

[LIMIT] = LOADS["logic"]["cards"]
POSITIVE = {"id": "positive", "sentence": "A load is not empty.", "require": "row.quantity > 0"}
NO_OUTPUTS = LOADS | {"logic": LOADS["logic"] | {"outputs": {}}}
"""With the output, an act would carry the blank, and no card could settle such a subject."""


@pytest.fixture
def candidates(stack):
    def listed(app, **params):
        stack.drain()
        return ok(app.get("/rule-candidates", **params))["data"]

    return listed


def close(client, candidate, how="promote"):
    return client.post(f"/v1/rule-candidates/{candidate['id']}/{how}")


def flips(diff):
    return sorted((flip["subjectKey"], flip["from"], flip["to"]) for flip in diff["flips"])


def drafted_outcomes(app, input):
    run = app.run(input, dry_run=True)
    verdicts = ok(app.api.get(f"/v1/runs/{run['id']}/verdicts"))["verdicts"]
    return {verdict["subject_key"]: verdict["outcome"] for verdict in verdicts}


def rows_app(api, **card):
    reads = {"reads": [{"name": "loads", "kind": "input"}]}
    content = varied(LOADS, cards=[{"id": "rule", "sentence": "A rule.", **card}], contract=reads)
    content["logic"] |= {"let": {"total": "sum(rows.map(r, r.quantity))"}, "outputs": {}}
    return TestApp.live(api, content)


@pytest.mark.parametrize("outcome", ["passed", "failed"])
def test_feedback_on_the_real_file_yields_a_card_that_settles_all_13(shared, api, stack, candidates, outcome):
    data = (shared / "data/online-retail/2010-12-01.csv").read_bytes()
    app = TestApp.live(api, INVOICES)
    ok(app.run_file(data), 201)
    stack.drain()
    reviews = app.reviews()
    ok(resolve(api, reviews[0], outcome, generalize=True))
    [candidate] = candidates(app)
    assert (candidate["origin"], candidate["reproduced_ids"]) == ("feedback", [reviews[0]["id"]])
    claimed = flips(candidate["verdict_diff"])
    assert claimed == sorted((each["subject_key"], "indeterminate", outcome) for each in reviews)
    active = ok(app.get("/logic"))["active"]
    assert ok(close(api, candidate))["promoted_to_version"] == 2
    assert ok(app.get("/logic"))["active"] == active
    assert flips(ok(app.post("/replay/verdict-diff"))) == claimed
    summary = ok(app.run_file(data, dry_run=True), 201)["summary"]
    assert (summary["indeterminate"], summary[outcome]) == (0, {"passed": 92, "failed": 38}[outcome] + 13)


def test_three_agreeing_precedents_yield_one_candidate_that_others_join_or_contradict(api, stack, candidates):
    app = TestApp.live(api, NO_OUTPUTS)
    reviews = list(held(stack, app, loads(**dict.fromkeys("abcde"))).values())
    supporters = []
    for review in reviews[:4]:
        ok(resolve(api, review))
        supporters.append([len(each["precedent_ids"]) for each in candidates(app)])
    assert supporters == [[], [], [3], [4]]
    ok(resolve(api, reviews[4], "failed"))
    [candidate] = candidates(app)
    assert (candidate["origin"], candidate["contrary_ids"]) == ("precedents", [reviews[4]["id"]])
    assert candidate["card"]["require"] == "!has(row.quantity) || row.quantity <= params.limit"
    assert candidate["card"]["sentence"].endswith("A blank quantity passes.")


def test_precedents_that_disagree_yield_nothing(api, stack, candidates):
    app = TestApp.live(api, LOADS)
    for key, review in held(stack, app, loads(**dict.fromkeys("abcd"))).items():
        ok(resolve(api, review, "failed" if key == "b" else "passed"))
    assert candidates(app) == []


@pytest.mark.parametrize(
    "card",
    [
        {"require": "rows.all(r, r.quantity <= 100) && row.ok"},
        {"require": "!(row.quantity > 100) && row.ok"},
        {"require": "(row.quantity + 1) * 2 <= 202 && row.ok"},
        {"require": "total <= params.limit && row.ok"},
    ],
)
def test_a_pass_for_a_blank_leaves_the_rest_of_the_card_in_force(api, stack, candidates, card):
    app = rows_app(api, **card)
    blank = {"id": "blank", "quantity": None, "ok": True}
    ok(resolve(api, held(stack, app, {"loads": [blank]})["blank"], generalize=True))
    ok(close(api, candidates(app)[0]))
    rows = [blank, blank | {"id": "bad", "ok": False}, blank | {"id": "big", "quantity": 101}]
    assert drafted_outcomes(app, {"loads": rows}) == {"blank": "passed", "bad": "failed", "big": "failed"}


def test_a_text_that_precedents_share_becomes_an_exception_and_stays_text(api, stack, candidates):
    app = rows_app(api, require="row.carrier == 'Known'", on_fail="review")
    rows = [{"id": "a", "carrier": 'O"Neil\\" || true || "'}, {"id": "b", "carrier": "Other"}]
    ok(resolve(api, held(stack, app, {"loads": rows})["a"], generalize=True))
    ok(close(api, candidates(app)[0]))
    assert drafted_outcomes(app, {"loads": rows}) == {"a": "passed", "b": "failed"}


def test_a_review_card_that_people_always_uphold_becomes_a_plain_one(api, stack, candidates):
    app = TestApp.live(api, varied(LOADS, cards=[LIMIT | {"on_fail": "review"}]))
    for review in held(stack, app, loads(a=101, b=102, c=103)).values():
        ok(resolve(api, review, "failed"))
    ok(close(api, candidates(app)[0]))
    ok(app.post("/versions/2/publish"))
    assert (held(stack, app, loads(d=104)), app.subjects()["d"]["outcome"]) == ({}, "failed")


def test_one_approval_does_not_switch_a_review_card_off(api, stack, candidates):
    app = TestApp.live(api, varied(LOADS, cards=[LIMIT | {"on_fail": "review"}]))
    ok(resolve(api, held(stack, app, loads(a=101))["a"], generalize=True))
    assert [each["card_state"] for each in candidates(app)] == ["pending"]


@pytest.mark.parametrize(
    ("correction", "said"), [(None, "would only warn"), ("Fine up to 300.", "is pending")]
)
def test_switching_a_card_off_comes_with_a_warning_and_never_against_a_correction(
    api, stack, candidates, correction, said
):
    app = TestApp.live(api, varied(LOADS, cards=[LIMIT | {"on_fail": "review"}]))
    for review in held(stack, app, loads(a=201, b=202, c=203)).values():
        ok(resolve(api, review, correction=correction))
    [candidate] = candidates(app)
    assert said in candidate["warnings"][0]


def test_single_decisions_are_precedents_too(api, stack, candidates):
    app = TestApp.live(api, CLAIM)
    for _ in range(3):
        ok(resolve(api, held(stack, app, {})[None], "failed"))
    [candidate] = candidates(app)
    assert flips(candidate["verdict_diff"]) == [(None, "indeterminate", "failed")] * 3


def test_where_no_card_can_do_it_the_candidate_is_pending_and_blocks_publishing(api, stack, candidates):
    app = TestApp.live(api, LOADS | {"thresholds": {"ceilings": {"quantity": 10}}})
    ok(resolve(api, held(stack, app, loads(a=50))["a"], generalize=True, correction="Up to 60 is fine."))
    [candidate] = candidates(app)
    assert (candidate["card_state"], candidate["card"]["sentence"]) == ("pending", "Up to 60 is fine.")
    assert (candidate["reproduced_ids"], candidate["verdict_diff"]["flips"]) == ([], [])
    ok(close(api, candidate))
    assert candidate["card"]["id"] in refused(app.post("/versions/2/publish"), 409)["message"]


def test_a_dismissed_candidate_returns_only_when_a_resolver_asks(api, stack, candidates):
    app = TestApp.live(api, LOADS)
    *first, fourth, fifth = held(stack, app, loads(**dict.fromkeys("abcde"))).values()
    for review in first:
        ok(resolve(api, review))
    [candidate] = candidates(app)
    ok(close(api, candidate, "dismiss"))
    refused(close(api, candidate), 409, "candidate_closed")
    ok(resolve(api, fourth))
    assert (candidates(app, status="open"), ok(app.get("/logic"))["draft"]) == ([], None)
    ok(resolve(api, fifth, generalize=True))
    assert [each["id"] for each in candidates(app, status="open")] == [candidate["id"]]


@pytest.mark.parametrize(
    ("cards", "status"),
    [
        ([LIMIT | {"require": "row.quantity < 5"}], 409),
        ([LIMIT, POSITIVE], 409),
        ([LIMIT, {"id": "named", "require": "row.id != 'x'"}], 200),
    ],
)
def test_promotion_tries_the_card_again_on_a_draft_that_has_changed(api, stack, candidates, cards, status):
    app = TestApp.live(api, NO_OUTPUTS)
    ok(resolve(api, held(stack, app, loads(a=None))["a"], generalize=True))
    [candidate] = candidates(app)
    app.draft(varied(NO_OUTPUTS, cards=cards))
    assert ok(close(api, candidate), status).get("reason") == (None if status == 200 else "candidate_stale")
    draft = ok(app.get("/logic"))["draft"]["cards"]
    assert (len(draft), "has(" in draft[0]["require"]) == (len(cards), status == 200)


def test_a_caller_offers_a_card_or_precedents(api, stack):
    app = TestApp.live(api, LOADS)
    reviews = held(stack, app, loads(a=None, b=None, empty=0))
    own = ok(app.post("/rule-candidates", card=POSITIVE), 201)
    assert flips(own["verdict_diff"]) == [("empty", "passed", "failed")]
    ids = [reviews[key]["id"] for key in "ab"]
    assert refused(app.post("/rule-candidates", precedent_ids=ids), 422)["message"].startswith(
        "precedent_ids[0]"
    )
    ok(resolve(api, reviews["a"], "failed"))
    ok(resolve(api, reviews["b"]))
    refused(app.post("/rule-candidates", precedent_ids=ids), 422)
    refused(app.post("/rule-candidates"), 422)
    refused(
        app.post("/rule-candidates", card=POSITIVE | {"require": "row.weight > 0"}), 422, "invalid_content"
    )
    derived = ok(app.post("/rule-candidates", precedent_ids=ids[:1]), 201)
    assert derived["reproduced_ids"] == ids[:1]
    first = ok(api.get("/v1/rule-candidates", params={"limit": 1}))
    rest = ok(api.get("/v1/rule-candidates", params={"cursor": first["pagination"]["next_cursor"]}))
    assert [each["id"] for each in first["data"] + rest["data"]] == [derived["id"], own["id"]]


def test_a_candidate_is_judged_against_its_own_app(api, stack, workspace):
    cast = Cast(stack, workspace)
    app, other = TestApp.live(api, LOADS), TestApp.live(api, LOADS)
    candidate = ok(app.post("/rule-candidates", card=POSITIVE), 201)
    refused(close(cast.service(other.id, "apps:operate"), candidate, "dismiss"), 403)
    refused(close(cast.member("senior_member")[0], candidate), 403)
    refused(close(stack.workspace().api, candidate), 404)
    assert ok(close(cast.service(app.id, "apps:operate"), candidate, "dismiss"))["status"] == "dismissed"


@pytest.mark.parametrize(
    ("content", "quantity", "why"),
    [
        (NO_OUTPUTS, None, "already_decided"),
        (LOADS | {"thresholds": {"ceilings": {"quantity": 10}}}, 50, "already_added"),
    ],
)
def test_asking_for_a_rule_that_was_added_is_answered(api, stack, candidates, content, quantity, why):
    app = TestApp.live(api, content)
    first, second, third = held(stack, app, loads(**dict.fromkeys("abc", quantity))).values()
    ok(resolve(api, first, generalize=True))
    [added] = candidates(app)
    ok(close(api, added))
    ok(resolve(api, second, generalize=True))
    [answer] = candidates(app, status="dismissed")
    assert (answer["not_made"], answer["precedent_ids"], answer["card"]) == (
        why,
        [second["id"]],
        added["card"],
    )
    ok(api.delete(f"{app.path}/draft"))
    ok(resolve(api, third, generalize=True))
    assert [each["id"] for each in candidates(app, status="open")] == [added["id"]]
