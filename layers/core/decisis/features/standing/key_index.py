"""Where to find standing decisions that are stored under another key than their subject has today."""

import time
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from pydantic import Field

from decisis.core.controls.keys import tidied
from decisis.features.apps.models import App
from decisis.features.standing.spellings import Spellings
from decisis.features.standing.subjects import Standing, all_standings
from decisis.ports.table import MAX_WRITES
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record
from decisis.store.scope import Scope

_A_STEP = 1000

Pair = tuple[str, str]
"""A key as it is read today, and one that a standing decision of that subject is stored under."""


class FormerKeys(Record):
    app_id: str
    subject_key: str
    stored_as: list[str] = Field(default_factory=list)

    def key(self) -> keys.Key:
        return keys.former_keys(self.app_id).at(self.subject_key)


class FormerKeysScan(Record):
    """How far the standing decisions that format 1 stored have been looked through."""

    app_id: str
    after: str = ""
    done: bool = False

    def key(self) -> keys.Key:
        return keys.former_keys_scan(self.app_id)


def former_keys(reader: Reader, app_id: str, subject_keys: Collection[str]) -> dict[str, list[str]]:
    """Most apps have none at all, which one read shows."""
    if not subject_keys or not next(reader.query(FormerKeys, keys.former_keys(app_id), page_size=1), None):
        return {}
    found = reader.get_many(FormerKeys, map(keys.former_keys(app_id).at, subject_keys))
    return {each.subject_key: each.stored_as for each in found}


def remember(scope: Scope, app_id: str, pairs: Collection[Pair]) -> None:
    """Call it before the standing decisions are stored. A pair that leads to none does no harm."""
    wanted = [keys.former_keys(app_id).at(key) for key in dict(pairs)]
    records = {each.subject_key: each for each in scope.get_many(FormerKeys, wanted)} if wanted else {}
    changed = {}
    for key, stored in pairs:
        record = records.setdefault(key, FormerKeys(app_id=app_id, subject_key=key))
        if stored not in record.stored_as:
            record.stored_as.append(stored)
            changed[key] = record
    waiting = iter(changed.values())
    while batch := list(islice(waiting, MAX_WRITES)):
        scope.commit(*batch)


def unfinished_scan(reader: Reader, app: App) -> FormerKeysScan | None:
    if app.subjects_indexed:  # That follows a fan-out, which waits for the scan.
        return None
    scan = reader.get(FormerKeysScan, keys.former_keys_scan(app.id)) or FormerKeysScan(app_id=app.id)
    return None if scan.done else scan


def scan_until(scope: Scope, app: App, deadline: float) -> bool:
    """Whether all untidy keys are now remembered, without which no subject may be called new."""
    while scan := unfinished_scan(scope, app):
        if time.monotonic() > deadline:
            return False
        standings = list(islice(all_standings(scope, app.id, scan.after, _A_STEP // 4), _A_STEP))
        remember(scope, app.id, list(untidy_keys(scope, app.id, standings)))
        scan.after, scan.done = standings[-1].subject_key if standings else "", len(standings) < _A_STEP
        scope.commit(scan)
    return True


def untidy_keys(reader: Reader, app_id: str, standings: Iterable[Standing]) -> Iterator[Pair]:
    spellings = Spellings(reader, app_id)
    for standing in standings:
        if (
            key := tidied(standing.subject_key, spellings.is_joined(standing.version))
        ) != standing.subject_key:
            yield key, standing.subject_key
