"""Takes one queue's jobs and has its worker do them, as Lambda's pollers do on AWS."""

import logging
import threading
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import NamedTuple

from decisis.core.refusals import Unavailable
from decisis_local.embedded import bells, disk
from decisis_local.embedded.jobs import JobRows, TakenJob
from decisis_local.stack.queues import Queue

LANE_SHARE = 16
"""How many jobs of one lane may be under way, so that a receiver which hangs leaves room for the rest."""
RETRY_SECONDS = 1.0
LOOK_SECONDS = 1.0
"""Jobs that were put back for a while ring no bell when they are ready."""
_HEAD_START_SECONDS = 0.005
_GATHER_SECONDS = 0.02

_log = logging.getLogger(__name__)


class _Outcome(NamedTuple):
    batch: Sequence[TakenJob]
    failed: set[int]
    disk_refused: bool


class Consumer:
    """`turn` belongs to one thread. `work_on` may run on any."""

    def __init__(
        self, queue: Queue, jobs: JobRows, worker: int, retry_seconds: float = RETRY_SECONDS
    ) -> None:
        self.queue = queue
        self.given_up: deque[TakenJob] = deque(maxlen=100)
        self._jobs = jobs
        self._worker = worker
        self._retry_seconds = retry_seconds
        self._under_way = 0
        self._in_lanes: Counter[str] = Counter()
        self._last_lane = ""
        self._outcomes: list[_Outcome] = []
        self._took_all = False
        """While it holds, only a bell brings work, and a job that ends is recorded with the next turn."""

    def turn(self, *, taking: bool = True) -> list[list[TakenJob]]:
        """Record what has ended, and take the next batches."""
        self._took_all = False
        self._excuse()
        outcomes = self._outcomes[:]
        done = [job for each in outcomes for job in each.batch]
        failed = [job for each in outcomes for job in each.batch if job.id in each.failed]
        last = [job for job in failed if job.attempts + 1 >= self.queue.max_attempts]
        delayed = {job.id: self._retry_seconds * (job.attempts + 1) for job in failed if job not in last}
        under_way, in_lanes = self._under_way - len(outcomes), self._in_lanes - _by_lane(done)
        lanes = self._jobs.waiting_lanes(self.queue.name) if taking else []
        wanted = self._shares(lanes, self.queue.threads - under_way, in_lanes)
        ended = [job.id for job in done if job.id not in delayed]
        taken = (
            self._jobs.exchange(self.queue.name, self._worker, ended, delayed, wanted)
            if done or wanted
            else []
        )

        # Only now, so that a turn which the disk refuses changes nothing and can be repeated.
        del self._outcomes[: len(outcomes)]
        for job in last:
            _log.error("%s gave up on %s until its timer is due.", self.queue.function.name, job.body)
            self.given_up.append(job)
        size, got = self.queue.batch_size, _by_lane(taken)
        batches = [taken[start : start + size] for start in range(0, len(taken), size)]
        self._under_way, self._in_lanes = under_way + len(batches), in_lanes + got
        self._last_lane = taken[-1].lane if taken else self._last_lane
        self._took_all = taking and all(got[lane] < wanted.get(lane, 0) for lane in lanes)
        return batches

    def work_on(self, batch: Sequence[TakenJob]) -> None:
        # A job whose attempts are used up before it starts has killed its process each time.
        failed = {job.id for job in batch if job.attempts >= self.queue.max_attempts}
        refusals = disk.refusals()
        if fresh := [job for job in batch if job.id not in failed]:
            failed |= self.queue.work_on(fresh)
        self._outcomes.append(_Outcome(batch, failed, disk.refusals() > refusals))

    def run(self, stop: threading.Event) -> None:
        """Until `stop` is set and the jobs under way have ended."""
        bell = self._jobs.bells[self.queue.name]
        with closing(bells.Bell()) as ended, ThreadPoolExecutor(self.queue.threads) as pool:

            def work_and_tell(batch: Sequence[TakenJob]) -> None:
                self.work_on(batch)
                if not self._took_all:
                    ended.ring()

            while not stop.is_set() or self._under_way:
                try:
                    batches = self.turn(taking=not stop.is_set())
                except Unavailable as error:
                    _log.error("%s waits: %s", self.queue.function.name, error)
                    if stop.wait(LOOK_SECONDS):
                        return
                    continue
                shared = bool(batches) and self.queue.has_many_processes
                if shared:
                    bell.ring()  # There may be more, for a process that is idle.
                for batch in batches:
                    if self.queue.threads == 1:
                        work_and_tell(batch)
                    else:
                        pool.submit(work_and_tell, batch)
                if shared and self.queue.threads > 1:
                    stop.wait(_HEAD_START_SECONDS)
                elif batches and self._under_way >= LANE_SHARE and not self._took_all:
                    stop.wait(_GATHER_SECONDS)  # In a backlog, one turn then serves several ended jobs.
                elif self._under_way or not stop.is_set():
                    listens = self._took_all or (self._under_way < self.queue.threads and not stop.is_set())
                    bells.wait([ended, bell] if listens else [ended], LOOK_SECONDS)
                    if self._took_all and self.queue.batch_size > 1:
                        stop.wait(_GATHER_SECONDS)  # A job seldom comes alone, and a batch costs little more.

    def _excuse(self) -> None:
        for position, outcome in enumerate(self._outcomes[:]):
            if outcome.disk_refused and outcome.failed:
                self._jobs.excuse(self._worker, outcome.failed, self._retry_seconds)
                excused = [job for job in outcome.batch if job.id in outcome.failed]
                self._in_lanes -= _by_lane(excused)
                self._outcomes[position] = _Outcome(
                    [j for j in outcome.batch if j not in excused], set(), False
                )

    def _shares(self, lanes: Sequence[str], free_threads: int, in_lanes: Counter[str]) -> dict[str, int]:
        """How many jobs to take of which lanes. The lanes take turns, and share the room evenly."""
        room = self.queue.batch_size * (
            min(free_threads, 1) if self.queue.has_many_processes else free_threads
        )
        open_lanes = [lane for lane in lanes if not lane or in_lanes[lane] < LANE_SHARE]
        chosen = sorted(open_lanes, key=lambda lane: lane <= self._last_lane)[:room]
        share = room // max(len(chosen), 1)
        return {lane: min(share, LANE_SHARE - in_lanes[lane]) if lane else share for lane in chosen}


def _by_lane(jobs: Sequence[TakenJob]) -> Counter[str]:
    return Counter(job.lane for job in jobs)


@contextmanager
def consuming(queues: Sequence[Queue], jobs: JobRows, worker: int) -> Iterator[None]:
    """Work on these queues in the background, and at the end finish the jobs under way."""
    stop = threading.Event()
    threads = [
        threading.Thread(target=Consumer(queue, jobs, worker).run, args=[stop], daemon=True)
        for queue in queues
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for queue in queues:
            jobs.bells[queue.name].ring()
        for thread in threads:
            thread.join()
