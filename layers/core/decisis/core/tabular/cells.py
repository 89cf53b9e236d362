"""One cell as a value of its field's type."""

from collections.abc import Callable
from datetime import UTC, datetime
from decimal import Decimal
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

import msgspec

from decisis.core import codec
from decisis.core.refusals import Refusal
from decisis.core.tabular.date_formats import instant, midnight, read_moment, read_zoned
from decisis.core.tabular.field_spec import FieldType
from decisis.core.tabular.marks import Face
from decisis.core.tabular.number_formats import read_number
from decisis.core.unknown import Unknown

_BOOLEANS = dict.fromkeys(("true", "yes", "y", "t", "1", "wahr", "ja", "vrai", "oui"), True)
_BOOLEANS |= dict.fromkeys(("false", "no", "n", "f", "0", "falsch", "nein", "faux", "non"), False)


class Reading(msgspec.Struct, frozen=True, omit_defaults=True):
    """What was settled about a whole column. It holds for any slice of that column, and for no other."""

    name: str
    column: str
    type: FieldType | None = None
    """None when the cells need no conversion."""
    decimal: str = "."
    order: str = "dmy"
    pattern: str | None = None
    timezone: str | None = None
    face: Face | None = None
    """None when the column has no marked cell."""
    tidy: bool = False
    """Whether some of its texts may need tidying, or stand for an error."""
    horizon: str | None = None
    """The last day that a two-digit year can mean."""
    abbreviations: bool = False
    """Whether a time may name its zone by an abbreviation."""


def cell_reader(reading: Reading) -> Callable[[Any], Any]:
    """A function from a cell to its value: None for a blank, an Unknown for what is not of the type."""
    invalid = Unknown("invalid_value", reading.name)
    if reading.type == "text":
        return partial(_text, invalid)
    from_text = _text_reader(reading)

    def read(cell: Any) -> Any:
        if type(cell) is str:
            if not (text := cell.strip()):
                return None
            value = from_text(text)
        elif cell is None or type(cell) is Unknown:
            return cell
        elif type(cell) is int and reading.type in ("date", "timestamp"):
            value = from_text(str(cell))  # A sheet takes 20270131 for a number.
        else:
            value = _from_typed(reading.type, cell)
        return invalid if value is None else value

    return read


def _text(invalid: Unknown, cell: Any) -> Any:
    if isinstance(cell, str):
        return cell or None
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, int | Decimal):
        return codec.plain(cell)
    return cell if cell is None or type(cell) is Unknown else invalid


def _text_reader(reading: Reading) -> Callable[[str], Any]:
    match reading.type:
        case "number":
            return lambda text: read_number(text, reading.decimal)
        case "boolean":
            return lambda text: _BOOLEANS.get(text.lower())
        case "date" | "timestamp":
            return partial(_moment, reading, ZoneInfo(reading.timezone) if reading.timezone else None)
    return partial(_nested, reading.type)


def _from_typed(kind: FieldType | None, cell: Any) -> Any:
    match kind, cell:
        case ("boolean", bool()) | ("list", list()) | ("object", dict()):
            return cell
        case "boolean", int() | Decimal() if cell in (0, 1):
            return cell == 1
        case "number", int() | Decimal() if not isinstance(cell, bool):
            return cell
    return None


def _moment(reading: Reading, zone: ZoneInfo | None, text: str) -> datetime | None:
    order, pattern, horizon = reading.order, reading.pattern, reading.horizon
    moment = None if pattern and "%Z" in pattern else read_moment(text, order, pattern, horizon)
    if moment is None and reading.abbreviations:
        moment = read_zoned(text, pattern, zone, partial(read_moment, order=order, horizon=horizon))
    if moment is None:
        return None
    try:
        return midnight(moment, zone) if reading.type == "date" else instant(moment, zone or UTC)
    except OverflowError:
        return None


def _nested(kind: FieldType | None, text: str) -> Any:
    try:
        return _from_typed(kind, codec.decode(text.encode(errors="replace")))
    except Refusal:
        return None
