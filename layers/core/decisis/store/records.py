"""What a stored record declares about itself, and the changes that a use case can commit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from decisis.core.shapes import Shape
from decisis.store.keys import Key

FORMAT = 2
"""Format 2 brought counted lists. Items of format 1 are read as they are."""


@dataclass(frozen=True)
class Timer:
    """At `at`, the worker for `kind` gets the record. `recovery` marks work that is already due."""

    kind: str
    at: str
    recovery: bool = False
    lane: str | None = None
    """Jobs of one lane never take all of their workers, however many wait."""


@dataclass(frozen=True)
class Listing:
    """A small row that points to a record from a list. Lists can be filtered and counted by its tags."""

    key: Key
    tags: Mapping[str, str | None] = field(default_factory=dict)
    discard_at: str | None = None
    """When it leaves a counted list. It must follow from the record alone. Each moment has a counter."""

    def in_format_1(self) -> "Listing":
        counted = self.key.counted_in
        return replace(self, key=Key(counted.first.partition, self.key.sort)) if counted else self


class _Stored(NamedTuple):
    revision: str | None = None
    listings: Sequence[Listing] = ()
    objects: Sequence[str] = ()


_NEW = _Stored()


class Record(Shape):
    """One that was read is saved only if nobody wrote it since; a new one, only if it is absent."""

    @property
    def _stored(self) -> _Stored:
        """Not a private attribute, which takes pydantic longer to set up than a record takes to validate."""
        stored: _Stored = self.__dict__.get("_stored", _NEW)
        return stored

    def key(self) -> Key:
        raise TypeError(f"{type(self).__name__} declares no key")

    def listings(self) -> list[Listing]:
        return []

    def timer(self) -> Timer | None:
        return None

    def discard_at(self) -> str | None:
        """When DynamoDB may drop it. It does so late, so never rely on this for an expiry."""
        return None

    @property
    def revision(self) -> str | None:
        return self._stored.revision

    @property
    def stored_listings(self) -> Sequence[Listing]:
        return self._stored.listings

    @property
    def stored_objects(self) -> Sequence[str]:
        """The objects that hold those of its latest revisions which were too large for an item."""
        return self._stored.objects

    def mark_stored(self, revision: str, listings: Sequence[Listing], objects: Sequence[str]) -> None:
        self.__dict__["_stored"] = _Stored(revision, listings, objects)


@dataclass(frozen=True)
class Wake:
    """Save the record and hand it to its timer's worker at once."""

    record: Record


@dataclass(frozen=True)
class Remove:
    record: Record


@dataclass(frozen=True)
class Unchanged:
    """Write nothing, and commit the rest only if this record is as it was read."""

    record: Record


Change = Record | Wake | Remove | Unchanged


def record_of(change: Change) -> Record:
    return change if isinstance(change, Record) else change.record


def most_writes(change: Change) -> int:
    """How much of a transaction a change can take up: the item, and each row with its counter."""
    record = record_of(change)
    return 1 + sum(2 if each.key.counted_in else 1 for each in (*record.listings(), *record.stored_listings))
