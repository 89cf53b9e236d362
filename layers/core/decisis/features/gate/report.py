"""What the gate says of a draft."""

from dataclasses import dataclass, field

from decisis.core.compare.acceptance import Scorecard
from decisis.core.compare.gate import Finding
from decisis.core.shapes import Number, Shape


class CountedFlips(Shape):
    """How many subjects of one window of history flip, beside the share that may."""

    flipped: int
    subjects: int
    max_flipped_share: Number
    days: int | None


@dataclass
class GateReport:
    findings: list[Finding] = field(default_factory=list)
    """Why it may not be published."""
    warnings: list[str] = field(default_factory=list)
    cases: Scorecard | None = None
    broken_cases: list[str] = field(default_factory=list)
    """In words, where the gate lets them pass."""
    flips: list[CountedFlips] = field(default_factory=list)
    awaited_backtest: str | None = None
    """The gate has no answer until this one has completed."""
