"""What the log adds to a single decision, and how an audit and a pruning grow with history.

Costs are processor time on the embedded back end. The side without the log is the same server with its
pending leaf and its sequencer taken out.
"""

import itertools
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import time_machine

from benchmarks.figures import Figures, seconds
from decisis.core.proof.public_keys import key_set
from decisis.features.webhooks import dispatching
from decisis_local.cli.auditing import audit
from decisis_local.cli.remote import Remote
from tests.api.retention.expiring import prune
from tests.harness.apps import CLAIM, TestApp, ok
from tests.harness.log import sequenced
from tests.harness.stack import EmbeddedStack

DECISIONS, RATES = 300, (1, 5, 50)
HISTORIES, AUDITS = (500, 2000), 5

_numbers = itertools.count(1)


class Cost(NamedTuple):
    request: float
    whole: float
    """With its events, its fan-out and its share of the sequencer's work."""


def decide(app: TestApp) -> float:
    """The server's time, without this client's."""
    own = time.thread_time()
    whole = seconds(lambda: app.run({"amount": next(_numbers) / 1000}), time.process_time)
    return whole - (time.thread_time() - own)


def a_second(stack: EmbeddedStack, app: TestApp, decisions: int, clock: time_machine.Traveller) -> Cost:
    """So many decisions, each with all its work before the next, and then the second's sweep."""
    request = work = 0.0
    for _ in range(decisions):
        request += decide(app)
        work += seconds(stack.drain, time.process_time)
        clock.shift(1 / decisions)
    work += seconds(stack.sweep, time.process_time)
    return Cost(request / decisions, (request + work) / decisions)


def added(stack: EmbeddedStack, decisions: int) -> tuple[Cost, Cost]:
    """The cost without the log, and the share that it adds. The sides take turns."""
    app, pairs = TestApp.live(stack.workspace().api, CLAIM), []
    with time_machine.travel(datetime.now(UTC), tick=False) as clock:
        for _ in range(DECISIONS // decisions):
            logged = a_second(stack, app, decisions, clock)
            for _ in range(2):  # Until the sequencer has left, so that the other side gets none of its work.
                sequenced(stack)
            with ExitStack() as without:
                without.enter_context(patch("decisis.features.runs.sealing.PendingLeaf.of", lambda run: None))
                without.enter_context(patch.object(dispatching, "leaves_seen_to", lambda scope: []))
                pairs.append((logged, a_second(stack, app, decisions, clock)))
    bare = Cost(*(statistics.median(each[part] for _, each in pairs) for part in range(2)))
    return bare, Cost(
        *(statistics.median(on[part] / off[part] - 1 for on, off in pairs) for part in range(2))
    )


class History(NamedTuple):
    """Each does the work, and gives its time for one run."""

    audit: Callable[[], float]
    prune: Callable[[], float]


def history_of(stack: EmbeddedStack, runs: int) -> History:
    """An audit counts the time of its client and of the server."""
    workspace = stack.workspace()
    app = TestApp.live(workspace.api, CLAIM)
    for _ in range(runs):
        decide(app)
    sequenced(stack)
    remote, keys = Remote(stack.url, workspace.api_key), key_set(ok(workspace.api.get("/v1/signing-keys")))

    def audit_all() -> None:
        found = audit(remote, keys, None, lambda done, total: None)
        if found.findings or found.checkpoint.size != runs:
            raise SystemExit(f"The audit of {runs} runs did not pass: {found}")

    def prune_all() -> None:
        if (found := prune(stack, workspace, app))["pruned"] != runs:
            raise SystemExit(f"Not all of {runs} runs were pruned: {found}")

    return History(
        lambda: seconds(audit_all, time.process_time) / runs,
        lambda: seconds(prune_all, time.process_time) / runs,
    )


def main() -> int:
    figures = Figures()
    with tempfile.TemporaryDirectory(prefix="decisis-") as data, EmbeddedStack.open(Path(data)) as stack:
        for rate in RATES:
            bare, share = added(stack, rate)
            figures.note(
                f"a decision's request at {rate} a second, without the log", 1000 * bare.request, "ms"
            )
            figures.at_most("  the log adds", 100 * share.request, "%", 10)
            figures.note("  with all its later work", 1000 * bare.whole, "ms")
            figures.at_most("  the log adds", 100 * share.whole, "%", 10)
        histories = [history_of(stack, runs) for runs in HISTORIES]
        # They take turns, so that a change in the machine's speed meets both.
        rounds = [[each.audit() for each in histories] for _ in range(AUDITS)]
        costs = {"an audit": list(map(statistics.median, zip(*rounds, strict=True)))}
        with time_machine.travel(datetime.now(UTC) + timedelta(days=2)):
            costs["a pruning"] = [each.prune() for each in histories]
    for what, (few, many) in costs.items():
        figures.note(f"{what} of {HISTORIES[0]:,} runs, a run", 1000 * few, "ms")
        figures.at_most(f"  a run of {HISTORIES[1]:,}, against that", many / few, "times", 1.2)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
