from decimal import Decimal

import pytest

from decisis.core.compare.acceptance import AcceptanceSet
from decisis.core.compare.gate import gate_findings, score_on_history
from decisis.core.content.models import Gate
from decisis.core.engine.episode import Episode
from decisis.core.shapes import validate
from tests.core.compare.histories import NOW, batch_app, expecting, lines, single_app

ACCEPTANCE = [Gate(acceptance=True)]
HISTORY = [("new", lines(a=150, b=1)), ("old", lines(a=1, c=1))]


def test_a_case_is_decided_on_the_newest_episode_that_holds_its_subject():
    card = score_on_history(batch_app(), expecting(a="failed", c="passed", gone="passed"), HISTORY)
    assert (card.matched, card.skipped, card.passes) == (2, 1, True)


def test_a_decision_case_is_decided_on_its_own_run():
    episodes = [("new", Episode({"amount": 1}, NOW)), ("old", Episode({"amount": 500}, NOW))]
    cases = [{"expected_decision": "hold", "run_id": "old"}, {"expected_decision": "approve"}]
    assert score_on_history(single_app(), validate(AcceptanceSet, {"cases": cases}), episodes).matched == 2


def test_a_mismatch_fails_the_gate_and_is_carried():
    assert gate_findings(ACCEPTANCE, batch_app(), None, expecting(a="failed"), HISTORY) == []
    (finding,) = gate_findings(ACCEPTANCE, batch_app(200), None, expecting(a="failed"), HISTORY)
    assert [each.subject_key for each in finding.mismatches] == ["a"]


@pytest.mark.parametrize(
    ("expected", "episodes", "message"),
    [
        (None, HISTORY, "no acceptance set"),
        (expecting(tolerance=1, b="passed", gone="passed"), HISTORY, "cannot be scored"),
        (expecting(b="passed"), [("odd", Episode({}, NOW)), *HISTORY], "could not decide run odd"),
    ],
)
def test_what_cannot_be_scored_fails_the_gate(expected, episodes, message):
    (finding,) = gate_findings(ACCEPTANCE, batch_app(), None, expected, episodes)
    assert message in finding.message


def test_the_strictest_share_of_flips_holds_exactly():
    def findings(*shares):
        gates = [Gate(max_flipped_share=Decimal(share)) for share in shares]
        return gate_findings(gates, batch_app(200), batch_app(100), None, HISTORY)

    assert findings("0.25") == []
    (finding,) = findings("1", "0.24")
    assert [flip.subject_key for flip in finding.flips] == ["a"]


def test_history_that_cannot_be_compared_fails_the_gate():
    gates = [Gate(max_flipped_share=1)]
    assert len(gate_findings(gates, batch_app(), single_app(), None, [("r", Episode({}, NOW))])) == 1
    assert len(gate_findings(gates, single_app(mode="external"), single_app(), None, [])) == 1
