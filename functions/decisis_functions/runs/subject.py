from decisis.core.access import Tier
from decisis.edge.resources.runs import RunAccess
from decisis.edge.route import HEAVY, route
from decisis.features.story.subject import SubjectInRun, SubjectQuery, subject_in_run


@route("GET /v1/runs/{run_id}/subject", Tier.READ, memory=HEAVY)
def handler(call: RunAccess, query: SubjectQuery) -> SubjectInRun:
    """Read one subject's verdict, the answers that people gave, and the deliveries of its acts."""
    return subject_in_run(call.reader, call.run, query)
