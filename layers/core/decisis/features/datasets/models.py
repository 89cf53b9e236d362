"""Sources of governed data, as they are stored. A source is found by its id or by its name."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from decisis.core.refusals import Conflict, NotFound
from decisis.core.shapes import Shape
from decisis.store import keys
from decisis.store.leftovers import Leftover
from decisis.store.pages import Deleted
from decisis.store.reader import Reader
from decisis.store.records import Change, Record, Remove, Timer
from decisis.store.scope import Scope

DatasetKind = Literal["reference_table", "data_product"]
SourceName = Annotated[str, Field(pattern=r"^[^\s/:][^/:\x00-\x1f]{0,99}$", description="No '/' and no ':'.")]

NOUNS = {
    "reference_table": "reference table",
    "data_product": "data product",
    "database": "connection",
    "app": "app",
}


class NamedSource(Record):
    kind: str
    id: str
    name: str
    created_at: str

    def key(self) -> keys.Key:
        return keys.sources(self.kind).at(self.id)


class NameClaim(Record):
    kind: str
    name: str
    id: str

    def key(self) -> keys.Key:
        return keys.source_name(self.kind, self.name)


class DatasetView(Shape):
    id: str
    name: str
    version: int
    row_count: int
    columns: list[str]
    personal: list[str] = Field(default_factory=list)
    """The columns whose cells can be erased."""
    content_hash: str
    created_at: str
    updated_at: str
    warnings: list[str] = Field(default_factory=list)
    """Of how the newest version's file was read."""


class Dataset(NamedSource, DatasetView):
    """A reference table or a data product at its newest version, whose rows are at `content_hash`."""

    @property
    def view(self) -> DatasetView:
        return DatasetView.model_validate(self.model_dump())


class DataVersion(Record):
    source_id: str
    version: int
    content_hash: str
    row_count: int
    published_at: str
    trigger_due: str | None = None
    """Set until the apps that this version triggers have their runs."""

    def key(self) -> keys.Key:
        return keys.data_version(self.source_id, self.version)

    def timer(self) -> Timer | None:
        return Timer("data_trigger", self.trigger_due, recovery=True) if self.trigger_due else None


S = TypeVar("S", bound=NamedSource)


def find_source(reader: Reader, model: type[S], kind: str, ref: str) -> S | None:
    found: S | None
    found, claim = reader.get_each(
        [(model, keys.sources(kind).at(ref)), (NameClaim, keys.source_name(kind, ref))]
    )
    return found or (reader.get(model, keys.sources(kind).at(claim.id)) if claim else None)


def require_source(reader: Reader, model: type[S], kind: str, ref: str) -> S:
    if found := find_source(reader, model, kind, ref):
        return found
    raise NotFound(f"No such {NOUNS[kind]}.")


def all_sources(reader: Reader, model: type[S], kind: str, after: str = "") -> Iterator[S]:
    return reader.query(model, keys.sources(kind), after=after)


def added(reader: Reader, source: NamedSource) -> list[Change]:
    if find_source(reader, NamedSource, source.kind, source.name):
        raise Conflict("name_taken", f"name: another {NOUNS[source.kind]} is already named '{source.name}'.")
    return [source, NameClaim(kind=source.kind, name=source.name, id=source.id)]


def delete_source(scope: Scope, kind: str, ref: str) -> Deleted:
    """Runs that froze its rows keep them. The next removal takes those that no run needs."""
    source = require_source(scope, NamedSource, kind, ref)
    claim = scope.require(NameClaim, keys.source_name(kind, source.name), NOUNS[kind])
    scope.commit(Remove(source), Remove(claim), None if kind == "database" else Leftover(source_id=source.id))
    return Deleted(id=source.id)
