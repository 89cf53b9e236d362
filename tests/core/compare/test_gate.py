from decimal import Decimal

import pytest

from decisis.core.compare.gate import acceptance_findings, flip_findings
from decisis.core.engine.episode import Episode
from tests.core.compare.histories import NOW, answers_on, batch_app, expecting, lines

HISTORY = [("new", lines(a=150, b=1)), ("old", lines(a=1, c=1))]


def findings(logic, expected, episodes=HISTORY):
    return list(acceptance_findings(answers_on(logic, expected, episodes)))


def test_a_mismatch_fails_the_gate_and_is_carried():
    assert findings(batch_app(), expecting(a="failed")) == []
    (finding,) = findings(batch_app(200), expecting(a="failed"))
    assert [each.subject_key for each in finding.mismatches] == ["a"]


@pytest.mark.parametrize(
    ("expected", "episodes", "message"),
    [
        (expecting(tolerance=1, b="passed", gone="passed"), HISTORY, "cannot be scored"),
        (expecting(b="passed"), [("odd", Episode({}, NOW)), *HISTORY], "could not decide run odd"),
    ],
)
def test_what_cannot_be_scored_fails_the_gate(expected, episodes, message):
    (finding,) = findings(batch_app(), expected, episodes)
    assert message in finding.message


@pytest.mark.parametrize(("bound", "count"), [("0.25", 0), ("0.24999999999999999999999999999999", 1)])
def test_the_share_of_flips_holds_exactly(bound, count):
    assert len(list(flip_findings(Decimal(bound), 1, 4, []))) == count
