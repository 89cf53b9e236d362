"""Bytes as text."""

from charset_normalizer import from_bytes

from decisis.core.refusals import Invalid

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def text_of(data: bytes, name: str) -> str:
    # Codes and symbols look like noise in a sample, and the library then misreads even valid UTF-8.
    # With no sample, a byte order mark decides, then UTF-8 wherever it is valid.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        message = f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        raise Invalid("unreadable_file", message)
    return str(match)
