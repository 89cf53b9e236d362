"""The records that carry out one subject's plan: its standing decision, its review and its acts."""

from decisis import clock
from decisis.core.compiler.logic import Logic
from decisis.core.controls.keys import has_joined_keys, search_terms
from decisis.core.verdicts import Verdict
from decisis.features.fanout.planning import Plan
from decisis.features.reviews.raising import raised, subject_review
from decisis.features.reviews.teams import TeamIds
from decisis.features.runs.models import Run
from decisis.features.runs.personal import storable
from decisis.features.standing import acts
from decisis.features.standing.subjects import Standing
from decisis.store.records import Change

_MAX_LOCATORS = 100


def carried_out(
    plan: Plan, run: Run, logic: Logic, verdict: Verdict | None, teams: TeamIds
) -> tuple[Standing | None, list[Change]]:
    """The subject's new standing decision, if it has one, and all changes with that among them."""
    changes: list[Change] = []
    if verdict and run.personal_cards:
        verdict = verdict.model_copy(update={"rules": storable(run, verdict.rules)})
    standing = None if plan.subject.loose else _standing(plan, run, logic)
    if verdict and plan.settlement.state.inquiry:
        review = subject_review(run, logic.content, standing or plan.settlement.state, verdict, teams)
        review.position = plan.position if run.personal_cards else None
        changes += raised(review, logic.content.mode)
        if standing:
            standing.review_id = review.id
    if verdict and plan.acts:
        changes += acts.fired(run, plan.settlement, plan.acts, _grounds(run, verdict))
    return standing, [*changes, standing, standing.remembered()] if standing else changes


def _standing(plan: Plan, run: Run, logic: Logic) -> Standing:
    key, state = plan.subject.key or "", plan.settlement.state
    if plan.before:
        standing = plan.before.moved(state, None)
        standing.respelt = None if key == standing.subject_key else key
    else:
        standing = Standing(**vars(state), app_id=run.app_id, subject_key=key, updated_at=clock.now())
    if not standing.search_terms or standing.respelt:
        spellings = dict.fromkeys([standing.subject_key, key])
        terms = (term for each in spellings for term in search_terms(each, has_joined_keys(logic)))
        standing.search_terms = list(dict.fromkeys([*standing.search_terms, *terms]))
    return standing


def _grounds(run: Run, verdict: Verdict) -> acts.Grounds:
    deciding = [rule for rule in verdict.rules if rule.outcome == verdict.outcome]
    locators = run.cited or [item.locator for rule in deciding for item in rule.evidence]
    reasons = "; ".join(f"{rule.rule_id} {rule.outcome}: {rule.explanation}" for rule in deciding)
    return acts.Grounds(
        evidence=list(dict.fromkeys(locators))[:_MAX_LOCATORS],
        rationale=run.rationale or reasons[:4000] or "No card applied.",
    )
