"""Calls about a review."""

from decisis.edge.calls import Call, View
from decisis.features.reviews.inbox import require_review
from decisis.features.reviews.models import Review


class ReviewAccess(View):
    def load(self) -> None:
        self.review: Review = require_review(self.reader, self.request.path_parameters["review_id"])
        self.authorize(self.review.app_id)


class ReviewCall(ReviewAccess, Call):
    pass
