import shlex
from pathlib import Path
from typing import Annotated

import typer

from decisis.core.refusals import Conflict, about
from decisis.core.shapes import validate
from decisis.importers.manifest_yaml import manifest_yaml
from decisis.importers.models import import_model
from decisis.importers.sheets.tables import SheetOptions
from decisis_local.cli.loading import file_bytes
from decisis_local.cli.options import AsJson, Encoding
from decisis_local.cli.output import print_warnings
from decisis_local.cli.terminal import print_json, say, working


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="DMN, GoRules JSON, XLSX or CSV.")],
    folder: Annotated[Path, typer.Option("-o", "--out", metavar="DIR", help="Where to write app.yaml.")],
    sheet: Annotated[str | None, typer.Option(metavar="NAME", help="Read only this sheet.")] = None,
    outputs: Annotated[str | None, typer.Option(metavar="A,B", help="The columns that are outputs.")] = None,
    matrix: Annotated[bool, typer.Option("--matrix", help="The sheet is a two-way matrix.")] = False,
    decimal: Annotated[str | None, typer.Option(metavar="MARK", help="The decimal mark, . or ,")] = None,
    hit: Annotated[str | None, typer.Option(metavar="POLICY", help="The hit policy of a sheet.")] = None,
    encoding: Encoding = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an app.yaml that is there.")] = False,
    as_json: AsJson = False,
) -> None:
    """Translate a DMN model, a GoRules graph or a spreadsheet into an app."""
    path = folder / "app.yaml"
    if path.exists() and not force:
        raise Conflict("file_exists", f"{path} exists already. Nothing was written; --force replaces it.")
    given = {"sheet": sheet, "outputs": outputs, "matrix": matrix, "decimal": decimal, "hit": hit}
    options, data = validate(SheetOptions, given | {"encoding": encoding}), file_bytes(file)
    with working(f"Importing {file}"), about(file):
        imported = import_model(data, file.name, options)
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(manifest_yaml(imported.manifest))
    if as_json:
        print_json({"files": [str(path)], **imported.model_dump()})
    else:
        logic = imported.manifest["logic"]
        say(f"Wrote {shlex.quote(str(path))}.")
        for key in ("tables", "outputs"):
            say(f"{key.title()}: {', '.join(logic.get(key, ())) or 'none'}")
    print_warnings(imported.warnings)
