"""Exact arithmetic. Every operation names its context, so the thread's own never matters."""

import decimal
import re
from decimal import Context, Decimal

from decisis.core import codec
from decisis.core.unknown import Unknown

MAX_RESULT_DIGITS = 200
QUOTIENT_DIGITS = 34

Numeric = int | Decimal

_BY_ZERO = Unknown("division_by_zero")
_SPELLING = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]{1,4})?")


def _context(digits: int, rounding: str, *traps: type[decimal.DecimalException]) -> Context:
    return Context(
        prec=digits,
        rounding=rounding,
        Emin=-MAX_RESULT_DIGITS,
        Emax=MAX_RESULT_DIGITS - 1,
        clamp=0,
        traps=[decimal.InvalidOperation, decimal.DivisionByZero, decimal.Overflow, decimal.Subnormal, *traps],
    )


EXACT = _context(MAX_RESULT_DIGITS, decimal.ROUND_HALF_EVEN, decimal.Inexact)
_QUOTIENT = _context(QUOTIENT_DIGITS, decimal.ROUND_HALF_EVEN)
_COMMERCIAL = _context(MAX_RESULT_DIGITS, decimal.ROUND_HALF_UP)


def quotient(dividend: Numeric, divisor: Numeric) -> Decimal:
    return _QUOTIENT.divide(dividend, divisor)


def divide(dividend: Numeric, divisor: Numeric) -> Decimal | Unknown:
    return quotient(dividend, divisor) if divisor else _BY_ZERO


def remainder(dividend: Numeric, divisor: Numeric) -> Decimal | Unknown:
    return EXACT.remainder(dividend, divisor) if divisor else _BY_ZERO


def whole(number: Numeric) -> int:
    if int(number) != number:
        raise ValueError("not a whole number")
    return int(number)


def rounded(number: Numeric, places: Numeric = 0) -> Decimal:
    if abs(whole(places)) > codec.MAX_EXPONENT:
        raise ValueError("too many places")
    return _COMMERCIAL.quantize(number, Decimal(f"1e{-int(places)}"))


def power(base: Numeric, exponent: Numeric) -> Decimal | Unknown:
    """To as many digits as a quotient."""
    if not base and exponent <= 0:
        return _BY_ZERO if exponent else Decimal(1)
    if base < 0 and int(exponent) != exponent:
        raise ValueError("no real root")
    return _QUOTIENT.power(base, exponent)


def places(number: Numeric) -> int:
    return len(codec.plain(number).partition(".")[2])


def fixed(number: Numeric, count: Numeric) -> str:
    """As text with just so many decimal places."""
    return format(rounded(number, count) or abs(rounded(0, count)), "f")


def from_text(text: str) -> Decimal:
    if not _SPELLING.fullmatch(text.strip()) or not codec.in_range(number := Decimal(text.strip())):
        raise ValueError("not a number")
    return number
