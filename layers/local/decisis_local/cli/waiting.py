"""Waiting for a server's backtest, with its progress on a terminal."""

from typing import Any

from decisis.core.refusals import Refusal
from decisis_local.cli import terminal
from decisis_local.cli.remote import Remote


def ended(remote: Remote, slug: str, backtest_id: str) -> Any:
    """The backtest, once it has completed, failed or been cancelled."""
    with terminal.console(stderr=True).status("Backtesting") as status:
        return remote.until_ended(
            ("apps", slug, "backtests", backtest_id),
            lambda progress: status.update(
                f"Backtesting: {progress['done']:,} of {progress['total']:,} runs"
            ),
        )


def publish(remote: Remote, slug: str, version: int) -> Any:
    """Publish a draft, and again each time that the gate's backtest has ended."""
    while True:
        try:
            return remote.call("POST", "apps", slug, "versions", version, "publish")
        except Refusal as refusal:
            if refusal.reason != "backtest_pending":
                raise
            backtest_id = refusal.details["backtest_id"]
        terminal.complain("note", f"The gate compares the draft with history in backtest {backtest_id}.")
        if ended(remote, slug, backtest_id)["status"] == "cancelled":
            raise Refusal(
                "backtest_not_completed", "The gate's backtest was cancelled, so nothing was published."
            )
