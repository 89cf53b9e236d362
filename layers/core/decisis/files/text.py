"""Bytes as text."""

from charset_normalizer import from_bytes

from decisis.core.refusals import Invalid

# A short file cannot tell one legacy code page from another, so only the commonest is allowed.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def text_of(data: bytes, name: str) -> str:
    match = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise Invalid(
            "unreadable_file", f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        )
    return str(match)
