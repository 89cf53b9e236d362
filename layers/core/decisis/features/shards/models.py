"""A walk and its shards, as they are stored."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import ClassVar, Literal, TypeVar

import msgspec

from decisis import clock
from decisis.core.shapes import Failure, Shape
from decisis.features.apps.catalog import every_app_id
from decisis.features.runs.outline import RunOutline
from decisis.ports.transfers import RESULT_DAYS
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.reader import Reader
from decisis.store.records import Listing, Record, Timer
from decisis.store.upgrade import is_upgraded

T = TypeVar("T")
WalkStatus = Literal["queued", "running", "completed", "failed", "cancelled"]

CHECK_SECONDS = 120
"""How long a record waits for its job before the sweeper makes another."""


class WalkProgress(Shape):
    """In runs. `total` grows until all history is cut."""

    done: int
    total: int


class ShardRun(msgspec.Struct, array_like=True):
    """What a shard knows of each of its runs."""

    id: str
    episode_root: str | None
    content_hash: str
    semantics: int
    input_root: str = ""
    matrix_root: str | None = None
    pruned: bool = False


class Walk(Record):
    """Each kind of walk is a subclass, with a key and a `KIND` of timer."""

    KIND: ClassVar[str]
    SHARD_KIND: ClassVar[str] = "shard"
    """The timer of its shards, which settles their queue and so what they are allowed."""

    id: str
    app_id: str
    status: WalkStatus = "queued"
    created_at: str
    completed_at: str | None = None
    error: Failure | None = None
    since: str | None = None
    until: str
    """Both bounds are inclusive, and are times or the `position` of a run."""
    live_only: bool = True
    stage: Literal["cutting", "waiting", "finishing"] = "cutting"
    last_cut: str | None = None
    """The position of the oldest run that cutting has come to."""
    runs: int = 0
    attempts: int = 0
    resume_at: str | None = None

    def timer(self) -> Timer | None:
        due = self.resume_at or clock.later(CHECK_SECONDS)
        return None if self.ended else Timer(self.KIND, due, recovery=True, lane=self.app_id)

    def discard_at(self) -> str | None:
        return self.files_expire_at

    @property
    def files_expire_at(self) -> str:
        return clock.stamp(datetime.fromisoformat(self.created_at) + timedelta(days=RESULT_DAYS))

    @property
    def ended(self) -> bool:
        return self.status not in ("queued", "running")

    def takes(self, run: RunOutline) -> bool:
        return run.ended

    def may_start(self) -> bool:
        return True

    def next_app(self, reader: Reader) -> bool:
        """Move on to another app's history, if there is one."""
        return False

    def end(self, status: WalkStatus, error: Failure | None = None) -> "Walk":
        self.status, self.error, self.completed_at = status, error, clock.now()
        return self

    def progress(self, reader: Reader) -> WalkProgress:
        waiting = 0 if self.status == "completed" else sum(shard.count for shard in self.open_shards(reader))
        # Shards may have been cut since this record was read.
        return WalkProgress(done=max(0, self.runs - waiting), total=self.runs)

    def open_shards(self, reader: Reader) -> Iterator["Shard"]:
        return reader.listed(Shard, keys.open_shards(self.id), descending=False)

    def save_file(self, reader: Reader, name: str, data: bytes) -> None:
        backend().transfers.save_result(reader.workspace_id, f"{self.id}/{name}", data)

    def file(self, reader: Reader, name: str) -> bytes:
        return backend().transfers.read_result(reader.workspace_id, f"{self.id}/{name}")


class WorkspaceWalk(Walk):
    """Over all runs of every app, deleted ones too. `app_id` is the app that is being cut."""

    SHARD_KIND: ClassVar[str] = "removal_shard"

    app_id: str = ""
    until: str = "9999"
    live_only: bool = False
    apps_left: list[str] | None = None

    def may_start(self) -> bool:
        return is_upgraded()

    def next_app(self, reader: Reader) -> bool:
        if self.apps_left is None:
            self.apps_left = every_app_id(reader)
        if not self.apps_left:
            return False
        self.app_id, self.last_cut = self.apps_left.pop(), None
        return True


class Shard(Record):
    """`count` runs of a walk, of which the newest has `first` newer ones before it."""

    walk_kind: str
    walk_id: str
    kind: str = "shard"
    app_id: str
    of: str = "run"
    """What its items are, where a walk also goes through other things than runs."""
    first: int
    count: int
    page: str
    skip: int = 0
    """The file that lists its runs, and how many others come first in it."""
    state: Literal["open", "done", "dropped"] = "open"
    attempts: int = 0
    resume_at: str | None = None
    expires_at: str

    def key(self) -> keys.Key:
        return keys.shards(self.walk_id).at(self._number)

    def listings(self) -> list[Listing]:
        return [] if self.state == "done" else [Listing(keys.open_shards(self.walk_id).at(self._number))]

    def timer(self) -> Timer | None:
        due = self.resume_at or clock.later(CHECK_SECONDS)
        return Timer(self.kind, due, recovery=True, lane=self.app_id) if self.state == "open" else None

    def discard_at(self) -> str:
        return self.expires_at

    @property
    def name(self) -> str:
        """For its files. The same name always stands for the same runs."""
        return f"{self.first}-{self.count}"

    @property
    def _number(self) -> str:
        return f"{self.first:012}"

    def runs(self, reader: Reader, walk: Walk) -> list[ShardRun]:
        return self.items(reader, walk, ShardRun)

    def items(self, reader: Reader, walk: Walk, shape: type[T]) -> list[T]:
        listed = msgspec.json.decode(walk.file(reader, self.page), type=list[msgspec.Raw])
        return [msgspec.json.decode(item, type=shape) for item in listed[self.skip :][: self.count]]
