from pathlib import Path
from typing import Annotated

import typer

from decisis_local.cli.options import AsJson
from decisis_local.cli.terminal import print_json
from decisis_local.embedded.backup import back_up


def command(
    out: Annotated[Path, typer.Argument(help="A new folder. `decisis serve --data OUT` opens it.")],
    data: Annotated[Path, typer.Option(help="The data folder of `decisis serve`.")] = Path(".decisis"),
    as_json: AsJson = False,
) -> None:
    """Copy a data folder consistently, also while its server runs."""
    copied = back_up(data, out)
    if as_json:
        print_json({"folder": str(out), "items": copied.items, "objects": copied.objects})
    else:
        typer.echo(f"Copied {copied.items:,} items and {copied.objects:,} objects to {out}.")
