"""The Jobs port as rows. One revision of a record has at most one row, however often it is offered."""

import sqlite3
import time
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import json

from decisis.ports.jobs import Message, queue_of
from decisis_local.embedded.bells import Bell
from decisis_local.embedded.database import Database, placeholders

_ROWS_AT_ONCE = 100
_WAITING = "FROM jobs WHERE taken_by IS NULL AND queue = ?"


class TakenJob(NamedTuple):
    id: int
    attempts: int
    """Before this one."""
    timer: str
    pk: str
    sk: str
    rev: str
    lane: str

    @property
    def body(self) -> str:
        job = {"timer": self.timer, "pk": self.pk, "sk": self.sk, "rev": self.rev, "lane": self.lane or None}
        return json.encode(job).decode()


class Depth(NamedTuple):
    waiting: int = 0
    running: int = 0
    oldest_seconds: float = 0


class JobRows:
    def __init__(self, database: Database, bells: Mapping[str, Bell]) -> None:
        """`database` need not be durable: a row that a power cut takes is made again from its timer."""
        self._database = database
        self.bells = bells

    def enqueue(self, queue: str, messages: Sequence[Message]) -> None:
        self._offer([json.decode(message.body) for message in messages])

    def publish(self, events: Sequence[tuple[str, str]]) -> None:
        """There is no bus here, so only the dispatcher hears of an event."""
        self._offer([json.decode(detail)["job"] for _, detail in events])

    def insert(self, sql: sqlite3.Connection, jobs: Sequence[Mapping[str, Any]], seconds: float = 0) -> None:
        """Within the caller's transaction. After its commit, `announce` them."""
        ready_at = time.time() + seconds
        for start in range(0, len(jobs), _ROWS_AT_ONCE):
            rows = [
                (
                    queue_of(job["timer"]),
                    job.get("lane") or "",
                    job["timer"],
                    job["pk"],
                    job["sk"],
                    job["rev"],
                    ready_at,
                )
                for job in jobs[start : start + _ROWS_AT_ONCE]
            ]
            sql.execute(
                "INSERT OR IGNORE INTO jobs (queue, lane, timer, pk, sk, rev, ready_at)"
                f" VALUES {placeholders(len(rows), 7)}",
                [value for row in rows for value in row],
            )

    def announce(self, jobs: Sequence[Mapping[str, Any]]) -> None:
        for queue in self.bells.keys() & {queue_of(job["timer"]) for job in jobs}:
            self.bells[queue].ring()

    def waiting_lanes(self, queue: str) -> list[str]:
        """The lanes that have a job ready. It steps from lane to lane, however many jobs each holds."""
        rows = self._database.rows(
            "WITH RECURSIVE lanes (name) AS ("
            " SELECT min(lane) FROM jobs WHERE taken_by IS NULL AND queue = ?1"
            " UNION ALL"
            " SELECT (SELECT min(lane) FROM jobs WHERE taken_by IS NULL AND queue = ?1 AND lane > name)"
            " FROM lanes WHERE name IS NOT NULL"
            ") SELECT name FROM lanes WHERE EXISTS"
            " (SELECT 1 FROM jobs WHERE taken_by IS NULL AND queue = ?1 AND lane = name AND ready_at <= ?2)",
            [queue, time.time()],
        )
        return [lane for (lane,) in rows]

    def exchange(
        self,
        queue: str,
        worker: int,
        ended: Collection[int],
        delayed: Mapping[int, float],
        wanted: Mapping[str, int],
    ) -> list[TakenJob]:
        """Drop jobs, put others back for some seconds, and take the oldest few of some lanes, in one go."""
        now = time.time()
        taken: list[TakenJob] = []
        with self._database.transaction() as sql:
            if ended:
                sql.execute(f"DELETE FROM jobs WHERE id IN {placeholders(1, len(ended))}", list(ended))
            for job_id, seconds in delayed.items():
                sql.execute(
                    "UPDATE jobs SET taken_by = NULL, ready_at = ? WHERE id = ?", [now + seconds, job_id]
                )
            for lane, most in wanted.items():
                rows = sql.execute(
                    f"SELECT id, attempts, timer, pk, sk, rev, lane {_WAITING}"
                    " AND lane = ? AND ready_at <= ? ORDER BY ready_at LIMIT ?",
                    [queue, lane, now, most],
                )
                taken += map(TakenJob._make, rows)
            if taken:
                sql.execute(
                    "UPDATE jobs SET taken_by = ?, attempts = attempts + 1"
                    f" WHERE id IN {placeholders(1, len(taken))}",
                    [worker, *(job.id for job in taken)],
                )
        return taken

    def release(self, worker: int | None = None) -> None:
        """Put back what a worker had taken when its process died, or what any had."""
        self._put_back("taken_by = coalesce(?, taken_by)", [worker], forgiven=0, seconds=0)
        for bell in self.bells.values():
            bell.ring()

    def excuse(self, worker: int, ids: Collection[int], seconds: float) -> None:
        """Put back jobs that a full disk broke off. That was no attempt of theirs."""
        self._put_back(f"taken_by = ? AND id IN {placeholders(1, len(ids))}", [worker, *ids], 1, seconds)

    def depths(self) -> dict[str, Depth]:
        rows = self._database.rows(
            "SELECT queue, count(*) - count(taken_by), count(taken_by),"
            " min(ready_at) FILTER (WHERE taken_by IS NULL) FROM jobs GROUP BY queue"
        )
        now = time.time()
        return dict.fromkeys(self.bells, Depth()) | {
            queue: Depth(waiting, running, max(0, now - (since or now)))
            for queue, waiting, running, since in rows
        }

    def _put_back(self, which: str, values: Sequence[Any], forgiven: int, seconds: float) -> None:
        """If a job had moved its record on, the record's recovery timer need not run out first."""
        with self._database.transaction() as sql:
            rows = sql.execute(
                f"SELECT pk, sk, attributes FROM jobs JOIN items USING (pk, sk) WHERE {which}", values
            )
            items = [json.decode(attributes) | {"pk": pk, "sk": sk} for pk, sk, attributes in rows]
            sql.execute(
                "UPDATE jobs SET taken_by = NULL, attempts = attempts - ?, ready_at = ? WHERE " + which,
                [forgiven, time.time() + seconds, *values],
            )
            self.insert(sql, [item for item in items if item.get("recovery")], seconds)

    def _offer(self, jobs: Sequence[Mapping[str, Any]]) -> None:
        if jobs:
            with self._database.transaction() as sql:
                self.insert(sql, jobs)
            self.announce(jobs)
