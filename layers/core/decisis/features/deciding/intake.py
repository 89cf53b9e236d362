"""Accepting a run: one conditional write claims its idempotency key and pins its version and its `now`."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from decisis import clock
from decisis.core import codec
from decisis.core.access import Actor
from decisis.core.compiler.logic import Logic
from decisis.core.engine.decide import check_input
from decisis.core.engine.episode import Episode, Source
from decisis.core.ledger.stored_episode import Packed, unpack_episode
from decisis.core.refusals import Conflict, Invalid, NotFound, Unavailable
from decisis.features.apps.models import App, VersionRef
from decisis.features.apps.versions import logic_of, require_version, working_version
from decisis.features.datasets.files import File
from decisis.features.deciding.edits import Edits
from decisis.features.deciding.keeping_less import Keeper
from decisis.features.deciding.repeats import is_same_input
from decisis.features.deciding.size import INLINE_ROWS, measure
from decisis.features.runs import journal
from decisis.features.runs.lookup import require_run
from decisis.features.runs.models import Progress, Run, Trigger
from decisis.features.runs.row_numbers import row_numbers_of
from decisis.ports.table import Contended
from decisis.ports.transfers import no_such_upload
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.leftovers import Leftover, PrunedRun, store_announced
from decisis.store.records import Record, Remove, Wake
from decisis.store.scope import Scope

PICK_UP_SECONDS = 90
"""A run that neither its request nor a worker has taken further by then is handed to a worker again."""


@dataclass(frozen=True)
class Order:
    """A caller's order is checked as it is accepted. A trigger's has nobody to refuse, so fails as a run."""

    trigger: Trigger
    actor: Actor
    input: dict[str, Any] = field(default_factory=dict)
    file: File | None = None
    upload_id: str | None = None
    """Where the file came from. With no `file` it is gone, and the order can only be a repeat."""
    file_name: str | None = None
    dry_run: bool = False
    version: int | None = None
    idempotency_key: str | None = None
    data_versions: dict[str, int] = field(default_factory=dict)
    edits: Edits | None = None

    @property
    def from_caller(self) -> bool:
        return self.trigger in ("api", "manual")


class IdempotencyClaim(Record):
    app_id: str
    namespace: str
    idempotency_key: str
    fingerprint: str
    run_id: str = ""
    covers_input: bool = True
    """False where the run keeps less than it was given."""
    upload_id: str | None = None

    def key(self) -> keys.Key:
        return keys.idempotency(self.app_id, self.namespace, self.idempotency_key)


@dataclass(frozen=True)
class Accepted:
    run: Run
    given: Episode | None
    """The input as an episode. None when the order repeats an earlier one, whose run this is."""


def accept(scope: Scope, app: App, order: Order) -> Accepted:
    claim = _claim(app, order)
    try:
        if order.upload_id and order.file is None:
            raise no_such_upload()
        return _new_run(scope, app, order, claim)
    except (Contended, Conflict, Invalid, NotFound):
        # A repeat gets its first answer even where the app has since changed so that it would be refused.
        first = scope.get(IdempotencyClaim, claim.key()) if claim else None
        if (
            claim is None
            or first is None
            or (order.file is None and order.upload_id not in (None, first.upload_id))
        ):
            raise
    run = require_run(scope, first.run_id)
    if not (
        first.fingerprint == claim.fingerprint if first.covers_input else _repeats(scope, order, first, run)
    ):
        message = "This idempotency key was already used with other input."
        raise Conflict("idempotency_conflict", message, run_id=first.run_id)
    if not first.covers_input:
        _discard_upload(scope, order)
    return Accepted(run, None)


def _repeats(scope: Scope, order: Order, first: IdempotencyClaim, run: Run) -> bool:
    if first.fingerprint != _fingerprint(order):
        return False
    run.require_kept()
    logic, stored = logic_of(scope, run.pinned), unpack_episode(run.input_root, scope.fetch)
    given = _given(logic, order)
    is_gone = order.upload_id and order.file is None
    return is_same_input(logic, replace(stored, reads={}) if is_gone else stored, given)


def _fingerprint(order: Order, *given: object) -> str:
    return codec.digest([*given, order.version, *([order.edits.content] if order.edits else [])])


def _given(logic: Logic, order: Order) -> Episode:
    return Episode(order.input, clock.now(), _file_read(logic, order.file) if order.file else {})


def _discard_upload(scope: Scope, order: Order) -> None:
    if order.upload_id:
        with suppress(Unavailable):  # The run is accepted, and the upload expires within a day.
            backend().transfers.discard_upload(scope.workspace_id, order.upload_id)


def _claim(app: App, order: Order) -> IdempotencyClaim | None:
    if order.idempotency_key is None:
        return None
    return IdempotencyClaim(
        app_id=app.id,
        namespace="dry" if order.dry_run else "live" if order.from_caller else "trigger",
        idempotency_key=order.idempotency_key,
        fingerprint=_fingerprint(order, order.input, order.file and order.file.fingerprint()),
    )


def _new_run(scope: Scope, app: App, order: Order, claim: IdempotencyClaim | None) -> Accepted:
    version = _version(scope, app, order)
    logic = logic_of(scope, version)
    if claim and logic.keeps_less:
        if scope.get(IdempotencyClaim, claim.key()):
            raise Contended  # Before its personal values are stored a second time.
        without_input = {
            "fingerprint": _fingerprint(order),
            "covers_input": False,
            "upload_id": order.upload_id,
        }
        claim = claim.model_copy(update=without_input)
    given = _given(logic, order)
    if order.from_caller:
        if not order.dry_run and not getattr(logic.content.triggers, order.trigger):
            raise Conflict("trigger_disabled", f"This app's '{order.trigger}' trigger is off.")
        check_input(logic, given)
    keeper = Keeper(logic)
    given = keeper.given(given)
    packed = keeper.packed(scope, given)
    announced = _store(scope, packed)
    rows, cells = measure(given)
    queued = rows > INLINE_ROWS or not order.from_caller
    run = Run(
        id=clock.new_id(),
        app_id=app.id,
        app_slug=app.slug,
        pinned=version,
        batch=logic.batch,
        status="queued" if queued else "running",
        progress=Progress(stage="queued" if queued else "freezing", rows=rows),
        dry_run=order.dry_run,
        trigger=order.trigger,
        caller=order.actor,
        created_at=given.now,
        input_root=packed.root,
        data_versions=order.data_versions,
        occasion=claim and clock.derived_id(app.id, claim.namespace, claim.idempotency_key),
        file_name=order.file_name,
        rows=rows,
        cells=cells,
        resume_at=clock.later(PICK_UP_SECONDS),
    )
    pinned = version.model_dump(include={"version", "content_hash"})
    entry = journal.append(
        run, "run.accepted", order.actor, trigger=order.trigger, dry_run=order.dry_run, **pinned
    )
    numbers = row_numbers_of(run, given)
    claim = claim and claim.model_copy(update={"run_id": run.id})
    try:
        scope.commit(Wake(run) if queued else run, entry, numbers, claim, announced)
    except Contended:  # Most often a repeat. No run names its input, so pruning would never come to it.
        unsaved = PrunedRun(id=run.id, input_root=packed.root, episode_root=None)
        scope.commit(Leftover(app_id=app.id, parts=list(packed.parts), roots=[packed.root], runs=[unsaved]))
        raise
    if logic.keeps_less:
        _discard_upload(scope, order)
    return Accepted(run, given)


def _store(scope: Scope, packed: Packed) -> Remove | None:
    """A root holds its run's `now`, so only the parts beneath it can also be those of a pruned run."""
    if len(packed.parts) > 1:
        return store_announced(scope, packed.parts)
    scope.store(packed.parts)
    return None


def _version(scope: Scope, app: App, order: Order) -> VersionRef:
    if order.dry_run:
        app.require_installed()
        if order.edits:
            return order.edits.pinned(scope, app)
        return require_version(scope, app, order.version).ref if order.version else working_version(app)
    active = app.require_live()
    if order.version not in (None, active.version):
        raise Invalid("invalid_request", f"version: a live run uses the active version, {active.version}.")
    return active


def _file_read(logic: Logic, file: File) -> dict[str, Source]:
    from decisis.files.tables import read_for  # Runs with JSON input never load the file readers.

    reads = [read for read in logic.content.contract.reads if read.kind == "input"]
    if len(reads) != 1:
        message = f"body: a file fills an app's one read of kind 'input', and this app has {len(reads)}."
        raise Invalid("file_not_accepted", message)
    table = read_for(reads[0], file.data, file.media_type, file.encoding)
    return {reads[0].name: Source(table, f"input:{reads[0].name}")}
