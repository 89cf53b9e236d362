"""Changes that must not slip past the gate, with nothing made smaller for the test."""

import pytest

from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, refused, varied

LARGE = {"id": "large", "require": "row.quantity <= params.limit"}
APPROVING = varied(LOADS, cards=[LARGE | {"on_fail": "review", "review": {"kind": "approval"}}])


def with_outputs(**outputs):
    return APPROVING | {"logic": APPROVING["logic"] | {"outputs": outputs}}


@pytest.mark.parametrize(
    ("draft", "changed"),
    [
        (varied(APPROVING, acts=[{"name": "bill", "outcome": "failed"}]), {"a": ["acts"], "b": ["acts"]}),
        (varied(APPROVING, cards=[LARGE]), {"b": ["held"]}),
        (with_outputs(other="1"), {key: ["outputs.quantity", "outputs.other"] for key in "ab"}),
    ],
)
def test_a_change_of_acts_approvals_or_outputs_is_a_flip(api, draft, changed):
    app = TestApp.live(api, APPROVING | {"gate": {"max_flipped_share": 0}})
    app.run(loads(a=1, b=200))
    app.draft(draft)
    flips = ok(app.post("/replay/verdict-diff"))["flips"]
    assert {flip["subjectKey"]: flip["changed"] for flip in flips} == changed
    [finding] = refused(app.post("/versions/2/publish"), 409, "gate_failed")["details"]["findings"]
    assert finding["flips"] == flips


def test_flips_older_than_the_last_fifty_runs_are_seen_with_days_and_warned_of_without(api):
    app = TestApp.live(api, CLAIM)
    for amount in [150] * 2 + [1] * 50:
        app.run({"amount": amount})
    app.draft(varied(CLAIM, limit=200, gate={"max_flipped_share": 0.02, "days": 90}))
    assert refused(app.post("/versions/2/publish"), 409, "gate_failed")["message"].startswith("2 of 52")
    [warning] = app.publish(varied(CLAIM, limit=200, gate={"max_flipped_share": 0.02}))["warnings"]
    assert "only the last 50 runs" in warning


def test_a_rule_in_a_let_is_no_easier_to_cover(api):
    scores = []
    for logic in (
        {"cards": [LARGE]},
        {"let": {"small": LARGE["require"]}, "cards": [LARGE | {"require": "small"}]},
    ):
        app = TestApp.live(api, LOADS | {"logic": LOADS["logic"] | logic})
        app.run(loads(low=1, at=100, over=101, far=900))
        ok(app.expect({"subject_key": "far", "expected_outcome": "failed"}))
        scores.append(str(ok(app.post("/acceptance/strength"))["score"]))
    assert scores == ["0.4", "0.4"]
