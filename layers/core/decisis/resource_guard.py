"""The limits on time and memory for a run in edition 1, whose steps leave some work uncounted."""

import mmap
import time
from pathlib import Path

from decisis.core.language.guard import Overrun

SECONDS = 20.0
SECONDS_A_STEP = 2e-6
"""Several times what a step takes, so that work which is counted never meets this guard."""
MEMORY_BYTES = 1 << 30
_SECONDS_BETWEEN_LOOKS = 0.05
_MEMORY_FIGURES = Path("/proc/self/statm")


class ResourceGuard:
    """Time is the processor time of the run's own thread, so a busy machine fails no run."""

    def __init__(self) -> None:
        self._started = time.thread_time()
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        self._memory_at_first: int | None = None

    def check(self, steps: int, coming_bytes: int) -> None:
        if coming_bytes <= MEMORY_BYTES and time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        allowed = SECONDS + SECONDS_A_STEP * steps
        if time.thread_time() - self._started > allowed:
            raise Overrun(f"the run takes more than its limit of {allowed:.0f} s")
        if self._memory_grown() + coming_bytes > MEMORY_BYTES:
            raise Overrun(f"the run takes more than its limit of {MEMORY_BYTES >> 20:,} MB")

    def _memory_grown(self) -> int:
        """Since the first look. Where the system does not tell, only time and `coming_bytes` are limited."""
        if not _MEMORY_FIGURES.exists():
            return 0
        resident = int(_MEMORY_FIGURES.read_text().split()[1]) * mmap.PAGESIZE
        if self._memory_at_first is None:
            self._memory_at_first = resident
        return resident - self._memory_at_first
