"""What a run refuses in a read, or warns of, because the rules would otherwise misread it in silence."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from decisis.core.compiler.logic import Logic
from decisis.core.engine.subjects import Groups
from decisis.core.engine.typed_reads import ReadSheet
from decisis.core.language.text_order import spells_time
from decisis.core.refusals import Invalid
from decisis.core.shapes import suggestion
from decisis.core.tabular.table import Table

_SAMPLE = 20


def file_warnings(read: str, table: Table) -> list[str]:
    return [f"Read '{read}': {warning}" for warning in table.warnings]


def column_warnings(sheet: ReadSheet, named: Sequence[str]) -> Iterator[str]:
    """`named` are the fields that rules name."""
    table, lead = sheet.table, f"Read '{sheet.read.name}':"
    yield from file_warnings(sheet.read.name, table)
    for name in named if table.size and sheet.fetched is None else ():
        column = sheet.reading(name).column
        if not table.has(column):
            nearest = suggestion(column, table.names)
            yield f"{lead} a rule names the column '{column}', which no row has.{nearest}"
        elif sheet.read.fields is None and (example := _time_in(sheet.cells(name))):
            advice = "Declare it in `fields`, so that it is compared as a time and in the right zone."
            cell = sheet.quoted(name, example)
            yield f"{lead} '{name}' holds times such as {cell}, but is read as text. {advice}"


def _time_in(cells: list[Any]) -> str | None:
    filled = islice((cell for cell in cells if cell is not None), _SAMPLE)
    return next((cell for cell in filled if type(cell) is str and spells_time(cell)), None)


def refuse_doubtful_merges(logic: Logic, sheet: ReadSheet, grouped: Callable[[], Groups | None]) -> None:
    """A merged amount is read where the rules show whether it counts once or for each of its rows."""
    binding, subjects = sheet.read.name, logic.content.logic.subjects
    for name in logic.named_fields(binding):
        if name in sheet.usage.keys or not (repeats := _repeated_amounts(sheet, name)):
            continue
        if (binding, name) in logic.sums.reached and name not in sheet.usage.summed:
            cause = "the rules do not show whether it counts once or for each row"
            raise _doubtful(sheet, name, next(iter(repeats.values())), cause)
        if subjects and subjects.read == binding and (groups := grouped()):
            owners = {at: subject for subject in range(len(groups.keys)) for at in groups.rows_of(subject)}
            if shared := [cells for at, cells in repeats.items() if owners[at] != owners.get(at - 1)]:
                raise _doubtful(sheet, name, shared[0], "its rows belong to different subjects")


def _repeated_amounts(sheet: ReadSheet, name: str) -> dict[int, str]:
    """The range of each merged amount, by the rows that repeat it."""
    reading, spec = sheet.reading(name), (sheet.read.fields or {}).get(name)
    if reading.face not in ("stored", "once") or (spec and spec.type != "number"):
        return {}
    return {
        at: cell["merged"]
        for at, cell in enumerate(sheet.table.column(reading.column))
        if type(cell) is dict and "merged" in cell and (spec or type(cell["value"]) is not str)
    }


def _doubtful(sheet: ReadSheet, name: str, cells: str, cause: str) -> Invalid:
    problem = f"Column '{name}' has a number merged over {cells}, and {cause}"
    advice = "Unmerge the cells and give each row its own value, or declare a code's column as text."
    return Invalid("merged_cells", f"{sheet.read.name}: {problem}. {advice}", column=name, cells=cells)
