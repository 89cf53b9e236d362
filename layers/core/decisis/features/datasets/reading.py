"""Lists of datasets, and pages of their rows."""

from typing import Annotated, Any

from pydantic import Field

from decisis.core.ledger.stored_episode import table_rows
from decisis.core.shapes import Shape
from decisis.features.datasets.models import Dataset, DatasetKind, DatasetView, DataVersion, all_sources
from decisis.store import keys
from decisis.store.pages import (
    CursorQuery,
    Page,
    PageQuery,
    Pagination,
    at_most,
    fitting,
    page,
    pagination_at,
)
from decisis.store.reader import Reader


class RowsQuery(CursorQuery):
    limit: Annotated[int, Field(ge=1), at_most(1000)] = 100
    version: Annotated[int, Field(ge=1, lt=10**9)] | None = None


class RowsPage(Shape):
    version: int
    data: list[dict[str, Any]]
    pagination: Pagination


class DataVersionView(Shape):
    version: int
    content_hash: str
    row_count: int
    published_at: str


def list_versions(reader: Reader, dataset: Dataset, query: PageQuery) -> Page[DataVersionView]:
    """Newest first."""
    newest = min(query.position - 1, dataset.version) if query.cursor else dataset.version
    numbers = range(newest, 0, -1)[: query.limit + 1]
    stored = reader.get_many(DataVersion, [keys.data_version(dataset.id, number) for number in numbers])
    shown = (DataVersionView.model_validate(each.model_dump()) for each in stored)
    return page(shown, query.limit, lambda each: each, lambda each: str(each.version))


def list_datasets(reader: Reader, kind: DatasetKind, query: PageQuery) -> Page[DatasetView]:
    datasets = all_sources(reader, Dataset, kind, query.after)
    return page(datasets, query.limit, lambda dataset: dataset.view, lambda dataset: dataset.id)


def rows_page(reader: Reader, dataset: Dataset, query: RowsQuery) -> RowsPage:
    version = reader.require(
        DataVersion, keys.data_version(dataset.id, query.version or dataset.version), "version"
    )
    rows = fitting(table_rows(version.content_hash, reader.fetch, query.position, query.limit))
    pagination = pagination_at(query.position, len(rows), version.row_count, query.limit)
    return RowsPage(version=version.version, data=rows, pagination=pagination)
