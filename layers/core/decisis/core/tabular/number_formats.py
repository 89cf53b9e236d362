"""Numbers as people write them, read exactly under a given decimal mark."""

import re
from decimal import Decimal

from decisis.core.codec import MAX_DIGITS, decode_stored, in_range

_LONGEST = 200
_CURRENCY = (
    r"(?:[A-Z]{0,2}\$|[¢-¥\u20a0-\u20c0]|kr\.?|zł|Kč|Fr\.|"
    r"USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|NZD|INR|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|SGD|HKD|AED|KRW)"
)
_DRESSED = re.compile(
    rf"(?P<signs>[-+(]?)\s?(?:{_CURRENCY}\s*)?(?P<inner>[-+(]?)\s?"
    r"(?P<digits>[0-9.,](?:[0-9.,' ]*[0-9])?)(?P<exponent>[eE][-+]?[0-9]{1,4})?"
    rf"(?P<closing>\)?)(?:\s*{_CURRENCY})?(?P<trailing>[-)]?)"
)
_SIGNS = {"": "", "+": "", "-": "-", "()": "-"}
_LOOKALIKES = str.maketrans("\u2212\u2013\u00a0\u202f\u2009\u2019", "--   '")
_LOOKALIKES |= {0xFEE0 + ord(narrow): ord(narrow) for narrow in "0123456789.,+-"}  # Their full-width forms.


def _digits_pattern(mark: str, grouping: str) -> re.Pattern[str]:
    in_threes = rf"[1-9]\d{{0,2}}(?P<gap>[{grouping}' ])\d{{3}}(?:(?P=gap)\d{{3}})*"
    in_lakhs = rf"[1-9]\d?(?:[{grouping}]\d\d)+[{grouping}]\d{{3}}" if grouping == "," else "(?!)"
    return re.compile(rf"(?P<whole>\d*|{in_threes}|{in_lakhs})(?:[{mark}](?P<fraction>\d+))?")


_DIGITS = {".": _digits_pattern(".", ","), ",": _digits_pattern(",", ".")}
_PLAIN = {mark: re.compile(rf"-?[0-9]+(?:[{mark}][0-9]+)?").fullmatch for mark in _DIGITS}

_has_plain_characters = re.compile(r"[-0-9.,]+").fullmatch

is_bare = re.compile(r"-?(?:0|[1-9][0-9]*)(?:[.,' \u00a0\u202f][0-9]+)*(?:[eE][-+][0-9]+)?").fullmatch
"""Digits alone. A leading zero or plus, as in a postcode or a phone number, is not bare."""

has_evident_point = re.compile(r"-?[0-9]+\.(?:[0-9]{1,2}|[0-9]{4,20})").fullmatch
"""A point that cannot be grouping thousands."""


def read_plain_numbers(texts: list[str]) -> list[int | Decimal] | None:
    """What `read_number` gives under a point, if all are written as in JSON. It is far quicker for many."""
    written = ",".join(texts)
    if not _has_plain_characters(written) or max(map(len, texts), default=0) > MAX_DIGITS:
        return None
    try:
        numbers: list[int | Decimal] = decode_stored(f"[{written}]")
    except ValueError:
        return None
    return numbers if len(numbers) == len(texts) else None


def read_number(text: str, mark: str) -> int | Decimal | None:
    """The number that a trimmed text spells, or None."""
    if len(text) <= MAX_DIGITS and _PLAIN[mark](text):
        return Decimal(text.replace(",", ".")) if mark in text else int(text)
    dressed = _DRESSED.fullmatch(text.translate(_LOOKALIKES)) if len(text) <= _LONGEST else None
    if dressed is None:
        return None
    sign = _SIGNS.get("".join(dressed.group("signs", "inner", "closing", "trailing")))
    digits = _DIGITS[mark].fullmatch(dressed["digits"])
    if sign is None or digits is None:
        return None
    whole = re.sub(r"\D", "", digits["whole"]) or "0"
    fraction = f".{digits['fraction']}" if digits["fraction"] else ""
    number = Decimal(f"{sign}{whole}{fraction}{dressed['exponent'] or ''}")
    return number if in_range(number) else None
