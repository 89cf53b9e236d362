"""Who must answer before a subject passes, and what they may change."""

from decimal import Decimal
from typing import Any

from decisis.core.content.models import Card, Content, Overrides, Routing
from decisis.core.controls.state import Cause, Inquiry, Step
from decisis.core.shapes import Problem, invalid
from decisis.core.verdicts import Subject

_AT_FAULT = ("failed", "indeterminate")


def faults_of(content: Content, subject: Subject) -> list[str]:
    ignored = {card.id for card in content.logic.cards if card.on_fail == "warn"}
    cards = [
        f"card {card_id} {outcome}"
        for card_id, outcome in subject.rule_outcomes.items()
        if outcome in _AT_FAULT and card_id not in ignored
    ]
    return [*cards, *subject.blocked_by, *([subject.outcome] if subject.outcome in _AT_FAULT else [])]


def inquiry_for(content: Content, subject: Subject, cause: Cause, overrides: Overrides | None) -> Inquiry:
    """To pass a subject that the rules failed outright is an override, however the question came up."""
    steps = approval_steps(content, subject)
    overriding = cause == "override" or _failed_outright(content, subject)
    if overriding and overrides and overrides.team and all(step.team != overrides.team for step in steps):
        steps.append(Step(kind="approval", team=overrides.team))
    return Inquiry(
        cause=cause,
        steps=steps or [_only_step(content, subject, cause)],
        may_pass=overrides is not None or not overriding,
    )


def _failed_outright(content: Content, subject: Subject) -> bool:
    """A subject with a blank key is indeterminate whatever it fails, so its cards count too."""
    lenient = {card.id for card in content.logic.cards if card.on_fail != "fail"}
    failed = {card_id for card_id, outcome in subject.rule_outcomes.items() if outcome == "failed"}
    return bool(failed - lenient) or (subject.outcome == "failed" and subject.review_card is None)


def approval_steps(content: Content, subject: Subject) -> list[Step]:
    """A card that could not be decided may have failed, so it needs its approval too.

    That is every card, where an outside decider has left the subject undecided and spoken of none.
    """
    unheard = subject.outcome == "indeterminate" and not subject.rule_outcomes
    return [
        _step(card, card.review, subject)
        for card in content.logic.cards
        if card.review
        and card.review.kind == "approval"
        and card.on_fail != "warn"
        and (not card.paused if unheard else subject.rule_outcomes.get(card.id) in _AT_FAULT)
    ]


def _only_step(content: Content, subject: Subject, cause: Cause) -> Step:
    card = next((card for card in content.logic.cards if card.id == subject.review_card), None)
    step = _step(card, card.review or Routing(), subject) if card else Step(kind="resolution")
    # But for its unsure output, such a subject would be settled, and only an override could pass it.
    only_unsure = subject.outcome == "failed" and any(
        each.startswith("outputs.") for each in subject.blocked_by
    )
    if cause == "override" or only_unsure:
        step.kind = "approval"
    elif cause == "changed":
        step.kind = "judgment"
    return step


def _step(card: Card, routing: Routing, subject: Subject) -> Step:
    return Step(
        kind=routing.kind,
        card=card.id,
        team=routing.team or subject.teams.get(card.id),
        by_expression=routing.team_from is not None,
        may_set=routing.may_set or [],
    )


def check_set_outputs(
    content: Content, step: Step, decision: str, outputs: dict[str, Any], given: dict[str, Any]
) -> None:
    """What a resolver sets is held to the limits that the rules' own outputs are held to."""
    for name, value in given.items():
        if message := _problem(content, step, name, outputs.get(name), value):
            raise invalid("invalid_values", [Problem(f"values.outputs.{name}", message)])
    if given and content.output_contract:
        _check_contract(content.output_contract, {"decision": decision, **outputs}, given)


def _problem(content: Content, step: Step, name: str, present: Any, value: Any) -> str | None:
    ceiling = content.thresholds.ceilings.get(name)
    if name not in step.may_set:
        return "is not among the outputs that this review may set."
    if value is None:
        return "should have a value."
    if (ceiling is not None or _is_number(present)) and not _is_number(value):
        return "should be a number."
    return f"is above its ceiling of {ceiling}." if ceiling is not None and value > ceiling else None


def _check_contract(contract: dict[str, Any], present: dict[str, Any], given: dict[str, Any]) -> None:
    """Where other outputs break the contract already, a later step may still be to mend them."""
    from decisis.core.content.json_schema import violation_finder  # It is heavy, and few answers set outputs.

    whole = violation_finder(contract, "values.outputs")
    finders = [violation_finder(contract, "values.outputs", only=name) for name in given]
    for violation in finders if whole(present) else [whole]:
        if problem := violation(present | given):
            raise invalid("invalid_values", [problem])


def _is_number(value: Any) -> bool:
    return type(value) in (int, Decimal)
