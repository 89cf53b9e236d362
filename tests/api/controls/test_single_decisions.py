import json

from tests.api.controls.payables import PAY, answer, lines
from tests.api.webhooks.subscribing import add_webhook
from tests.harness.apps import TestApp, ok, refused
from tests.harness.receiver import Receiver

SMALL = {"id": "small", "require": "input.amount <= 100", "on_fail": "review"}
NEW = {"id": "new", "require": "!(input.no in seen)"}


def invoices(*cards, key="input.no", reading=None):
    reads = [{"name": "seen", "kind": "app", "ref": reading, "key": "subject_key"}] if reading else []
    logic = {"cards": list(cards), "outputs": {"amount": "input.amount"}, **({"key": key} if key else {})}
    return {"contract": {"reads": reads, "acts": [PAY]}, "logic": logic}


def test_a_key_gives_a_single_decision_a_history_and_acts_that_fire_once(office):
    app = TestApp.live(office.api, invoices(SMALL))
    for _ in range(3):
        office.settle(app, {"no": "INV-7", "amount": 10})
    assert office.paid() == [("INV-7", 10)]
    assert len(ok(app.get("/subjects/INV-7/history"))["data"]) == 3
    run = office.settle(app, {"no": "INV-8", "amount": 200})
    ok(answer(office.api, office.review(app)))
    assert ok(app.get(f"/runs/{run['id']}"))["resolution"]["decision"] == "approve"
    assert office.settle(app, {"amount": 10})["outcome"] == "indeterminate"
    assert (office.paid()[1:], sorted(app.subjects())) == ([("INV-8", 200)], ["INV-7", "INV-8"])


def test_an_act_says_the_same_with_a_fan_out_and_without_one(api, stack):
    outputs = {"third": "input.amount / 3", "due": "date('2027-01-31')", "parts": "[{'a': input.amount}]"}
    with Receiver() as receiver:
        add_webhook(api, receiver)
        for key in ("input.no", None):
            content = invoices(SMALL, key=key)
            content["logic"]["outputs"] = outputs
            TestApp.live(api, content).run({"no": "INV-7", "amount": 10.5})
            stack.drain()
        keyed, keyless = (each["data"] for each in receiver.events("app.action.execute"))
    for act in (keyed, keyless):
        assert act.pop("decided_by") == {"type": "rules", "label": f"{act['app']} v1"}
    differing = {name for name in keyed | keyless if keyed[name] != keyless[name]}
    assert differing == {"app", "app_id", "run_id", "subject_key", "idempotency_key"}


def test_a_single_decision_that_reads_itself_sees_earlier_runs_or_is_not_published(office):
    keyless = TestApp(office.api, invoices(NEW, key=None, reading="keyless"), "keyless")
    refused(keyless.post("/versions/1/publish"), 409, "key_required")
    app = TestApp.live(office.api, invoices(NEW, reading="invoices"), "invoices")
    runs = [app.post("/runs", input={"no": "INV-7", "amount": 10}).json() for _ in range(3)]
    assert office.paid() == [("INV-7", 10)]
    assert [ok(app.get(f"/runs/{run['id']}"))["outcome"] for run in runs] == ["passed", "failed", "failed"]


def test_the_diff_names_a_single_decision_by_its_key_if_it_has_one(office):
    for key, named in (("input.no", "INV-7"), (None, None)):
        app = TestApp.live(office.api, invoices(SMALL, key=key))
        office.settle(app, {"no": "INV-7", "amount": 10})
        app.draft(invoices({"id": "small", "require": "false"}, key=key))
        assert [flip["subjectKey"] for flip in ok(app.post("/replay/verdict-diff"))["flips"]] == [named]


def test_a_read_of_an_app_freezes_only_the_keys_that_it_looks_up(office, stack):
    ledger = office.app(acts=[])
    office.settle(ledger, lines(**{f"s{n}": 1 for n in range(30)}))
    app = TestApp.live(office.api, invoices(NEW, reading=ledger.slug))
    run = office.settle(app, {"no": "s7", "amount": 10})
    assert (run["outcome"], office.settle(app, {"no": "s30", "amount": 10})["outcome"]) == (
        "failed",
        "passed",
    )
    record = ok(office.api.get(f"/v1/runs/{run['id']}/record"))["record"]
    episode = json.loads(stack.local.backend.ledger.read(record["workspace_id"], record["episode_hash"]))
    assert episode["reads"]["seen"]["table"]["size"] == 1
    replay = ok(app.post("/replays", versionSelector="active", window={}))
    assert replay["summary"]["same"] == 2
    app.draft(invoices({"id": "new", "require": "!('s8' in seen)"}, reading=ledger.slug))
    diff = ok(app.post("/replay/verdict-diff"))
    assert (diff["runsCompared"], diff["flips"]) == (0, [])
    assert "the key 's8'" in diff["warnings"][0]


def test_giving_an_app_its_first_key_warns_that_earlier_decisions_are_not_known(office):
    app = TestApp.live(office.api, invoices(SMALL, key=None))
    [warning] = app.publish(invoices(SMALL))["warnings"]
    assert "before logic.key" in warning
