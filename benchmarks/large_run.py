"""A run of 100,000 subjects from an uploaded CSV file: time, memory, its verdict pages and its fan-out."""

import resource
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

from benchmarks.figures import Figures, seconds
from benchmarks.invoices import as_csv, content, invoices
from benchmarks.served import ServedApp, new_app
from decisis.store.pages import cursor

SMALL, LARGE = 10_000, 100_000
PAGE = 50
ROUNDS = 15
SERVERS = 5


def sealed_run(app: ServedApp, size: int) -> tuple[str, float]:
    """The run's id, and the seconds from the start of the upload until its seal is read."""
    data = as_csv(invoices(size))
    started = time.perf_counter()
    run = app.run(upload_id=app.remote.upload(data))
    app.remote.call("GET", "runs", run["id"], "record")
    if run["summary"]["subjects"] != size:
        raise SystemExit(f"The run decided {run['summary']['subjects']} subjects, not {size}.")
    return run["id"], time.perf_counter() - started


def alone(size: int) -> float:
    with new_app(content()) as app:
        return sealed_run(app, size)[1]


def milliseconds(request: Callable[[], object]) -> list[float]:
    return [1000 * seconds(request) for _ in range(ROUNDS)]


def page_times(figures: Figures, app: ServedApp, run_id: str, state: str) -> None:
    pages: dict[str, dict[str, Any]] = {
        "first": {},
        "last": {"cursor": cursor(LARGE - PAGE)},
        "filtered": {"rule": "adds_up", "status": "failed"},
    }
    for name, query in pages.items():

        def read(query: dict[str, Any] = query) -> None:
            if len(app.remote.call("GET", "runs", run_id, "verdicts", **query)["verdicts"]) != PAGE:
                raise SystemExit(f"The page {query} is not full.")

        figures.at_most(f"{name} page of verdicts, {state}", statistics.median(milliseconds(read)), "ms", 300)


def peak_megabytes() -> float:
    """Of the largest server that has ended."""
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def main() -> int:
    figures = Figures()
    small_seconds = statistics.median(alone(SMALL) for _ in range(SERVERS))
    small_peak = peak_megabytes()
    large_seconds = statistics.median(alone(LARGE) for _ in range(SERVERS))
    figures.at_most(f"{LARGE:,} subjects uploaded, decided and sealed", large_seconds, "s", 30)
    with new_app(content()) as app:
        idle = milliseconds(app.get)
        run_id, _ = sealed_run(app, LARGE)
        sealed_at = time.perf_counter()
        page_times(figures, app, run_id, "during fan-out")
        busy = milliseconds(app.get)
        if not 0 < (done := app.get("subjects", "summary")["subjects"]) < LARGE:
            raise SystemExit("No fan-out was under way while the API was timed.")
        figures.note("fan-out meanwhile, subjects a second", done / (time.perf_counter() - sealed_at), "")
        figures.note("reading the app, idle", statistics.median(idle), "ms")
        figures.note("reading the app, during fan-out", statistics.median(busy), "ms")
        figures.note("reading the app, during fan-out, slowest", max(busy), "ms")
        app.pause_fan_out()
        page_times(figures, app, run_id, "idle")
    figures.at_most("the server's peak memory", peak_megabytes(), "MB", 1000)
    figures.at_most(f"time, against {SMALL:,} subjects", large_seconds / small_seconds, "times", 12)
    figures.at_most(f"memory, against {SMALL:,} subjects", peak_megabytes() / small_peak, "times", 12)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
