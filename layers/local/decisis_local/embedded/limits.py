"""What DynamoDB refuses. The embedded table refuses it too, so that what works here works on AWS."""

from collections.abc import Iterable, Sequence

from decisis.ports.table import MAX_WRITES, Address, Item, Write

MAX_PARTITION_KEY_BYTES = 2048
MAX_SORT_KEY_BYTES = 1024
MAX_ITEM_BYTES = 400 * 1024
MAX_TRANSACTION_BYTES = 4 * 1024 * 1024


class PastLimit(ValueError):
    """A fault of the caller: users' input is bounded before it reaches the table."""


def check_addresses(addresses: Iterable[Address]) -> None:
    for pk, sk in addresses:
        if not (
            0 < len(pk.encode()) <= MAX_PARTITION_KEY_BYTES and 0 < len(sk.encode()) <= MAX_SORT_KEY_BYTES
        ):
            raise PastLimit(f"The key {pk[:80]!r}, {sk[:80]!r} is empty or too long.")


def check_transaction(writes: Sequence[Write]) -> None:
    addresses = {write.address for write in writes}
    if len(writes) > MAX_WRITES or len(addresses) < len(writes):
        raise PastLimit(f"A transaction takes at most {MAX_WRITES} writes, each to another item.")
    check_addresses(addresses)


def check_sizes(items: Iterable[Item], encoded_bytes: int) -> None:
    """Items are measured only when their JSON, which is never shorter, comes near a limit."""
    if encoded_bytes > MAX_ITEM_BYTES - MAX_PARTITION_KEY_BYTES - MAX_SORT_KEY_BYTES:
        sizes = [sum(len(f"{name}{value}".encode()) for name, value in item.items()) for item in items]
        if max(sizes) > MAX_ITEM_BYTES or sum(sizes) > MAX_TRANSACTION_BYTES:
            raise PastLimit("An item is past 400 KB, or a transaction past 4 MB.")
