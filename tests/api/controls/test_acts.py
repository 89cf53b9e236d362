import pytest

from decisis.features.fanout.chunks import fan_out
from decisis.features.runs.lookup import pending_fan_outs
from decisis.store import keys
from decisis.store.records import Record, Remove
from decisis.store.scope import Scope
from decisis.store.timers import Job
from tests.api.controls.payables import LIMIT, NOT_BLOCKED, PAY, REJECT, answer, lines, payables
from tests.harness.apps import CLAIM, TestApp, ok, refused
from tests.harness.receiver import reply

SIXTY = [f"s{n:02}" for n in range(60)]


def test_a_repeating_act_pays_a_change_once_and_only_after_its_review(office):
    app = office.app(acts=[PAY | {"repeat": True}])
    office.settle(app, lines(a=10))
    review = office.review(app, lines(a=20))
    assert office.paid() == [("a", 10)]
    ok(answer(office.api, review))
    assert office.paid() == [("a", 10), ("a", 20)]
    ok(answer(office.owner, ok(app.post("/reviews", question="Again?", subject_key="a"), 201)))
    assert len({act["idempotency_key"] for act in office.acts()}) == len(office.acts()) == 2


def test_a_rejected_subject_that_is_corrected_is_paid_only_once_its_review_passes_it(office):
    app = office.app(acts=[PAY, REJECT])
    office.settle(app, lines(a=200))
    review = office.review(app, lines(a=20))
    assert [act["act"] for act in office.acts()] == ["reject"]
    ok(answer(office.api, review))
    assert [act["act"] for act in office.acts()] == ["reject", "pay"]


@pytest.mark.parametrize("corrected", [SIXTY, SIXTY[:7], SIXTY[:1]], ids=["all", "a few", "one"])
@pytest.mark.parametrize("first", [SIXTY, SIXTY[:1]], ids=["of sixty", "of one"])
def test_a_sealed_correction_stops_an_older_run_that_has_not_yet_paid(office, first, corrected):
    app = office.app()
    app.run(lines(**dict.fromkeys(first, 10)))
    app.run(lines(**dict.fromkeys(corrected, 200)))
    assert sorted(office.paid()) == [(key, 10) for key in first if key not in corrected]
    assert {app.subjects()[key]["outcome"] for key in corrected} == {"failed"}


def test_a_blank_key_of_a_newer_run_supersedes_nobody(office):
    app = office.app()
    app.run(lines(**{"row:0": 10}))
    app.run({"lines": [{"id": None, "amount": 1}, *lines(**dict.fromkeys(SIXTY, 200))["lines"]]})
    assert office.paid() == [("row:0", 10)]


def test_an_old_review_cannot_pay_a_subject_that_a_sealed_run_has_failed(office):
    app = office.app(thresholds={"ceilings": {"amount": 5}})
    review = office.review(app, lines(a=10))
    app.run(lines(a=200))
    refused(answer(office.api, review), 409, "subject_superseded")
    assert (office.paid(), app.reviews(), app.subjects()["a"]["outcome"]) == ([], [], "failed")


def test_disable_stops_the_acts_that_have_not_left_and_enable_sends_them(office, travel):
    app = office.app()

    def disabling(peer):
        ok(app.post("/disable"))
        reply(204)(peer)

    office.receiver.answer(disabling, 204)
    app.run(lines(**dict.fromkeys(SIXTY, 10)))
    assert len(office.paid()) == 1
    travel(4000)
    office.stack.sweep()
    waiting = ok(office.api.get(f"/v1/webhooks/{office.webhook['id']}/deliveries?status=pending&limit=200"))
    assert len(office.paid()) == 1
    assert {(each["held"], len(each["attempts"])) for each in waiting["data"]} == {(True, 0)}
    ok(app.post("/enable"))
    assert sorted(office.paid()) == [(key, 10) for key in SIXTY]


