from typing import Annotated

import typer

from decisis.core.refusals import Refusal
from decisis.core.verdicts import Summary
from decisis_local.cli import output, terminal
from decisis_local.cli.loading import file_bytes
from decisis_local.cli.options import AsJson, DataFile
from decisis_local.cli.remote import Remote


def command(
    app: Annotated[str, typer.Argument(metavar="SLUG", help="The app's slug or id.")],
    file: DataFile,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Use the draft, with no effects.")] = False,
    idempotency_key: Annotated[
        str | None, typer.Option(help="With it, sending again makes no second run.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Run a batch app at DECISIS_URL on a file of any size, and follow the run to its end."""
    remote = Remote.from_environment()
    with terminal.console(stderr=True).status("Uploading") as status:
        order = {
            "upload_id": remote.upload(file_bytes(file)),
            "file_name": file.name,
            "dry_run": dry_run,
            "idempotency_key": idempotency_key,
        }
        status.update("Reading")
        run = remote.follow(
            remote.call("POST", "apps", app, "runs", body=order),
            lambda progress: status.update(terminal.plain(f"{progress['stage']}: {progress['rows']:,} rows")),
        )
    if run["error"]:
        raise Refusal(run["error"]["reason"], f"Run {run['id']} {run['status']}: {run['error']['message']}")
    if as_json:
        return output.print_json(run)
    if run["summary"]:
        output.print_summary(Summary.model_validate(run["summary"]))
    terminal.say(f"Run {run['id']} is {run['status']}.")
    return output.print_warnings(run["warnings"])
