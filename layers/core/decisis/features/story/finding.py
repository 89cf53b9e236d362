"""Where a subject stands among a run's verdicts."""

from typing import Annotated

from pydantic import Field

from decisis.core.controls.keys import other_spelling
from decisis.core.ledger.stored_verdicts import Matrix
from decisis.core.refusals import NotFound
from decisis.features.runs.models import Run
from decisis.features.standing.subjects import Standing
from decisis.store import keys
from decisis.store.reader import Reader

SubjectKey = Annotated[str | None, Field(description="Left out, it is the run's first subject.")]


def position_of(reader: Reader, run: Run, matrix: Matrix, subject_key: str | None) -> int:
    """The key of a standing decision also finds its subject in a run that spelt it otherwise."""
    if subject_key is None and matrix.size:
        return 0
    if subject_key in matrix.keys:
        return matrix.keys.index(subject_key)
    if subject_key and (standing := reader.get(Standing, keys.standing(run.app_id, subject_key))):
        for key in (standing.key_in_run, *(other_spelling(subject_key, joined) for joined in (False, True))):
            if key in matrix.keys:
                return matrix.keys.index(key)
    raise NotFound("This run has no such subject.")
