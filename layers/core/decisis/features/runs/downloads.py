"""A file for the caller: in the answer itself, or behind a URL."""

from dataclasses import dataclass

from decisis.store.backend import backend
from decisis.store.reader import Reader

_INLINE_BYTES = 3_000_000


@dataclass(frozen=True)
class Download:
    """Its text, or where it is too large for an answer, a URL."""

    filename: str
    media_type: str
    text: str = ""
    url: str | None = None


def text_download(reader: Reader, filename: str, media_type: str, data: bytes) -> Download:
    if len(data) <= _INLINE_BYTES:
        return Download(filename, media_type, text=data.decode())
    return Download(
        filename,
        media_type,
        url=backend().transfers.offer_download(reader.workspace_id, filename, data, media_type),
    )
