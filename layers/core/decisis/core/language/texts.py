"""Functions on text. Positions count code points."""

import operator
from decimal import Decimal
from typing import Any

from decisis.core import regex
from decisis.core.language import guard
from decisis.core.language.numbers import Numeric, whole
from decisis.core.language.overloads import Operation, bulk
from decisis.core.language.values import SHORT_TEXT


def _lower_ascii(text: str) -> str:
    return text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")


def _upper_ascii(text: str) -> str:
    return text.encode(errors="surrogatepass").upper().decode(errors="surrogatepass")


def _matches(text: str, pattern: str) -> bool:
    guard.check()
    return regex.matches(text, pattern)


def _substring(text: str, start: Numeric, end: Numeric | None = None) -> str:
    first, last = whole(start), len(text) if end is None else whole(end)
    if not 0 <= first <= last <= len(text):
        raise ValueError("outside the text")
    return text[first:last]


def _split(text: str, separator: str, most: Numeric = -1) -> list[str]:
    limit = whole(most)
    if limit == 0:
        return []
    if separator:
        return text.split(separator, max(limit - 1, -1))
    return [*text[: limit - 1], text[limit - 1 :]] if 0 < limit < len(text) else list(text)


def _replace(text: str, old: str, new: str, most: Numeric = -1) -> str:
    return text.replace(old, new, whole(most))


def _replace_cost(*arguments: Any) -> int:
    text, old, new = arguments[:3]
    if not all(type(each) is str for each in (text, old, new)):
        return 0
    added = text.count(old) * len(new)
    return bulk(text, old) + (added if added > SHORT_TEXT else 0)


TEXT_FUNCTIONS = {
    "contains": Operation({(str, str): operator.contains}),
    "startsWith": Operation({(str, str): str.startswith}),
    "endsWith": Operation({(str, str): str.endswith}),
    "matches": Operation({(str, str): _matches}),
    "lowerAscii": Operation({(str,): _lower_ascii}),
    "upperAscii": Operation({(str,): _upper_ascii}),
    "lowerCase": Operation({(str,): str.lower}),
    "upperCase": Operation({(str,): str.upper}),
    "sizeUtf8": Operation({(str,): lambda text: len(text.encode(errors="surrogatepass")), (list,): len}),
    "trim": Operation({(str,): str.strip}),
    "split": Operation({(str, str): _split, (str, str, Decimal): _split}),
    "substring": Operation({(str, Decimal): _substring, (str, Decimal, Decimal): _substring}),
    "replace": Operation(
        {(str, str, str): _replace, (str, str, str, Decimal): _replace}, cost=_replace_cost, grows=True
    ),
}
