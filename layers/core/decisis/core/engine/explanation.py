"""Explanations and evidence: the evaluator again, tracing a few subjects."""

from collections.abc import Sequence
from typing import Any

from decisis.core import codec
from decisis.core.compiler.expressions import SKIPPED, CompiledCard
from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.engine.rulings import Ruling
from decisis.core.engine.subjects import Groups
from decisis.core.language.evaluator import Evaluator
from decisis.core.language.overloads import refusal
from decisis.core.language.trail import Trail
from decisis.core.language.values import as_json
from decisis.core.unknown import Unknown
from decisis.core.verdicts import Evidence, RuleOutcome, RuleVerdict, Subject, Verdict

MAX_EVIDENCE = 20
_MAX_QUOTED = 500


class Explainer:
    """Keeps what is the same for all subjects from one page to the next."""

    def __init__(self, bound: BoundEpisode) -> None:
        self._logic = bound.logic
        self._environment = bound.environment(tracing=True)

    def verdicts(self, subjects: Sequence[Subject], groups: Groups | None) -> list[Verdict]:
        """`groups` holds these subjects and no others. Outcomes are taken from `subjects`."""
        cards = self._logic.cards
        evaluator = Evaluator(self._environment, len(subjects), groups.columns if groups else {})
        for name, let in self._logic.lets.items():
            if any(name in card.whole.lets for card in cards):
                evaluator.define(name, let.tree)
        rules: list[list[RuleVerdict]] = [[] for _ in subjects]
        for card in cards:
            traced = evaluator.run(card.whole.tree)
            counted: dict[tuple[int, ...], set[str]] = {}
            for subject, own, value, trail in zip(
                subjects, rules, traced.column.values, traced.trails or (), strict=True
            ):
                own.append(
                    _rule_verdict(
                        card, subject.rule_outcomes[card.id], value, trail, trail.count_cells(counted)
                    )
                )
        return list(map(_verdict, subjects, rules))


def unexplained(subject: Subject) -> Verdict:
    """The verdict of a subject that no card decided."""
    rules = [
        RuleVerdict(rule_id=rule_id, outcome=outcome, reason=None, explanation="decided outside", evidence=[])
        for rule_id, outcome in subject.rule_outcomes.items()
    ]
    return _verdict(subject, rules)


def _rule_verdict(
    card: CompiledCard, outcome: RuleOutcome, value: Any, trail: Trail, count: int
) -> RuleVerdict:
    if value is not SKIPPED and type(value) not in (bool, Unknown):
        value = Unknown(refusal(value).reason, card.require.label)
    deciding = card.when if card.when and value is SKIPPED else card.require
    cells = trail.first_cells(MAX_EVIDENCE).items()
    return RuleVerdict(
        rule_id=card.id,
        outcome=outcome,
        reason=value.reason if type(value) is Unknown else None,
        explanation=trail.explanation(value) or f"{deciding.label} is {'true' if value is True else 'false'}",
        evidence=[Evidence(locator=locator, value=_quoted(cell)) for locator, cell in cells],
        evidence_omitted=max(count - MAX_EVIDENCE, 0),
    )


def _quoted(cell: Any) -> Any:
    """A long cell is cut, so that a verdict always fits an answer. Its locator leads to the whole."""
    value = as_json(cell)
    text = codec.encode(value).decode() if isinstance(value, list | dict) else value
    return f"{text[:_MAX_QUOTED]}…" if isinstance(text, str) and len(text) > _MAX_QUOTED else value


def verdict_fields(key: str | None, ruled: Subject | Ruling, outputs: dict[str, Any]) -> dict[str, Any]:
    """All but `rules`."""
    return {
        "subject_key": key,
        "outcome": ruled.outcome,
        "decision": ruled.decision,
        "auto": ruled.auto,
        "confidence": ruled.confidence,
        "blocked_by": list(ruled.blocked_by),
        "reason_codes": list(ruled.reason_codes),
        "outputs": outputs,
    }


def _verdict(subject: Subject, rules: list[RuleVerdict]) -> Verdict:
    return Verdict(**verdict_fields(subject.key, subject, subject.outputs), rules=rules)
