"""moto sorts the whole table for each query. Here it is shown only the items that the page can hold."""

from collections.abc import Callable, Iterable
from typing import Any

from moto.dynamodb.models.dynamo_type import DynamoType, Item
from moto.dynamodb.models.table import Table


class IndexedItems:
    """The members of a table's sparse indexes, by index and partition."""

    def __init__(self, table: Table) -> None:
        self.key_names = {
            index.name: [key["AttributeName"] for key in index.schema] for index in table.global_indexes
        }
        self._partitions: dict[tuple[str, DynamoType], dict[object, Item]] = {}

    def replace(self, old: Item | None, new: Item | None) -> None:
        if old is not None:
            for partition in self._partitions_of(old):
                partition.pop((old.hash_key, old.range_key), None)
        if new is not None:
            for partition in self._partitions_of(new):
                partition[new.hash_key, new.range_key] = new

    def partition(self, index: str, value: DynamoType) -> dict[object, Item]:
        return self._partitions.setdefault((index, value), {})

    def clear(self) -> None:
        self._partitions.clear()

    def _partitions_of(self, item: Item) -> Iterable[dict[object, Item]]:
        for index, names in self.key_names.items():
            if all(name in item.attrs for name in names):
                yield self.partition(index, item.attrs[names[0]])


def narrowed(table: Any, indexed: IndexedItems) -> Callable[..., Any]:
    """A `query` for one table whose keys are all strings."""

    def query(*arguments: Any, **named: Any) -> Any:
        hash_key, comparison, bounds, limit, start, forward, _projection, index = arguments[:8]
        if index in indexed.key_names:
            members, names = indexed.partition(index, hash_key), indexed.key_names[index]
        else:
            members, names = table.items.get(hash_key, {}), table.table_key_attrs
        order = [names[-1], *table.table_key_attrs]
        items = {
            tuple(item.attrs[name].value for name in order): item
            for item in members.values()
            if not comparison or item.attrs[names[-1]].compare(comparison, bounds)
        }
        places = sorted(items, reverse=forward is False)
        if start:
            last = tuple(start[name]["S"] for name in order)
            places = [place for place in places if (place < last if forward is False else place > last)]
        # One past the limit, from which moto knows that there is another page.
        table.all_items = lambda: [items[place] for place in places[: limit + 1 if limit else None]]
        try:
            return Table.query(table, *arguments, **named)
        finally:
            del table.all_items

    return query
