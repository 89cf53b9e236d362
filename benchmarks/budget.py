"""Whether diff, replay, sweep, strength and the gate end within the gateway's 29 s on a long history.

Each may answer or refuse. Where a refusal says how many runs would fit, that many are asked for next.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks.figures import Figures
from benchmarks.invoices import CARDS, as_csv, content, invoices
from benchmarks.served import SLUG, ServedApp, app_with_history
from decisis.core.refusals import Refusal

RUNS, SUBJECTS = 40, 20_000
GATEWAY_SECONDS = 29
TRIES = 3
"""One may be refused by size, and the next by its pace."""
COSTLY = {
    name: f"sum(rows.map(r, r.net * r.quantity)) > params.limit * {number} || rows.all(r, r.tax < {number})"
    for number, name in enumerate(CARDS)
}


def attempt(figures: Figures, what: str, ask: Callable[[], object]) -> int:
    """The number of runs that a refusal says would fit, else 0."""
    started, end, fitting = time.perf_counter(), "answered", 0
    try:
        ask()
    except Refusal as refusal:
        if "limit of 29 s" not in refusal.message:
            raise
        end, fitting = "refused", refusal.details.get("runs_that_fit", 0)
    figures.at_most(f"{what}: {end}", time.perf_counter() - started, "s", GATEWAY_SECONDS)
    return fitting


def measure(figures: Figures, app: ServedApp, kind: str, cards: dict[str, str]) -> None:
    version = app.draft(content(**cards) | {"gate": {"max_flipped_share": 1}})["version"]
    values = list(range(3000, 5000, 100))
    asks: dict[str, Callable[[int], Any]] = {
        "diff": lambda runs: app.post("replay", "verdict-diff", lastNRuns=runs),
        "replay": lambda runs: app.post("replays", versionSelector=version, window={}, limit=runs),
        "sweep": lambda runs: app.post("replay", "sweep", param="limit", values=values, last_n_runs=runs),
    }
    for name, ask in asks.items():
        count = RUNS
        for _ in range(TRIES):
            count = count and attempt(figures, f"{kind} cards, {name} of {count} runs", partial(ask, count))
        if count:
            print(f"    MISSED: still refused after {TRIES} tries")
            figures.exit_code = 1
    newest = as_csv(invoices(SUBJECTS, seed=RUNS - 1))  # A case is pinned to the newest live run.
    run = app.run(upload_id=app.remote.upload(newest), dry_run=True)
    [verdict] = app.remote.call("GET", "runs", run["id"], "verdicts", limit=1)["verdicts"]
    case = {"subject_key": verdict["subject_key"], "expected_outcome": verdict["outcome"]}
    app.remote.call("PUT", "apps", SLUG, "acceptance", body={"cases": [case]})
    attempt(figures, f"{kind} cards, strength", partial(app.post, "acceptance", "strength"))
    attempt(figures, f"{kind} cards, the gate", partial(publish, app, version))


def publish(app: ServedApp, version: int) -> None:
    """The gate hands this history to a backtest, which would only slow what is measured next."""
    try:
        app.post("versions", version, "publish")
    except Refusal as refusal:
        if refusal.reason != "backtest_pending":
            raise
        app.post("backtests", refusal.details["backtest_id"], "cancel")


def main() -> int:
    figures = Figures()
    files = (as_csv(invoices(SUBJECTS, seed=seed)) for seed in range(RUNS))
    with app_with_history(content(), files) as app:
        measure(figures, app, "plain", {"tax_rate": "row.tax <= row.net * 0.21"})
        measure(figures, app, "costly", COSTLY)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
