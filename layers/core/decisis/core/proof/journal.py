"""A run's journal: entries that each name the hash of the one before."""

from typing import Any

from decisis.core import codec
from decisis.core.access import Actor
from decisis.core.shapes import Shape


class JournalEntry(Shape):
    seq: int
    type: str
    at: str
    actor: Actor
    data: dict[str, Any]
    previous_hash: str | None
    hash: str


def entry_hash(entry: dict[str, Any]) -> str:
    """Of all an entry's fields but its own hash."""
    return codec.digest({name: value for name, value in entry.items() if name != "hash"})


def next_entry(
    seq: int, previous_hash: str | None, type: str, at: str, actor: Actor, data: dict[str, Any]
) -> JournalEntry:
    entry = JournalEntry(
        seq=seq, type=type, at=at, actor=actor, data=data, previous_hash=previous_hash, hash=""
    )
    entry.hash = entry_hash(entry.model_dump())
    return entry
