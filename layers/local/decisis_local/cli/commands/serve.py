import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from decisis_local.cli.options import AsJson
from decisis_local.cli.remote import Remote
from decisis_local.cli.terminal import print_json
from decisis_local.demo.story import load
from decisis_local.stack.credentials import FILE
from decisis_local.stack.server import running_server


def command(
    data: Annotated[Path, typer.Option(help="The folder that keeps the data.")] = Path(".decisis"),
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 picks a free one.")] = 8400,
    demo: Annotated[bool, typer.Option("--demo", help="Load the demo's app and history.")] = False,
    as_json: AsJson = False,
) -> None:
    """Run the whole API and the console on this machine."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), running_server(data, port) as credentials:
        if demo:
            load(Remote(credentials.url, credentials.api_key))
        if as_json:
            print_json(
                {"url": credentials.url, "keys": str(data / FILE), "sign_in_url": credentials.sign_in_url}
            )
        else:
            typer.echo(f"Decisis is serving {credentials.url} (Ctrl-C stops it)")
            typer.echo(f"Keys: {data / FILE}")
            typer.echo(f"Sign in as {credentials.owner_email}: {credentials.sign_in_url}")
        while True:
            time.sleep(3600)
