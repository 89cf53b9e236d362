"""What a backtest answers. Each pair of `from` and `to` is the baseline's and the candidate's."""

from decimal import Decimal
from typing import Any, Literal

from pydantic import Field

from decisis.core.compare.sweep_points import Point, StableRange
from decisis.core.shapes import Number, Shape
from decisis.core.verdicts import Outcome, RuleCounts, TableCounts

ABSENT = "absent"
"""Stands for the decision and the outcome of a subject that a side does not have."""

SideName = Literal["baseline", "candidate"]


def _from(**options: Any) -> Any:
    return Field(validation_alias="from", serialization_alias="from", **options)


class MovedCount(Shape):
    before: int = _from(default=0)
    to: int = 0


class MovedSum(Shape):
    """`unknown` counts the subjects for which a side gives no number. They add nothing to that side."""

    before: Number = _from(default=Decimal(0))
    to: Number = Decimal(0)
    unknown: int = 0


class Move(Shape):
    """The subjects that go from one decision to another, or that keep one."""

    before: str = _from()
    to: str
    subjects: int
    labelled: int
    bad: int
    sums: dict[str, MovedSum]


class Segment(Shape):
    value: Any
    subjects: int
    flipped: int
    moves: list[Move]


class CardCounts(Shape):
    passed: int = 0
    failed: int = 0
    indeterminate: int = 0
    not_applicable: int = 0


class MovedCard(Shape):
    """A side that does not evaluate the card is null."""

    rule_id: str
    name: str
    before: CardCounts | None = _from()
    to: CardCounts | None


class MovedTable(Shape):
    """A side that does not have the table is null. Each side numbers the rows as it has them."""

    table: str
    before: TableCounts | None = _from()
    to: TableCounts | None


class Agreement(Shape):
    """The subjects that people decided in reviews, and what the candidate makes of them."""

    reviewed: int
    agreed: int
    disagreed: int
    still_held: int
    rate: Number | None
    """Of those that the candidate settles with no person."""


class UndecidedRun(Shape):
    run_id: str
    sides: list[SideName]
    reason: str
    message: str


class PointSum(Shape):
    sum: Number
    unknown: int


class PointLabels(Shape):
    labelled: int
    bad: int


class BacktestPoint(Point):
    """`flips` counts against the candidate as it is, and `flipped` against the baseline.

    `decisions`, `labels` and each of `sums` go by decision.
    """

    flipped: int = 0
    decisions: dict[str, int] = Field(default_factory=dict)
    sums: dict[str, dict[str, PointSum]] = Field(default_factory=dict)
    labels: dict[str, PointLabels] = Field(default_factory=dict)
    rules: list[RuleCounts] = Field(default_factory=list)


class BacktestSweep(Shape):
    param: str
    current: Number
    points: list[BacktestPoint]
    stable_range: StableRange | None


class BacktestResult(Shape):
    """`runs` includes the `undecided_runs`, of which `undecided` names the first."""

    runs: int
    subjects: int
    flipped: int
    erased: int = 0
    """Subjects that read an erased cell. They are in no other count."""
    moves: list[Move]
    segments: dict[str, list[Segment]]
    rules: list[MovedCard]
    tables: list[MovedTable] = Field(default_factory=list, exclude_if=lambda tables: not tables)
    acts: dict[str, MovedCount]
    reviews: MovedCount
    agreement: Agreement
    sweep: BacktestSweep | None
    undecided_runs: int
    undecided: list[UndecidedRun]
    warnings: list[str]


class FlipSum(Shape):
    before: Number | None = _from()
    to: Number | None


class FlipRow(Shape):
    """`from` and `to` are decisions. `bad` is null for a subject with no label."""

    id: int
    run_id: str
    subject_key: str | None
    before: str = _from()
    to: str
    from_outcome: Literal[Outcome, "absent"]
    to_outcome: Literal[Outcome, "absent"]
    changed: list[str]
    sums: dict[str, FlipSum]
    segments: dict[str, Any]
    bad: bool | None
