"""The values of personal cells. They lie apart from the ledger, where nothing keeps an earlier version."""

from collections.abc import Callable, Collection, Mapping
from typing import Protocol

Rewrite = Callable[[bytes], bytes | None]
"""From an object to what takes its place, or to None where it stays. It may be called more than once."""


class SideObjects(Protocol):
    def read(self, workspace_id: str, name: str) -> bytes:
        """Empty where there is none."""

    def write(self, workspace_id: str, objects: Mapping[str, bytes]) -> None:
        """Store new objects. All are durable when this returns."""

    def rewrite(self, workspace_id: str, name: str, change: Rewrite) -> None:
        """Of two rewrites that meet, neither undoes the other. An object that is gone stays gone."""

    def delete(self, workspace_id: str, names: Collection[str]) -> None: ...

    def names(self, workspace_id: str, after: str, limit: int) -> list[str]:
        """The next in order, and none at the end."""
