"""The time of day, and ids that sort by it."""

import secrets
import time
import uuid
from datetime import UTC, datetime, timedelta


def stamp(moment: datetime) -> str:
    """ISO 8601 in UTC with milliseconds. Such stamps sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def now() -> str:
    return stamp(datetime.now(UTC))


def later(seconds: float) -> str:
    return stamp(datetime.now(UTC) + timedelta(seconds=seconds))


def new_id() -> str:
    """A version 7 UUID with the sub-millisecond fraction of RFC 9562, so that ids sort by creation."""
    milliseconds, nanoseconds = divmod(time.time_ns(), 1_000_000)
    fraction = nanoseconds * 4096 // 1_000_000
    return str(uuid.UUID(int=milliseconds << 80 | 7 << 76 | fraction << 64 | 2 << 62 | secrets.randbits(62)))


def derived_id(*parts: str) -> str:
    """The same id for the same parts, so that a step which runs twice makes one thing."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, "\0".join(("decisis", *parts))))
