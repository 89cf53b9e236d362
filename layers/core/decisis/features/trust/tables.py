"""Today's rows for the tables that a version names, where a run froze none or those of another table."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from decisis.core.compare.rerun import TABLE_KINDS, with_tables
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Read
from decisis.core.engine.episode import Episode, Source
from decisis.core.ledger.stored_episode import unpack_table
from decisis.features.apps.models import App
from decisis.features.datasets.models import DataVersion
from decisis.features.reads.lookup import find_resource
from decisis.features.trust.table_refs import TableRef
from decisis.store import keys
from decisis.store.reader import Reader

_TABLES_KEPT = 8


def table_of(reader: Reader, app: App, read: Read, *, needs_grant: bool = False) -> TableRef | None:
    """Nothing where there is no such table or version, or where the app has lost its grant."""
    if read.kind not in TABLE_KINDS:
        return None
    resource = find_resource(reader, read.kind, app.bound(read.ref or ""))
    if resource is None or (needs_grant and not app.holds_grant(read.kind, resource.id)):
        return None
    locator = f"{'dp' if read.kind == 'data_product' else 'ref'}:{resource.name}"
    if read.version is None:
        return TableRef(locator=locator, root=resource.content_hash)
    pinned = reader.get(DataVersion, keys.data_version(resource.id, read.version))
    return TableRef(locator=locator, root=pinned.content_hash) if pinned else None


def tables_of(reader: Reader, app: App, logic: Logic, granted: list[str]) -> dict[str, TableRef]:
    """By the name of the read. `granted` are the reads that rest on a grant of the app."""
    found = {
        name: table_of(reader, app, read, needs_grant=name in granted) for name, read in logic.reads.items()
    }
    return {name: table for name, table in found.items() if table}


def table_loader(reader: Reader) -> Callable[[str, str], Source]:
    """From a locator and a root to the rows. Many runs froze the same table, so the last few are kept."""

    @lru_cache(maxsize=_TABLES_KEPT)
    def load(locator: str, root: str) -> Source:
        return Source(unpack_table(root, reader.fetch), locator, packed=root)

    return load


class Tables:
    """The tables of one logic, each loaded when a run first needs it."""

    def __init__(
        self, logic: Logic, refs: Mapping[str, TableRef], load: Callable[[str, str], Source]
    ) -> None:
        self._logic, self._refs, self._load = logic, refs, load

    def source(self, read: Read) -> Source | None:
        ref = self._refs.get(read.name)
        return self._load(ref.locator, ref.root) if ref else None

    def episode(self, frozen: Episode, then: Logic) -> Episode:
        return with_tables(frozen, then, self._logic, self.source)
