"""Any supported file as a manifest. The content tells the format."""

import re
from pathlib import PurePath

from decisis.core.refusals import Invalid
from decisis.files.documents import parse_document
from decisis.files.limits import MB, check_bytes
from decisis.files.text import text_of
from decisis.importers.dmn.model import from_dmn
from decisis.importers.draft import Draft, Imported
from decisis.importers.jdm.graph import from_jdm
from decisis.importers.sheets.app import from_sheets
from decisis.importers.sheets.tables import SheetOptions

MAX_MODEL_BYTES = 32 * MB
MEDIA_TYPES = (
    "application/json",
    "application/xml",
    "text/csv",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
)

_LEAD = rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\x00]*+"
_is_xml = re.compile(_LEAD + rb"<\x00*[?!A-Za-z]").match
_is_json = re.compile(_LEAD + rb'\{[\s\x00]*+["}]').match


def import_model(data: bytes, file_name: str, options: SheetOptions | None = None) -> Imported:
    """`file_name` names the app where the model does not. `options` are for spreadsheets."""
    check_bytes(len(data), "The model", MAX_MODEL_BYTES)
    return _draft(data, PurePath(file_name), options or SheetOptions()).finished()


def _draft(data: bytes, path: PurePath, options: SheetOptions) -> Draft:
    title, suffix = path.stem or "imported", path.suffix.lower()
    is_xml, is_json = (
        _is_xml(data) or suffix in (".dmn", ".xml"),
        _is_json(data) or suffix in (".json", ".jdm"),
    )
    if not (is_xml or is_json):
        return from_sheets(data, title, options)
    if given := list(options.model_dump(include=set(SheetOptions.model_fields), exclude_defaults=True)):
        raise Invalid("invalid_request", f"{given[0]}: is for spreadsheets, and this file is none.")
    if is_xml:
        return from_dmn(data, "The file", title)
    return from_jdm(parse_document(text_of(data, "The file"), "The file"), title)
