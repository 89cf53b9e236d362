"""Adding facts up to the points of a sweep."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import msgspec

from decisis.core.backtest.plan import Plan
from decisis.core.backtest.result import ABSENT, BacktestPoint, BacktestSweep, PointLabels, PointSum
from decisis.core.backtest.sweep_facts import AtPoint, Swept
from decisis.core.compare.sweep import present_value, stable_range
from decisis.core.verdicts import RULE_OUTCOMES, RuleCounts
from decisis.facts.database import Database
from decisis.facts.numbers import Numbers, added

_CardCounts = Counter[tuple[int, int]]
"""Subjects by a card's position and its outcome."""


def sweep_totals(db: Database, plan: Plan, numbers: Sequence[Numbers]) -> BacktestSweep:
    """DuckDB adds up the subjects that go through the sweep alike, and each group goes to every point."""
    assert plan.question.sweep
    columns = [
        [f"at{point}_sum{n}" if name in plan.swept_sums else f"to_sum{n}" for n, name in enumerate(plan.sums)]
        for point in range(len(plan.points))
    ]
    distinct = {column: each for own in columns for column, each in zip(own, numbers, strict=True)}
    sums = "".join(f", {each.sum(column)}, count(*) - count({column})" for column, each in distinct.items())
    points = [BacktestPoint(value=value) for value in plan.values]
    cards = [_CardCounts() for _ in points]
    unswept = _unswept_cards(db, plan)
    query = f"""
        SELECT sweep, count(*), count(bad), count(*) FILTER (bad) {sums}
        FROM counted GROUP BY sweep ORDER BY sweep
    """
    for sweep, subjects, labelled, bad, *totals in db.streamed(query):
        found = {
            column: (each.read(totals[2 * n]), totals[2 * n + 1])
            for n, (column, each) in enumerate(distinct.items())
        }
        states = (state for count, state in msgspec.json.decode(sweep, type=Swept) for _ in range(count))
        for point, counts, own, state in zip(points, cards, columns, states, strict=True):
            if state:
                measured = dict(zip(plan.question.sum, map(found.__getitem__, own), strict=True))
                _add(point, state, subjects, PointLabels(labelled=labelled, bad=bad), measured)
                counts.update(dict.fromkeys(zip(plan.swept_cards, state.rules, strict=False), subjects))
                counts.update(unswept.get(sweep, {}))
    for point, counts in zip(points, cards, strict=True):
        point.rules = [
            RuleCounts(rule_id=card.id, **{name: counts[at, code] for code, name in enumerate(RULE_OUTCOMES)})
            for at, card in enumerate(plan.candidate.logic.cards)
        ]
    param = plan.question.sweep.param
    current = present_value(plan.candidate.logic, param)
    stable = stable_range(points, current) if any(point.decisions for point in points) else None
    return BacktestSweep(param=param, current=current, points=points, stable_range=stable)


def _unswept_cards(db: Database, plan: Plan) -> dict[str, dict[tuple[int, int], int]]:
    """For each group, the cards that are the candidate's at every point."""
    rows = db.rows("""
        SELECT sweep, position - 1, rules[position]::INT, sum(subjects)::BIGINT FROM (
            SELECT sweep, to_rules AS rules, count(*) AS subjects,
                unnest(range(1, strlen(rules) + 1)) AS position
            FROM counted GROUP BY sweep, rules
        ) GROUP BY ALL
    """)
    found: dict[str, dict[tuple[int, int], int]] = {}
    for sweep, position, code, subjects in rows:
        if position not in plan.swept_cards:
            found.setdefault(sweep, {})[position, code] = subjects
    return found


def _add(
    point: BacktestPoint,
    state: AtPoint,
    subjects: int,
    labels: PointLabels,
    sums: dict[str, tuple[Decimal, Any]],
) -> None:
    point.flips += subjects * state.flips
    point.flipped += subjects * state.flipped
    if state.outcome == ABSENT:
        return
    decision = state.decision
    setattr(point, state.outcome, getattr(point, state.outcome) + subjects)
    point.auto += subjects * state.auto
    point.decisions[decision] = point.decisions.get(decision, 0) + subjects
    own = point.labels.setdefault(decision, PointLabels(labelled=0, bad=0))
    own.labelled, own.bad = own.labelled + labels.labelled, own.bad + labels.bad
    for name, (total, unknown) in sums.items():
        so_far = point.sums.setdefault(name, {}).setdefault(decision, PointSum(sum=Decimal(0), unknown=0))
        so_far.sum, so_far.unknown = added([so_far.sum, total]), so_far.unknown + unknown
