"""All JSON in Decisis. Numbers are `int` or `Decimal`, never `float`."""

import decimal
import hashlib
import re
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from typing import Any

import msgspec

from decisis.core.refusals import Invalid, Unreadable

MAX_DEPTH = 64
MAX_DIGITS = 38
MAX_EXPONENT = 100
FLOAT_DIGITS = 15
"""No two numbers of so many digits round to the same float."""
NUMBER_LIMIT = f"a number has at most {MAX_DIGITS} digits and an exponent of ±{MAX_EXPONENT}."

_SHORT_BYTES = 10_000
_IN_RANGE = decimal.Context(
    prec=MAX_DIGITS,
    Emin=-MAX_EXPONENT,
    Emax=MAX_EXPONENT,
    clamp=0,
    traps=[decimal.Rounded, decimal.Subnormal, decimal.Clamped, decimal.Overflow, InvalidOperation],
)
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
_TOO_MANY_DIGITS = b"0" * (MAX_DIGITS + 1)
_NUMBER_SHAPES = bytes.maketrans(b"123456789.E", b"0" * 10 + b"e")
_has_unfit_number = re.compile(rb"[\[:,]\s*+-?+(?:0{%d}|0++e)" % (FLOAT_DIGITS + 1)).search
_ONE_BRACKET = bytes.maketrans(b"{}", b"[]")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'{}[]"'))

bounded_decimal = _IN_RANGE.create_decimal
_bounded_decoder = msgspec.json.Decoder(float_hook=bounded_decimal)
_decoder = msgspec.json.Decoder(float_hook=Decimal)
_encoder = msgspec.json.Encoder(decimal_format="number")
_sorted_encoder = msgspec.json.Encoder(decimal_format="number", order="sorted")


def encode(value: Any) -> bytes:
    return _encoder.encode(value)


def decode_stored(data: bytes | str | msgspec.Raw) -> Any:
    """Read JSON that Decisis wrote itself."""
    return _decoder.decode(data)


def decode(data: bytes, what: str = "The body") -> Any:
    """Read JSON from outside, within the limits on depth and numbers."""
    try:
        try:
            value = _bounded_decoder.decode(data)
        except decimal.DecimalException:
            pass
        else:
            if is_shallow(data) and not has_long_digits(data):
                return value
        # Something may be past a limit. Only the walk can tell, and name the place.
        value = _decoder.decode(data)
    except RecursionError:
        raise Invalid("too_deep", f"{what} is nested deeper than the limit of {MAX_DEPTH}.") from None
    except InvalidOperation:
        raise Invalid("number_out_of_range", f"{what}: {NUMBER_LIMIT}") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Unreadable("malformed_json", f"{what} is not valid JSON: {error}") from None
    check_limits(value)
    return value


def has_long_digits(data: bytes) -> bool:
    return _TOO_MANY_DIGITS in data.translate(_DIGITS_AS_ZERO)


def fits_floats(data: bytes) -> bool:
    """True only if each number in a JSON list or object has at most 15 digits, and no exponent."""
    shapes = data.translate(_NUMBER_SHAPES)
    # Ids and hashes look like such numbers too. Only then is it worth seeing what stands before them.
    doubtful = shapes.rfind(b"0" * (FLOAT_DIGITS + 1)) >= 0 or shapes.rfind(b"0e") >= 0
    return not (doubtful and _has_unfit_number(shapes))


def is_shallow(data: bytes) -> bool:
    """Whether valid JSON is within the depth limit, told from its brackets without a Python step a value."""
    if len(data) < _SHORT_BYTES and data.count(b"[") + data.count(b"{") <= MAX_DEPTH:
        return True
    if b"\\" in data:
        data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    brackets = re.sub(rb'"[^"]*"', b"", data.translate(_ONE_BRACKET, _NOT_STRUCTURE).replace(b'""', b""))
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    return not brackets


def in_range(number: int | Decimal) -> bool:
    exact = Decimal(number)
    return (
        exact.is_finite()
        and len(exact.as_tuple().digits) <= MAX_DIGITS
        and abs(exact.adjusted()) <= MAX_EXPONENT
    )


def check_limits(value: Any, path: tuple[str | int, ...] = ()) -> None:
    """Refuse a document that is too deep or holds a number out of range, naming the place."""
    if isinstance(value, dict | list):
        if len(path) >= MAX_DEPTH:
            raise Invalid("too_deep", f"{place(path[:3])}: nested deeper than the limit of {MAX_DEPTH}.")
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            if not isinstance(child, str):
                check_limits(child, (*path, step))
    elif isinstance(value, int | Decimal) and not in_range(value):
        raise Invalid("number_out_of_range", f"{place(path)}: {NUMBER_LIMIT}")


def place(path: Sequence[str | int]) -> str:
    """Write a path as messages do: `cases[0].note`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return "".join(steps).removeprefix(".") or "body"


def plain(number: int | Decimal) -> str:
    """A number in plain decimal, without trailing zeros."""
    text = format(Decimal(number), "f")
    if "." in text:
        text = text.rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def canonical(value: Any) -> bytes:
    """The one spelling of a value: keys sorted, no spaces, UTF-8, plain numbers."""
    return _sorted_encoder.encode(_with_plain_numbers(value))


def _with_plain_numbers(value: Any) -> Any:
    if isinstance(value, Decimal):
        return msgspec.Raw(plain(value).encode())
    if isinstance(value, dict):
        return {
            key: child if type(child) is str else _with_plain_numbers(child) for key, child in value.items()
        }
    if isinstance(value, list | tuple):
        return [_with_plain_numbers(child) for child in value]
    return value


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest(value: Any) -> str:
    return sha256(canonical(value))
