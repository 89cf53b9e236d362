"""The reconstruction bundle: a ZIP with all that is needed to prove a decision offline."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Mapping

from decisis.core import codec
from decisis.core.proof.journal import JournalEntry
from decisis.core.refusals import Invalid, TooLarge

FORMAT = 2
"""The journal's signature names it, and format 1 named none. Format 2 brought side objects."""
RECORD = "record.json"
SEAL = "seal.jws"
CONTENT = "content.json"
JOURNAL = "journal.jsonl"
JOURNAL_SEAL = "journal.jws"
EPISODE = "episode/"
VERDICTS = "verdicts/"

MAX_UNPACKED_MB = 4000


def journal_lines(entries: Iterable[JournalEntry]) -> bytes:
    return b"".join(codec.canonical(entry.model_dump()) + b"\n" for entry in entries)


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    part = "bundle"
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if sum(member.file_size for member in members) > MAX_UNPACKED_MB * 10**6:
                raise TooLarge(
                    "bundle_too_large", f"The bundle unpacks past the limit of {MAX_UNPACKED_MB} MB."
                )
            files: dict[str, bytes] = {}
            for member in members:
                part = member.filename
                if part in files:
                    raise broken(part, "is in the bundle twice")
                files[part] = archive.read(member)
            return files
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError) as error:
        raise broken(part, f"cannot be unpacked ({error})") from None


def broken(part: str, how: str) -> Invalid:
    return Invalid("verification_failed", f"{part}: {how}.", part=part)
