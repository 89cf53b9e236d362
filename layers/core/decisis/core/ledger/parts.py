"""Immutable objects named by the hash of their bytes. Whoever stores them may compress them."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar

import msgspec

from decisis.core import codec
from decisis.core.refusals import Invalid

FORMAT = 1
CHUNK_SIZE = 2500
"""Rows or subjects in one part."""
INLINE_SIZE = 2 * CHUNK_SIZE
"""Up to this many stay inside the part that holds them."""

Fetch = Callable[[str], bytes]


@dataclass(frozen=True)
class Packed:
    root: str
    parts: dict[str, bytes]
    """By SHA-256, the root among them."""


class Part(msgspec.Struct, omit_defaults=True):
    format: int


P = TypeVar("P", bound=Part)


def put(parts: dict[str, bytes], part: Part) -> str:
    data = codec.encode(part)
    parts[name := codec.sha256(data)] = data
    return name


def get(fetch: Fetch, name: str, shape: type[P]) -> P:
    data = fetch(name)
    try:
        part = msgspec.json.Decoder(shape, float_hook=Decimal).decode(data)
        problem = (
            "" if part.format == FORMAT else f"its format is {part.format}, and this release reads {FORMAT}"
        )
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        problem = str(error)
    if problem:
        raise Invalid("unreadable_part", f"Part {name} cannot be read: {problem}.")
    return part
