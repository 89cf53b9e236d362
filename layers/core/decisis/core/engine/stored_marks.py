"""An episode's values stay personal under any logic, also one whose content does not mark them."""

from decisis.core.compiler.logic import Logic
from decisis.core.compiler.marks import UNMARKED, Marks
from decisis.core.engine.episode import Episode
from decisis.core.shapes import invalid
from decisis.core.tabular.columns import folded


def stored_marks(episode: Episode) -> Marks:
    tables = episode.personal_tables() if episode.reads or episode.personal else None
    if not (tables or episode.personal):
        return UNMARKED
    columns = (
        (name, folded(column))
        for name, table in (tables or {}).items()
        for column in (table.personal.columns if table.personal else ())
    )
    return Marks(frozenset(episode.personal.paths if episode.personal else ()), frozenset(columns))


def refuse_personal_results(logic: Logic, marks: Marks) -> None:
    if marks is not UNMARKED and (problems := logic.personal_use(marks).problems):
        raise invalid("personal_flow", problems)
