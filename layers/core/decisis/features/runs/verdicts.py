"""A run's verdict matrix, a page at a time."""

from typing import TYPE_CHECKING, Literal

from decisis.core.engine.episode import Episode
from decisis.core.ledger.stored_episode import unpack_episode
from decisis.core.ledger.stored_verdicts import Matrix, Selection
from decisis.core.refusals import NotFound
from decisis.core.shapes import Shape
from decisis.core.verdicts import Outcome, RuleOutcome, Summary, Verdict
from decisis.features.apps.versions import logic_of
from decisis.features.runs.models import Run
from decisis.features.runs.resolutions import resolutions
from decisis.store.pages import CursorQuery, Limit, cursor, fitting
from decisis.store.reader import Reader

if TYPE_CHECKING:
    from decisis.core.compiler.logic import Logic


class VerdictsQuery(CursorQuery):
    rolled: Outcome | None = None
    auto: bool | None = None
    rule: str | None = None
    status: RuleOutcome | None = None
    subject_key: str | None = None
    limit: Limit = 50
    format: Literal["json", "csv"] = "json"

    @property
    def selection(self) -> Selection:
        return Selection(**self.model_dump(include={"rolled", "auto", "rule", "status", "subject_key"}))


class Verdicts(Shape):
    summary: Summary
    verdicts: list[Verdict]
    next: str | None


def matrix_of(reader: Reader, run: Run) -> Matrix:
    if run.matrix_root is None:
        raise NotFound(f"This run is {run.status}, so it has no verdicts.")
    return Matrix(run.matrix_root, reader.fetch)


def batch_matrix(reader: Reader, run: Run) -> Matrix:
    if not run.batch:
        raise NotFound("A single decision has no verdict matrix: its rules are on the run itself.")
    return matrix_of(reader, run)


def frozen(reader: Reader, run: Run) -> tuple["Logic", Episode]:
    """What the run was decided with, or waits to be."""
    assert run.episode_root, "a run is frozen before it is decided"
    return logic_of(reader, run.pinned), unpack_episode(run.episode_root, reader.fetch)


def explained(reader: Reader, run: Run, matrix: Matrix, positions: list[int]) -> list[Verdict]:
    assert run.episode_root, "a run is frozen before it is decided"
    if not positions:
        return []
    from decisis.core.ledger.stored_explanations import explain  # The evaluator is heavy.

    return explain(logic_of(reader, run.pinned), matrix, run.episode_root, positions, reader.fetch)


def verdicts_page(reader: Reader, run: Run, query: VerdictsQuery) -> Verdicts:
    matrix = batch_matrix(reader, run)
    positions, following = matrix.select(query.selection, query.position, query.limit)
    verdicts = fitting(explained(reader, run, matrix, positions), lambda verdict: verdict.model_dump())
    if len(verdicts) < len(positions):
        following = positions[len(verdicts)]
    resolved = resolutions(reader, run)
    for verdict in verdicts:
        verdict.resolution = resolved.get(verdict.subject_key)
    return Verdicts(
        summary=matrix.summary, verdicts=verdicts, next=None if following is None else cursor(following)
    )
