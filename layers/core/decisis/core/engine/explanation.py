"""Explanations and evidence: the evaluator again, tracing a few subjects."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Any

from decisis.core import codec
from decisis.core.compiler.expressions import SKIPPED, CompiledCard
from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.engine.rulings import Ruling, as_decision
from decisis.core.engine.subjects import Groups
from decisis.core.engine.table_hits import TableHits
from decisis.core.language.evaluator import Evaluated, Evaluator
from decisis.core.language.overloads import refusal
from decisis.core.language.tables.table import DecisionTable
from decisis.core.language.trail import Trail
from decisis.core.language.values import INVALID, as_json
from decisis.core.unknown import Unknown
from decisis.core.verdicts import Evidence, RuleOutcome, RuleVerdict, Subject, TableVerdict, Verdict

MAX_EVIDENCE = 20
_MAX_QUOTED = 500
_MOST_ROWS = 100


class Explainer:
    """Keeps what is the same for all subjects from one page to the next."""

    def __init__(self, bound: BoundEpisode) -> None:
        self._logic = bound.logic
        self._environment = bound.environment(tracing=True)

    def verdicts(self, subjects: Sequence[Subject], groups: Groups | None) -> list[Verdict]:
        """`groups` holds these subjects and no others. Outcomes are taken from `subjects`."""
        logic, cards = self._logic, self._logic.cards
        evaluator = Evaluator(self._environment, len(subjects), groups.columns if groups else {})
        explained = [*(card.whole for card in cards), *map(logic.lets.get, logic.tables), logic.decision]
        needed = {*logic.tables, *(name for each in explained if each for name in each.lets)}
        lets = {name: evaluator.define(name, let.tree) for name, let in logic.lets.items() if name in needed}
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
        verdicts = list(map(_verdict, subjects, rules))
        for name, compiled in logic.tables.items():
            found = _table_verdicts(compiled.table, lets[name])
            for verdict, own_verdict in zip(verdicts, cycle(found)):
                verdict.tables.append(own_verdict)
        if logic.decision:
            traced = evaluator.run(logic.decision.tree)
            for verdict, value, trail in zip(
                verdicts, traced.column.values, traced.trails or (), strict=True
            ):
                verdict.decision_explanation = _decision_explanation(logic.decision.tree.label, value, trail)
        return verdicts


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


def _table_verdicts(table: DecisionTable, traced: Evaluated) -> Iterator[TableVerdict]:
    """One for each subject, or one for all where the table does not depend on them."""
    counted: dict[tuple[int, ...], set[str]] = {}
    tallies = TableHits(table, traced, len(traced.column.values)).by_subject()
    for value, trail, tally in zip(traced.column.values, traced.trails or (), tallies, strict=True):
        cells = trail.first_cells(MAX_EVIDENCE).items()
        yield TableVerdict(
            table=table.name,
            rows=[table.numbers[row] for row in tally if row >= 0][:_MOST_ROWS],
            reason=value.reason if type(value) is Unknown else None,
            explanation=trail.explanation(value) or "it has no items to look up",
            evidence=[Evidence(locator=locator, value=_quoted(cell)) for locator, cell in cells],
            evidence_omitted=max(trail.count_cells(counted) - MAX_EVIDENCE, 0),
        )


def _decision_explanation(label: str, value: Any, trail: Trail) -> str:
    if type(value) is not Unknown and as_decision(value) is None:
        value = INVALID if type(value) is str else refusal(value)
        value = Unknown(value.reason, label)
    return trail.explanation(value) or f"{label} is the same for all"


def _quoted(cell: Any) -> Any:
    """A long cell is cut, so that a verdict always fits an answer. Its locator leads to the whole."""
    value = as_json(cell)
    text = codec.encode(value).decode() if isinstance(value, list | dict) else value
    return f"{text[:_MAX_QUOTED]}…" if isinstance(text, str) and len(text) > _MAX_QUOTED else value


def verdict_fields(key: str | None, ruled: Subject | Ruling, outputs: dict[str, Any]) -> dict[str, Any]:
    """All but the explanations."""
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
