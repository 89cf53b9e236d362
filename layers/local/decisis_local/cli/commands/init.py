import shlex
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from decisis.core.refusals import Conflict
from decisis_local.cli.options import AsJson
from decisis_local.cli.terminal import print_json, say

_FILES = ("app.yaml", "receipts.csv", "acceptance.yaml")


def command(folder: Annotated[Path, typer.Argument(metavar="DIR")], as_json: AsJson = False) -> None:
    """Write a small app, its data and an acceptance set that passes."""
    paths = [folder / name for name in _FILES]
    if taken := next((path for path in paths if path.exists()), None):
        raise Conflict("file_exists", f"{taken} exists already. Nothing was written.")
    folder.mkdir(parents=True, exist_ok=True)
    for path in paths:
        path.write_bytes((files("decisis_local.cli") / "sample" / path.name).read_bytes())
    if as_json:
        print_json({"files": list(map(str, paths))})
        return
    app, data, acceptance = (shlex.quote(str(path)) for path in paths)
    say(f"Wrote {app}, {data} and {acceptance}. Next:")
    say(f"  decisis run {app} {data}")
    say(f"  decisis check {app} {data} --acceptance {acceptance}")
    say(f"  decisis sweep {app} {data} --param limit --from 200 --to 700")
    say(f"  decisis strength {app} {data} --acceptance {acceptance}")
