"""Text as a person sees it, and text that stands where a spreadsheet had no value to give."""

import re
import unicodedata
from collections.abc import Iterable

_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u205f]")
# ESC and CSI stay: each begins a sequence, whose other characters would be left behind as text.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f-\x84\x86-\x9a\x9c-\x9f"
    "\u00ad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u206f\u3164\ufeff\uffa0\ufff9-\ufffb\U0001d173-\U0001d17a\U000e0000-\U000e001f]"
)
# These shape Persian, Indic scripts and emoji. After a Latin, Greek or Cyrillic letter they show nothing.
_IDLE_JOINERS = re.compile(
    "(?:^|(?<=[\x00-\u052f\u1e00-\u1fff]))[\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e01ef]+"
    "|(?<=[\u3040-\u9fff\uac00-\ud7af])[\u200c\u200d]+|[\u200c\u200d]+(?= |\\Z)"
)
_PRINTABLE_BLANKS = re.compile("[\u034f\u115f\u1160\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")
_as_text_formula = re.compile(r'="((?:[^"]|"")*+)"').fullmatch
_ERRORS = (
    "DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|PYTHON|ERROR|NAME|"
    "WERT|BEZUG|ZAHL|ÜBERLAUF|VALEUR|NOMBRE|NOM|NUL|VALOR|VALORE|RIF|NOME|WAARDE|VERW|DEEL/0|GETAL|NAAM|"
    "ARG|ADR|DZIEL/0|LICZBA|NAZWA"
)
_PRINTABLE_ASCII = bytes(range(32, 127))
_SIGNS_OF_WORK = ("| ", " |", "|#", '|="', "|Err:", "E+", "e+")

is_error = re.compile(
    rf"#[¡¿]?(?:{_ERRORS})[!?]|#(?:N/[ABD]|N/D!|NV|GETTING_DATA)|#{{5,}}|Err:[57]\d\d"
).fullmatch
"""What Excel and LibreOffice save, in their commonest languages, for a formula that failed."""

is_cut_off = re.compile(r"[1-9](?:[.,][0-9]{1,16})?[eE]\+0?[1-9][0-9]").fullmatch
"""How a spreadsheet saves a long number to CSV, without its last digits."""


def tidy(text: str) -> str:
    """A text without the differences that nobody can see in a spreadsheet."""
    if not (text.isascii() and text.isprintable()):
        text = _IDLE_JOINERS.sub("", _INVISIBLE.sub("", _SPACES.sub(" ", text)))
        text = unicodedata.normalize("NFC", text)
    text = text.strip()
    # A CSV file keeps the zeros of 004711 from a spreadsheet by writing ="004711".
    if text.startswith('="') and (formula := _as_text_formula(text)):
        return formula[1].replace('""', '"').strip()
    return text


def tidy_all(texts: list[str]) -> list[str]:
    joined = "".join(texts)
    if not _is_printable_ascii(joined) or ("=" in joined and '="' in joined):
        return list(map(tidy, texts))
    return list(map(str.strip, texts)) if " " in joined else texts


def _is_printable_ascii(text: str) -> bool:
    """Several times quicker than `isprintable` on a long text."""
    return text.isascii() and not text.encode().translate(None, _PRINTABLE_ASCII)


def are_plain(texts: Iterable[str]) -> bool:
    """True only if none is untidy, an error or cut off. For speed, a column is looked at as one text."""
    joined = f"|{'|'.join(texts)}|"
    if any(sign[-1] in joined and sign in joined for sign in _SIGNS_OF_WORK):
        return False
    return _is_printable_ascii(joined) or (
        joined.isprintable()
        and unicodedata.is_normalized("NFC", joined)
        and not _PRINTABLE_BLANKS.search(joined)
    )
