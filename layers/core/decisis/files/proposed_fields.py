"""The fields and the subject key that a table suggests."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from typing import Any

from decisis.core.language.cell_reads import CONFIDENCE
from decisis.core.language.parser import KEYWORDS
from decisis.core.refusals import Invalid
from decisis.core.tabular.columns import convert, settle
from decisis.core.tabular.date_formats import is_iso, read_moment
from decisis.core.tabular.field_spec import FieldSpec, FieldType
from decisis.core.tabular.number_formats import read_number
from decisis.core.tabular.table import Table

_SAMPLE = 2000
_FORMATS = {"dmy": "DD/MM/YYYY", "mdy": "MM/DD/YYYY", "ymd": "YYYY/MM/DD"}
_TRUTHS = {
    "true",
    "false",
    "yes",
    "no",
    "y",
    "n",
    "wahr",
    "falsch",
    "ja",
    "nein",
    "vrai",
    "faux",
    "oui",
    "non",
}
_names_a_code = re.compile(
    r"(?:^|_)(?:id|no|nr|num|number|key|ref|reference|code|sku|zip|postcode|phone|iban|account)$|nummer$"
    r"|^(?:invoice|order|claim|load|shipment|case|ticket|po|customer|vendor|supplier)$"
).search
_names_a_document = re.compile(r"^id$|invoice|claim|order|load|shipment|case|ticket|rechnung|beleg").search
_looks_like_a_code = re.compile(r"0[0-9]+|[0-9]{13,}|\+[0-9 ]{7,}").fullmatch
_starts_with_two_numbers = re.compile(r"\d\d?\W\d\d?\W").match
_ends_in_a_zone = re.compile(r":\d\d.* (?![AP]M|UTC|GMT)[A-Z]{2,5}$").search


@dataclass(frozen=True)
class Proposed:
    name: str
    spec: FieldSpec
    values: list[Any]
    doubt: str | None = None
    """What the author has to settle."""
    choices: tuple[FieldSpec, ...] = ()
    """The ways in which an ambiguous column could be read."""


def proposed_fields(table: Table, most: int | None = None) -> list[Proposed]:
    fields: dict[str, Proposed] = {}
    for number, column in enumerate(table.names[:most], 1):
        if column != CONFIDENCE:
            name = _identifier(column) or f"column_{number}"
            while name in fields or name in (*KEYWORDS, "in"):
                name = f"{name}_{number}"
            fields[name] = _field(table, name, column)
    return list(fields.values())


def proposed_key(fields: list[Proposed]) -> Proposed | None:
    """A document's number, whose rows are its lines; else a column in which no value repeats."""

    def rank(field: Proposed) -> tuple[bool, ...]:
        filled = [value for value in field.values if type(value) is str]
        is_code, is_full = bool(_names_a_code(field.name)), 10 * len(filled) >= 9 * len(field.values)
        is_unique = len(set(filled)) == len(filled)
        return (
            is_full,
            is_code and bool(_names_a_document(field.name)),
            is_code and is_unique,
            is_unique,
            is_code,
        )

    texts = [field for field in fields if field.spec.type == "text" and not field.doubt]
    keys = texts or [field for field in fields if field.spec.type not in ("list", "object")]
    return max(keys, key=rank, default=None)


def doubt_about(key: Proposed) -> str | None:
    is_unique = len(set(map(str, key.values))) == len(key.values)
    if is_unique or _names_a_code(key.name) or _names_a_document(key.name):
        return None
    return f"No column looks like an id, so rows with the same {key.name} are one subject. Check `group_by`."


def _identifier(column: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.replace("#", " no")).casefold()
    letters = unicodedata.normalize("NFKD", spaced).encode("ascii", "ignore").decode()
    name = "_".join(re.findall("[a-z0-9]+", letters))[:60]
    return f"column_{name}" if name[:1].isdigit() else name


def _field(table: Table, name: str, column: str) -> Proposed:
    options: dict[str, Any] = {} if column == name else {"column": column}
    as_text = FieldSpec(type="text", **options)
    texts = convert(table.column(column), settle(table, name, as_text))
    sample = [text for text in texts[:: table.size // _SAMPLE + 1] if type(text) is str]
    kind = _kind(name, table.column(column), sample) if sample or table.origin == "json" else "text"
    try:
        reading = settle(table, name, FieldSpec(type=kind, **options))
    except Invalid as refusal:
        doubt = f"{refusal.message} Until then it is text."
        return Proposed(name, as_text, texts, doubt, _choices(table, name, kind, options))
    # What this file settles is written down, so that the next file need not settle it again.
    written = [cell for cell in table.column(column) if type(cell) is str]
    if kind == "number" and any("," in text or "." in text for text in written):
        options["decimal"] = reading.decimal
    if kind in ("date", "timestamp") and any(map(_starts_with_two_numbers, written)):
        options["format"] = _FORMATS[reading.order]
    values = convert(table.column(column), reading)
    advice = None
    if kind == "timestamp" and any(map(_ends_in_a_zone, sample)):
        advice = f"Column '{column}' names time zones by abbreviation. Give its field the option `timezone`."
    return Proposed(name, FieldSpec(type=kind, **options), values, advice)


def _choices(table: Table, name: str, kind: FieldType, options: dict[str, Any]) -> tuple[FieldSpec, ...]:
    option, spellings = ("decimal", ".,") if kind == "number" else ("format", _FORMATS.values())
    choices = []
    for spelling in spellings:
        with suppress(Invalid):
            settle(
                table, name, choice := FieldSpec.model_validate({"type": kind, **options, option: spelling})
            )
            choices.append(choice)
    return tuple(choices)


def _kind(name: str, cells: list[Any], texts: list[str]) -> FieldType:
    if not texts:
        kinds = set(map(type, cells))
        return "list" if list in kinds else "object" if dict in kinds else "text"
    if _TRUTHS.issuperset(map(str.lower, texts)):
        return "boolean"
    # A few cells such as n/a do not make a column text. They are unknown for the cards that read them.
    figures = [text for text in texts if any(map(str.isdigit, text))]
    if _names_a_code(name) or 2 * len(figures) <= len(texts):
        return "text"
    is_numeric = _nearly_all([any(read_number(text, mark) is not None for mark in ".,") for text in figures])
    if is_numeric and not ("date" in name and all(map(is_iso, figures))):
        is_typed = Decimal in map(type, cells)
        return "text" if any(map(_looks_like_a_code, figures)) and not is_typed else "number"
    moments = list(map(_moment, figures))
    if _nearly_all([moment is not None for moment in moments]):
        return "timestamp" if any(moment and moment.time() != time() for moment in moments) else "date"
    return "text"


def _moment(text: str) -> datetime | None:
    local = text.rpartition(" ")[0] if _ends_in_a_zone(text) else text
    return read_moment(local, "dmy") or read_moment(local, "mdy")


def _nearly_all(flags: list[bool]) -> bool:
    return 100 * sum(flags) >= 99 * len(flags)
