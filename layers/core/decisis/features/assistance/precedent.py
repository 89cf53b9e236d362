"""What a new precedent sets off, in a worker: rule candidates, and proposals for reviews that had none."""

from functools import partial

from decisis.features.apps.catalog import find_app
from decisis.features.assistance.proposals import renew_proposals
from decisis.features.candidates.learning import learn
from decisis.features.reviews.models import Review
from decisis.store.scope import until_uncontended
from decisis.store.timers import Job


def on_precedent(job: Job) -> None:
    until_uncontended(partial(_follow_up, job))


def _follow_up(job: Job) -> None:
    if (review := job.record(Review)) is None:
        return
    app = find_app(job.scope, review.app_id)
    if app and app.summary.mode == "assisted":
        renew_proposals(job.scope, review)
    review.follow_up = None
    job.scope.commit(review, *(learn(job.scope, app, review) if app else ()))
