"""A request to override a subject's standing decision."""

from typing import Any

from decisis.core.access import Caller
from decisis.core.controls.settlement import OverrideAsked, settle
from decisis.core.refusals import Conflict
from decisis.features.apps.models import App
from decisis.features.apps.versions import logic_of, require_active
from decisis.features.reviews.context import SubjectContext
from decisis.features.reviews.models import Review
from decisis.features.reviews.raising import step_review
from decisis.features.reviews.teams import TeamIds
from decisis.features.runs.lookup import require_run
from decisis.features.runs.personal import storable
from decisis.features.runs.verdicts import explained, matrix_of
from decisis.features.standing import format_1
from decisis.features.standing.subjects import require_standing
from decisis.features.standing.superseding import is_superseded
from decisis.features.standing.tallies import tallied
from decisis.store.records import Change
from decisis.store.scope import Scope


def override(
    scope: Scope, caller: Caller, app: App, about: dict[str, Any]
) -> tuple[Review, list[Change | None]]:
    """Its first review, and the other changes. The active version says who may override.

    The run is saved too, so that a pruning which has not seen the review loses.
    """
    before = format_1.completed(scope, require_standing(scope, app.id, about["subject_key"]))
    if before.review_id:
        raise Conflict("review_open", "This subject already has an open review.", review_id=before.review_id)
    run = require_run(scope, before.run_id)
    if run.pruned_at:
        message = "The run that decided this subject was pruned. Send the subject again, and then ask."
        raise Conflict("run_pruned", message, run_id=run.id, pruned_at=run.pruned_at)
    content, matrix = logic_of(scope, run.pinned).content, matrix_of(scope, run)
    position = matrix.keys.index(before.key_in_run)
    overrides = logic_of(scope, require_active(app)).content.overrides
    asked = OverrideAsked(matrix.subject(position), overrides, caller.user_id, about["team_id"])
    settlement = settle(content, before, asked, superseded=is_superseded(scope, before))
    assert settlement, "a request is taken or refused"
    after = before.moved(settlement.state, about["id"])
    [verdict] = explained(scope, run, matrix, [position])
    verdict.rules = storable(run, verdict.rules)
    context = about["context"] | SubjectContext.of(content, after, verdict).model_dump()
    review = step_review(about | {"run_id": run.id, "context": context}, after, TeamIds(scope))
    review.position = position if run.personal_cards else None
    return review, [after, tallied(scope, [(before, after)]), run]
