"""What `decisis serve` costs with 100,000 stored runs, against 1,000: python -m benchmarks.stored_runs [RUNS]

The newest runs of each folder are decided through the API. The rest are copies of one, since deciding them
would take half an hour. Each copy has its own record, journal, list row and three objects in the ledger.
"""

import os
import statistics
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from unittest.mock import patch

from benchmarks.figures import Figures
from benchmarks.servers import Measured
from decisis import clock
from decisis.core import codec
from decisis.features.runs.journal import StoredEntry
from decisis.features.runs.models import Run
from decisis.store import keys
from decisis.store.records import Record
from decisis.store.scope import Scope
from decisis_local.stack.server import first_credentials
from tests.harness.apps import CLAIM, TestApp, ok, varied
from tests.harness.stack import EmbeddedStack

SMALL, LARGE, DECIDED = 1_000, 100_000, 200
STARTS, ROUNDS = 3, 5
_COPIES_A_COMMIT = 10
_APP = "/v1/apps/claims"


def fill(data: Path, runs: int) -> None:
    with EmbeddedStack.open(data) as stack, patch.object(os, "fsync", lambda _: None):
        stack.local.folder.database.rows("PRAGMA synchronous = OFF")  # Filling need not wait for the disk.
        credentials = first_credentials(stack.local)
        app, scope = (
            TestApp.live(stack.client(credentials.api_key), CLAIM, "claims"),
            Scope(credentials.workspace_id),
        )
        run = scope.require(Run, keys.run(app.run({"amount": 1})["id"]), "run")
        journal = list(scope.query(StoredEntry, keys.journal(run.id)))
        objects = [scope.fetch(name) for name in (run.input_root, run.matrix_root, run.record_hash)]
        for _ in range((runs - DECIDED) // _COPIES_A_COMMIT):
            ids = [clock.new_id() for _ in range(_COPIES_A_COMMIT)]
            scope.store(
                {codec.sha256(new): new for new in (old + each.encode() for each in ids for old in objects)}
            )
            scope.commit(*(record for each in ids for record in _copy(each, run, journal)))
        for number in range(1, DECIDED):
            app.run({"amount": number / 2})
        stack.drain()


def _copy(run_id: str, run: Run, journal: list[StoredEntry]) -> list[Record]:
    entries = (StoredEntry.model_validate(entry.model_dump() | {"run_id": run_id}) for entry in journal)
    return [Run.model_validate(run.model_dump() | {"id": run_id, "created_at": clock.now()}), *entries]


def a_run(server: Measured) -> None:
    ok(server.api.post(f"{_APP}/runs", json={"input": {"amount": 1, "note": clock.new_id()}}), 201)


def a_page(server: Measured) -> None:
    if len(ok(server.api.get(f"{_APP}/runs"))["runs"]) != 50:
        raise SystemExit("The page is not full.")


def a_diff(server: Measured) -> None:
    asked = {"content": varied(CLAIM, limit=80), "lastNRuns": 50}
    if ok(server.api.post(f"{_APP}/replay/verdict-diff", json=asked))["runsCompared"] != 50:
        raise SystemExit("Not all runs were compared.")


def started(data: Path) -> tuple[float, float]:
    """Processor seconds until it is ready and idle, and its memory then."""
    with closing(Measured(data)) as server:
        return server.settle(), server.megabytes()


def milliseconds(server: Measured, ask: Callable[[Measured], None], times: int) -> float:
    before = server.settle()
    for _ in range(times):
        ask(server)
    return 1000 * (server.settle() - before) / times


def main(large: int = LARGE) -> int:
    figures = Figures()

    def compare(what: str, unit: str, rounds: list[list[float]]) -> None:
        few, many = map(statistics.median, zip(*rounds, strict=True))
        figures.note(f"{what}, at {large:,} runs", many, unit, f"at {SMALL:,}: {few:.2f}")
        figures.at_most(f"  against {SMALL:,} runs", many / few, "times", 2)

    with tempfile.TemporaryDirectory(prefix="decisis-") as folder, ExitStack() as running:
        folders = {runs: Path(folder) / str(runs) for runs in (SMALL, large)}
        for runs, data in folders.items():
            fill(data, runs)
        starts = [[started(data) for data in folders.values()] for _ in range(STARTS)]
        compare("start-up", "s", [[seconds for seconds, _ in both] for both in starts])
        compare("idle memory", "MB", [[megabytes for _, megabytes in both] for both in starts])
        servers = [running.enter_context(closing(Measured(data))) for data in folders.values()]
        if [ok(server.api.get(f"{_APP}/runs"))["total"] for server in servers] != list(folders):
            raise SystemExit("The totals of the lists are wrong.")
        for what, ask, times in (
            ("a run", a_run, 30),
            ("a page of runs", a_page, 30),
            ("a diff of 50 runs", a_diff, 5),
        ):
            compare(
                what, "ms", [[milliseconds(server, ask, times) for server in servers] for _ in range(ROUNDS)]
            )
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