@pytest.mark.parametrize("stage", ["before fan-out", "in the outbox", "between retries", "held"])
def test_a_delete_counts_the_acts_that_have_not_left_or_journals_them(office, workspace, stage, travel):
    app = office.app()
    office.review(app, lines(old=1, held=None))
    office.receiver.answer(503)
    run = app.run(lines(old=1, a=1, b=2, c=200))
    if stage == "in the outbox":
        scope = Scope(workspace.id)
        [work] = pending_fan_outs(scope, app.id)
        fan_out(Job(timer="fan_out", rev=work.revision, **scope.address(work.key())._asdict()))
    elif stage != "before fan-out":
        office.stack.drain()
    if stage == "held":
        ok(app.post("/disable"))
        travel(61)
        office.stack.sweep()
    sent = len(office.receiver.requests)
    assert refused(office.owner.delete(app.path), 409, "acts_pending")["details"]["count"] == 2
    ok(office.owner.delete(app.path, params={"drop_acts": True}))
    travel(20_000)
    office.stack.sweep()
    dropped = office.journal(run, "acts.dropped")
    assert sorted(act["subject_key"] for each in dropped for act in each["data"]["acts"]) == ["a", "b"]
    assert {each["actor"]["type"] for each in dropped} == {"session"}
    assert (len(office.receiver.requests), app.reviews(), len(app.reviews("cancelled"))) == (sent, [], 1)
    for letter in ok(office.api.get("/v1/delivery/dlq"))["data"]:
        refused(office.api.post(f"/v1/delivery/dlq/{letter['id']}/replay"), 409, "app_deleted")


@pytest.mark.parametrize("spellings", [("id", ["id"]), (["id"], "id")])
def test_a_subject_stays_one_when_a_version_spells_its_key_otherwise(office, spellings):
    before, after = (payables(logic={"subjects": {"from": "lines", "group_by": each}}) for each in spellings)
    app = TestApp.live(office.api, before)
    office.settle(app, lines(**{"INV/2026/7": 10}))
    [key] = app.subjects()
    assert any("other keys" in warning for warning in app.publish(after)["warnings"])
    office.settle(app, lines(**{"INV/2026/7": 10}))
    review = office.review(app, lines(**{"INV/2026/7": 20}))
    ok(answer(office.api, review, "failed"))
    assert (office.paid(), list(app.subjects())) == ([(key, 10)], [key])
    [verdict] = ok(office.api.get(f"/v1/runs/{review['run_id']}/verdicts"))["verdicts"]
    assert verdict["resolution"]["outcome"] == "failed"
    assert app.publish(after | {"fallback": "none"})["warnings"] == []


def test_two_keys_that_only_look_like_spellings_of_one_are_two_subjects(office):
    app = office.app()
    for key in ("A%2F1", "A/1"):
        office.settle(app, lines(**{key: 10}))
    assert office.paid() == [("A%2F1", 10), ("A/1", 10)]


def test_a_decision_that_is_resent_after_a_restore_has_the_same_act_key(office, workspace):
    app = TestApp.live(office.api, CLAIM)
    first = office.settle(app, {"amount": 5}, idempotency_key="claim-7")

    class Claim(Record):
        def key(self):
            return keys.idempotency(app.id, "live", "claim-7")

    # A backup from before the first run knows nothing of its key.
    scope = Scope(workspace.id)
    scope.commit(Remove(scope.get(Claim, Claim().key())))
    assert office.settle(app, {"amount": 5}, idempotency_key="claim-7")["id"] != first["id"]
    office.settle(app, {"amount": 5}, idempotency_key="claim-8")
    again, once_more, other = (act["idempotency_key"] for act in office.acts())
    assert again == once_more != other


@pytest.mark.parametrize("row", [{"limit": "n/a"}, {"limit": 5, "_confidence": {"limit": 0.05}}])
def test_an_act_never_carries_an_unknown(office, row):
    content = payables(LIMIT, logic={"outputs": {"amount": "row.amount", "limit": "row.limit", "no": "null"}})
    content["contract"]["reads"][0]["fields"]["limit"] = "number"
    app = TestApp.live(office.api, content)
    rows = [
        {"id": "a", "amount": 1} | row,
        {"id": "b", "amount": 2, "limit": 5},
        {"id": "c", "amount": 200} | row,
    ]
    run = office.settle(app, {"lines": rows})
    assert office.paid() == [("b", 2)]
    assert office.review(app)["context"]["blocked_by"] == ["outputs.limit"]
    assert run["warnings"] == ["The output 'limit' is unknown or unsure for 1 subjects, first c."]


def test_an_unknown_output_makes_a_failed_subject_no_easier_to_pass(office):
    app = office.app(NOT_BLOCKED, acts=[PAY, REJECT])
    review = office.review(app, lines(a="n/a", vendor="Blocked"))
    refused(answer(office.api, review), 403, "person_required")
