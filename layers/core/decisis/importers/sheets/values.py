"""One value as a person types it: `1,200`, `€ 5`, `2.5%`, `10k`, `31/01/2027`, `IT`."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from decisis.core import codec
from decisis.core.language.numbers import EXACT
from decisis.core.language.times import timestamp
from decisis.core.language.values import as_text
from decisis.core.tabular.date_formats import read_moment
from decisis.core.tabular.number_formats import read_number
from decisis.importers.terms import literal

AMBIGUOUS_MARK = "Name the decimal mark with --decimal or `decimal`."
_SCALES: dict[str, Decimal | int] = {
    "%": Decimal("0.01"),
    **dict.fromkeys(("k", "thousand", "tsd"), 10**3),
    **dict.fromkeys(("m", "mm", "mn", "mio", "million", "millions"), 10**6),
    **dict.fromkeys(("b", "bn", "mrd", "billion", "billions"), 10**9),
}
_SCALES_OF_MONEY = ("m", "mm", "b")
"""Without a currency, `5 m` is a length and `3M` a supplier."""
_SCALED = re.compile(rf"(?i)(.*\d)\s?({'|'.join(_SCALES)})\.?(\s[A-Z]{{3}}|\s?[$€£¥])?")
UNCLEAR_M = "millions or metres"
_GLUED_M = re.compile(r".*\d(?:m|\s?M)")
_WITH_UNIT = re.compile(r"(.*\d)\s?([^\W\d]{1,12})\.?")
_CURRENCY = re.compile(r"[^\d\s.,'’()+\-−–]+")
_LEADING_ZERO = re.compile(r"0\d+|\+\d{7,}")
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)"|[“„]([^”“]*)[”“]|‘([^’]*)’""")
_TRUTHS = {"true": True, "false": False}
_FIGURE = re.compile(r"\d[\d.,]*\d")


class Unclear(Exception):
    """The text completes "Cell B2 holds '…', "."""


class Value(NamedTuple):
    """`text` is its expression. `kind` is number, date, truth, null or text."""

    text: str
    kind: str
    typed: str = ""
    """As it was written, where that could also be a code."""
    unit: str = ""
    scale: str = ""


def text_value(text: str) -> Value:
    return Value(literal(text).text, "text")


class Reader:
    """`mark` is the file's decimal mark, where it is known."""

    def __init__(self, mark: str | None, separator: str = "") -> None:
        self.mark = mark
        self._separator = separator

    def value(self, text: str, *, measured: bool = False) -> Value:
        """A `measured` one ends a range or a comparison, and may have a unit."""
        if quoted := _QUOTED.fullmatch(text):
            return text_value(quoted[quoted.lastindex or 0])
        if text.lower() in _TRUTHS or text == "null":
            return Value(text.lower(), "null" if text == "null" else "truth", text)
        if not any(map(str.isdigit, text)) or (_LEADING_ZERO.fullmatch(text) and not measured):
            return text_value(text)._replace(typed=text)
        if found := self._number(text) or _date(text):
            return found
        if measured and (parts := _WITH_UNIT.fullmatch(text)) and (found := self._number(parts[1])):
            unit = UNCLEAR_M if _GLUED_M.fullmatch(text) else parts[2].lower().removesuffix("s") or "s"
            return found._replace(unit=unit)
        return text_value(text)._replace(typed=text)

    def _number(self, text: str) -> Value | None:
        scaled = _SCALED.fullmatch(text)
        digits, scale = (scaled[1] + (scaled[3] or ""), scaled[2].lower()) if scaled else (text, "")
        currency = "".join(_CURRENCY.findall(re.sub(r"\d[eE]", "", digits)))
        if scale in _SCALES_OF_MONEY and not currency:
            return None
        readings = {mark: number for mark in ".," if (number := read_number(digits, mark)) is not None}
        if not readings:
            return None
        number = readings.get(mark := self.mark or self._likely_mark(digits, readings))
        if number is None:
            raise Unclear(f"but other numbers have '{mark}' as their decimal mark. Write them all one way.")
        exact = Decimal(codec.plain(EXACT.multiply(number, _SCALES.get(scale, 1))))
        return Value(literal(exact).text, "number", text, currency, scale)

    def _likely_mark(self, digits: str, readings: dict[str, int | Decimal]) -> str:
        if "." in readings and (len(set(readings.values())) == 1 or re.search(r"\d[eE]", digits)):
            return "."
        if "." in readings and "." not in digits and (self._separator != ";" or ",000" in digits):
            return "."
        others = (
            " or ".join(map(codec.plain, readings.values())) if len(readings) > 1 else "one number or a list"
        )
        raise Unclear(f"where {digits} could be {others}. {AMBIGUOUS_MARK}")


def evident_mark(texts: Iterable[str]) -> str | None:
    """The decimal mark of the first number that can be read in only one way."""
    for figure in (figure for text in texts if not _date_like(text) for figure in _FIGURE.findall(text)):
        marks = [mark for mark in ".," if read_number(figure, mark) is not None]
        if len(marks) == 1:
            return marks[0]
    return None


def _date_like(text: str) -> bool:
    return re.search(r"\d[./-]\d{1,2}[./-]\d", text) is not None


def _date(text: str) -> Value | None:
    moments = {moment for order in ("dmy", "mdy") if (moment := read_moment(text, order))}
    if len(moments) > 1:
        raise Unclear("where the day and the month could be either way round. Write dates as 2027-01-31.")
    if not moments:
        return None
    try:
        written = as_text(timestamp(moments.pop().isoformat()))
    except OverflowError:
        raise Unclear("which is outside the years 1 to 9999.") from None
    day = written.removesuffix("T00:00:00Z")
    return Value(f"{'timestamp' if day == written else 'date'}('{day}')", "date", day)
