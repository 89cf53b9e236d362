"""Explains stored subjects from their own rows, without loading the rest of the run."""

from collections.abc import Sequence

import msgspec

from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Read
from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.engine.episode import Source
from decisis.core.engine.explanation import Explainer, unexplained
from decisis.core.engine.subjects import Groups
from decisis.core.engine.typed_reads import ReadSheet
from decisis.core.ledger.stored_episode import Fetch, StoredEpisode
from decisis.core.ledger.stored_verdicts import Matrix
from decisis.core.tabular.columns import Reading
from decisis.core.verdicts import Verdict


def explain(
    logic: Logic, matrix: Matrix, episode_root: str, positions: Sequence[int], fetch: Fetch
) -> list[Verdict]:
    """The verdicts of some subjects, with explanations and evidence."""
    subjects = [matrix.subject(position) for position in positions]
    if not (subjects and matrix.by_cards):
        return list(map(unexplained, subjects))
    stored = StoredEpisode(episode_root, fetch)
    bound = BoundEpisode(logic, stored.episode(logic.keys_taken("input"), stored))
    groups = None
    if grouping := logic.content.logic.subjects:
        members = [matrix.rows_of(position) for position in positions]
        keys = [subject.key for subject in subjects]
        if grouping.read in stored:
            places = sorted({row for rows in members for row in rows})
            offsets = {row: offset for offset, row in enumerate(places)}
            sheet = _excerpt(bound, logic.reads[grouping.read], stored, matrix, places)
            members = [[offsets[row] for row in rows] for rows in members]
        else:
            sheet = bound.sheet(grouping.read)
        groups = Groups(sheet, keys, members, grouping.columns)
    return Explainer(bound).verdicts(subjects, groups)


def _excerpt(
    bound: BoundEpisode, read: Read, stored: StoredEpisode, matrix: Matrix, places: list[int]
) -> ReadSheet:
    table = stored.table(read.name)
    source = Source(table.take(places), stored.locator(read.name))
    readings = msgspec.convert(matrix.readings, dict[str, Reading])
    return ReadSheet.excerpt(read, source, bound.usage(read), places, readings, lambda: table.whole)
