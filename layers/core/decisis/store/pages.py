"""Lists a page at a time, with cursors that are opaque to callers."""

import base64
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Generic, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from decisis.core import codec
from decisis.core.refusals import Unreadable
from decisis.core.shapes import BuiltOnUse, Shape

T = TypeVar("T", bound=BaseModel)
S = TypeVar("S")

PAGE_BYTES = 2_900_000
"""A page ends early at this size, so that even with every character escaped it fits Lambda's 6 MB answer."""


def at_most(most: int) -> AfterValidator:
    return AfterValidator(lambda asked: min(asked, most))


Limit = Annotated[int, Field(ge=1, description="A page holds at most 200."), at_most(200)]
Offset = Annotated[int, Field(ge=0, le=10**9)]


class Query(BuiltOnUse):
    """A query string. An unknown name is refused, since a misspelt `dry_run` must not go live."""

    model_config = ConfigDict(extra="forbid")


class CursorQuery(Query):
    cursor: str | None = None

    @property
    def after(self) -> str:
        """The name that the cursor holds, or nothing on the first page."""
        try:
            return base64.b64decode((self.cursor or "") + "==", altchars=b"-_").decode()
        except ValueError:
            raise _foreign_cursor() from None

    @property
    def position(self) -> int:
        """The same, for lists whose cursors hold a position."""
        name = self.after
        if self.cursor and not (name.isascii() and name.isdigit() and len(name) < 12):
            raise _foreign_cursor()
        return int(name or 0)


class PageQuery(CursorQuery):
    limit: Limit = 50


class Pagination(Shape):
    limit: int
    has_more: bool
    next_cursor: str | None


class Page(Shape, Generic[T]):
    data: list[T]
    pagination: Pagination


class Deleted(Shape):
    deleted: bool = True
    id: str


def cursor(name: str | int) -> str:
    return base64.urlsafe_b64encode(str(name).encode()).decode().rstrip("=")


def page(rows: Iterable[S], limit: int, show: Callable[[S], T], name: Callable[[S], str]) -> Page[T]:
    """The first rows as a page. `name` gives what the next page's `after` will be."""
    data: list[T] = []
    size, last = 0, ""
    for row in rows:
        shown = show(row)
        size += len(codec.encode(shown.model_dump()))
        if len(data) == limit or (data and size > PAGE_BYTES):
            return Page(
                data=data, pagination=Pagination(limit=limit, has_more=True, next_cursor=cursor(last))
            )
        data.append(shown)
        last = name(row)
    return Page(data=data, pagination=Pagination(limit=limit, has_more=False, next_cursor=None))


def fitting(rows: Iterable[S], weigh: Callable[[S], Any] = lambda row: row) -> list[S]:
    """As many of the first rows as fit a page's bytes, and at least one."""
    size = 0
    taken: list[S] = []
    for row in rows:
        size += len(codec.encode(weigh(row)))
        if taken and size > PAGE_BYTES:
            break
        taken.append(row)
    return taken


def pagination_at(start: int, taken: int, total: int, limit: int) -> Pagination:
    """For a list that is read by position."""
    has_more = start + taken < total
    return Pagination(limit=limit, has_more=has_more, next_cursor=cursor(start + taken) if has_more else None)


def _foreign_cursor() -> Unreadable:
    return Unreadable("invalid_query", "cursor: not a cursor that this list gave out.")
