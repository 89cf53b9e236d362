"""The tables that runs have lately read, kept typed and indexed for as long as the process lives."""

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock
from typing import Any, NamedTuple

from decisis.core.ledger.stored_episode import unpack_table
from decisis.core.tabular.table import Table
from decisis.store.reader import Reader

MOST_BYTES = 16 << 20
"""Of all kept tables as they are stored. In memory they take about ten times that."""
_LEAST_BYTES = 16 << 10
"""What even the smallest table counts as."""


class PreparedTable(NamedTuple):
    table: Table
    forms: dict[Hashable, Any]
    """What becomes `Source.prepared`."""
    stored_bytes: int


_kept: OrderedDict[tuple[str, str], PreparedTable] = OrderedDict()
_lock = Lock()


def prepared_table(reader: Reader, root: str) -> PreparedTable:
    """`root` is the hash of the table's content. One with personal cells can change, so is not kept."""
    key = reader.workspace_id, root
    with _lock:
        if key in _kept:
            _kept.move_to_end(key)
            return _kept[key]
    prepared = _fetched(reader, root)
    if prepared.stored_bytes <= MOST_BYTES and not prepared.table.personal:
        with _lock:
            _kept[key] = prepared
            while sum(each.stored_bytes for each in _kept.values()) > MOST_BYTES:
                _kept.popitem(last=False)
    return prepared


def _fetched(reader: Reader, root: str) -> PreparedTable:
    sizes = []

    def fetch(part: str) -> bytes:
        data = reader.fetch(part)
        sizes.append(len(data))
        return data

    table = unpack_table(root, fetch)
    return PreparedTable(table, {}, max(sum(sizes), _LEAST_BYTES))
