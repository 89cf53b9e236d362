"""A run's verdicts as a CSV file."""

from decisis.features.runs.downloads import Download, text_download
from decisis.features.runs.models import Run
from decisis.features.runs.verdicts import VerdictsQuery, batch_matrix, matching
from decisis.files.export import verdicts_csv
from decisis.store.reader import Reader


def csv_download(reader: Reader, run: Run, query: VerdictsQuery) -> Download:
    matrix = batch_matrix(reader, run)
    wanted = set(matching(matrix, query))
    data = verdicts_csv(subject for position, subject in enumerate(matrix.subjects()) if position in wanted)
    return text_download(reader, f"{run.app_slug}-{run.id}.csv", "text/csv; charset=utf-8", data)
