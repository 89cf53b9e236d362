from decimal import Decimal

import pytest

from decisis.core.compare.replay import replay_run, summarize
from decisis.core.engine.decide import decide
from decisis.core.engine.episode import Episode
from decisis.core.refusals import Invalid
from tests.core.compare.histories import NOW, batch_app, lines, single_app

RULES = {"type": "rules", "label": "v1"}


def test_each_run_gets_one_of_four_verdicts_and_only_two_count_for_agreement():
    outputs = {"total": "total", "due": "now + duration('24h')"}
    then, now = batch_app(100, outputs=outputs), batch_app(200, outputs=outputs)
    rows = [
        replay_run(now, "r", episode, decide(then, episode).subjects, RULES, batch=True)
        for episode in (lines(a=Decimal("1.50")), lines(a=150, b=160, c=1))
    ]
    rows += [
        replay_run(now, "r", lines(a=1), None, None, batch=True),
        replay_run(now, "r", Episode({}, NOW), [], RULES, batch=True),
    ]
    assert [(row.verdict, row.changed_subjects) for row in rows] == [
        ("same", 0),
        ("changed", 2),
        ("original_missing", 0),
        ("replay_error", 0),
    ]
    assert "lines" in rows[3].error
    summary = summarize(rows, skipped_no_package=3)
    assert (summary.replayed, summary.skipped_no_package, summary.agreement_rate) == (4, 3, Decimal("0.5"))
    assert summarize(rows[2:], 0).agreement_rate is None


def test_a_single_decision_shows_both_outcomes_and_what_would_block_it():
    episode = Episode({"amount": 150}, NOW)
    cautious = single_app("true", thresholds={"auto_execute_above_confidence": 1})
    row = replay_run(
        cautious, "r", episode, decide(single_app(), episode).subjects, RULES, batch=False
    ).model_dump()
    assert row["original"] == {"outcome": "failed", "decision": "hold", "decided_by": RULES}
    assert (row["replayed"]["outcome"], row["replayed"]["blocked_by"]) == (
        "passed",
        ["auto_execute_above_confidence"],
    )


def test_an_external_version_cannot_replay():
    with pytest.raises(Invalid, match="External"):
        replay_run(single_app(mode="external"), "r", Episode({}, NOW), None, None, batch=True)
