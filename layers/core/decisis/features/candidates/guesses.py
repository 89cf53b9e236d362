"""Cards that might settle a held subject as a person did, narrowest first. A trial must bear each one out."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from decisis.core import codec
from decisis.core.compiler.expressions import CompiledCard
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Card
from decisis.core.language.syntax import Node
from decisis.features.reviews.models import Review

AGREEING = 3
"""This many precedents with one answer make a pattern."""

_BLANK = ("null_value", "missing_field")
_TESTS = ("==", "!=", "<", "<=", ">", ">=", "in", "contains", "startsWith", "endsWith", "matches", "similar")


def guesses(logic: Logic, review: Review, agreeing: Sequence[Review], new_id: str) -> Iterator[Card]:
    """A new card can only fail a subject. To pass one, the card that holds it has to change."""
    cards = {card.id: card for card in logic.cards if card.card.on_fail != "warn"}
    outcome = review.answer["outcome"]
    for cause in review.cards_at_fault:
        if (holder := cards.get(cause.rule_id)) is None:
            continue
        if cause.reason in _BLANK:
            yield from _for_blanks(logic, holder, outcome, new_id)
        elif shared := _shared_values(logic, holder, agreeing):
            yield _for_values(holder.card, shared, outcome, new_id)
        # Switching a card off is too wide a step from a case or two, or where a person said what to change.
        corrected = any(each.feedback and each.feedback.correction for each in agreeing)
        may_switch_off = len(agreeing) >= AGREEING and not corrected
        if cause.outcome == "failed" and (outcome == "failed" or may_switch_off):
            yield holder.card.model_copy(update={"on_fail": "warn" if outcome == "passed" else "fail"})


def _for_blanks(logic: Logic, holder: CompiledCard, outcome: str, new_id: str) -> Iterator[Card]:
    """Only the test that meets the blank is given an answer, so the rest of the card still counts."""
    card = holder.card
    for key, tree in (("require", holder.require), ("when", holder.when)):
        tests = [node for node in tree.walk() if node.kind == "call" and node.value in _TESTS] if tree else []
        for test in tests or ([tree] if tree else []):
            for field, present in _presence_checks(logic, test).items():
                sentence = f"{card.sentence} A blank {field} {'passes' if outcome == 'passed' else 'fails'}."
                for guarded in (f"!{present} || {test.text}", f"{present} && {test.text}"):
                    yield card.model_copy(update={key: _spliced(test, guarded), "sentence": sentence.strip()})
    if outcome == "failed":
        for field, present in _presence_of_fields(logic, holder.whole.fields).items():
            scope = card.model_dump(include={"when"}, exclude_none=True)
            yield Card(id=new_id, sentence=f"A blank {field} fails.", require=present, **scope)


def _presence_checks(logic: Logic, test: Node) -> dict[str, str]:
    selects = [node for node in test.walk() if node.kind == "select" and "params" not in node.names]
    through_lets = [
        field for name in sorted(test.names) if name in logic.lets for field in logic.lets[name].fields
    ]
    return {_spoken(node.label): f"has({node.text})" for node in selects} | _presence_of_fields(
        logic, through_lets
    )


def _presence_of_fields(logic: Logic, fields: Sequence[tuple[str, str]]) -> dict[str, str]:
    check = "rows.all(r, has(r{}))" if logic.batch else "has(input{})"
    return {field: check.format(_accessor(field)) for field in _of_subject(logic, fields)}


def _spliced(node: Node, text: str) -> str:
    before, after = node.source[: node.start], node.source[node.end :]
    return f"{before}({text}){after}" if (before + after).strip() else text


def _shared_values(logic: Logic, holder: CompiledCard, agreeing: Sequence[Review]) -> str:
    """A test for the texts that the card read and that were the same in every precedent."""
    rules = [rule for each in agreeing for rule in each.cards_at_fault if rule.rule_id == holder.id]
    evidence = [item for rule in rules for item in rule.evidence]
    tests = []
    for field in _of_subject(logic, holder.whole.fields):
        seen = [item.value for item in evidence if item.locator.endswith(f":{field}")]
        if seen and isinstance(seen[0], str) and seen.count(seen[0]) == len(seen):
            tests.append(f"{'row' if logic.batch else 'input'}{_accessor(field)} == {_literal(seen[0])}")
    return " && ".join(tests)


def _for_values(card: Card, shared: str, outcome: str, new_id: str) -> Card:
    if outcome == "failed":
        when = f"({card.when}) && {shared}" if card.when else shared
        require = card.require if card.on_fail == "review" else "false"
        return Card(
            id=new_id,
            sentence=f"Where {_spoken(shared)}, {card.id} fails with no review.",
            when=when,
            require=require,
        )
    sentence = f"{card.sentence} It passes where {_spoken(shared)}.".strip()
    return card.model_copy(update={"require": f"({shared}) || ({card.require})", "sentence": sentence})


def _of_subject(logic: Logic, fields: Sequence[tuple[str, str]]) -> list[str]:
    subjects = logic.content.logic.subjects
    return [field for read, field in fields if read == (subjects.read if subjects else "input")]


def _spoken(source: str) -> str:
    """A field or a test of fields, for a card's sentence. Quoted texts stay as they are."""
    words = {"row.": "", "input.": "", " == ": " is ", " && ": " and "}
    parts = r'"(?:[^"\\]|\\.)*"|(?<![\w.])(?:row|input)\.| == | && '
    return re.sub(parts, lambda part: words.get(part[0], part[0]), source)


def _accessor(field: str) -> str:
    return f".{field}" if re.fullmatch(r"[A-Za-z_]\w*", field, re.ASCII) else f"[{_literal(field)}]"


def _literal(value: Any) -> str:
    """JSON's escapes are CEL's too, so a subject's text cannot leave its quotes."""
    return codec.encode(value).decode()
