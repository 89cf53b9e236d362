"""A file as an answer."""

from typing import Any

from decisis.edge.http import Reply
from decisis.features.runs.downloads import Download


def download_reply(download: Download) -> Reply[Any]:
    """The file itself, or a 303 to it."""
    if download.url:
        return Reply(status=303, headers={"location": download.url})
    disposition = f'attachment; filename="{download.filename}"'
    return Reply(
        text=download.text, headers={"content-type": download.media_type, "content-disposition": disposition}
    )
