"""Bytes as text."""

import math

from charset_normalizer import from_bytes

from decisis.core.refusals import Invalid

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def text_of(data: bytes, name: str) -> str:
    # Codes and names look like noise to the library's ranking, which then misreads even valid UTF-8.
    # So every reading is let through, and Windows-1252, which fits almost any bytes, comes last.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda each: each.encoding == "cp1252", default=None)
    if match is None:
        message = f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        raise Invalid("unreadable_file", message)
    return str(match)
