"""A keyed hash of the cells that a person refused. It shows a change, and confirms no guess at them."""

import hmac
import secrets
from contextlib import suppress
from functools import cached_property

from decisis.core.compiler.logic import compile_content
from decisis.core.controls.cells import CellsRead
from decisis.core.controls.state import RefusedCells
from decisis.core.ledger.stored_episode import StoredEpisode
from decisis.features.apps.versions import logic_of
from decisis.features.runs.models import Run
from decisis.ports.table import Contended
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.records import Record
from decisis.store.scope import Scope


class HashingKey(Record):
    encrypted: str

    def key(self) -> keys.Key:
        return keys.HASHING_KEY


def hashing_key(scope: Scope) -> bytes:
    """The workspace's secret for keyed hashes, made when it is first needed."""
    vault = backend().keys
    if (stored := scope.get(HashingKey, keys.HASHING_KEY)) is None:
        with suppress(Contended):
            scope.commit(HashingKey(encrypted=vault.encrypt(scope.workspace_id, secrets.token_hex(32))))
        stored = scope.require(HashingKey, keys.HASHING_KEY, "hashing key")
    return bytes.fromhex(vault.decrypt(scope.workspace_id, stored.encrypted))


class RunCells:
    """The cells of one run's subjects, each named by its rows."""

    def __init__(self, scope: Scope, run: Run) -> None:
        self._scope, self._run = scope, run
        self._readings: dict[tuple[str, int], CellsRead] = {}

    def refused(self, rows: list[int]) -> RefusedCells:
        content_hash, semantics = self._run.pinned.content_hash, self._run.pinned.semantics
        cells_hash = self._hash(content_hash, semantics, rows) or ""
        return RefusedCells(content_hash=content_hash, semantics=semantics, cells_hash=cells_hash)

    def are_same(self, refused: RefusedCells, rows: list[int]) -> bool:
        """Cells that the refused version cannot read are not shown to have changed."""
        return self._hash(refused.content_hash, refused.semantics, rows) in (None, refused.cells_hash)

    def _hash(self, content_hash: str, semantics: int, rows: list[int]) -> str | None:
        if (content_hash, semantics) not in self._readings:
            assert self._run.episode_root, "a run is frozen before it is decided"
            logic = compile_content(self._scope.document(content_hash), semantics)
            stored = StoredEpisode(self._run.episode_root, self._scope.fetch)
            episode = stored.episode(() if logic.batch else None, stored)
            decider = logic_of(self._scope, self._run.pinned)
            self._readings[content_hash, semantics] = CellsRead(logic, decider, episode)
        cells = self._readings[content_hash, semantics].of(rows)
        return None if cells is None else hmac.digest(self._key, cells, "sha256").hex()

    @cached_property
    def _key(self) -> bytes:
        return hashing_key(self._scope)
