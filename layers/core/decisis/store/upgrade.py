"""How far the one pass over the table has come that adds what format 1 did not store."""

from contextlib import suppress

from decisis import clock
from decisis.ports.table import Address, Contended
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record, Timer, Wake
from decisis.store.scope import Scope


class Upgrade(Record):
    after: Address | None = None
    done: bool = False

    def key(self) -> keys.Key:
        return keys.UPGRADE

    def timer(self) -> Timer | None:
        return None if self.done else Timer("upgrade", clock.later(120), recovery=True)


def is_upgraded() -> bool:
    found = Reader().get(Upgrade, keys.UPGRADE)
    return bool(found and found.done)


def start_upgrade() -> None:
    if Reader().get(Upgrade, keys.UPGRADE) is None:
        with suppress(Contended):  # It is under way.
            Scope().commit(Wake(Upgrade()))
