import hashlib
import json
from unittest.mock import patch

import pytest
from joserfc import jws
from joserfc.jwk import KeySet

from decisis.core.proof.log import Leaf
from decisis.features.log.sequencer import wake_sequencer
from decisis.features.log.tree import Tree
from decisis.features.runs.lookup import require_run
from decisis.features.runs.pending_leaf import PendingLeaf
from decisis.store.scope import Scope
from tests.api.webhooks.subscribing import add_webhook
from tests.harness.apps import CLAIM, TestApp, ok, refused, together
from tests.harness.log import log_entries, sequenced
from tests.harness.merkle import extends, includes, tree_hash
from tests.harness.receiver import Receiver


def checkpoint(api):
    return ok(api.get("/v1/log/checkpoint"))


def hashes(answer):
    return list(map(bytes.fromhex, answer["proof"]))


def test_every_sealed_run_enters_its_own_workspaces_log_once(stack, api):
    app, other = TestApp.live(api, CLAIM), stack.workspace().api
    runs = together(6, lambda amount: app.run({"amount": amount}))
    dry = app.run({"amount": 1}, dry_run=True)
    refused(api.get(f"/v1/runs/{runs[0]['id']}/inclusion"), 409, "not_in_log_yet")
    sequenced(stack)
    entries, signed = log_entries(api), checkpoint(api)
    assert sorted(each["run_id"] for each in entries) == sorted(run["id"] for run in runs)
    root = tree_hash([each["record_hash"].encode() for each in entries])
    claims = jws.deserialize_compact(
        signed.pop("signature"), KeySet.import_key_set(ok(api.get("/v1/signing-keys")))
    )
    assert json.loads(claims.payload) == signed == {"size": 6, "root": root.hex(), "at": signed["at"]}
    for entry in entries:
        proof = ok(api.get(f"/v1/runs/{entry['run_id']}/inclusion"))
        assert includes(root, 6, proof["index"], entry["record_hash"].encode(), hashes(proof))
    refused(api.get(f"/v1/runs/{dry['id']}/inclusion"), 404)
    assert (checkpoint(other)["root"], log_entries(other)) == (hashlib.sha256().hexdigest(), [])


def test_proofs_hold_across_three_levels_of_tiles(stack, workspace, api):
    scope, data = Scope(workspace.id), [b"%064x" % number for number in range(4200)]
    for start, end in [(0, 1), (1, 64), (64, 2000), (2000, 4096), (4096, 4200)]:
        leaves = [Leaf(run_id="r", app_id="a", record_hash=each.decode()) for each in data[start:end]]
        scope.commit(*Tree(scope).append(leaves))
    run = TestApp.live(api, CLAIM).run({"amount": 1})
    sequenced(stack)
    data = [each["record_hash"].encode() for each in log_entries(api)]
    roots = {size: tree_hash(data[:size]) for size in (0, 1, 63, 64, 65, 4095, 4096, 4097, 4201)}
    assert checkpoint(api)["root"] == roots[4201].hex()
    for old, new in [(old, new) for old in roots for new in (4096, 4201) if old <= new]:
        proof = hashes(ok(api.get("/v1/log/consistency", params={"from": old, "to": new})))
        assert extends(roots[new], new, roots[old], old, proof), (old, new)
    assert includes(roots[4201], 4201, 4200, data[-1], hashes(ok(api.get(f"/v1/runs/{run['id']}/inclusion"))))


@pytest.mark.parametrize(
    ("query", "said"),
    [({}, "from"), ({"from": -1}, "from"), ({"from": 2}, "past"), ({"from": 1, "to": 0}, "larger")],
)
def test_a_proof_between_sizes_that_the_log_never_had_is_refused(stack, api, query, said):
    TestApp.live(api, CLAIM).run({"amount": 1})
    stack.drain()
    assert said in refused(api.get("/v1/log/consistency", params=query), 400, "invalid_query")["message"]


def test_a_leaf_that_is_left_twice_is_appended_once_and_a_sequencer_that_left_comes_back(
    stack, workspace, api
):
    app, scope = TestApp.live(api, CLAIM), Scope(workspace.id)
    first = app.run({"amount": 1})
    sequenced(stack)
    scope.commit(PendingLeaf.of(require_run(scope, first["id"])))
    wake_sequencer(scope)
    sequenced(stack)
    second = app.run({"amount": 1})
    stack.drain()
    assert [each["run_id"] for each in log_entries(api)] == [first["id"], second["id"]]


def test_leaves_and_more_deliveries_than_fit_one_commit_are_dispatched_together(stack, api):
    app = TestApp.live(api, CLAIM)
    with Receiver() as receiver, patch("decisis.edge.worker.logger") as logger:
        for _ in range(3):
            add_webhook(api, receiver, ["app.run.completed"])
        runs = [app.run({"amount": amount})["id"] for amount in range(9)]
        sequenced(stack)
    logger().exception.assert_not_called()  # A batch that fails is done again, one job at a time.
    assert [each["run_id"] for each in log_entries(api)] == runs
    assert sorted(each["data"]["run_id"] for each in receiver.events()) == sorted(runs * 3)


def test_a_checkpoint_goes_out_each_day(stack, api, travel):
    with Receiver() as receiver:
        add_webhook(api, receiver, ["log.checkpoint"])
        TestApp.live(api, CLAIM).run({"amount": 1})
        stack.drain()
        for hours in (23, 2, 1, 24):
            travel(hours * 3600)
            stack.sweep()
    sent = [(each["data"]["size"], each["data"]["root"]) for each in receiver.events()]
    assert sent == [(1, checkpoint(api)["root"])] * 2
