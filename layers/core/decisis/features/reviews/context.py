"""What a review about a subject shows: the verdict, the cards behind it, and who has signed so far."""

from typing import Any

from pydantic import Field

from decisis.core.content.models import Content
from decisis.core.controls.state import Basis, Signature, Step, SubjectState
from decisis.core.shapes import Number, Shape
from decisis.core.verdicts import Outcome, RuleVerdict, Verdict


class CardShown(RuleVerdict):
    sentence: str


class SubjectContext(Shape):
    outcome: Outcome
    decision: str
    if_passed: str | None = Field(default=None, exclude_if=lambda decision: decision is None)
    """The decision that a pass gives, in an app with `logic.decision`."""
    auto: bool
    confidence: Number
    blocked_by: list[str]
    reason_codes: list[str]
    outputs: dict[str, Any]
    version: int
    rules: list[CardShown]
    acted: list[str] = Field(default_factory=list)
    acted_on: Basis | None = Field(default=None, exclude_if=lambda basis: basis is None)
    """Set where the subject has changed since it was acted on."""
    signed: list[Signature] = Field(default_factory=list)
    to_follow: list[Step] = Field(default_factory=list)
    """The approvals that come after this one."""

    @classmethod
    def of(cls, content: Content, state: SubjectState, verdict: Verdict) -> "SubjectContext":
        sentences = {card.id: card.sentence for card in content.logic.cards}
        shown = [
            CardShown(**vars(rule), sentence=sentences.get(rule.rule_id, ""))
            for rule in verdict.rules
            if rule.outcome in ("failed", "indeterminate")
            or (verdict.blocked_by and rule.outcome == "passed")
        ]
        changed = state.inquiry is not None and state.inquiry.cause == "changed"
        return cls(
            outcome=state.outcome,
            decision=state.decision,
            if_passed=state.if_passed,
            auto=verdict.auto,
            confidence=verdict.confidence,
            blocked_by=verdict.blocked_by,
            reason_codes=verdict.reason_codes,
            outputs=state.outputs,
            version=state.version,
            rules=shown,
            acted=state.acted,
            acted_on=state.acted_on if changed else None,
        )
