"""A file as it reaches the API: in a request's body, or uploaded ahead of it."""

from dataclasses import dataclass

from decisis.core import codec
from decisis.core.tabular.encodings import codec_of
from decisis.store.backend import backend
from decisis.store.reader import Reader

FILE_TYPES = frozenset(
    {
        "text/csv",
        "text/tab-separated-values",
        "application/csv",
        "application/vnd.ms-excel",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        "application/x-ndjson",
        "application/jsonl",
        "application/octet-stream",
    }
)


@dataclass(frozen=True)
class File:
    data: bytes
    media_type: str = ""
    encoding: str | None = None

    def fingerprint(self) -> str:
        return codec.sha256(self.data) + (f" {codec_of(self.encoding)}" if self.encoding else "")

    @classmethod
    def uploaded(cls, reader: Reader, upload_id: str) -> "File":
        return cls(backend().transfers.read_upload(reader.workspace_id, upload_id))
