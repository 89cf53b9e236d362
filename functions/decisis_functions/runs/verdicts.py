from decisis.core.access import Tier
from decisis.edge.http import Reply
from decisis.edge.resources.runs import RunAccess
from decisis.edge.route import HEAVY, Role, route
from decisis.features.runs.export import csv_download
from decisis.features.runs.verdicts import Verdicts, VerdictsQuery, verdicts_page


@route(
    "GET /v1/runs/{run_id}/verdicts",
    Tier.READ,
    status=(200, 303),
    role=Role.WRITER,
    memory=HEAVY,
    mcp="get_verdicts",
    gives=("text/csv",),
)
def handler(call: RunAccess, query: VerdictsQuery) -> Reply[Verdicts]:
    """Read a batch run's verdicts with their explanations and evidence.

    `format=csv` gives all that match as a file: in the answer, or behind a 303 when it is too large for one.
    """
    if query.format == "json":
        return Reply(verdicts_page(call.reader, call.run, query))
    download = csv_download(call.reader, call.run, query)
    if download.url:
        return Reply(status=303, headers={"location": download.url})
    disposition = f'attachment; filename="{download.filename}"'
    return Reply(
        text=download.text, headers={"content-type": download.media_type, "content-disposition": disposition}
    )
