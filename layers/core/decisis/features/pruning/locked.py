"""Withdrawn copies that Object Lock still holds. They are tried again each day."""

from decisis import clock
from decisis.ports.ledger import Copies
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.reader import Reader
from decisis.store.records import Record, Remove, Timer
from decisis.store.timers import Job


class LockedCopies(Record):
    id: str
    app_id: str | None
    copies: Copies

    def key(self) -> keys.Key:
        return keys.LOCKED_COPIES.at(self.id)

    def timer(self) -> Timer:
        return Timer("locked_copies", clock.later(86_400))


def try_again(job: Job) -> None:
    if locked := job.record(LockedCopies):
        locked.copies = backend().ledger.remove(job.scope.workspace_id, locked.copies)
        job.scope.commit(locked if locked.copies else Remove(locked))


def locked_objects(reader: Reader, app_id: str | None = None) -> int:
    """Of one app's runs, or of the whole workspace."""
    found = reader.query(LockedCopies, keys.LOCKED_COPIES)
    return len({name for each in found if app_id in (None, each.app_id) for name in each.copies})
