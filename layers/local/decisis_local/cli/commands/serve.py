import signal
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from decisis_local.cli.options import AsJson
from decisis_local.cli.remote import Remote
from decisis_local.cli.terminal import print_json
from decisis_local.demo.story import load
from decisis_local.stack.credentials import FILE
from decisis_local.stack.gateway.site import NO_CONSOLE, console_is_built
from decisis_local.stack.options import Options, default_workers
from decisis_local.stack.server import Server, running_server


def command(
    data: Annotated[Path, typer.Option(help="The folder that keeps the data.")] = Path(".decisis"),
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 picks a free one.")] = 8400,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    public_url: Annotated[str, typer.Option(help="Where people reach the server, through your proxy.")] = "",
    oidc_issuer: Annotated[
        str, typer.Option(help="Your OpenID Connect issuer, in place of the built-in one.")
    ] = "",
    oidc_client_id: Annotated[str, typer.Option(help="The console's public client at that issuer.")] = "",
    oidc_origins: Annotated[str, typer.Option(help="Other origins of its endpoints, space-separated.")] = "",
    owner_email: Annotated[str, typer.Option(help="Who owns the first workspace of a new folder.")] = "",
    workers: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=64,
            help="Processes for requests, and for each kind of heavy job. Default: one a core, up to 8.",
        ),
    ] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Load the demo's app and history.")] = False,
    as_json: AsJson = False,
) -> None:
    """Run the whole API and the console on this machine."""
    options = Options(
        host,
        port,
        public_url,
        oidc_issuer,
        oidc_client_id,
        oidc_origins,
        owner_email,
        workers or default_workers(),
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), running_server(data, options) as server:
        if demo:
            load(Remote(server.credentials.url, server.credentials.api_key))
        _announce(server, data / FILE, as_json)
        server.supervisor.watch()


def _announce(server: Server, keys: Path, as_json: bool) -> None:
    credentials = server.credentials
    if not console_is_built():
        typer.echo(NO_CONSOLE, err=True)
    if as_json:
        print_json({"url": credentials.url, "keys": str(keys), "sign_in_url": server.sign_in_url})
    else:
        typer.echo(f"Decisis is serving {credentials.url} (Ctrl-C stops it)")
        typer.echo(f"Keys: {keys}")
        typer.echo(f"Sign in as {credentials.owner_email}: {server.sign_in_url}")
