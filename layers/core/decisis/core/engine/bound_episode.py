"""An episode as one logic reads it: its sheets, its subjects and the names that rules use."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Read
from decisis.core.engine.episode import Episode, Source
from decisis.core.engine.read_checks import column_warnings, refuse_doubtful_merges
from decisis.core.engine.subjects import Groups, group
from decisis.core.engine.typed_reads import ReadSheet
from decisis.core.language.cell_reads import Witness
from decisis.core.language.evaluator import Environment
from decisis.core.language.functions import operations_of
from decisis.core.language.fuzzy import pair_of
from decisis.core.language.lanes import Meter
from decisis.core.language.lookup import not_fetched
from decisis.core.language.times import timestamp
from decisis.core.refusals import Invalid, TooLarge, about
from decisis.core.tabular.columns import Usage
from decisis.core.tabular.table import MAX_ROWS, Table

T = TypeVar("T")

_MOST_FORMS = 4
"""In which one prepared table is kept, for reads that type or index it differently."""


class Memo:
    """Work that can be reused when other logic decides the same `Episode` object. One thread uses it."""

    def __init__(self) -> None:
        self._episode: Episode | None = None
        self._kept: dict[Hashable, Any] = {}

    def bind(self, episode: Episode) -> None:
        if episode is not self._episode:
            self._episode, self._kept = episode, {}

    def fork(self) -> "Memo":
        """One that starts from this work and adds nothing to it."""
        copy = Memo()
        copy._episode, copy._kept = self._episode, dict(self._kept)
        return copy

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._kept:
            self._kept[key] = make()
        kept: T = self._kept[key]
        return kept


class BoundEpisode:
    def __init__(self, logic: Logic, episode: Episode, memo: Memo | None = None) -> None:
        self.logic = logic
        self.episode = episode
        self.shares_work = memo is not None
        self.memo = memo or Memo()
        self.memo.bind(episode)
        self._sheets: dict[str, ReadSheet] = {}

    def sheet(self, name: str) -> ReadSheet:
        if name not in self._sheets:
            read = self.logic.reads[name]
            self._sheets[name] = self.memo.get(self.logic.read_fingerprints[name], lambda: self._sheet(read))
        return self._sheets[name]

    def _sheet(self, read: Read) -> ReadSheet:
        source = self.source(read)
        if source.prepared is None:
            return ReadSheet(read, source, self.usage(read))
        form = self.logic.read_fingerprints[read.name], self.episode.now[:10] if has_times(read) else None
        sheet: ReadSheet | None = source.prepared.get(form)
        if sheet is None:
            if len(source.prepared) >= _MOST_FORMS:
                source.prepared.clear()
            sheet = source.prepared[form] = ReadSheet(read, source, self.usage(read))
        return sheet

    def usage(self, read: Read) -> Usage:
        return self.logic.usage(read, self.episode.now)

    def source(self, read: Read) -> Source:
        if read.name in self.episode.reads:
            source = self.episode.reads[read.name]
        elif self.episode.personal and read.name in self.episode.personal.tables:
            source = Source(self.episode.personal.tables[read.name], f"input:{read.name}")
        elif read.kind == "input":
            table = self.memo.get(
                ("input", read.name), lambda: input_table(self.episode.input, read.name, "input")
            )
            source = Source(table, f"input:{read.name}")
        else:
            raise Invalid("read_not_frozen", f"{read.name}: the episode holds no rows for this read.")
        if source.table.size > MAX_ROWS:
            message = (
                f"{read.name}: {source.table.size:,} rows are more than the limit of {MAX_ROWS:,} a run."
            )
            raise TooLarge("too_many_rows", message, limit=MAX_ROWS)
        return source

    def has_erased(self) -> bool:
        return self.episode.erased_cells() > 0

    def settle(self, read: Read) -> list[str]:
        """Refuse a read whose columns are missing or ambiguous. The answer is its warnings."""
        sheet = self.sheet(read.name)
        logic, warnings = sheet.settled
        if logic is not self.logic:
            warnings = self._settle(read, sheet)
            sheet.settled = self.logic, warnings
        return list(warnings)

    def _settle(self, read: Read, sheet: ReadSheet) -> list[str]:
        with about(read.name):
            for name in self.logic.fields_of(read):
                sheet.reading(name)
            warnings = sheet.key_warnings
        if sheet.table.origin == "sheet":
            refuse_doubtful_merges(self.logic, sheet, self.groups)
        return [*column_warnings(sheet, self.logic.named_fields(read.name)), *warnings]

    def refuse_ordering_as_text(self) -> None:
        """Against a number such a column is a type mismatch. Against its like it would be silently wrong."""
        if self.logic.edition.doubts_text_order:
            return
        for fields in (fields for each in self.logic.expressions for fields in each.ordered):
            cells = [
                read in self.logic.reads and self.sheet(read).figure_as_text(name) for read, name in fields
            ]
            if all(cells):
                read, name = fields[0]
                cell = self.sheet(read).quoted(name, str(cells[0]))
                problem = f"Column '{name}' is read as text, so {cell} would be ordered letter by letter"
                message = f"{read}: {problem}. Declare the types of the compared columns in `fields`."
                raise Invalid("ambiguous_column", message, column=name)

    def groups(self) -> Groups | None:
        """Nothing for a single decision."""
        if not (subjects := self.logic.content.logic.subjects):
            return None
        sheet = self.sheet(subjects.read)
        if sheet.fetched is not None:
            raise not_fetched("all rows")
        return self.memo.get((sheet, repr(subjects.group_by)), lambda: group(sheet, subjects))

    def environment(self, *, tracing: bool) -> Environment:
        episode = self.episode
        rated = not tracing and any(self.sheet(name).rated for name in self.logic.reads)
        answers = {pair_of(each.a, each.b): (each.same, each.confidence) for each in episode.adjudications}
        meter = Meter(counts_all_work=self.logic.edition.counts_all_work)
        operations = operations_of(self.logic.edition)
        return Environment(
            self.value_of, Witness(episode.input, rated), answers, meter, tracing, operations=operations
        )

    def value_of(self, name: str) -> Any:
        if name == "input":
            return self.episode.input
        if name == "params":
            return self.logic.content.logic.params
        return timestamp(self.episode.now) if name == "now" else self.sheet(name).value


def has_times(read: Read) -> bool:
    """Such a read depends on the run's day, which settles the century of a two-digit year."""
    return any(spec.type in ("date", "timestamp") for spec in read.fields.values()) if read.fields else False


def input_table(document: dict[str, Any], name: str, path: str) -> Table:
    if name not in document:
        raise Invalid("invalid_input", f"{path}.{name}: is missing. The app reads its rows there.")
    return Table.of_json(document[name], f"{path}.{name}", "invalid_input")
