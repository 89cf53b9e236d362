"""The Table port on SQLite. A row has an item's attributes as JSON, and copies of those it is found by."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from msgspec import json

from decisis.ports.table import Address, Contended, Item, Range, Write
from decisis_local.embedded import limits
from decisis_local.embedded.database import Database, placeholders
from decisis_local.embedded.group_commit import GroupCommit
from decisis_local.embedded.jobs import JobRows

_MAX_KEYS = 100
_DUE_PAGE = 500
_EXPIRED_AT_ONCE = 2000
_ITEMS = "SELECT pk, sk, attributes FROM items"


class SqliteTable:
    def __init__(self, database: Database, jobs: JobRows) -> None:
        self._database = database
        self._commits = GroupCommit(database)
        self._jobs = jobs

    def get(self, address: Address) -> Item | None:
        limits.check_addresses([address])
        rows = self._database.rows(f"{_ITEMS} WHERE pk = ? AND sk = ?", address)
        return _item(*rows[0]) if rows else None

    def get_many(self, addresses: Sequence[Address]) -> dict[Address, Item]:
        limits.check_addresses(addresses)
        found = {}
        for start in range(0, len(addresses), _MAX_KEYS):
            for row in self._database.rows(*_at("attributes", addresses[start : start + _MAX_KEYS])):
                found[Address(row[0], row[1])] = _item(*row)
        return found

    def query(self, span: Range, *, descending: bool, page_size: int) -> Iterator[Item]:
        order = "DESC" if descending else "ASC"
        last = None
        while True:
            condition, values = _selection(span, last, descending)
            rows = self._database.rows(
                f"{_ITEMS} WHERE {condition} ORDER BY sk {order} LIMIT ?", [*values, page_size]
            )
            yield from (_item(*row) for row in rows)
            if len(rows) < page_size:
                return
            last = rows[-1][1]

    def count(self, span: Range) -> int:
        condition, values = _selection(span)
        return int(self._database.rows(f"SELECT count(*) FROM items WHERE {condition}", values)[0][0])

    def due(self, shard: str, until: str) -> Iterator[Item]:
        """Leaves out those whose job is waiting or under way, since a job's row is never lost."""
        after = ("", 0)
        while rows := self._database.rows(
            "SELECT pk, sk, attributes, due_at, rowid FROM items"
            " WHERE due_shard = ? AND due_at <= ? AND (due_at, rowid) > (?, ?) AND NOT EXISTS"
            " (SELECT 1 FROM jobs WHERE (jobs.pk, jobs.sk, jobs.rev) = (items.pk, items.sk, items.rev))"
            " ORDER BY due_at, rowid LIMIT ?",
            [shard, until, *after, _DUE_PAGE],
        ):
            yield from (_item(*row[:3]) for row in rows)
            after = rows[-1][3:]

    def scan(self, after: Address | None, limit: int) -> list[Item]:
        statement = f"{_ITEMS} WHERE (pk, sk) > (?, ?) ORDER BY pk, sk LIMIT ?"
        return [_item(*row) for row in self._database.rows(statement, [*(after or ("", "")), limit])]

    def commit(self, writes: Sequence[Write]) -> None:
        """An item that is put with `wake` gets its job in the same transaction."""
        if not writes:
            return
        limits.check_transaction(writes)
        put = {write.address: write.item for write in writes if write.action == "Put"}
        rows = rows_of(put)
        woken = [item | address._asdict() for address, item in put.items() if item.get("wake")]
        deleted = [write.address for write in writes if write.action == "Delete"]

        def apply(sql: sqlite3.Connection) -> bool:
            if not _guards_hold(sql, [write for write in writes if write.guarded]):
                return False
            store(sql, rows + rows_of(_updated(sql, [write for write in writes if write.action == "Update"])))
            if deleted:
                found, keys = _at("items.rowid", deleted)
                sql.execute(f"DELETE FROM items WHERE rowid IN (SELECT found FROM ({found}))", keys)
            self._jobs.insert(sql, woken)
            return True

        if not self._commits.run(apply):
            raise Contended
        self._jobs.announce(woken)

    def scrub(self) -> None:
        self._database.empty_log()

    def drop_expired(self) -> None:
        """What DynamoDB's time to live does. A few at a time, so that other writers get their turns."""
        expired = "SELECT rowid FROM items WHERE ttl < ? LIMIT ?"
        while self._database.rows(expired, [time.time(), 1]):
            with self._database.transaction() as sql:
                sql.execute(f"DELETE FROM items WHERE rowid IN ({expired})", [time.time(), _EXPIRED_AT_ONCE])


def rows_of(items: Mapping[Address, Item]) -> list[tuple[Any, ...]]:
    rows = [
        (
            *address,
            item.get("rev"),
            item.get("due_shard"),
            item.get("due_at"),
            item.get("ttl"),
            json.encode(item),
        )
        for address, item in items.items()
    ]
    limits.check_sizes(items.values(), sum(len(row[-1]) for row in rows))
    return [(*row[:-1], row[-1].decode()) for row in rows]


def store(sql: sqlite3.Connection, rows: Sequence[tuple[Any, ...]]) -> None:
    if rows:
        sql.execute(
            f"INSERT INTO items VALUES {placeholders(len(rows), 7)} ON CONFLICT (pk, sk) DO UPDATE SET"
            " (rev, due_shard, due_at, ttl, attributes)"
            " = (excluded.rev, excluded.due_shard, excluded.due_at, excluded.ttl, excluded.attributes)",
            list(chain.from_iterable(rows)),
        )


def _item(pk: str, sk: str, attributes: str) -> Item:
    item: Item = json.decode(attributes)
    item["pk"], item["sk"] = pk, sk
    return item


def _at(column: str, addresses: Sequence[Address]) -> tuple[str, list[str]]:
    wanted = f"(VALUES {placeholders(len(addresses), 2)})"
    statement = (
        f"SELECT pk, sk, {column} AS found FROM {wanted} CROSS JOIN items ON pk = column1 AND sk = column2"
    )
    return statement, list(chain.from_iterable(addresses))


def _selection(span: Range, last: str | None = None, descending: bool = False) -> tuple[str, list[str]]:
    """The range, or what is left of it past the sort key `last`."""
    if last is None:
        bounds, low, high = "sk >= ? AND sk <= ?", span.low, span.high
    elif descending:
        bounds, low, high = "sk >= ? AND sk < ?", span.low, last
    else:
        bounds, low, high = "sk > ? AND sk <= ?", last, span.high
    # Inside a JSON string every quote is escaped, so `"name":"value"` is found only as an attribute.
    pairs = [json.encode({name: value})[1:-1].decode() for name, value in span.where.items()]
    return f"pk = ? AND {bounds}" + " AND instr(attributes, ?)" * len(pairs), [span.pk, low, high, *pairs]


def _guards_hold(sql: sqlite3.Connection, guarded: Sequence[Write]) -> bool:
    rows = sql.execute(*_at("rev", [write.address for write in guarded])) if guarded else ()
    found = {(pk, sk): rev for pk, sk, rev in rows}
    return all(
        found.get(write.address) == write.expected if write.expected else write.address not in found
        for write in guarded
    )


def _updated(sql: sqlite3.Connection, updates: Sequence[Write]) -> dict[Address, Item]:
    if not updates:
        return {}
    rows = sql.execute(*_at("attributes", [write.address for write in updates]))
    before = {(pk, sk): json.decode(attributes) for pk, sk, attributes in rows}
    after = {}
    for write in updates:
        item = before.get(write.address, {}) | write.item
        after[write.address] = item | {name: item.get(name, 0) + more for name, more in write.add.items()}
    return after
