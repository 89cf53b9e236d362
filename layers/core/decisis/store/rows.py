"""The attributes that listings and their counters share."""

import time
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime

from decisis.ports.table import Item

Tags = Mapping[str, str | None]


def tag_attributes(tags: Tags) -> dict[str, str]:
    return {f"tag_{name}": value for name, value in tags.items() if value is not None}


def expiry(moment: str | None) -> Item:
    return {"ttl": int(datetime.fromisoformat(moment).timestamp())} if moment else {}


def unexpired(items: Iterable[Item]) -> Iterator[Item]:
    """The table drops expired items days late, and one at a time."""
    now = time.time()
    return (item for item in items if item.get("ttl", now + 1) > now)
