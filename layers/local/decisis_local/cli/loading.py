"""Apps and acceptance sets from files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from decisis.core.compare.acceptance import AcceptanceSet
from decisis.core.compiler.logic import Logic, compile_content
from decisis.core.content.models import split_manifest
from decisis.core.refusals import Conflict, about
from decisis.core.shapes import validate
from decisis.files.documents import manifest_at, read_document
from decisis.files.limits import MAX_FILE_BYTES, check_bytes
from decisis.importers.table_files import inline_tables


def file_bytes(path: Path) -> bytes:
    check_bytes(path.stat().st_size, str(path))
    with path.open("rb") as file:
        # A pipe has no size to check first.
        return file.read(MAX_FILE_BYTES + 1)


def load_document(path: Path) -> Any:
    return read_document(file_bytes(path), str(path))


def load_manifest(path: Path) -> Any:
    """With the tables that it keeps in spreadsheets."""
    manifest = manifest_at(path)
    document = load_document(manifest)
    with about(manifest):
        return inline_tables(document, manifest.parent)


def load_logic(path: Path) -> Logic:
    document = load_manifest(path)
    with about(manifest_at(path)):
        return compile_content(split_manifest(document).content)


def load_acceptance(path: Path) -> AcceptanceSet:
    document = load_document(path)
    with about(path):
        return validate(AcceptanceSet, document)


def refuse_overwriting(out: Path | None, inputs: Iterable[Path | None]) -> None:
    if out and out.is_file() and any(each and each.exists() and out.samefile(each) for each in inputs):
        raise Conflict("file_exists", f"{out} is one of the inputs. Write to another file.")
