"""Resolving a review: its answer, the journal entry, the standing decision and the acts, in one commit."""

from typing import Any

from pydantic import Field

from decisis import clock
from decisis.core.access import Caller
from decisis.core.content.json_schema import first_violation
from decisis.core.content.models import parse_content
from decisis.core.refusals import Forbidden
from decisis.core.shapes import StrictInput, invalid
from decisis.features.apps.catalog import load_app
from decisis.features.events.outbox import emit
from decisis.features.events.payloads import DecidedBy, ReviewResolved
from decisis.features.reviews.models import Feedback, Review, require_small
from decisis.features.reviews.teams import find_team
from decisis.features.runs import journal
from decisis.features.runs.lookup import require_run
from decisis.features.runs.models import Resolution, Run
from decisis.features.standing import acts
from decisis.features.standing.subjects import Basis, Standing, Tally
from decisis.store import keys
from decisis.store.records import Change
from decisis.store.scope import Scope


class Answer(StrictInput):
    values: dict[str, Any] = Field(default_factory=dict)
    feedback: Feedback | None = None


def resolve(scope: Scope, caller: Caller, review: Review, answer: Answer) -> None:
    review.require_open()
    load_app(scope, review.app_id).require_live()
    run = require_run(scope, review.run_id) if review.run_id else None
    _require_resolver(scope, caller, review, run)
    require_small(values=answer.values)
    if problem := first_violation(review.input_contract, answer.values, "values"):
        raise invalid("invalid_values", [problem])
    resolver = DecidedBy(type="human", label=caller.label)
    review.values, review.feedback, review.resolved_by = answer.values, answer.feedback, resolver
    review.close("resolved")
    changes: list[Change] = [
        review.awaiting("precedent" if review.is_precedent else None),
        emit(ReviewResolved.model_validate(review.in_events)),
    ]
    # A run that is under way belongs to its worker, whose commit a foreign journal entry would undo.
    if run and run.status not in ("queued", "running"):
        noted = review.model_dump(include={"subject_key", "kind", "values"})
        changes += [run, journal.append(run, "review.resolved", caller.actor, review_id=review.id, **noted)]
    if run and review.settles:
        changes += _settled(scope, run, review, answer.values, resolver)
    scope.commit(*changes)


def _require_resolver(scope: Scope, caller: Caller, review: Review, run: Run | None) -> None:
    # A surface token names a person too, but the page that holds it is the publisher's.
    signed_in = caller.kind == "session"
    if run and not signed_in and (caller.user_id or caller.id) in run.deciders:
        raise Forbidden("own_decision", "An outside decider cannot resolve the reviews of its own run.")
    if review.kind != "approval":
        return
    if not signed_in:
        raise Forbidden(
            "person_required", "An approval is resolved by a signed-in person, not by a key or a token."
        )
    if run and run.caller.user_id == caller.user_id:
        raise Forbidden("own_run", "An approval is resolved by someone who did not start the run.")
    team = find_team(scope, review.team_id) if review.team_id else None
    if review.team_id and (team is None or caller.user_id not in team.member_ids):
        raise Forbidden(
            "team_required", "This approval is resolved by a member of its team.", team_id=review.team_id
        )


def _settled(
    scope: Scope, run: Run, review: Review, values: dict[str, Any], resolver: DecidedBy
) -> list[Change]:
    content = parse_content(scope.document(run.pinned.content_hash))
    outcome = values["outcome"]
    decision = content.logic.decisions.of(outcome)
    settlement = acts.Settlement(
        occasion=review.id,
        subject_key=review.subject_key,
        decision=decision,
        outputs=review.context["outputs"],
        decided_by=resolver,
        evidence=_locators(review),
        rationale=values.get("note") or f"Resolved as {outcome} by {resolver.label}.",
    )
    due = content.acts_for(outcome, decision)
    if review.settles == "run":
        if not run.batch:
            run.resolution = Resolution(
                review_id=review.id, outcome=outcome, decision=decision, decided_by=resolver
            )
        return acts.fire(run, acts.unfired(content.contract.acts, due, None), settlement, None)
    standing = scope.require(Standing, keys.standing(review.app_id, review.subject_key or ""), "subject")
    tally = Tally.of(scope, review.app_id, review.id)
    tally.add(standing, -1)
    standing.outcome, standing.decision, standing.decided_by = outcome, decision, resolver
    standing.review_id, standing.updated_at = None, clock.now()
    # A person has now seen the subject as it is, so only a further change calls for judgment.
    standing.acted_on = standing.acted_on and Basis(outcome=outcome, outputs=standing.outputs)
    events = acts.fire(run, acts.unfired(content.contract.acts, due, standing), settlement, standing)
    tally.add(standing)
    return [standing, standing.remembered(), tally, *events]


def _locators(review: Review) -> list[str]:
    """The evidence that the run gave. An override's context comes from its caller and proves nothing."""
    rules = review.context["rules"] if review.origin == "run" else []
    return list(dict.fromkeys(item["locator"] for rule in rules for item in rule["evidence"]))
