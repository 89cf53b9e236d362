from pathlib import Path
from typing import Annotated

import typer

from decisis.core.language.checker import keys_taken
from decisis.core.refusals import NotFound
from decisis.core.shapes import suggestion
from decisis.files.documents import manifest_at
from decisis_local.cli.loading import load_logic, refuse_overwriting
from decisis_local.cli.options import AppPath, AsJson
from decisis_local.cli.table_workbook import workbook_of
from decisis_local.cli.terminal import print_json, say


def command(
    app: AppPath,
    name: Annotated[str, typer.Argument(metavar="NAME", help="One of logic.tables.")],
    out: Annotated[Path, typer.Option("-o", "--out", metavar="FILE", help="The XLSX file to write.")],
    as_json: AsJson = False,
) -> None:
    """Write a decision table as a workbook, which can be edited and read back."""
    refuse_overwriting(out, [manifest_at(app)])
    logic = load_logic(app)
    if name not in logic.tables:
        raise NotFound(f"{app} has no table '{name}'.{suggestion(name, list(logic.tables))}")
    table, taken = logic.document["logic"]["tables"][name], keys_taken(logic.lets[name].tree, "params")
    params = {key: each for key, each in logic.content.logic.params.items() if taken is None or key in taken}
    out.write_bytes(workbook_of(name, table, params))
    if as_json:
        print_json({"files": [str(out)], "table": name, "rows": len(table["rows"])})
    else:
        say(f"Wrote {out}, with the {len(table['rows']):,} rows of {name}.")
