"""Timing a piece of work, and printing a figure beside its target."""

import time
from collections.abc import Callable


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    started = clock()
    work()
    return clock() - started


def best_seconds(*works: Callable[[], object], rounds: int = 9) -> list[float]:
    """The processor time of each: the best of several rounds, in which they take turns."""
    times = [[seconds(work, time.process_time) for work in works] for _ in range(rounds)]
    return [min(each) for each in zip(*times, strict=True)]


class Figures:
    def __init__(self) -> None:
        self.exit_code = 0

    def note(self, what: str, value: float, unit: str, remark: str = "") -> None:
        print(f"  {what:<62}{value:>9,.2f} {unit:<6}{remark}".rstrip(), flush=True)

    def at_most(self, what: str, value: float, unit: str, target: float) -> None:
        self._judge(what, value, unit, f"at most {target:,}", value <= target)

    def at_least(self, what: str, value: float, unit: str, target: float) -> None:
        self._judge(what, value, unit, f"at least {target:,}", value >= target)

    def _judge(self, what: str, value: float, unit: str, target: str, met: bool) -> None:
        self.note(what, value, unit, f"{target:<15}{'met' if met else 'MISSED'}")
        self.exit_code |= not met
