"""What personal fields add to sealing a run, and how an erasure grows with history.

Both use processor time, on the embedded back end in this process.
"""

import csv
import io
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.figures import Figures, seconds
from benchmarks.invoices import FIELDS, content, invoices
from decisis.features.runs.lookup import pending_fan_outs
from decisis.store.records import Remove
from decisis.store.scope import Scope
from decisis_local.cli.remote import Remote
from decisis_local.stack.consumer import Consumer
from decisis_local.stack.server import first_credentials
from tests.harness.stack import EmbeddedStack

SUBJECTS, ROUNDS = 100_000, 3
FEW_RUNS, MANY_RUNS, ROWS_A_RUN = 100, 1000, 100


class Workspace:
    def __init__(self, stack: EmbeddedStack) -> None:
        credentials = first_credentials(stack.local)
        self.stack, self._scope = stack, Scope(credentials.workspace_id)
        self.remote = Remote(credentials.url, credentials.owner_session)

    def add_app(self, slug: str, *, personal: bool) -> None:
        """Both kinds declare a name and an address, and a card reads each."""
        document = content(named="row.name != ''", reachable="row.email.contains('@')")
        field = {"type": "text", "personal": personal}
        document["contract"]["reads"][0]["fields"] = FIELDS | {"name": field, "email": field}
        self.remote.call("POST", "apps", body={"slug": slug, "display_name": slug, "content": document})
        self.remote.call("POST", "apps", slug, "versions", 1, "publish")
        self.remote.call("POST", "apps", slug, "enable")

    def seal(self, slug: str, data: bytes) -> None:
        """Its fan-out is dropped, which would take longer than all that is measured."""
        run = self.remote.call("POST", "apps", slug, "runs", body={"upload_id": self.remote.upload(data)})
        worker = Consumer(self.stack.local.queues["RUN"], self.stack.local.jobs, 0)
        for batch in worker.turn():
            worker.work_on(batch)
        worker.turn(taking=False)
        self.remote.call("GET", "runs", run["id"], "record")
        self._scope.commit(*map(Remove, pending_fan_outs(self._scope, run["app_id"])))

    def erase(self, value: str, runs: int) -> None:
        started = self.remote.call("POST", "erasures", body={"value": value})
        self.stack.drain()
        erasure = self.remote.call("GET", "erasures", started["id"])
        if (erasure["status"], erasure["cells"], erasure["progress"]["total"]) != ("completed", 2, 2 * runs):
            raise SystemExit(f"The erasure did not search every run and side object: {erasure}")


@contextmanager
def workspace() -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory(prefix="decisis-") as data, EmbeddedStack.open(Path(data)) as stack:
        yield Workspace(stack)


def with_people(count: int, first: int = 0) -> bytes:
    rows: list[dict[str, Any]] = [
        row | {"name": f"Person {number}", "email": f"person.{number}@example.com"}
        for number, row in enumerate(invoices(count, seed=first), first)
    ]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def sealing_seconds(data: bytes, *, personal: bool) -> float:
    """In a new folder, so that no part is there already."""
    with workspace() as own:
        own.add_app("invoices", personal=personal)
        own.stack.drain()
        return seconds(lambda: own.seal("invoices", data), time.process_time)


def erasing_seconds() -> Iterator[float]:
    with workspace() as own:
        own.add_app("invoices", personal=True)
        for before, runs in ((0, FEW_RUNS), (FEW_RUNS, MANY_RUNS)):
            for number in range(before, runs):
                own.seal("invoices", with_people(ROWS_A_RUN, number * ROWS_A_RUN))
            own.stack.drain()
            values = (f"Person.{before * ROWS_A_RUN + n}@example.com" for n in range(ROUNDS))
            yield min(seconds(partial(own.erase, value, runs), time.process_time) for value in values)


def main() -> int:
    figures, data = Figures(), with_people(SUBJECTS)
    rounds = [[sealing_seconds(data, personal=each) for each in (False, True)] for _ in range(ROUNDS)]
    plain, personal = map(min, zip(*rounds, strict=True))
    figures.note(f"{SUBJECTS:,} subjects uploaded, decided and sealed", plain, "s")
    figures.note("  with two of their fields marked personal", personal, "s")
    figures.at_most("  against none", personal / plain, "times", 2)
    few, many = erasing_seconds()
    figures.note(f"an erasure in {FEW_RUNS:,} runs of {ROWS_A_RUN} rows", few, "s")
    figures.note(f"an erasure in {MANY_RUNS:,} runs", many, "s")
    figures.at_most(f"  against {FEW_RUNS:,} runs", many / few, "times", MANY_RUNS // FEW_RUNS)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
