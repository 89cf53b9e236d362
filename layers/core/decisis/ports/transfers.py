"""Files too large for a request or a response, passed through signed URLs and kept for a short time."""

import re
from datetime import datetime
from typing import Protocol
from urllib.parse import quote

from decisis import clock
from decisis.core import codec
from decisis.core.refusals import NotFound, TooLarge

MAX_UPLOAD_MB = 200
MAX_UPLOAD_BYTES = MAX_UPLOAD_MB * 1024 * 1024
URL_SECONDS = 900
RESULT_DAYS = 14


class Transfers(Protocol):
    def upload_url(self, workspace_id: str, upload_id: str) -> str: ...

    def read_upload(self, workspace_id: str, upload_id: str) -> bytes: ...

    def discard_upload(self, workspace_id: str, upload_id: str) -> None:
        """Its bytes are gone afterwards, and it is no longer found."""

    def purge(self, workspace_id: str, uploaded_before: datetime) -> None:
        """Delete all downloads, and the uploads up to that moment."""

    def offer_download(self, workspace_id: str, filename: str, data: bytes, media_type: str) -> str:
        """Keep the data, and return a URL that answers with it."""

    def save_result(self, workspace_id: str, name: str, data: bytes) -> None:
        """Keep a file of a job for `RESULT_DAYS`. It replaces one of that name at once, never in part."""

    def read_result(self, workspace_id: str, name: str) -> bytes: ...


def result_key(workspace_id: str, name: str) -> str:
    return f"results/{workspace_id}/{name}"


def no_such_result() -> NotFound:
    return NotFound("A file of this result has expired.")


def upload_key(workspace_id: str, upload_id: str) -> str:
    # The id comes from a caller. Hashed, it is always one path segment of a legal length.
    return uploads_of(workspace_id) + codec.digest(upload_id)


def uploads_of(workspace_id: str) -> str:
    return f"{workspace_id}/uploads/"


def downloads_of(workspace_id: str) -> str:
    return f"{workspace_id}/downloads/"


def new_download_key(workspace_id: str) -> str:
    return downloads_of(workspace_id) + clock.new_id()


def attachment(filename: str) -> str:
    """RFC 6266: a plain name for old clients, and the exact one."""
    plain = re.sub(r"[^A-Za-z0-9._-]", "_", filename)
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(filename, safe='')}"


def no_such_upload() -> NotFound:
    return NotFound("No file was uploaded under this upload_id, or it has expired.")


def upload_too_large() -> TooLarge:
    return TooLarge("upload_too_large", f"The upload is larger than the limit of {MAX_UPLOAD_MB} MB.")
