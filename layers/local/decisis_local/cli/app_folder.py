"""An app's folder: `app.yaml`, and beside it `acceptance.yaml` and the tables that its reads name."""

from pathlib import Path
from urllib.parse import quote

from decisis.core.content.models import Read
from decisis.core.refusals import Invalid

ACCEPTANCE_FILE = "acceptance.yaml"
TABLES = "tables"
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".json", ".jsonl")


def acceptance_file(app: Path) -> Path | None:
    found = app / ACCEPTANCE_FILE
    return found if found.is_file() else None


def table_stem(ref: str) -> str:
    """A table's name as a file's, which can never lead out of the folder."""
    return "".join(quote(letter, safe="") if letter in '/\\:*?"<>|%' else letter for letter in ref)


def table_file(app: Path, read: Read) -> Path | None:
    """The file of a reference table, which is named like it: in `tables/`, or beside the manifest."""
    if read.kind != "reference_table" or not app.is_dir():
        return None
    names = [table_stem(read.ref or "") + suffix for suffix in _TABLE_SUFFIXES]
    found = [path for folder in (app / TABLES, app) for name in names if (path := folder / name).is_file()]
    if len(found) > 1:
        message = f"The table '{read.ref}' could be {found[0]} or {found[1]}. Keep one of them."
        raise Invalid("invalid_input", message)
    return found[0] if found else None
