from pathlib import Path
from typing import Annotated

import typer

from decisis.features.access.people import checked_email
from decisis_local.cli.options import AsJson
from decisis_local.cli.terminal import print_json
from decisis_local.stack.issuer import Issuer


def command(
    email: Annotated[str, typer.Option(help="Whom to sign in. The address counts as verified.")],
    data: Annotated[Path, typer.Option(help="The data folder of `decisis serve`.")] = Path(".decisis"),
    as_json: AsJson = False,
) -> None:
    """Print a session token of the local server."""
    try:
        address = checked_email(email)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--email") from None
    token = Issuer.load(data).mint(address)
    if as_json:
        print_json({"email": address, "token": token})
    else:
        typer.echo(token)
