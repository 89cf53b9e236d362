"""How a subject's key is spelt. Standing decisions are stored under it, so a spelling never changes."""

from collections.abc import Sequence
from typing import Any

from decisis.core.language.overloads import Operation, refusal
from decisis.core.language.values import INVALID, NULL, SCALARS, as_text, kind_of
from decisis.core.tabular.texts import is_cut_off, is_error, tidy
from decisis.core.unknown import Unknown


def joined(parts: Sequence[str]) -> str:
    """The key of several columns."""
    return "/".join(part.replace("%", "%25").replace("/", "%2F") for part in parts)


def parts_of(key: str) -> list[str]:
    return [part.replace("%2F", "/").replace("%25", "%") for part in key.split("/")]


def _part(value: Any) -> str | Unknown:
    if kind_of(value) not in SCALARS:
        return refusal(value)
    text = tidy(as_text(value))
    return INVALID if is_error(text) or is_cut_off(text) else text or NULL


def _key(value: Any) -> str | Unknown:
    if type(value) is not list:
        return _part(value)
    parts = []
    for part in map(_part, value or [None]):
        if isinstance(part, Unknown):
            return part
        parts.append(part)
    return joined(parts)


SUBJECT_KEY = Operation({}, _key)
"""What `logic.key` makes of its expression's value."""
