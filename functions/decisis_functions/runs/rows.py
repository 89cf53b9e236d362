from decisis.core.access import Tier
from decisis.edge.resources.runs import RunAccess
from decisis.edge.route import HEAVY, route
from decisis.features.story.rows import RowsQuery, SubjectRows, subject_rows


@route("GET /v1/runs/{run_id}/rows", Tier.READ, memory=HEAVY)
def handler(call: RunAccess, query: RowsQuery) -> SubjectRows:
    """Read the rows that one subject was decided from, numbered as in the run's file."""
    return subject_rows(call.reader, call.run, query)
