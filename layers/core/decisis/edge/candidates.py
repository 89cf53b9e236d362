"""A call about a rule candidate, judged against the candidate's app."""

from decisis.edge.calls import Call
from decisis.features.candidates.models import Candidate, require_candidate


class CandidateCall(Call):
    def load(self) -> None:
        self.candidate: Candidate = require_candidate(
            self.reader, self.request.path_parameters["candidate_id"]
        )
        self.authorize(self.candidate.app_id)
