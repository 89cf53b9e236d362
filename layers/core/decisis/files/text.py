"""Bytes as text."""

from charset_normalizer import from_bytes

from decisis.core.refusals import Invalid


def text_of(data: bytes, name: str) -> str:
    match = from_bytes(data, preemptive_behaviour=False).best()
    if match is None:
        raise Invalid("unreadable_file", f"{name} is not text in any known encoding. Save it as UTF-8.")
    return str(match)
