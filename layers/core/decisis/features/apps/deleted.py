"""Deleted apps leave the catalog, and their history stays. So they have a list of their own."""

from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record


class DeletedApp(Record):
    id: str

    def key(self) -> keys.Key:
        return keys.DELETED_APPS.at(self.id)


def deleted_app_ids(reader: Reader) -> list[str]:
    """Those that format 1 deleted are here once the upgrade is over."""
    return [each.id for each in reader.query(DeletedApp, keys.DELETED_APPS)]
