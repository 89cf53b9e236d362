"""How a version spells its subjects' keys, and the texts by which a subject is found."""

import unicodedata
from typing import TYPE_CHECKING, Any

from decisis.core.language.subject_keys import joined, parts_of

if TYPE_CHECKING:
    from decisis.core.compiler.logic import Logic

_MOST_PARTS = 8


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


def key_definition(logic: "Logic") -> list[Any]:
    """Equal for two versions that give the same rows the same keys."""
    if subjects := logic.content.logic.subjects:
        read = logic.reads[subjects.read]
        fields = [(read.fields or {}).get(name) for name in subjects.columns]
        return [logic.semantics, subjects.group_by, fields, read.columns]
    return [logic.key and logic.key.fingerprint]


def search_terms(key: str, is_joined: bool) -> list[str]:
    parts = parts_of(key)[:_MOST_PARTS] if is_joined else []
    return list(dict.fromkeys(map(search_term, [key, *parts])))


def search_term(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip().casefold())
