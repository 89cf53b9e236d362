"""Arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from decisis.core.tabular.encodings import codec_of


def _known_encoding(name: str | None) -> str | None:
    try:
        if name is not None:
            codec_of(name)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    return name


AppPath = Annotated[Path, typer.Argument(metavar="APP", help="The app's manifest, or its folder.")]
DataFile = Annotated[Path, typer.Argument(metavar="FILE", help="CSV, XLSX, JSON, JSON Lines or YAML.")]
DataFiles = Annotated[
    list[Path], typer.Argument(metavar="FILE...", help="Each file is one run, oldest first.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Reads = Annotated[
    list[str] | None,
    typer.Option("--read", metavar="NAME=FILE", help="The rows of another read. Repeatable."),
]
Now = Annotated[str | None, typer.Option("--now", metavar="TIME", help="The value of `now`, in ISO 8601.")]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        callback=_known_encoding,
        help="The code page of files that are not Unicode, such as windows-1250.",
    ),
]
ACCEPTANCE = typer.Option("--acceptance", metavar="SET", help="An acceptance set, in YAML or JSON.")
