"""An episode as it may be stored: without the columns that are not kept, and with personal cells apart."""

import secrets
from dataclasses import replace

from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Read
from decisis.core.engine.episode import Episode, Source
from decisis.core.ledger.concealing import Concealer, declared_columns, declared_only
from decisis.core.ledger.stored_episode import Packed, pack_episode, pack_table
from decisis.core.tabular.columns import folded
from decisis.store.backend import backend
from decisis.store.scope import Scope


class Keeper:
    def __init__(self, logic: Logic) -> None:
        self._logic, self._concealer = logic, Concealer(secrets.token_bytes)
        self._parts: dict[str, bytes] = {}

    def given(self, episode: Episode) -> Episode:
        """A caller's input and file."""
        return self._concealer.input(self._logic, self.frozen(episode)) if self._logic.keeps_less else episode

    def frozen(self, episode: Episode) -> Episode:
        """What is concealed already stays so, with the same commitments."""
        logic = self._logic
        if not logic.keeps_less:
            return episode
        reads = {name: self._declared(logic.reads[name], source) for name, source in episode.reads.items()}
        return self._concealer.reads(logic, declared_only(logic, replace(episode, reads=reads)))

    def packed(self, scope: Scope, episode: Episode) -> Packed:
        """Store its side objects. The parts are left to the caller."""
        if self._concealer.side_objects:
            backend().side_objects.write(scope.workspace_id, self._concealer.side_objects)
        packed = pack_episode(episode)
        return Packed(packed.root, self._parts | packed.parts)

    def _declared(self, read: Read, source: Source) -> Source:
        """The kept columns of a stored table are a table of their own, which runs share as well."""
        if read.keep != "declared" or not source.packed:
            return source
        forms = {} if source.prepared is None else source.prepared
        if (kept := forms.get(form := ("declared", self._logic.read_fingerprints[read.name]))) is None:
            table = declared_columns(read, source.table)
            kept = forms[form] = table, None if table is source.table else pack_table(table)
        table, packed = kept
        if packed is None:
            return source
        self._parts |= packed.parts
        return replace(source, table=table, packed=packed.root)


def unmarked_warnings(logic: Logic, episode: Episode) -> list[str]:
    """A table is stored once for all apps, so a read's own mark comes too late for it."""
    return [
        f"Read '{name}': '{column}' is personal, but its table was uploaded without `personal`, "
        "so it cannot be erased."
        for name, source in episode.reads.items()
        if source.packed and (marked := logic.marks.columns_of(name))
        for column in source.table.names
        if folded(column) in marked
        and column not in (source.table.personal.columns if source.table.personal else ())
    ]
