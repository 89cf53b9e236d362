"""A run's verdict matrix, a page at a time."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from decisis.core.controls.keys import search_term
from decisis.core.engine.episode import Episode
from decisis.core.ledger.stored_episode import unpack_episode
from decisis.core.ledger.stored_verdicts import Matrix, Selection
from decisis.core.refusals import NotFound, Unavailable
from decisis.core.shapes import Shape
from decisis.core.verdicts import Outcome, RuleOutcome, RuleVerdict, Summary, Verdict
from decisis.features.apps.versions import logic_of
from decisis.features.runs.models import Run
from decisis.features.runs.resolutions import answers_about, resolutions
from decisis.features.runs.row_numbers import number_evidence
from decisis.ports.ledger import Missing
from decisis.store.pages import CursorQuery, Limit, Offset, cursor, fitting
from decisis.store.reader import Reader

if TYPE_CHECKING:
    from decisis.core.compiler.logic import Logic


class VerdictsQuery(CursorQuery):
    rolled: Outcome | None = None
    decision: str | None = None
    auto: bool | None = None
    rule: str | None = None
    status: RuleOutcome | None = None
    subject_key: str | None = None
    q: Annotated[str, Field(max_length=2000, description="Text that the key holds, in any case.")] = ""
    limit: Limit = 50
    offset: Offset = 0
    format: Literal["json", "csv"] = "json"

    @property
    def selection(self) -> Selection:
        return Selection(
            **self.model_dump(include={"rolled", "decision", "auto", "rule", "status", "subject_key"})
        )


class Verdicts(Shape):
    summary: Summary
    verdicts: list[Verdict]
    total: int
    """How many match."""
    next: str | None


def matrix_of(reader: Reader, run: Run) -> Matrix:
    run.require_kept()
    if run.matrix_root is None:
        raise NotFound(f"This run is {run.status}, so it has no verdicts.")
    return Matrix(run.matrix_root, reader.fetch)


def batch_matrix(reader: Reader, run: Run) -> Matrix:
    if not run.batch:
        raise NotFound("A single decision has no verdict matrix: its rules are on the run itself.")
    return matrix_of(reader, run)


def frozen(reader: Reader, run: Run) -> tuple["Logic", Episode]:
    """What the run was decided with, or waits to be."""
    run.require_kept()
    assert run.episode_root, "a run is frozen before it is decided"
    return logic_of(reader, run.pinned), unpack_episode(run.episode_root, reader.fetch)


def explained(reader: Reader, run: Run, matrix: Matrix, positions: list[int]) -> list[Verdict]:
    assert run.episode_root, "a run is frozen before it is decided"
    if not positions:
        return []
    from decisis.core.ledger.stored_explanations import explain  # The evaluator is heavy.

    logic = logic_of(reader, run.pinned)
    verdicts = explain(logic, matrix, run.episode_root, positions, reader.fetch)
    number_evidence(reader, run, logic, verdicts)
    return verdicts


def rules_with_values(reader: Reader, run: Run, positions: list[int]) -> dict[int, list[RuleVerdict]]:
    """What `storable` withheld of some subjects. Nothing where that cannot be read, since it is an extra."""
    if not (run.personal_cards and run.matrix_root):
        return {}
    try:
        verdicts = explained(reader, run, matrix_of(reader, run), positions)
    except (Missing, Unavailable):
        return {}
    return {position: verdict.rules for position, verdict in zip(positions, verdicts, strict=True)}


def matching(matrix: Matrix, query: VerdictsQuery) -> Sequence[int]:
    """The positions of all subjects that pass the query's filters."""
    positions: Sequence[int] = range(matrix.size)
    if query.selection != Selection():
        positions = matrix.select(query.selection, 0, matrix.size)[0]
    if text := search_term(query.q):
        keys = matrix.keys
        positions = [at for at in positions if text in search_term(keys[at] or "")]
    return positions


def verdicts_page(reader: Reader, run: Run, query: VerdictsQuery) -> Verdicts:
    matrix = batch_matrix(reader, run)
    found = matching(matrix, query)
    rest = found[bisect_left(found, query.position) + query.offset :]
    positions = list(rest[: query.limit])
    verdicts = fitting(explained(reader, run, matrix, positions), lambda verdict: verdict.model_dump())
    following = cursor(rest[len(verdicts)]) if len(verdicts) < len(rest) else None
    resolved = resolutions(reader, run, answers_about(reader, run, {each.subject_key for each in verdicts}))
    for verdict in verdicts:
        verdict.resolution = resolved.get(verdict.subject_key)
    return Verdicts(summary=matrix.summary, verdicts=verdicts, total=len(found), next=following)
