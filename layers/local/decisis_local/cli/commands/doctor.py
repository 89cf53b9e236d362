from typing import Annotated

import typer

from decisis_local.cli import exits, terminal
from decisis_local.cli.options import AsJson
from decisis_local.cli.remote import Remote
from decisis_local.doctor.checks import Checks
from decisis_local.doctor.examination import Finding, examine

_STYLES = {"ok": "green", "broken": "bold red", "skipped": "yellow"}


def command(
    webhook: Annotated[
        str | None, typer.Option(metavar="URL", help="Also have one event sent to this receiver.")
    ] = None,
    wait: Annotated[
        int, typer.Option(metavar="SECONDS", min=1, help="How long to wait for each background job.")
    ] = 180,
    as_json: AsJson = False,
) -> None:
    """Try each part of the installation at DECISIS_URL, name what is broken, and clean up."""
    checks = Checks(Remote.from_environment(), wait, webhook)
    findings = examine(checks, (lambda _: None) if as_json else _print)
    broken = [finding.check for finding in findings if finding.status == "broken"]
    if as_json:
        terminal.print_json({"healthy": not broken, "checks": list(map(vars, findings))})
    else:
        terminal.say(f"Broken: {', '.join(broken)}." if broken else "All that was tried works.")
    if broken:
        raise typer.Exit(exits.REFUSED)


def _print(finding: Finding) -> None:
    status = terminal.plain(f"{finding.status:8}", _STYLES[finding.status])
    terminal.say(status, f"{finding.check:12}{finding.message}")
