"""The frozen records that a claimant decides on, a page at a time."""

from typing import Annotated, Any

from pydantic import Field

from decisis.core.access import Caller
from decisis.core.external.submission import package_records
from decisis.core.shapes import Shape
from decisis.features.runs.lookup import require_run
from decisis.features.runs.verdicts import frozen
from decisis.features.tasks.leases import PAGE_SIZE, require_lease
from decisis.features.tasks.models import Task
from decisis.store.pages import CursorQuery, Pagination, at_most, fitting, pagination_at
from decisis.store.reader import Reader


class PackageQuery(CursorQuery):
    limit: Annotated[int, Field(ge=1), at_most(2000)] = PAGE_SIZE


class Package(Shape):
    task_id: str
    run_id: str
    record_count: int
    page_size: int
    data: list[dict[str, Any]]
    pagination: Pagination


def package_page(reader: Reader, caller: Caller, task: Task, query: PackageQuery) -> Package:
    require_lease(caller, task, task.execution_epoch)
    records = package_records(*frozen(reader, require_run(reader, task.run_id)))
    data = fitting(list(records[query.position : query.position + query.limit]))
    return Package(
        task_id=task.id,
        run_id=task.run_id,
        record_count=task.record_count,
        page_size=query.limit,
        data=data,
        pagination=pagination_at(query.position, len(data), task.record_count, query.limit),
    )
