"""Pruning takes nothing that the subjects of release 0.1.0 rest on."""

import zipfile

import pytest

from decisis.features.apps.catalog import every_app_id
from decisis.features.apps.deleted import DeletedApp
from decisis.features.standing.subjects import all_standings
from decisis.store import keys
from decisis.store.records import Remove
from decisis.store.scope import Scope
from decisis.store.upgrade import Upgrade
from decisis_local.stack.options import LOCAL_OWNER
from tests.compatibility.misread import DATA, XLSX, coded
from tests.compatibility.record import RELEASES
from tests.compatibility.test_misread import paid, stored  # noqa: F401
from tests.harness.apps import CLAIM, TestApp, ok
from tests.harness.log import log_entries, sequenced
from tests.harness.stack import EmbeddedStack


@pytest.fixture
def stack(data, tmp_path):
    with zipfile.ZipFile(data) as archive:
        archive.extractall(tmp_path)
    with EmbeddedStack.open(tmp_path) as opened:
        yield opened


def prune_all(stack, travel, *slugs):
    """The upgrade has not started when the retention is set."""
    travel(400 * 86_400)
    api = stack.client(stack.session(LOCAL_OWNER))
    for slug in slugs:
        ok(api.put(f"/v1/apps/{slug}/retention", json={"days": 1}))
    stack.drain()
    assert not any(run["pruned_at"] for run in ok(api.get(f"/v1/apps/{slugs[0]}/runs"))["runs"])
    for _ in range(2):
        stack.sweep(restarted=True)
    return api


@pytest.mark.parametrize("data", [DATA])
def test_a_subject_that_was_paid_under_a_misread_key_is_not_paid_again(stack, travel, paid):  # noqa: F811
    app = stored(stack.client(stack.session(LOCAL_OWNER)), "zeros")
    ok(app.api.post(f"/v1/reviews/{app.reviews()[0]['id']}/cancel"))
    app.api = prune_all(stack, travel, "zeros")
    assert all(run["pruned_at"] for run in ok(app.get("/runs"))["runs"])
    ok(app.run_file(coded(4711, 815), XLSX), 201)
    assert paid() == ["000815"]


@pytest.mark.parametrize("data", [RELEASES / "0.1.0/data.zip"])
def test_its_reviews_keep_or_follow_their_runs_and_peoples_decisions_need_no_run(stack, travel):
    api = prune_all(stack, travel, "loads", "claims", "invoice-approval")
    assert ok(api.get("/v1/apps/loads/retention"))["last_pruning"]["kept"] == {
        "acceptance_case": 1,
        "open_review": 1,
    }
    scope = Scope(ok(api.get("/v1/me"))["workspace_id"])
    answered = [each for app in every_app_id(scope) for each in all_standings(scope, app) if each.by_person]
    assert answered and all(each.occasion for each in answered)
    [waiting] = ok(api.get("/v1/apps/loads/reviews", params={"status": "open"}))["reviews"]
    ok(api.post(f"/v1/reviews/{waiting['id']}/resolve", json={"values": {"outcome": "failed"}}))
    ok(api.put("/v1/apps/loads/retention", json={"days": 1}))
    stack.drain()
    assert {bool(each["pruned_at"]) for each in ok(api.get("/v1/apps/loads/reviews"))["reviews"]} == {True}


@pytest.mark.parametrize("data", [RELEASES / "0.1.0/data.zip"])
def test_the_upgrade_finds_deleted_apps_and_can_be_repeated(stack):
    api = stack.client(stack.session(LOCAL_OWNER))
    scope, app = Scope(ok(api.get("/v1/me"))["workspace_id"]), TestApp.live(api, CLAIM)
    ok(api.delete(app.path))
    sequenced(stack)
    entries = log_entries(api)
    scope.commit(
        Remove(scope.get(DeletedApp, keys.DELETED_APPS.at(app.id))), Remove(scope.get(Upgrade, keys.UPGRADE))
    )
    assert app.id not in every_app_id(scope)
    sequenced(stack)
    assert app.id in every_app_id(scope)
    assert log_entries(api) == entries
