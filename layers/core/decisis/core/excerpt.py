"""Explains stored subjects from their own rows, without loading the rest of the run."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import msgspec

from decisis.core.content import Read
from decisis.core.episode import Source
from decisis.core.explanation import Explainer, unexplained
from decisis.core.fields.columns import Reading
from decisis.core.groups import Groups
from decisis.core.logic import Logic
from decisis.core.packing import Fetch, StoredEpisode
from decisis.core.setting import Setting
from decisis.core.sheets import ReadSheet
from decisis.core.verdicts import Verdict

if TYPE_CHECKING:
    from decisis.core.matrix import Matrix


def explain_stored(
    logic: Logic, matrix: "Matrix", episode_root: str, positions: Sequence[int], fetch: Fetch
) -> list[Verdict]:
    subjects = [matrix.subject(position) for position in positions]
    if not (subjects and matrix.by_cards):
        return list(map(unexplained, subjects))
    stored = StoredEpisode(episode_root, fetch)
    setting = Setting(logic, stored.episode(logic.keys_taken("input"), stored))
    groups = None
    if grouping := logic.content.logic.subjects:
        members = [matrix.rows_of(position) for position in positions]
        keys = [subject.key for subject in subjects]
        if grouping.read in stored:
            places = sorted({row for rows in members for row in rows})
            offsets = {row: offset for offset, row in enumerate(places)}
            sheet = _excerpt(logic.reads[grouping.read], stored, matrix, places)
            members = [[offsets[row] for row in rows] for rows in members]
        else:
            sheet = setting.sheet(grouping.read)
        groups = Groups(sheet, keys, members, grouping.columns)
    return Explainer(setting).verdicts(subjects, groups)


def _excerpt(read: Read, stored: StoredEpisode, matrix: "Matrix", places: list[int]) -> ReadSheet:
    table = stored.table(read.name)
    source = Source(table.take(places), stored.locator(read.name))
    readings = msgspec.convert(matrix.readings, dict[str, Reading])
    return ReadSheet.excerpt(read, source, places, readings, lambda: table.whole)
