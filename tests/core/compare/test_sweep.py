import random
from decimal import Decimal

import pytest

from decisis.core.compare.diff import verdict_diff
from decisis.core.compare.sweep import SweepRequest, sweep
from decisis.core.engine.decide import decide
from decisis.core.refusals import Invalid
from decisis.core.shapes import validate
from tests.core.compare.histories import answers_on, batch_app, expecting, lines, random_lines


def request(**body):
    return validate(SweepRequest, {"param": "limit", **body})


@pytest.mark.parametrize("seed", range(12))
def test_each_point_equals_the_verdict_diff_for_its_value(seed):
    chance = random.Random(seed)
    outputs = chance.choice([{}, {"total": "total"}, {"paid": "min([total, params.limit])"}])
    episodes = [(f"r{n}", random_lines(chance)) for n in range(3)]
    expected = expecting(**{f"s{n}": chance.choice(["passed", "failed"]) for n in range(8)})
    values, today = chance.sample(range(300), 5), batch_app(outputs=outputs)
    points = sweep(today, request(values=values), iter(episodes), expected).points
    for value, point in zip(values, points, strict=True):
        moved = batch_app(value, outputs=outputs)
        summaries = [decide(moved, episode).summary for _, episode in episodes]
        assert point.flips == verdict_diff(today, moved, episodes).summary.flipped_subjects
        assert point.acceptance_score == answers_on(moved, expected, episodes).scorecard().score
        for count in ("passed", "failed", "indeterminate", "auto"):
            assert getattr(point, count) == sum(getattr(summary, count) for summary in summaries)


def test_the_stable_range_is_the_values_around_today_with_no_flip():
    body = request(**{"from": 0, "to": 200, "steps": 9})
    swept = sweep(batch_app(), body, [("r", lines(a=50, b=160))], None).model_dump()
    assert [point["flips"] for point in swept["points"]] == [1, 1, 0, 0, 0, 0, 0, 1, 1]
    assert swept["stable_range"] == {"from": 50, "to": 150}


def test_a_range_has_exact_ends():
    values = request(values={"from": Decimal("0.1"), "to": Decimal("0.4"), "steps": 4}).swept()
    assert list(map(str, values)) == ["0.1", "0.2", "0.3", "0.4"]


@pytest.mark.parametrize(
    ("body", "message"),
    [({"values": [1], "param": "limt"}, "Did you mean 'limit'"), ({"from": 1}, "needs either values")],
)
def test_a_wrong_request_is_refused(body, message):
    with pytest.raises(Invalid, match=message):
        sweep(batch_app(), request(**body), [], None)
