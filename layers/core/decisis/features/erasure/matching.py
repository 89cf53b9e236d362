"""Finding a value by its keyed hash, which is all that an erasure keeps of it."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from hashlib import blake2b
from typing import Any

from decisis.core.language.values import as_text
from decisis.core.tabular.columns import folded
from decisis.core.tabular.texts import tidy


def comparable(text: str) -> str:
    """Without letter case, spacing and what cannot be seen."""
    return folded(tidy(text))


def keyed_hash(key: bytes, text: str) -> str:
    return blake2b(comparable(text).encode(), key=key, digest_size=32, person=b"erasure").hexdigest()


class Matcher:
    """A cell matches if it is the value as a whole, or a list or an object in which something is."""

    def __init__(self, key: bytes, value_hash: str) -> None:
        self._key, self._hash = key, value_hash

    def rows(self, cells: Sequence[Any]) -> list[int]:
        """The positions of those that match. Each distinct text is hashed once."""
        texts = {text for text in {cell for cell in cells if type(cell) is str} if self._is_value(text)}
        return [
            row
            for row, cell in enumerate(cells)
            if (cell in texts if type(cell) is str else cell is not None and any(self.places(cell, "in")))
        ]

    def places(self, value: Any, locator: str) -> Iterator[str]:
        """An object that has it as a key is named itself, so that no locator spells it."""
        if type(value) is dict:
            for key, item in value.items():
                yield from [locator] if self._is_value(key) else self.places(item, f"{locator}:{key}")
        elif type(value) is list:
            for position, item in enumerate(value):
                yield from self.places(item, f"{locator}:{position}")
        elif type(value) in (str, int, Decimal) and self._is_value(as_text(value)):
            yield locator

    def _is_value(self, text: str) -> bool:
        return keyed_hash(self._key, text) == self._hash
