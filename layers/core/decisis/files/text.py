"""Bytes as text. A code page is named or else taken to be Windows-1252, and never guessed."""

import re
from typing import NamedTuple

from charset_normalizer import from_bytes

from decisis.core.refusals import Invalid
from decisis.core.tabular.encodings import codec_of

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_HOW_TO_NAME = "name its code page with `encoding` on the read, ?encoding= or --encoding"
_WORD_ENDS = r'\s,;|"'


class Decoded(NamedTuple):
    text: str
    assumed: str | None = None
    """The code page, where the file is not Unicode and none was named."""

    def warnings(self) -> list[str]:
        odd = self.assumed and (re.search(r"[^\x00-\xa0]", self.text) or re.search("\xa0", self.text))
        if not odd:
            return []
        before = re.split(f"[{_WORD_ENDS}]", self.text[max(odd.start() - 30, 0) : odd.start()])[-1]
        after = re.split(f"[{_WORD_ENDS}]", self.text[odd.end() : odd.end() + 30])[0]
        read_as = (
            f"the file is not UTF-8 and was read as Windows-1252, in which it has '{before}{odd[0]}{after}'"
        )
        return [f"{read_as}. If that is wrong, {_HOW_TO_NAME}."]


def decode(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    """A file that shows itself to be Unicode is read as that, so saving it as UTF-8 is always right."""
    # Codes and symbols look like noise in a sample, and the library then misreads even valid UTF-8.
    # With no sample, a byte order mark decides, then UTF-8 wherever it is valid.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if encoding and (match is None or match.encoding == "cp1252" or data.isascii()):
        try:
            return Decoded(data.decode(codec_of(encoding)))
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise Invalid("unreadable_file", f"{name} is not text in {encoding}, at line {line}.") from None
    if match is None:
        message = f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8, or {_HOW_TO_NAME}."
        raise Invalid("unreadable_file", message)
    return Decoded(str(match), "cp1252" if match.encoding == "cp1252" else None)


def text_of(data: bytes, name: str) -> str:
    return decode(data, name).text
