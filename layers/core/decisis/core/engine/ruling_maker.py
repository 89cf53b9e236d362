"""Gives each subject its ruling: once for each pattern of card outcomes, then for those that stand out."""

from collections.abc import Callable, Collection
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from decisis.core import codec
from decisis.core.compiler.logic import Logic
from decisis.core.engine.evaluation import Findings
from decisis.core.engine.rulings import (
    BROKEN_CONTRACT,
    UNKNOWN_DECISION,
    Assessment,
    Ruling,
    assess,
    rule,
    thresholds_missed,
    with_decision,
)
from decisis.core.engine.run_warnings import pending_cards
from decisis.core.engine.subjects import Groups
from decisis.core.language.lanes import CERTAIN, Notes
from decisis.core.language.values import as_json
from decisis.core.language.vectors import Column


class Rulebook:
    """All that the logic alone settles. Runs meet the same patterns again and again, so it keeps them."""

    def __init__(self, logic: Logic) -> None:
        self._content = content = logic.content
        self._cards = [card.card for card in logic.cards]
        self.keyed = logic.key is not None
        self._loose = not (logic.batch or logic.key)
        self.judges_outputs = bool(content.thresholds.ceilings or content.output_contract)
        self.warnings = pending_cards(logic)
        self.by_cards_alone = not (self.judges_outputs or logic.teams or logic.tables or logic.decision)
        self.alone = lru_cache(maxsize=1024)(self._alone)
        self.usual = lru_cache(maxsize=4096)(self._usual)
        self.decided = lru_cache(maxsize=4096)(self._decided)
        self._assess = lru_cache(maxsize=4096)(self._assessment)
        self._rule = lru_cache(maxsize=4096)(self._ruling)
        self._violation = None
        if content.output_contract:
            from decisis.core.content.json_schema import violation_finder

            self._violation = violation_finder(content.output_contract)

    def breaks_contract(self, encoded: bytes) -> bool:
        return self._violation is not None and self._violation(codec.decode_stored(encoded)) is not None

    def individual(
        self,
        rules: tuple[int, ...],
        keyless: bool,
        confidence: Decimal,
        outputs: dict[str, Any],
        unsure: Collection[str],
        breaks_contract: Callable[[bytes], bool],
        decision: str | None = None,
        adjudicated: tuple[str, ...] = (),
    ) -> Ruling:
        assessment = self._assess(rules, keyless, adjudicated)
        passed = assessment.outcome == "passed"
        blocked = thresholds_missed(self._content, confidence, outputs) if passed else ()
        if self._content.logic.decision is not None:
            assessment = with_decision(self._content, assessment, decision)
            blocked = (UNKNOWN_DECISION, *blocked) if passed and decision is None else blocked
        if self._violation and breaks_contract(
            codec.encode({**as_json(outputs), "decision": assessment.decision})
        ):
            blocked = (*blocked, BROKEN_CONTRACT)
        ruling = self._rule(assessment, confidence, blocked, self._loose or keyless)
        if ruling.acts and unsure:
            blocked = tuple(f"outputs.{name}" for name in unsure)
            ruling = self._rule(assessment, confidence, blocked, ruling.loose)
        return ruling

    def _alone(self, codes: tuple[int, ...]) -> tuple[Column, dict[str, bytes]]:
        """`Result.ruled` and `Result.rules` of a run with one usual subject."""
        rules = {card.id: bytes([code]) for card, code in zip(self._cards, codes, strict=True)}
        return Column([self.usual(*codes)]), rules

    def _usual(self, *rules: int) -> Ruling:
        """For a subject that is certain, has a key, and whose outputs are not judged."""
        return self.individual(rules, False, CERTAIN, {}, (), self.breaks_contract)

    def _decided(self, decision: str | None, *rules: int) -> Ruling:
        """The same, in an app with `logic.decision`."""
        return self.individual(rules, False, CERTAIN, {}, (), self.breaks_contract, decision)

    def _assessment(self, rules: tuple[int, ...], keyless: bool, adjudicated: tuple[str, ...]) -> Assessment:
        cards = [
            card.model_copy(update={"on_fail": "review"}) if card.id in adjudicated else card
            for card in self._cards
        ]
        return assess(self._content, cards, rules, keyless=keyless)

    def _ruling(
        self, assessment: Assessment, confidence: Decimal, blocked: tuple[str, ...], loose: bool
    ) -> Ruling:
        return rule(self._content, assessment, Decimal(codec.plain(confidence)), blocked, loose=loose)


rulebook_of = lru_cache(maxsize=128)(Rulebook)


def make_rulings(
    logic: Logic, groups: Groups | None, key: str | None, findings: Findings, unsure: dict[int, list[str]]
) -> Column:
    book, size = rulebook_of(logic), len(groups.keys) if groups else 1
    keyless = frozenset(groups.keyless if groups else [0] if logic.key and key is None else [])
    codes, confidences = [card.codes for card in findings.cards.values()], _confidences(logic, findings)
    outputs = {name: output.column.values for name, output in findings.outputs.items()}
    breaks_contract = cache(book.breaks_contract) if size > 1 else book.breaks_contract
    decisions, adjudicated = findings.decisions, _adjudicated(logic, findings)

    def individual(subject: int) -> Ruling:
        return book.individual(
            tuple([each[subject] for each in codes]),
            subject in keyless,
            confidences.get(subject, CERTAIN),
            {name: values[subject] for name, values in outputs.items()},
            unsure.get(subject, ()),
            breaks_contract,
            decisions[subject] if decisions else None,
            adjudicated.get(subject, ()),
        )

    if book.judges_outputs:
        return Column(list(map(individual, range(size))))
    exceptions = {subject: individual(subject) for subject in keyless.union(confidences, unsure, adjudicated)}
    if groups and groups.large and not decisions:
        from decisis.core.language.arrays.patterns import by_pattern

        return by_pattern(codes, size, book.usual, exceptions)
    if decisions:
        rulings = list(map(book.decided, decisions, *codes))
    else:
        rulings = list(map(book.usual, *codes)) if codes else [book.usual()] * size
    for subject, ruling in exceptions.items():
        rulings[subject] = ruling
    return Column(rulings)


def _confidences(logic: Logic, findings: Findings) -> dict[int, Decimal]:
    notes = Notes(confidence=dict(findings.decision.notes.confidence) if findings.decision else {})
    for card in logic.cards:
        for subject, confidence in findings.cards[card.id].notes.confidence.items():
            if card.card.on_fail != "warn":
                notes.lower(subject, confidence)
    return notes.confidence


def _adjudicated(logic: Logic, findings: Findings) -> dict[int, tuple[str, ...]]:
    """By subject, the cards that may not fail it with no review, since they rest on a model's answer."""
    found: dict[int, tuple[str, ...]] = {}
    for card in logic.cards if logic.edition.reviews_adjudicated_failures else ():
        if card.card.on_fail == "fail":
            for subject in findings.cards[card.id].notes.adjudicated:
                found[subject] = (*found.get(subject, ()), card.id)
    return found
