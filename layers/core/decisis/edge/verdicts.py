"""A run's verdicts as an answer: a page of JSON, or a file."""

from decisis.edge.downloads import download_reply
from decisis.edge.http import Reply
from decisis.features.runs.export import csv_download
from decisis.features.runs.models import Run
from decisis.features.runs.verdicts import Verdicts, VerdictsQuery, verdicts_page
from decisis.store.reader import Reader


def verdicts_reply(reader: Reader, run: Run, query: VerdictsQuery) -> Reply[Verdicts]:
    if query.format == "json":
        return Reply(verdicts_page(reader, run, query))
    return download_reply(csv_download(reader, run, query))
