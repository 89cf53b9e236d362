"""A run's verdicts as a CSV file."""

from dataclasses import dataclass

from decisis.features.runs.models import Run
from decisis.features.runs.verdicts import VerdictsQuery, batch_matrix, matching
from decisis.files.export import verdicts_csv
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


def csv_download(reader: Reader, run: Run, query: VerdictsQuery) -> Download:
    matrix = batch_matrix(reader, run)
    wanted = set(matching(matrix, query))
    data = verdicts_csv(subject for position, subject in enumerate(matrix.subjects()) if position in wanted)
    return text_download(reader, f"{run.app_slug}-{run.id}.csv", "text/csv; charset=utf-8", data)


def text_download(reader: Reader, filename: str, media_type: str, data: bytes) -> Download:
    if len(data) <= _INLINE_BYTES:
        return Download(filename, media_type, text=data.decode())
    return Download(
        filename,
        media_type,
        url=backend().transfers.offer_download(reader.workspace_id, filename, data, media_type),
    )
