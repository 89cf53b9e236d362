"""What a run decided: in counts, per subject, and per card with its reasons."""

from collections import Counter
from decimal import Decimal
from typing import Any, Literal

import msgspec
from pydantic import Field

from decisis.core.shapes import Number, Shape

Outcome = Literal["passed", "failed", "indeterminate"]
RuleOutcome = Literal[Outcome, "not_applicable"]

OUTCOMES: tuple[Outcome, ...] = ("passed", "failed", "indeterminate")
RULE_OUTCOMES: tuple[RuleOutcome, ...] = (*OUTCOMES, "not_applicable")
PASSED, FAILED, INDETERMINATE, NOT_APPLICABLE = range(4)
"""An outcome is kept as one byte, its place in `RULE_OUTCOMES`."""


class RuleCounts(Shape):
    rule_id: str
    passed: int
    failed: int
    indeterminate: int
    not_applicable: int


class TableCounts(Shape):
    table: str
    rows: int
    hits: dict[str, int]
    """By the row's number, from 1. A row that is left out was never hit."""
    unmatched: int
    undecided: int
    """Rows were in conflict, or could not be judged."""

    def added(self, other: "TableCounts") -> "TableCounts":
        hits = Counter(self.hits) + Counter(other.hits)
        return TableCounts(
            table=self.table,
            rows=self.rows,
            hits={row: hits[row] for row in sorted(hits, key=int)},
            unmatched=self.unmatched + other.unmatched,
            undecided=self.undecided + other.undecided,
        )


class Summary(Shape):
    """Only an app with tables or `logic.decision` has `decisions` and `tables`."""

    subjects: int
    passed: int
    failed: int
    indeterminate: int
    auto: int
    rules: list[RuleCounts]
    decisions: dict[str, int] | None = Field(default=None, exclude_if=lambda counts: counts is None)
    tables: list[TableCounts] = Field(default_factory=list, exclude_if=lambda tables: not tables)


class DecidedBy(Shape):
    type: str
    label: str


class Resolution(Shape):
    """What a person made of a subject afterwards. The run's own verdict stays as it was."""

    review_id: str
    outcome: Outcome
    decision: str
    decided_by: DecidedBy
    set_outputs: dict[str, Any] = Field(default_factory=dict)


class Evidence(Shape):
    locator: str
    value: Any
    row: int | None = Field(default=None, exclude_if=lambda row: row is None)
    """The cell's row as a spreadsheet numbers it, where the run was given a CSV file or a workbook."""
    column: str | None = Field(default=None, exclude_if=lambda column: column is None)
    """With `row`, the column's heading, where the field names one."""


class RuleVerdict(Shape):
    rule_id: str
    outcome: RuleOutcome
    reason: str | None
    explanation: str
    evidence: list[Evidence]
    evidence_omitted: int = Field(default=0, exclude_if=lambda count: not count)


class TableVerdict(Shape):
    table: str
    rows: list[int]
    """Those that gave the result, from 1."""
    reason: str | None
    explanation: str
    evidence: list[Evidence]
    evidence_omitted: int = Field(default=0, exclude_if=lambda count: not count)


class Verdict(Shape):
    subject_key: str | None
    outcome: Outcome
    decision: str
    auto: bool
    confidence: Number
    blocked_by: list[str]
    reason_codes: list[str]
    outputs: dict[str, Any]
    rules: list[RuleVerdict]
    tables: list[TableVerdict] = Field(default_factory=list, exclude_if=lambda tables: not tables)
    decision_explanation: str | None = Field(default=None, exclude_if=lambda text: text is None)
    """What `logic.decision` saw."""
    resolution: Resolution | None = Field(default=None, exclude_if=lambda resolution: resolution is None)


class Subject(msgspec.Struct, frozen=True):
    """A verdict without its prose, and what follows from it."""

    key: str | None
    outcome: Outcome
    decision: str
    auto: bool
    confidence: Decimal
    blocked_by: tuple[str, ...]
    reason_codes: tuple[str, ...]
    outputs: dict[str, Any]
    held: bool
    loose: bool
    """It belongs to its run alone: a single decision with no key, or a row with a blank key."""
    review_card: str | None
    acts: tuple[str, ...]
    rule_outcomes: dict[str, RuleOutcome]
    rows_hash: str = ""
    """Of the subject's raw rows, wherever they stand in the file. Only a stored matrix has it."""
    teams: dict[str, str | None] = msgspec.field(default_factory=dict)
    """What `team_from` gave for each card that did not pass, by its id. None where that is unknown."""
    if_passed: str | None = None
    """What `logic.decision` gives, whether or not the subject passed. None where that is unknown."""
