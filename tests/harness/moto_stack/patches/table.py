"""Writes that are atomic, cheap and reported, and queries that read one partition."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any
from unittest.mock import patch

from moto.dynamodb.exceptions import MockValidationException
from moto.dynamodb.models import DynamoDBBackend, dynamodb_backends
from moto.dynamodb.models.dynamo_type import DynamoType, Item
from moto.dynamodb.models.table import Table
from moto.dynamodb.models.utilities import dynamo_json_dump

from decisis_local.stack.template import ACCOUNT, REGION
from tests.harness.moto_stack.patches.queries import IndexedItems, narrowed

MAX_TRANSACTION_BYTES = 4 * 1024 * 1024

Attributes = dict[str, Any]
"""An item or a key in DynamoDB's JSON."""


@dataclass(frozen=True)
class Change:
    key: Attributes
    item: Attributes | None
    existed: bool


class WatchedTable:
    """Takes the place of a table's stream shard, to which moto reports each item that it changes."""

    def __init__(self, name: str, stream: Callable[[Change], None]) -> None:
        _install()
        tables: dict[str, Any] = dynamodb_backends[ACCOUNT][REGION].tables
        self._table = tables[name]
        self._stream = stream
        self._undo_log: list[tuple[Item | None, Item | None]] = []
        self.indexed = IndexedItems(self._table)
        self._table.stream_shard = self
        self._table.query = narrowed(self._table, self.indexed)

    def add(self, old: Item | None, new: Item | None) -> None:
        self._undo_log.append((old, new))
        self.indexed.replace(old, new)

    def commit(self) -> None:
        for old, new in self._undo_log:
            self._stream(self._change(old, new))
        self._undo_log.clear()

    def undo(self) -> None:
        while self._undo_log:
            old, new = self._undo_log.pop()
            self._replace(new, old)

    def _replace(self, present: Item | None, wanted: Item | None) -> None:
        self.indexed.replace(present, wanted)
        if wanted is not None:
            self._table.items[wanted.hash_key][wanted.range_key] = wanted
        elif present is not None:
            # An Update that makes its item is reported twice, so the item may be gone already.
            self._table.items[present.hash_key].pop(present.range_key, None)

    def _change(self, old: Item | None, new: Item | None) -> Change:
        either: Any = new or old
        attributes = json.loads(dynamo_json_dump(either))["Attributes"]
        key = {name: attributes[name] for name in self._table.table_key_attrs}
        return Change(key, attributes if new else None, existed=old is not None)


@cache
def _install() -> None:
    # moto guards a transaction with a deep copy of the whole table. The undo log does that job here.
    patch.object(Table, "__deepcopy__", lambda table, _memo: table, create=True).start()
    patch.object(
        DynamoDBBackend, "transact_write_items", _capped(DynamoDBBackend.transact_write_items)
    ).start()
    writing: list[object] = []
    for name in ("put_item", "update_item", "delete_item", "transact_write_items"):
        patch.object(DynamoDBBackend, name, _atomic(getattr(DynamoDBBackend, name), writing)).start()


def _atomic(write: Callable[..., Any], writing: list[object]) -> Callable[..., Any]:
    @wraps(write)
    def atomic(backend: DynamoDBBackend, *args: Any, **kwargs: Any) -> Any:
        if writing:  # A transaction is made of the single writes, and commits them itself.
            return write(backend, *args, **kwargs)
        shards: list[Any] = [table.stream_shard for table in backend.tables.values()]
        watched = [shard for shard in shards if isinstance(shard, WatchedTable)]
        writing.append(write)
        try:
            result = write(backend, *args, **kwargs)
            for table in watched:
                table.commit()
            return result
        finally:
            writing.clear()
            for table in watched:
                table.undo()

    return atomic


def _capped(transact: Callable[..., None]) -> Callable[..., None]:
    def capped(backend: DynamoDBBackend, transact_items: list[dict[str, Any]]) -> None:
        items = (step["Put"]["Item"] for step in transact_items if "Put" in step)
        size = sum(len(name) + DynamoType(value).size() for item in items for name, value in item.items())
        if size > MAX_TRANSACTION_BYTES:
            raise MockValidationException("Transaction request cannot be larger than 4 MB")
        transact(backend, transact_items)

    return capped
