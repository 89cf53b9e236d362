"""How a version spells its subjects' keys, and the texts by which a subject is found."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context
from functools import partial
from typing import TYPE_CHECKING, Any

from decisis.core import codec
from decisis.core.language.subject_keys import joined, parts_of
from decisis.core.tabular.texts import tidy

if TYPE_CHECKING:
    from decisis.core.compiler.logic import Logic
    from decisis.core.engine.typed_reads import ReadSheet

_MOST_PARTS = 8
_is_padded = re.compile("0[0-9]{1,37}").fullmatch
_is_before_1969 = re.compile(r"19(?:[0-5][0-9]|6[0-8])-[0-9]{2}-[0-9]{2}(?:T.+Z)?").fullmatch
_is_long = re.compile("[1-9][0-9]{15,37}").fullmatch


def has_joined_keys(logic: "Logic") -> bool:
    """Whether its keys are made of parts, in which `/` and `%` are escaped."""
    if subjects := logic.content.logic.subjects:
        return not isinstance(subjects.group_by, str)
    return logic.key is not None and logic.key.tree.children[0].value == "[]"


def other_spelling(key: str, is_joined: bool) -> str:
    """The key of one column as `group_by: id` spells it where `[id]` is in force, and the reverse."""
    if not is_joined:
        return joined([key])
    first, *others = parts_of(key)
    return key if others else first


def tidied(key: str, is_joined: bool) -> str:
    """As edition 2 reads it."""
    return _by_part(key, is_joined, tidy)


def without_zeros(key: str, is_joined: bool) -> str:
    """As it would have been read from numbers whose format gave them their leading zeros."""
    return _by_part(key, is_joined, lambda part: str(int(part)) if _is_padded(part) else part)


def in_old_century(key: str, is_joined: bool) -> str:
    """As edition 1 reads its dates where their years have two digits."""
    return _by_part(key, is_joined, lambda part: f"20{part[2:]}" if _is_before_1969(part) else part)


def rounded(key: str, is_joined: bool) -> list[str]:
    """What a spreadsheet could have made of its long numbers, which it cuts or rounds to 15 digits."""

    def shortened(rounding: str, part: str) -> str:
        return codec.plain(Context(15, rounding).create_decimal(part)) if _is_long(part) else part

    if len(key) < 16:
        return []
    found = (_by_part(key, is_joined, partial(shortened, each)) for each in (ROUND_DOWN, ROUND_HALF_UP))
    return [each for each in found if each != key]


def stored_numbers(
    sheet: "ReadSheet", names: Sequence[str], rows: Mapping[str, int], is_joined: bool
) -> dict[str, str]:
    """The keys that a number format has changed, as their cells store them. `rows` has a row of each."""
    readings = (sheet.reading(name) for name in names)
    columns = [sheet.table.column(reading.column) for reading in readings]
    found = {}
    for key, row in rows.items():
        cells = [column[row] for column in columns]
        if any(type(cell) is dict and "shown" in cell for cell in cells):
            parts = [
                codec.plain(cell["value"]) if type(cell) is dict and "shown" in cell else part
                for cell, part in zip(cells, parts_of(key) if is_joined else [key], strict=True)
            ]
            found[key] = joined(parts) if is_joined else parts[0]
    return found


def _by_part(key: str, is_joined: bool, change: Callable[[str], str]) -> str:
    return joined(list(map(change, parts_of(key)))) if is_joined else change(key)


def key_definition(logic: "Logic") -> list[Any]:
    """Equal for two versions that give the same rows the same keys."""
    if subjects := logic.content.logic.subjects:
        read = logic.reads[subjects.read]
        specs = [(name, (read.fields or {}).get(name)) for name in subjects.columns]
        # A field's own name matters only where it stands for its column's.
        fields = [
            spec.model_dump() | {"column": spec.column or name} if spec else name for name, spec in specs
        ]
        return [logic.semantics, isinstance(subjects.group_by, str), fields, read.columns]
    return [logic.key and logic.key.fingerprint]


def search_terms(key: str, is_joined: bool) -> list[str]:
    parts = parts_of(key)[:_MOST_PARTS] if is_joined else []
    return list(dict.fromkeys(map(search_term, [key, *parts])))


def search_term(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip().casefold())
