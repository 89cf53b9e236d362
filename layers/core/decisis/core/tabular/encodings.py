"""The name of a text encoding, as a read, a request or a command gives it."""

import codecs
from typing import Annotated

from pydantic import AfterValidator, Field

# Programs write the wider set and call it by the narrower one's name.
_WIDER = {"iso8859-1": "cp1252", "shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030"}
_NOT_OF_FILES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "undefined", "charmap")


def codec_of(name: str) -> str:
    """Python's name for it. Raises ValueError for one that is not known."""
    try:
        codec = codecs.lookup(name.lower().replace("windows-", "cp")).name
        "a".encode(codec)
    except (LookupError, ValueError):
        codec = None
    if codec is None or codec in _NOT_OF_FILES:
        raise ValueError("should name a text encoding, like windows-1250, shift_jis or utf-8")
    return _WIDER.get(codec, codec)


def _known(name: str) -> str:
    codec_of(name)
    return name


Encoding = Annotated[str, Field(max_length=40), AfterValidator(_known)]
