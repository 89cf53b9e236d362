"""Threads that want to write at the same time share one transaction, and so one wait for the disk."""

import sqlite3
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

from decisis_local.embedded.database import Database

Step = Callable[[sqlite3.Connection], bool]


class GroupCommit:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: deque[tuple[Step, Future[bool]]] = deque()
        self._leading = threading.Lock()

    def run(self, step: Step) -> bool:
        """What the step returned, once that is durable. It sees the writes of the steps before it."""
        outcome: Future[bool] = Future()
        self._waiting.append((step, outcome))
        with self._leading:
            if not outcome.done():
                self._commit([self._waiting.popleft() for _ in range(len(self._waiting))])
        return outcome.result()

    def _commit(self, group: list[tuple[Step, Future[bool]]]) -> None:
        try:
            with self._database.transaction() as sql:
                results = [step(sql) for step, _ in group]
        except Exception as error:
            if len(group) == 1:
                group[0][1].set_exception(error)
            else:  # Nothing was written. Alone, each succeeds or fails for its own reasons.
                for each in group:
                    self._commit([each])
        else:
            for (_, outcome), result in zip(group, results, strict=True):
                outcome.set_result(result)
