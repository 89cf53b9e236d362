"""An erasure must not call history clean while something that is no longer searched holds the value."""

from decisis.features.pruning import removal
from tests.api.erasure.people import erase
from tests.api.retention.expiring import DAY, as_owner, is_stored, prune
from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok


def test_a_key_that_outlives_its_pruned_run_is_listed(stack, workspace, api, travel):
    app = TestApp.live(api, LOADS)
    run = app.run(loads(jane=1, joe=1))
    stack.drain()
    travel(2 * DAY)
    prune(stack, workspace, app)
    [place] = erase(stack, as_owner(stack, workspace), "Jane")["remaining"]
    assert (place["run_id"], place["locators"]) == (run["id"], ["standing:subject_key"])


def test_a_deleted_table_that_no_run_needs_is_gone_afterwards(stack, workspace, api, owner):
    table = ok(api.post("/v1/reference-data", json={"name": "people", "data": [{"name": "Jane Roe"}]}), 201)
    ok(api.delete(f"/v1/reference-data/{table['id']}"))
    assert erase(stack, owner, "Jane Roe")["remaining"] == []
    assert not is_stored(stack, workspace, "Jane Roe")


def test_it_ends_though_repeated_requests_keep_leaving_objects(stack, api, owner, monkeypatch):
    app, withdraw = TestApp.live(api, CLAIM), removal.withdraw
    for status in (201, 200):
        app.run({"amount": 1}, status, idempotency_key="again")

    def after_a_repeat(*arguments, **options):
        app.run({"amount": 1}, 200, idempotency_key="again")
        withdraw(*arguments, **options)

    monkeypatch.setattr(removal, "withdraw", after_a_repeat)
    erase(stack, owner, "Jane")
    assert not ok(app.get("/retention"))["removing"]
