"""Each check does one thing as a user would, and says what it saw. A `Refusal` says what went wrong."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeVar

from decisis.core.proof.log import Checkpoint
from decisis.core.proof.log_checks import is_signed
from decisis.core.proof.public_keys import key_set
from decisis.core.proof.verification import verify
from decisis.core.refusals import Refusal
from decisis.features.deciding.size import INLINE_ROWS
from decisis_local.cli.remote import Remote
from decisis_local.doctor import trial_app

T = TypeVar("T")
_POLL_SECONDS = 0.25


class NotSet(Exception):
    """The installation or the command has no such part to try."""


@dataclass
class Checks:
    remote: Remote
    patience: int
    """Seconds to wait for each piece of background work."""
    webhook_url: str | None
    app_id: str = ""
    run_id: str = ""

    def api(self) -> str:
        me = self.remote.call("GET", "me")
        self.app_id = trial_app.find_or_create(self.remote)["id"]
        trial_app.go_live(self.remote, self.app_id)
        return f"Published and enabled an app as {me['label']}."

    def signing(self) -> str:
        run = self._decide({"input": {"lines": trial_app.lines()}})
        _require("seal" in self.remote.call("GET", "runs", run["id"], "record"), "The record has no seal.")
        keys = key_set(self.remote.call("GET", "signing-keys"))
        checkpoint = Checkpoint.model_validate(self.remote.call("GET", "log", "checkpoint"))
        _require(is_signed(checkpoint, keys), "The published keys do not verify what the server signs.")
        self.run_id = run["id"]
        return "A run was sealed, and the published keys verify the server's signature."

    def upload(self) -> str:
        upload_id = self.remote.upload(trial_app.csv_file())
        self._decide({"upload_id": upload_id, "file_name": "invoices.csv", "dry_run": True})
        return "A file was sent to its signed address, read and decided."

    def queued_run(self) -> str:
        lines = trial_app.lines(free_lines=INLINE_ROWS)
        self._decide({"input": {"lines": lines}, "dry_run": True}, queued=True)
        return f"A worker decided {len(lines):,} rows."

    def backtest(self) -> str:
        question = {"content": trial_app.content(50), "sum": {"amount": "total"}}
        path = ("backtests", self.remote.call("POST", "apps", self.app_id, "backtests", body=question)["id"])
        try:
            backtest = self._ended("The backtest", path)
        except Refusal as refusal:
            if refusal.reason == "not_finished":
                self.remote.call("POST", *path, "cancel")
            raise
        moved = [move["sums"] for move in backtest["result"]["moves"] if move["from"] != move["to"]]
        amounts = [Decimal(str(sums["amount"]["from"])) for sums in moved]
        _require(amounts == [100], f"A lower limit should move 100.00, and moved {moved}.")
        flips = self.remote.download(*path, "flips", format="csv").splitlines()[1:]
        _require(len(flips) == 1, f"The file of flips should have one row, and has {len(flips)}.")
        return "A lower limit moved the right amount, and the flips were downloaded."

    def export(self) -> str:
        verify(self.remote.bundle(self.run_id), self.remote.call("GET", "signing-keys"))
        return "A run's bundle was downloaded, verified and decided again."

    def log(self) -> str:
        def inclusion() -> Any:
            try:
                return self.remote.call("GET", "runs", self.run_id, "inclusion")
            except Refusal as refusal:
                if refusal.reason != "not_in_log_yet":
                    raise
                return None

        entry = self._wait("The run had not entered the log", inclusion)
        return f"The run is entry {entry['index']:,} of the log."

    def model(self) -> str:
        pending = {"id": "positive", "sentence": "Hold any invoice whose total is not above zero."}
        self.remote.call("PATCH", "apps", self.app_id, body={"content": trial_app.content(100, pending)})
        try:
            answer = self.remote.call("POST", "apps", self.app_id, "logic", "compile", body={})
        except Refusal as refusal:
            if refusal.reason == "model_not_configured":
                raise NotSet("The installation has no model.") from None
            raise
        finally:
            self.remote.call("DELETE", "apps", self.app_id, "draft")
        if answer["uncompiled"]:
            return f"The model answered, though with no usable rule: {answer['uncompiled'][0]['message']}"
        return f"The model wrote the rule `{answer['draft']['cards'][-1]['require']}`."

    def webhook(self) -> str:
        """Through a binding, since a plain webhook would also get the events of the workspace's real apps."""
        if not self.webhook_url:
            raise NotSet("Name a receiver with --webhook URL.")
        with ExitStack() as made:

            def create(kind: str, body: dict[str, Any]) -> str:
                new = self.remote.call("POST", "delivery", kind, body={"name": "decisis doctor", **body})
                made.callback(self.remote.call, "DELETE", "delivery", kind, new["id"])
                return str(new["id"])

            destination = create("destinations", {"type": "webhook", "config": {"url": self.webhook_url}})
            wanted = {"event_type": "app.run.sealed", "match": {"app": trial_app.SLUG}}
            binding = create("bindings", {"destination_id": destination, "signal_filter": wanted})
            self._decide({"input": {"lines": trial_app.lines()}})
            attempt = self._wait("No delivery had been tried", lambda: self._first_attempt(binding))
        _require(not attempt["error"], f"The delivery failed: {attempt['error']}")
        return f"The receiver answered {attempt['status_code']}."

    def _first_attempt(self, binding_id: str) -> Any:
        deliveries = self.remote.call("GET", "delivery", "items", binding_id=binding_id)["items"]
        attempts = (attempt for delivery in deliveries for attempt in delivery["attempts"])
        return next((attempt for attempt in attempts if attempt["status_code"] or attempt["error"]), None)

    def _decide(self, order: dict[str, Any], *, queued: bool = False) -> Any:
        started = self.remote.call("POST", "apps", self.app_id, "runs", body=order)
        _require(not queued or started["status"] == "queued", "The run was not handed to a worker.")
        run = self._ended("The run", ("runs", started["id"]))
        held = self.remote.call("GET", "runs", run["id"], "verdicts", rolled="failed")["verdicts"]
        keys = [verdict["subject_key"] for verdict in held]
        _require(keys == ["C"], f"The run should hold invoice C alone, and held {keys}.")
        return run

    def _ended(self, what: str, path: tuple[str, str]) -> Any:
        def once_ended() -> Any:
            work = self.remote.call("GET", *path)
            return None if work["status"] in ("queued", "running") else work

        work = self._wait(f"{what} {path[1]} had not ended", once_ended)
        cause = work["error"]["message"] if work["error"] else f"It is {work['status']}."
        _require(work["status"] == "completed", f"{what} {path[1]} did not complete: {cause}")
        return work

    def _wait(self, otherwise: str, look: Callable[[], T | None]) -> T:
        deadline = time.monotonic() + self.patience
        while (found := look()) is None:
            if time.monotonic() >= deadline:
                raise Refusal("not_finished", f"{otherwise} after {self.patience} s.")
            time.sleep(_POLL_SECONDS)
        return found


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Refusal("check_failed", otherwise)
