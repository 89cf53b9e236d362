from pathlib import Path
from typing import Annotated

import typer
from joserfc.jwk import KeySet

from decisis.core import codec
from decisis.core.proof.log import Checkpoint
from decisis.core.proof.log_checks import is_signed
from decisis.core.proof.public_keys import key_set
from decisis.core.refusals import Invalid, about
from decisis.core.shapes import validate
from decisis_local.cli import exits, terminal
from decisis_local.cli.auditing import Audit, audit
from decisis_local.cli.loading import load_document
from decisis_local.cli.options import AsJson
from decisis_local.cli.remote import Remote
from decisis_local.embedded import disk


def command(
    keys: Annotated[
        Path, typer.Option(metavar="JWKS", help="The public signing keys, from a source you trust.")
    ],
    checkpoint: Annotated[
        Path, typer.Option(metavar="FILE", help="The last audit's checkpoint. A clean audit replaces it.")
    ],
    as_json: AsJson = False,
) -> None:
    """Check that no sealed run was removed or changed, and that the log has only grown since last time."""
    trusted = key_set(load_document(keys))
    saved = _saved(checkpoint, trusted)
    remote = Remote.from_environment()
    with terminal.console(stderr=True).status("Auditing") as status:
        found = audit(remote, trusted, saved, lambda done, of: status.update(f"Auditing: {done:,} of {of:,}"))
    if not found.findings:
        disk.write_private(checkpoint.resolve(), codec.encode(found.checkpoint.model_dump()).decode() + "\n")
    if as_json:
        checkpoints = {"checkpoint": found.checkpoint.model_dump(), "saved": saved and saved.model_dump()}
        terminal.print_json(
            {"passed": not found.findings, **checkpoints, "findings": list(map(vars, found.findings))}
        )
    else:
        _print(found, saved, checkpoint)
    if found.findings:
        raise typer.Exit(exits.REFUSED)


def _saved(file: Path, keys: KeySet) -> Checkpoint | None:
    if not file.exists():
        if not file.parent.is_dir():
            raise Invalid("invalid_checkpoint", f"{file}: there is no folder {file.parent}.")
        return None
    document = load_document(file)
    with about(file):
        saved = validate(Checkpoint, document, "invalid_checkpoint")
        if not is_signed(saved, keys):
            raise Invalid("invalid_checkpoint", "was changed, or is not signed by any of the keys given.")
    return saved


def _print(found: Audit, saved: Checkpoint | None, file: Path) -> None:
    if found.findings:
        terminal.say(terminal.plain("FAILED", "bold red"), f" No checkpoint was saved to {file}.")
        for finding in found.findings:
            terminal.say(finding.message)
        return
    size = found.checkpoint.size
    terminal.say(
        terminal.plain("PASSED", "bold green"), f" Each run in the log has its record and seal: {size:,}."
    )
    if saved:
        terminal.say(f"The log extends the checkpoint of {saved.at}, which had {saved.size:,}.")
    else:
        terminal.say("There was no checkpoint yet, so nothing shows what the log held before today.")
    terminal.say(f"Today's checkpoint is in {file}.")
