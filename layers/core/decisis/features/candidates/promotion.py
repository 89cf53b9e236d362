"""Promoting a rule candidate: its card goes into the draft, if it still does what it was shown to do."""

from decisis.core.access import Caller
from decisis.core.refusals import Conflict, Invalid
from decisis.features.apps.catalog import load_app, saved
from decisis.features.candidates.models import Candidate
from decisis.features.candidates.trial import Trial
from decisis.features.lifecycle.drafts import drafted
from decisis.features.reviews.models import Review
from decisis.store import keys
from decisis.store.scope import Scope


def promote(scope: Scope, author: Caller, candidate: Candidate) -> Candidate:
    candidate.close("promoted")
    app = load_app(scope, candidate.app_id)
    app.require_editable()
    trial = Trial(scope, app, [])
    if trial.baseline.content_hash != candidate.content_hash:
        trial = Trial(scope, app, scope.get_many(Review, map(keys.review, candidate.precedent_ids)))
        candidate = _tried_again(trial, candidate)
    version, _ = drafted(scope, author, app, trial.logic_with(candidate.card))
    candidate.promoted_to_version = version.version
    scope.commit(candidate, version, *saved(scope, app))
    return candidate


def _tried_again(trial: Trial, candidate: Candidate) -> Candidate:
    if trial.replaced_by(candidate.card) != candidate.replaces:
        raise _stale(f"the card '{candidate.card.id}' was edited")
    try:
        now = candidate.model_copy(update=trial.findings(candidate.card, candidate.precedent_ids))
    except Invalid as refusal:
        raise _stale(f"its card no longer compiles ({refusal.message})") from None
    if not set(candidate.reproduced_ids) <= set(now.reproduced_ids):
        raise _stale("its card no longer settles its precedents as people did")
    return now


def _stale(why: str) -> Conflict:
    message = (
        f"The draft has changed since this candidate was made, and {why}. Make a new one from its precedents."
    )
    return Conflict("candidate_stale", message)
