"""Backtests on `decisis serve`: ten cards, one sum and one segment, over large runs and single decisions.

`python -m benchmarks.backtest 10` takes a tenth of each history.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.figures import Figures, seconds
from benchmarks.invoices import CARDS, as_csv, content, invoices
from benchmarks.servers import Measured
from benchmarks.stored_history import store_history
from benchmarks.throughput import CARDS as ZEN_CARDS
from benchmarks.throughput import zen_batch
from decisis.core import codec
from decisis.core.engine.episode import Episode, Source
from decisis.files.tables import read_table
from tests.harness.apps import CLAIM, TestApp, ok

RUNS, SUBJECTS_A_RUN, SINGLES = 10, 100_000, 100_000
OLD_LIMIT, NEW_LIMIT = 4000, 4500
VALUES = list(range(3000, 5000, 100))
ROUNDS = 3
NOW = "2027-01-01T00:00:00.000Z"
_POLL_SECONDS = 0.1

Rows = list[dict[str, Any]]


class Cost(NamedTuple):
    elapsed: float
    processor: float


def app_content(*, single: bool, limit: int = OLD_LIMIT) -> dict[str, Any]:
    found = content()
    found["logic"]["params"]["limit"] = limit
    if single:
        cards = [{"id": name, "require": rule.replace("row.", "input.")} for name, rule in CARDS.items()]
        found = {"logic": {"params": {"limit": limit}, "cards": cards}}
    return found


def batches(runs: int, size: int) -> Iterator[Rows]:
    """Each has other invoices under other keys, so that every subject counts."""
    for run in range(runs):
        yield [row | {"id": f"{row['id']}-{run}"} for row in invoices(size, seed=run)]


def episodes(history: Iterator[Rows], *, single: bool) -> Iterator[Episode]:
    """A large run is a CSV file, and a single decision is JSON."""
    for rows in history:
        if single:
            yield from (Episode(row, NOW) for row in codec.decode(codec.encode(rows)))
        else:
            yield Episode({}, NOW, {"invoices": Source(read_table(as_csv(rows)), "input:invoices")})


def with_zen(history: Iterator[Rows]) -> tuple[Cost, int, Decimal]:
    """What deciding each subject on both sides costs, from JSON in memory; then what moves."""
    rules = [ZEN_CARDS | {"limit": f"gross <= {limit}"} for limit in (OLD_LIMIT, NEW_LIMIT)]
    engines, elapsed, processor, moved = list(map(zen_batch, rules)), 0.0, 0.0, []
    for rows in history:
        payload = codec.encode({"invoices": rows})
        started = Cost(time.perf_counter(), time.process_time())
        passed = [[all(each["data"]["result"].values()) for each in engine(payload)] for engine in engines]
        elapsed += time.perf_counter() - started.elapsed
        processor += time.process_time() - started.processor
        moved += [
            Decimal(str(row["gross"])) for row, old, new in zip(rows, *passed, strict=True) if old != new
        ]
    return Cost(elapsed, processor), len(moved), sum(moved, Decimal(0))


class Backtester:
    def __init__(self, server: Measured, slug: str, *, single: bool) -> None:
        self._server, self._path = server, f"/v1/apps/{slug}/backtests"
        of = "input" if single else "row"
        self._body = {
            "content": app_content(single=single, limit=NEW_LIMIT),
            "sum": {"amount": f"{of}.gross"},
            "by": {"country": f"{of}.country"},
        }
        self.result: Any = None

    def once(self, meanwhile: Callable[[], object] = lambda: None, **more: Any) -> Cost:
        """From the request until its result has been read."""
        api, used, started = self._server.api, self._server.settle(), time.perf_counter()
        found = ok(api.post(self._path, json=self._body | more), 202)
        while found["status"] in ("queued", "running"):
            time.sleep(_POLL_SECONDS)
            meanwhile()
            found = ok(api.get(f"{self._path}/{found['id']}"))
        if found["status"] != "completed" or found["result"]["warnings"]:
            raise SystemExit(
                f"The backtest is {found['status']}: {found['error'] or found['result']['warnings']}"
            )
        self.result = found["result"]
        return Cost(time.perf_counter() - started, self._server.processor_seconds() - used)

    def median(self) -> Cost:
        return Cost(*map(statistics.median, zip(*(self.once() for _ in range(ROUNDS)), strict=True)))


def measure(figures: Figures, what: str, runs: int, size: int, target: int, *, single: bool) -> None:
    with tempfile.TemporaryDirectory(prefix="decisis-") as folder:
        histories = {"whole": batches(runs, size), "tenth": batches(runs // 10, size)}
        stored = {slug: episodes(history, single=single) for slug, history in histories.items()}
        store_history(Path(folder), app_content(single=single), stored)
        with closing(Measured(Path(folder))) as server:
            whole, tenth = (Backtester(server, slug, single=single) for slug in histories)
            tenth.once()  # Each worker loads its libraries.
            small, cost = tenth.median(), whole.median()
            zen, subjects, money = with_zen(batches(runs, size))
            move = whole.result["moves"][0]
            if (whole.result["subjects"], move["subjects"], move["sums"]["amount"]["to"]) != (
                runs * size,
                subjects,
                money,
            ):
                raise SystemExit(f"ZEN moves {subjects} subjects and {money}, but the backtest says {move}.")
            figures.at_most(f"{runs * size:,} {what}", cost.elapsed, "s", target)
            figures.note("  processor time", cost.processor, "s", f"ZEN: {zen.processor:.2f}")
            aim = "" if single else "the aim is 5"
            figures.note("  as fast as ZEN's batch call", zen.elapsed / cost.elapsed, "times", aim)
            figures.note("  the same in processor time", zen.processor / cost.processor, "times")
            figures.at_most("  against a tenth of the history", cost.elapsed / small.elapsed, "times", 12)
            swept = whole.once(sweep={"param": "limit", "values": VALUES})
            figures.at_most(f"  a sweep of {len(VALUES)} values", swept.elapsed / cost.elapsed, "times", 3)
            figures.note("  the same in processor time", swept.processor / cost.processor, "times")
            figures.at_most(
                "  a live decision meanwhile, against one alone", slowdown(server, whole), "times", 2
            )
            figures.at_most("  the largest process at its peak", server.peak_megabytes(), "MB", 1000)


def slowdown(server: Measured, backtester: Backtester) -> float:
    """Decisions come ten times a second, both alone and during the backtest."""
    app, taken = TestApp.live(server.api, CLAIM), []

    def decide() -> None:
        taken.append(seconds(lambda: app.run({"amount": len(taken)})))

    for _ in range(40):
        time.sleep(_POLL_SECONDS)
        decide()
    backtester.once(decide)
    return statistics.median(taken[40:]) / statistics.median(taken[10:40])


def main(share: int = 1) -> int:
    figures = Figures()
    measure(figures, "subjects in large runs", RUNS, SUBJECTS_A_RUN // share, 20, single=False)
    measure(figures, "single decisions", RUNS, SINGLES // RUNS // share, 30, single=True)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
