"""Manifests on disk, whose tables may stand in spreadsheets beside them: `{file: matrix.xlsx}`."""

from pathlib import Path
from typing import Any

from decisis.core.refusals import Invalid, about
from decisis.core.shapes import suggestion, validate
from decisis.files.limits import check_bytes


def inline_tables(manifest: Any, folder: Path) -> Any:
    """The manifest with each table that names a file replaced by that file's table."""
    logic = manifest.get("logic") if isinstance(manifest, dict) else None
    tables = logic.get("tables") if isinstance(logic, dict) else None
    if not (isinstance(logic, dict) and isinstance(tables, dict)):
        return manifest
    inlined = {}
    for name, table in tables.items():
        with about(f"logic.tables.{name}"):
            inlined[name] = (
                _inlined(table, logic, folder) if isinstance(table, dict) and "file" in table else table
            )
    return manifest | {"logic": logic | {"tables": inlined}}


def _inlined(given: dict[str, Any], logic: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Keys beside `file` say how to read it, or take the place of what it says."""
    from decisis.importers.models import MAX_MODEL_BYTES  # Few manifests need the importers.
    from decisis.importers.sheets.tables import SheetOptions, tables_of
    from decisis.importers.terms import Term, select

    if not isinstance(given["file"], str) or "\0" in given["file"] or "rows" in given:
        raise Invalid("invalid_content", "file: should be the name of a spreadsheet, in place of rows.")
    if not (path := folder / given["file"]).is_file():
        raise Invalid("invalid_content", f"file: there is no {path}.")
    wanted = {key: value for key, value in given.items() if key in SheetOptions.model_fields}
    if isinstance(outputs := given.get("outputs"), list):
        wanted["outputs"] = [each.get("name") if isinstance(each, dict) else each for each in outputs]
    options = validate(SheetOptions, wanted, "invalid_content")
    named = [each for key in ("let", "tables") if isinstance(logic.get(key), dict) for each in logic[key]]
    source = Term("row" if logic.get("subjects") else "input")
    with about(path.name):
        check_bytes(path.stat().st_size, "The file", MAX_MODEL_BYTES)
        found = tables_of(
            path.read_bytes(), options, lambda name: name if name in named else select(source, name).text
        )
    if len(found) > 1:
        names = ", ".join(each.name for each in found)
        raise Invalid(
            "ambiguous_sheet", f"{path.name} has a table on several sheets: {names}. Name one as `sheet`."
        )
    table = found[0].table
    own = {key: value for key, value in given.items() if key not in ("file", *SheetOptions.model_fields)}
    for key in ("inputs", "outputs"):
        if key in given:
            own[key] = _described(table[key], given[key], key)
    return table | own


def _described(columns: list[Any], given: Any, key: str) -> list[Any]:
    """The file's columns in their order, each as the manifest describes it if it does."""
    by_name = {each["name"] if isinstance(each, dict) else each: each for each in columns}
    for position, each in enumerate(given if isinstance(given, list) else [None]):
        name = each.get("name") if isinstance(each, dict) else each
        if not isinstance(name, str) or name not in by_name:
            hint = suggestion(str(name), list(by_name))
            raise Invalid(
                "invalid_content", f"{key}[{position}]: the file has no such column among its {key}.{hint}"
            )
        by_name[name] = each
    return list(by_name.values())
