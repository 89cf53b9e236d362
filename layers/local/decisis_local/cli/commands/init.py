import shlex
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from decisis.core.refusals import Conflict, about
from decisis.files.tables import read_table
from decisis_local.cli.loading import file_bytes
from decisis_local.cli.options import AsJson, Encoding
from decisis_local.cli.output import print_warnings
from decisis_local.cli.proposed_app import ProposedApp
from decisis_local.cli.terminal import print_json, print_table, say

_FILES = ("app.yaml", "receipts.csv", "acceptance.yaml")


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    file: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="Propose an app for this file of yours.")
    ] = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Write a small app, its data and an acceptance set that passes; or an app for your own file."""
    if file:
        _propose(folder, file, encoding, as_json)
        return
    sample = files("decisis_local.cli") / "sample"
    paths = _write(folder, {name: (sample / name).read_bytes() for name in _FILES})
    if as_json:
        print_json({"files": paths})
        return
    app, data, acceptance = map(shlex.quote, paths)
    say(f"Wrote {app}, {data} and {acceptance}. Next:")
    say(f"  decisis run {app} {data}")
    say(f"  decisis check {app} {data} --acceptance {acceptance}")
    say(f"  decisis sweep {app} {data} --param limit --from 200 --to 700")
    say(f"  decisis strength {app} {data} --acceptance {acceptance}")


def _propose(folder: Path, file: Path, encoding: str | None, as_json: bool) -> None:
    data = file_bytes(file)
    with about(file):
        table = read_table(data, hint=file.name, encoding=encoding)
        app = ProposedApp(table, folder.resolve().name, encoding)
    [path] = _write(folder, {"app.yaml": app.manifest()})
    if as_json:
        fields = {field.name: field.spec.model_dump(exclude_none=True) for field in app.fields}
        print_json({"files": [path], "fields": fields, "group_by": app.key.name})
    else:
        rows = ([field.spec.column or field.name, field.name, field.spec.type] for field in app.fields)
        print_table(["Column", "Field", "Type"], rows)
        manifest, own = shlex.quote(path), shlex.quote(str(file))
        say(f"Wrote {manifest}, with {app.key.name} as the subject key.")
        if app.amount:
            say(f"A subject's total is the sum of {' * '.join(app.amount)} over its rows.")
        else:
            say("No column holds numbers, so the app has no total and no limit.")
        say("Check that, and the fields. Then:")
        say(f"  decisis run {manifest} {own}")
        if app.amount:
            say(f"  decisis diff {manifest} {manifest} {own} --sum amount=total --sweep limit=500,1000,1500")
    print_warnings([*(f"{file}: {warning}" for warning in table.warnings), *app.doubts])


def _write(folder: Path, contents: dict[str, bytes]) -> list[str]:
    if taken := next((folder / name for name in contents if (folder / name).exists()), None):
        raise Conflict("file_exists", f"{taken} exists already. Nothing was written.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    return [str(folder / name) for name in contents]
