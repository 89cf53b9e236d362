"""Runs the checks in order, goes on past those that fail, and cleans up whatever happens."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from decisis.core.refusals import Refusal
from decisis_local.doctor import trial_app
from decisis_local.doctor.checks import Checks, NotSet


@dataclass(frozen=True)
class Finding:
    check: str
    status: Literal["ok", "broken", "skipped"]
    message: str


def examine(checks: Checks, report: Callable[[Finding], None]) -> list[Finding]:
    plan: list[tuple[str, Callable[[], str], str | None]] = [
        ("api", checks.api, None),
        ("signing", checks.signing, "api"),
        ("upload", checks.upload, "api"),
        ("queued run", checks.queued_run, "api"),
        ("backtest", checks.backtest, "signing"),
        ("export", checks.export, "signing"),
        ("log", checks.log, "signing"),
        ("model", checks.model, "api"),
        ("webhook", checks.webhook, "signing"),
    ]
    found: dict[str, Finding] = {}
    try:
        for name, check, needs in plan:
            if needs and found[needs].status != "ok":
                found[name] = Finding(name, "skipped", f"It needs the check '{needs}' to pass.")
            else:
                found[name] = _tried(name, check)
            report(found[name])
    finally:
        if checks.app_id:
            found["clean-up"] = _tried("clean-up", partial(trial_app.put_away, checks.remote, checks.app_id))
            report(found["clean-up"])
    return list(found.values())


def _tried(name: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(name, "ok", check())
    except NotSet as absence:
        return Finding(name, "skipped", str(absence))
    except Refusal as refusal:
        return Finding(name, "broken", refusal.message)
