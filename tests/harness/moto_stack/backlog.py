"""The messages that wait for one worker, with an event source mapping's batches, retries and dead letters."""

import logging
import threading
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from typing import Any

from decisis_local.stack.consumer import LANE_SHARE
from decisis_local.stack.functions import Function

_log = logging.getLogger(__name__)


@dataclass
class Message:
    id: str
    record: dict[str, Any]
    group: str | None = None
    due_at: float = 0
    attempts: int = 0


@dataclass
class Backlog:
    function: Function
    batch_size: int
    concurrency: int
    max_attempts: int
    dead_letters: deque[Message] = field(default_factory=lambda: deque(maxlen=1000))
    _groups: dict[str | None, deque[Message]] = field(default_factory=dict)
    _delayed: list[Message] = field(default_factory=list)
    _in_flight: Counter[str | None] = field(default_factory=Counter)
    _lock: threading.RLock = field(default_factory=threading.RLock)

    def put(self, message: Message) -> None:
        with self._lock:
            if message.due_at > time.time():
                self._delayed.append(message)
            else:
                self._groups.setdefault(message.group, deque()).append(message)

    def take(self) -> list[Message]:
        """The next batch, from each group in turn."""
        with self._lock:
            delayed, self._delayed = self._delayed, []
            for message in delayed:
                self.put(message)
            batch: list[Message] = []
            while len(batch) < self.batch_size and (taken := self._take_one()):
                batch.append(taken)
            return batch

    def has_waiting(self) -> bool:
        return bool(self._groups)

    def remove_all(self) -> list[Message]:
        with self._lock:
            messages = [message for group in (*self._groups.values(), self._delayed) for message in group]
            self._groups, self._delayed = {}, []
            return messages

    def deliver(self, batch: list[Message], retry_after: float) -> None:
        failed = self._invoke(batch)
        with self._lock:
            self._in_flight -= Counter(message.group for message in batch)
            for message in failed:
                if message.attempts < self.max_attempts:
                    message.due_at = time.time() + retry_after * message.attempts
                    self.put(message)
                else:
                    _log.error("%s gave up on message %s.", self.function.name, message.id)
                    self.dead_letters.append(message)

    def _take_one(self) -> Message | None:
        for group in self._groups:
            if group is None or self._in_flight[group] < LANE_SHARE:
                waiting = self._groups.pop(group)
                message = waiting.popleft()
                if waiting:
                    self._groups[group] = waiting
                self._in_flight[group] += 1
                return message
        return None

    def _invoke(self, batch: list[Message]) -> list[Message]:
        """Run the worker, and return the messages that it failed."""
        for message in batch:
            message.attempts += 1
            if "attributes" in message.record:
                message.record["attributes"]["ApproximateReceiveCount"] = str(message.attempts)
        try:
            answer = self.function.invoke({"Records": [message.record for message in batch]}) or {}
            failed = {failure["itemIdentifier"] for failure in answer.get("batchItemFailures", [])}
        except Exception:
            _log.exception("%s failed.", self.function.name)
            return batch
        return [message for message in batch if message.id in failed]
