"""What stays of a pruned run's journal and reviews: who did what and when, and nothing that was said."""

from collections.abc import Iterator
from functools import partial

from decisis import clock
from decisis.features.reviews.inbox import cancel_if_open, require_review
from decisis.features.reviews.models import Review
from decisis.features.runs.journal import StoredEntry
from decisis.store import keys
from decisis.store.records import Record
from decisis.store.scope import Scope, until_uncontended

_WITHOUT_NOTES = ("run.", "episode.", "task.offered", "task.claimed")
"""The types of journal entry, by their beginnings, that hold only what the record does or ids."""
_PRUNED = {"pruned": True}


def without_notes(scope: Scope, run_id: str) -> Iterator[Record]:
    """Those of the run's records that are still to be changed, changed and not saved."""
    for stored in scope.query(StoredEntry, keys.journal(run_id)):
        if not stored.entry.type.startswith(_WITHOUT_NOTES) and stored.entry.data != _PRUNED:
            stored.entry.data = dict(_PRUNED)
            yield stored
    for review in scope.listed(Review, keys.reviews_of_run(run_id)):
        yield _emptied(review if review.closed_at else _cancelled(scope, review))


def _cancelled(scope: Scope, review: Review) -> Review:
    until_uncontended(partial(cancel_if_open, scope, review.id))
    return require_review(scope, review.id)


def _emptied(review: Review) -> Review:
    review.pruned_at, review.context, review.follow_up = clock.now(), {}, None
    review.proposal = review.feedback = review.state = None
    review.question = "This review was pruned with its run."
    if review.values is not None:
        review.values = review.answer if review.settles else {}
    return review
