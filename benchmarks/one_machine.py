"""What `decisis serve` spends on a decision and on a subject, against the first release, and under load.

Costs are the processor time of the server and all its workers. Both servers get the same requests.
"""

import itertools
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from benchmarks.figures import Figures, seconds
from benchmarks.servers import FIRST_RELEASE, Measured, new_server
from tests.api.webhooks.subscribing import add_webhook
from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok
from tests.harness.receiver import Receiver

WARM_UP, DECISIONS, SUBJECTS = 20, 100, 1000
CLIENTS, LOAD_SECONDS = 16, 10
PATIENCE_SECONDS = 900

_numbers = itertools.count(1)


class Load(NamedTuple):
    a_second: float
    slowest_percent_ms: float
    delivered_share: float
    """Of the acts, at the moment when the clients stopped."""


def claim() -> dict[str, float]:
    """Each is new, so that no object of its run is in the ledger already."""
    return {"amount": next(_numbers) / 1000}


def a_decision(server: Measured, app: TestApp, receiver: Receiver) -> float:
    """Each waits for the act of the one before, so that nothing is saved by batching."""

    def decide(count: int) -> float:
        for _ in range(count):
            acts = len(receiver.requests)
            app.run(claim())
            receiver.wait_for(acts + 1)
        return server.settle()

    warm = decide(WARM_UP)
    return (decide(DECISIONS) - warm) / DECISIONS


def a_subject(server: Measured, receiver: Receiver | None) -> float:
    """A live run whose subjects all pass, less a dry run of the same rows, which has no fan-out."""
    app = TestApp.live(server.api, LOADS)

    def cost(count: int, **options: bool) -> float:
        acts, before = len(receiver.requests) if receiver else 0, server.settle()
        app.run(loads(**{f"{count}-{number}": 1 for number in range(count)}), **options)
        if receiver and not options:
            receiver.wait_until(lambda: len(receiver.requests) == acts + count, PATIENCE_SECONDS)
        return server.settle() - before

    cost(WARM_UP)
    live, dry = cost(SUBJECTS), cost(SUBJECTS, dry_run=True)
    if ok(app.get("/subjects/summary"))["acted"] != WARM_UP + SUBJECTS:
        raise SystemExit("Not every subject got its act.")
    return (live - dry) / SUBJECTS


def under_load(server: Measured, app: TestApp, receiver: Receiver, clients: int) -> Load:
    """Each client sends its next decision as soon as it has an answer."""
    connections = [server.client() for _ in range(clients)]
    acts, started = len(receiver.requests), time.perf_counter()

    def keep_deciding(number: int) -> list[float]:
        def decide() -> None:
            ok(connections[number].post(f"{app.path}/runs", json={"input": claim()}), 201)

        taken = []
        while time.perf_counter() - started < LOAD_SECONDS:
            taken.append(seconds(decide))
        return taken

    with ThreadPoolExecutor(clients) as pool:
        taken = [each for many in pool.map(keep_deciding, range(clients)) for each in many]
    elapsed, delivered = time.perf_counter() - started, len(receiver.requests) - acts
    receiver.wait_until(lambda: len(receiver.requests) == acts + len(taken), PATIENCE_SECONDS)
    slowest = statistics.quantiles(taken, n=100, method="inclusive")[-1]
    return Load(len(taken) / elapsed, 1000 * slowest, delivered / len(taken))


def measure(*, first_release: bool) -> tuple[dict[str, float], dict[int, Load]]:
    with new_server(first_release=first_release) as server, Receiver() as receiver:
        costs = {"a subject's fan-out, with no subscriber": a_subject(server, None)}
        add_webhook(server.api, receiver)
        app = TestApp.live(server.api, CLAIM)
        costs["a subject's fan-out, to its delivered act"] = a_subject(server, receiver)
        costs["a single decision, to its delivered act"] = a_decision(server, app, receiver)
        return costs, {clients: under_load(server, app, receiver, clients) for clients in (1, CLIENTS)}


def main() -> int:
    figures = Figures()
    (old_costs, old_loads), (costs, loads_now) = measure(first_release=True), measure(first_release=False)
    for what, cost in costs.items():
        figures.note(what, 1000 * cost, "ms", f"{FIRST_RELEASE}: {1000 * old_costs[what]:.2f}")
        figures.at_least(f"  cheaper than {FIRST_RELEASE}", old_costs[what] / cost, "times", 10)
    for clients, load in loads_now.items():
        old, who = old_loads[clients], "one steady client" if clients == 1 else f"{clients} clients"
        figures.note(f"{who}, decisions a second", load.a_second, "", f"{FIRST_RELEASE}: {old.a_second:.2f}")
        before = f"{FIRST_RELEASE}: {old.slowest_percent_ms:.0f}"
        figures.note(f"{who}, 99th percentile", load.slowest_percent_ms, "ms", before)
        before = f"{FIRST_RELEASE}: {100 * old.delivered_share:.0f}"
        figures.note(f"{who}, acts delivered when the load ends", 100 * load.delivered_share, "%", before)
    figures.at_least("a steady client starves no deliveries", 100 * loads_now[1].delivered_share, "%", 95)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
