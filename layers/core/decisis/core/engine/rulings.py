"""From the outcomes of a subject's cards to what happens to it. Subjects that fare alike share one ruling."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from decisis.core.verdicts import (
    FAILED,
    INDETERMINATE,
    RULE_OUTCOMES,
    Outcome,
    RuleCounts,
    Subject,
    Summary,
)

if TYPE_CHECKING:
    from decisis.core.content.models import Card, Content

LOW_CONFIDENCE = "auto_execute_above_confidence"
BROKEN_CONTRACT = "output_contract"
UNKNOWN_DECISION = "decision"
_LONGEST_DECISION = 200
_MOST_DECISIONS = 100


class Ruling(msgspec.Struct, frozen=True, array_like=True, cache_hash=True):
    """A `Subject` without its key and outputs. Stored by position, so the order of fields is fixed."""

    rules: tuple[int, ...]
    outcome: Outcome
    decision: str
    auto: bool
    confidence: Decimal
    blocked_by: tuple[str, ...]
    reason_codes: tuple[str, ...]
    held: bool
    loose: bool
    review_card: str | None
    acts: tuple[str, ...]

    def subject(
        self,
        key: str | None,
        outputs: dict[str, Any],
        rule_ids: Sequence[str],
        rows_hash: str = "",
        teams: dict[str, str | None] | None = None,
        if_passed: str | None = None,
    ) -> Subject:
        return Subject(
            key=key,
            outcome=self.outcome,
            decision=self.decision,
            auto=self.auto,
            confidence=self.confidence,
            blocked_by=self.blocked_by,
            reason_codes=self.reason_codes,
            outputs=outputs,
            held=self.held,
            loose=self.loose,
            review_card=self.review_card,
            acts=self.acts,
            rule_outcomes={
                rule: RULE_OUTCOMES[code] for rule, code in zip(rule_ids, self.rules, strict=True)
            },
            rows_hash=rows_hash,
            teams=teams or {},
            if_passed=if_passed,
        )


class Assessment(msgspec.Struct, frozen=True):
    """What the cards say of a subject, before thresholds."""

    rules: tuple[int, ...]
    outcome: Outcome
    decision: str
    reason_codes: tuple[str, ...] = ()
    review_card: str | None = None


def assess(
    content: "Content", cards: Sequence["Card"], rules: tuple[int, ...], *, keyless: bool
) -> Assessment:
    failed = [card for card, code in zip(cards, rules, strict=True) if code == FAILED]
    codes = tuple(card.code for card in failed if card.code)
    decisions = content.logic.decisions
    deciding = next(
        (card for wanted in ("fail", "review") for card in failed if card.on_fail == wanted), None
    )
    if deciding and not keyless:
        review_card = deciding.id if deciding.on_fail == "review" else None
        return Assessment(rules, "failed", deciding.decision or decisions.failed, codes, review_card)
    unsure = (
        code == INDETERMINATE and card.on_fail != "warn" for card, code in zip(cards, rules, strict=True)
    )
    outcome: Outcome = "indeterminate" if keyless or any(unsure) else "passed"
    return Assessment(rules, outcome, decisions.of(outcome), codes)


def as_decision(value: Any) -> str | None:
    """The value of `logic.decision`, if it can be one."""
    return value if type(value) is str and value.strip() and len(value) <= _LONGEST_DECISION else None


def with_decision(content: "Content", assessment: Assessment, decision: str | None) -> Assessment:
    """Where `logic.decision` is unknown, a subject that passed its cards is indeterminate."""
    if assessment.outcome != "passed":
        return assessment
    if decision is None:
        return replace(assessment, outcome="indeterminate", decision=content.logic.decisions.indeterminate)
    return replace(assessment, decision=decision)


def thresholds_missed(content: "Content", confidence: Decimal, outputs: dict[str, Any]) -> tuple[str, ...]:
    """An output that is not a number cannot be shown to stay under its ceiling, so it blocks too."""
    thresholds = content.thresholds
    missed = [] if confidence > thresholds.auto_execute_above_confidence else [LOW_CONFIDENCE]
    for name in sorted(thresholds.ceilings):
        if type(outputs.get(name)) not in (int, Decimal) or outputs[name] > thresholds.ceilings[name]:
            missed.append(f"ceilings.{name}")
    return tuple(missed)


def rule(
    content: "Content",
    assessment: Assessment,
    confidence: Decimal,
    blocked_by: tuple[str, ...],
    *,
    loose: bool,
) -> Ruling:
    held = assessment.outcome == "indeterminate" or bool(blocked_by) or assessment.review_card is not None
    return Ruling(
        rules=assessment.rules,
        outcome=assessment.outcome,
        decision=assessment.decision,
        auto=assessment.outcome == "passed" and not blocked_by,
        confidence=confidence,
        blocked_by=blocked_by,
        reason_codes=assessment.reason_codes,
        held=held,
        loose=loose,
        review_card=assessment.review_card,
        acts=() if held else content.acts_for(assessment.outcome, assessment.decision),
    )


def summarise(counted: Iterable[tuple[Ruling, int]], rule_codes: dict[str, bytes]) -> Summary:
    """`counted` has each ruling with the number of its subjects."""
    outcomes: Counter[Outcome] = Counter()
    auto = 0
    for ruling, count in counted:
        outcomes[ruling.outcome] += count
        auto += count * ruling.auto
    return Summary(
        subjects=outcomes.total(),
        passed=outcomes["passed"],
        failed=outcomes["failed"],
        indeterminate=outcomes["indeterminate"],
        auto=auto,
        rules=[
            RuleCounts(
                rule_id=rule_id, **{name: codes.count(code) for code, name in enumerate(RULE_OUTCOMES)}
            )
            for rule_id, codes in rule_codes.items()
        ],
    )


def count_decisions(counted: Iterable[tuple[Ruling, int]]) -> dict[str, int]:
    """The commonest first. A decision may come from the data, so only so many are named."""
    decisions: Counter[str] = Counter()
    for ruling, count in counted:
        decisions[ruling.decision] += count
    return dict(sorted(decisions.items(), key=lambda each: (-each[1], each[0]))[:_MOST_DECISIONS])
