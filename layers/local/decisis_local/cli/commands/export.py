from pathlib import Path
from typing import Annotated

import typer

from decisis.core import codec
from decisis_local.cli import terminal
from decisis_local.cli.options import AsJson
from decisis_local.cli.remote import Remote


def command(
    run_id: Annotated[str, typer.Argument(metavar="RUN_ID")],
    out: Annotated[Path, typer.Option("-o", "--out", metavar="BUNDLE", help="The ZIP file to write.")],
    keys: Annotated[
        Path | None, typer.Option(metavar="JWKS", help="Also save the public signing keys.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Download a sealed run from DECISIS_URL as a bundle for `decisis verify`."""
    remote = Remote.from_environment()
    with terminal.working("Exporting"):
        size = out.write_bytes(remote.bundle(run_id))
        if keys:
            keys.write_bytes(codec.encode(remote.call("GET", "signing-keys")))
    if as_json:
        terminal.print_json({"run_id": run_id, "bundle": str(out), "bytes": size})
    else:
        terminal.say(f"Wrote {out} ({size:,} bytes).")
