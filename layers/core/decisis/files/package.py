"""The parts of an XLSX archive that hold its visible sheets, found by following its relationships."""

import io
import posixpath
import zipfile
import zlib
from dataclasses import dataclass
from urllib.parse import unquote
from xml.etree import ElementTree

from decisis.core.refusals import Invalid, TooLarge
from decisis.files.limits import check_bytes

UNPACKED = "The workbook, once unpacked,"
_MAX_PARTS = 10_000
_MAX_PARSED_BYTES = 32 * 1024 * 1024
_OPEN_XML = "http://schemas.openxmlformats.org"
_RELATIONSHIPS = f"{_OPEN_XML}/officeDocument/2006/relationships"
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError, LookupError)


@dataclass
class Package:
    workbook: ElementTree.Element
    sheets: dict[str, bytes]
    """The XML of each visible worksheet, by the sheet's name."""
    styles: bytes
    shared_strings: bytes

    def settings(self, tag: str) -> dict[str, str] | None:
        """The attributes of one of the workbook's elements, such as `calcPr`."""
        found = self.workbook.find(f"{{*}}{tag}")
        return None if found is None else found.attrib

    def packed(self) -> io.BytesIO:
        """In the usual layout, with the sheets in order. What is read is then exactly what was measured."""
        numbers = range(len(self.sheets))
        in_1904 = is_set((self.settings("workbookPr") or {}).get("date1904"))
        sheets = "".join(f'<sheet name="{each}" sheetId="{each + 1}" r:id="r{each}"/>' for each in numbers)
        parts = {
            "_rels/.rels": _relationships([("officeDocument", "xl/workbook.xml")]),
            "xl/_rels/workbook.xml.rels": _relationships(
                [("worksheet", f"worksheets/{n}.xml") for n in numbers]
            ),
            "xl/workbook.xml": (
                f'<workbook xmlns:r="{_RELATIONSHIPS}">'
                f'<workbookPr date1904="{in_1904:d}"/><sheets>{sheets}</sheets></workbook>'
            ).encode(),
            "xl/styles.xml": self.styles,
            "xl/sharedStrings.xml": self.shared_strings,
            **{f"xl/worksheets/{each}.xml": xml for each, xml in enumerate(self.sheets.values())},
        }
        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w") as archive:
            for name, xml in parts.items():
                if xml:
                    archive.writestr(zipfile.ZipInfo(name), xml)
        copy.seek(0)
        return copy


def unpack(data: bytes) -> Package:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _Archive(archive).package()
    except _FAULTS:
        raise damaged() from None


def parsed(xml: bytes) -> ElementTree.Element:
    check_bytes(len(xml), "A part of the workbook that holds no cells", _MAX_PARSED_BYTES)
    if b"<!ENTITY" in xml or b"\0" in xml:
        raise damaged()
    try:
        return ElementTree.fromstring(xml.lstrip())
    except (ElementTree.ParseError, ValueError, LookupError):
        raise damaged() from None


def is_set(attribute: str | None) -> bool:
    return attribute in ("1", "true")


def damaged() -> Invalid:
    return Invalid("unreadable_file", "The workbook is damaged or incomplete. Save it again.")


def _relationships(targets: list[tuple[str, str]]) -> bytes:
    listed = "".join(
        f'<Relationship Id="r{each}" Type="{_RELATIONSHIPS}/{kind}" Target="{to}"/>'
        for each, (kind, to) in enumerate(targets)
    )
    return f'<Relationships xmlns="{_OPEN_XML}/package/2006/relationships">{listed}</Relationships>'.encode()


def _path(name: str) -> str:
    """Writers differ in the case, the slashes and the escapes of a part's name."""
    return posixpath.normpath("/" + unquote(name).replace("\\", "/").lstrip("/")).lower()


class _Archive:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        if len(archive.infolist()) > _MAX_PARTS:
            raise TooLarge("file_too_large", f"The workbook has more parts than the limit of {_MAX_PARTS:,}.")
        self._archive = archive
        self._members = {_path(each.filename): each for each in archive.infolist()}
        self._unpacked = 0

    def package(self) -> Package:
        main = dict(self._related("/").values()).get("officeDocument", "/xl/workbook.xml")
        workbook = parsed(self._read(main)) if main in self._members and not main.endswith(".bin") else None
        if workbook is None or workbook.tag.rpartition("}")[2] != "workbook":
            is_ods = "/content.xml" in self._members
            kind = "an OpenDocument file, such as .ods" if is_ods else "an archive, not an XLSX workbook"
            raise Invalid("unreadable_file", f"The file is {kind}. Save it as XLSX or CSV.")
        related, sheets = self._related(main), {}
        for sheet in workbook.iterfind("{*}sheets/{*}sheet"):
            ids = [value for name, value in sheet.items() if name.endswith("}id")]
            kind, path = related[ids[0]]
            if kind == "worksheet" and sheet.get("state", "visible") == "visible":
                sheets[sheet.attrib["name"]] = self._read(path)
        styles, strings = (
            dict(related.values()).get(kind) or _path(f"{posixpath.dirname(main)}/{kind}.xml")
            for kind in ("styles", "sharedStrings")
        )
        return Package(workbook, sheets, self._read_any(styles), self._read_any(strings))

    def _related(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the path of each part that this one refers to, by the reference's id."""
        folder, name = posixpath.split(part)
        xml = self._read_any(_path(f"{folder}/_rels/{name}.rels"))
        related = {}
        for each in parsed(xml) if xml else ():
            target = each.get("Target", "").replace("\\", "/")
            path = _path(posixpath.join(folder, target))
            kind = each.get("Type", "").rpartition("/")[2]
            related[each.get("Id", "")] = kind, path if path in self._members else _path(target)
        return related

    def _read_any(self, path: str) -> bytes:
        return self._read(path) if path in self._members else b""

    def _read(self, path: str) -> bytes:
        member = self._members[path]
        self._unpacked += member.file_size
        check_bytes(self._unpacked, UNPACKED)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged()
        return self._archive.open(member).read(member.file_size + 1)
