"""Which values are personal."""

from dataclasses import dataclass

from decisis.core.content.models import Content
from decisis.core.tabular.columns import folded

Path = tuple[str, ...]


@dataclass(frozen=True)
class Marks:
    paths: frozenset[Path] = frozenset()
    """In the input, outside the rows of its reads. A path passes through lists."""
    columns: frozenset[tuple[str, str]] = frozenset()
    """Each a read's name and a folded header."""

    def __bool__(self) -> bool:
        return bool(self.paths or self.columns)

    def __or__(self, other: "Marks") -> "Marks":
        return Marks(self.paths | other.paths, self.columns | other.columns)

    def columns_of(self, read: str) -> set[str]:
        return {column for name, column in self.columns if name == read}


UNMARKED = Marks()


def marks_of(content: Content) -> Marks:
    reads = content.contract.reads
    columns = {
        (read.name, folded(spec.column or name))
        for read in reads
        for name, spec in (read.fields or {}).items()
        if spec and spec.personal  # A backtest's measures can add a column that has no declaration.
    }
    rows = {read.name: read for read in reads if read.kind == "input"}
    paths = {tuple(written.split(".")) for written in content.contract.personal}
    for read, name, *_ in (path for path in paths if path[0] in rows):
        spec = (rows[read].fields or {}).get(name)  # The step may be a column's name or a field's.
        columns |= {(read, folded(name)), (read, folded((spec and spec.column) or name))}
    return Marks(frozenset(path for path in paths if path[0] not in rows), frozenset(columns))
