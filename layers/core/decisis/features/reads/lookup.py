"""The source behind a read's `ref`, of whatever kind."""

from pydantic import Field

from decisis.core.shapes import Shape
from decisis.features.apps.catalog import Catalog, find_app, resolve_app_id
from decisis.features.datasets.models import Dataset, NamedSource, all_sources, find_source
from decisis.store.reader import Reader


class Resource(Shape):
    kind: str
    id: str
    name: str
    row_count: int = Field(default=0, exclude=True)
    version: int = Field(default=0, exclude=True)
    content_hash: str = Field(default="", exclude=True)
    """These three are of a dataset's newest version."""


def find_resource(reader: Reader, kind: str, ref: str) -> Resource | None:
    if kind == "app":
        app = find_app(reader, resolve_app_id(reader, ref))
        return Resource(kind=kind, id=app.id, name=app.slug) if app else None
    source = find_source(reader, NamedSource if kind == "database" else Dataset, kind, ref)
    return Resource.model_validate(source.model_dump()) if source else None


def all_resources(reader: Reader) -> list[Resource]:
    stored = [
        Resource(kind=kind, id=source.id, name=source.name)
        for kind in ("reference_table", "data_product", "database")
        for source in all_sources(reader, NamedSource, kind)
    ]
    lines = Catalog.of(reader).lines.items()
    return stored + [Resource(kind="app", id=app_id, name=line.slug) for app_id, line in lines]
