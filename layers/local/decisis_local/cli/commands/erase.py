from typing import Annotated, Any

import typer

from decisis.core.refusals import Refusal
from decisis_local.cli import terminal
from decisis_local.cli.options import AsJson
from decisis_local.cli.remote import Remote
from decisis_local.cli.terminal import plain, say

_SHOWN = 20


def command(
    value: Annotated[
        str, typer.Option(prompt=True, help="The whole text of a personal cell, such as an email address.")
    ],
    whole_runs: Annotated[
        bool, typer.Option("--whole-runs", help="Also prune the runs that have it in unmarked cells.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Erase a person's cells from all history at DECISIS_URL. It needs an owner's session."""
    remote = Remote.from_environment()
    try:
        started = remote.call("POST", "erasures", body={"value": value, "whole_runs": whole_runs})
    except Refusal as refusal:
        if refusal.reason == "owner_required":
            refusal.message += " Set DECISIS_API_KEY to one, such as `decisis token` prints."
        raise
    with terminal.console(stderr=True).status("Erasing") as status:
        erasure = remote.until_ended(
            ("erasures", started["id"]),
            lambda progress: status.update(
                f"Erasing: {progress['done']:,} of {progress['total']:,} searched"
            ),
        )
    if error := erasure["error"]:
        raise Refusal(error["reason"], f"Erasure {erasure['id']} did not complete: {error['message']}")
    if as_json:
        terminal.print_json(erasure)
    else:
        _print(erasure)


def _print(erasure: dict[str, Any]) -> None:
    counts = f"cells: {erasure['cells']:,}, runs that held them: {erasure['runs']:,}"
    pruned = f", runs pruned: {erasure['pruned_runs']:,}" if erasure["whole_runs"] else ""
    say(plain("ERASED", "bold green"), f" {counts}{pruned}")
    if erasure["locked_objects"]:
        say(f"Pruned objects that Object Lock still holds: {erasure['locked_objects']:,}")
    if not erasure["remaining_total"]:
        say("No unmarked cell has the value.")
        return
    say(
        plain("REMAINING", "bold yellow"),
        f" runs and tables with the value in unmarked cells: {erasure['remaining_total']:,}",
    )
    for place in erasure["remaining"][:_SHOWN]:
        name = f"run {place['run_id']}" if place["run_id"] else f"version {place['version']} of a table"
        say(
            f"  {name}: {', '.join(place['locators'][:3])}"
            + (f" (kept: {place['kept']})" if place["kept"] else "")
        )
