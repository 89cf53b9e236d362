"""What `decisis serve` spends on a decision and on a subject, against the first release, and under load.

Costs are the processor time of the server and all its workers. Both servers get the same requests.
"""

import itertools
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple

from benchmarks.figures import Figures, seconds
from benchmarks.servers import FIRST_RELEASE, Measured, new_server
from tests.api.webhooks.subscribing import add_webhook
from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok
from tests.harness.receiver import Receiver

WARM_UP, DECISIONS, SUBJECTS = 20, 100, 1000
ROUNDS = 5
CLIENTS, LOAD_SECONDS = 16, 10
PATIENCE_SECONDS = 900

_numbers = itertools.count(1)


class Side(NamedTuple):
    server: Measured
    app: TestApp
    receiver: Receiver


class Load(NamedTuple):
    a_second: float
    slowest_percent_ms: float
    delivered_share: float
    """Of the acts, at the moment when the clients stopped."""


def claim() -> dict[str, float]:
    """Each is new, so that no object of its run is in the ledger already."""
    return {"amount": next(_numbers) / 1000}


def decisions(server: Measured, app: TestApp, receiver: Receiver, count: int) -> float:
    """Each waits for the act of the one before, so that no two share any work."""
    before = server.settle()
    for _ in range(count):
        acts = len(receiver.requests)
        app.run(claim())
        receiver.wait_for(acts + 1)
    return server.settle() - before


def a_decision(sides: list[Side]) -> list[float]:
    """The servers take turns, so that a change in the machine's speed meets both."""
    for side in sides:
        decisions(*side, WARM_UP)
    rounds = [[decisions(*side, DECISIONS // ROUNDS) for side in sides] for _ in range(ROUNDS)]
    return [sum(each) / DECISIONS for each in zip(*rounds, strict=True)]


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


def side_by_side(running: ExitStack) -> list[Side]:
    servers = [running.enter_context(new_server(first_release=first)) for first in (True, False)]
    return [Side(each, TestApp.live(each.api, CLAIM), running.enter_context(Receiver())) for each in servers]


def main() -> int:
    figures = Figures()
    with ExitStack() as running:
        sides = side_by_side(running)
        costs = {"a subject's fan-out, with no subscriber": [a_subject(side.server, None) for side in sides]}
        for side in sides:
            add_webhook(side.server.api, side.receiver)
        costs["a subject's fan-out, to its delivered act"] = [a_subject(s.server, s.receiver) for s in sides]
        costs["a single decision, to its delivered act"] = a_decision(sides)
        old_loads, loads_now = ({count: under_load(*side, count) for count in (1, CLIENTS)} for side in sides)
    for what, (old_cost, cost) in costs.items():
        figures.note(what, 1000 * cost, "ms", f"{FIRST_RELEASE}: {1000 * old_cost:.2f}")
        figures.at_least(f"  cheaper than {FIRST_RELEASE}", old_cost / cost, "times", 10)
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
