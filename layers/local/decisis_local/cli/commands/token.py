"""`decisis token`."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    email: Annotated[str, typer.Option(help="Whom to sign in. The address counts as verified.")],
    data: Annotated[Path, typer.Option(help="The data folder of `decisis serve`.")] = Path(".decisis"),
) -> None:
    """Print a session token of the local server."""
    from decisis.features.access.people import checked_email
    from decisis_local.stack.issuer import Issuer

    try:
        address = checked_email(email)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--email") from None
    typer.echo(Issuer.load(data).mint(address))
