"""One try at taking a run from accepted to ended, within its request or in a worker."""

from dataclasses import replace

from decisis.core.access import SYSTEM
from decisis.core.engine.decide import Result, decide
from decisis.core.engine.episode import Episode
from decisis.core.engine.stored_marks import stored_marks
from decisis.core.ledger.stored_episode import unpack_episode
from decisis.core.refusals import Forbidden, Invalid, NotFound, TooLarge
from decisis.features.apps.catalog import load_app
from decisis.features.apps.versions import logic_of
from decisis.features.deciding.adjudication import adjudicate
from decisis.features.deciding.freezing import OutsideReads
from decisis.features.deciding.keeping_less import Keeper, unmarked_warnings
from decisis.features.deciding.size import INLINE_ROWS, measure
from decisis.features.events.payloads import DecidedBy, Failure
from decisis.features.fanout import keyless
from decisis.features.runs import journal, sealing
from decisis.features.runs.models import Progress, Run, Stage
from decisis.features.tasks.parking import parked
from decisis.outbound import model
from decisis.store.records import Change
from decisis.store.scope import Scope


class NeedsWorker(Exception):
    """It would take too long for a request."""


class RunAttempt:
    def __init__(self, scope: Scope, run: Run, given: Episode | None) -> None:
        """A request still holds the input as `given`. A worker passes None and reads it back."""
        self.scope, self.run, self.given = scope, run, given
        self.in_request = given is not None
        self.logic = logic_of(scope, run.pinned)
        self._unsaved: list[Change] = []
        self._result: Result | None = None

    def make(self) -> None:
        try:
            episode = (
                unpack_episode(self.run.episode_root, self.scope.fetch) if self.run.episode_root else None
            )
            changes = self._ending(episode or self._freeze())
        except (Invalid, TooLarge, Forbidden, NotFound) as refusal:
            changes = sealing.failed(
                self.scope, self.run, Failure(reason=refusal.reason, message=refusal.message)
            )
        self.scope.commit(*self._unsaved, *changes)

    def _freeze(self) -> Episode:
        reads = OutsideReads.of(self.scope, self.run, self.logic)
        if self.in_request and self.run.rows + reads.rows() > INLINE_ROWS:
            raise NeedsWorker
        turn = reads.turn()
        given = self.given or unpack_episode(self.run.input_root, self.scope.fetch)
        keeper = Keeper(self.logic)
        episode = keeper.frozen(reads.episode(given)) if reads.found else given
        marks = stored_marks(episode)
        use = self.logic.personal_use(marks) if marks or self.logic.marks else None
        episode = self._adjudicated(episode, is_personal=use is not None and use.compares_likeness)
        self.run.episode_root = self.run.input_root if episode is given else self._store(keeper, episode)
        if use:
            self.run.personal_cards = use.cards
            self.run.warnings += unmarked_warnings(self.logic, episode)
        self.run.rows, self.run.cells = measure(episode)
        entry = journal.append(self.run, "episode.frozen", SYSTEM, episode_hash=self.run.episode_root)
        self._unsaved += [entry, turn] if turn else [entry]
        self._report("deciding")
        return episode

    def _store(self, keeper: Keeper, episode: Episode) -> str:
        packed = keeper.packed(self.scope, episode)
        self.scope.store(packed.parts)
        return packed.root

    def _adjudicated(self, episode: Episode, *, is_personal: bool) -> Episode:
        if self.logic.content.mode == "external" or not model.configured():
            return episode
        try:
            self._result = decide(self.logic, episode)
        except (Invalid, TooLarge):
            return episode  # It is frozen as it is, and fails the run when it is decided.
        if not (pairs := self._result.open_pairs):
            return episode
        if is_personal:  # The episode would keep each pair as it is written.
            self.run.warnings.append("No model was asked, since `similar` compares a personal field.")
            return episode
        if self.in_request:
            raise NeedsWorker
        (answers, warnings), self._result = adjudicate(pairs), None
        self.run.warnings += warnings
        return replace(episode, adjudications=answers)

    def _ending(self, episode: Episode) -> list[Change]:
        result = (
            None if self.logic.content.mode == "external" else self._result or decide(self.logic, episode)
        )
        if result is not None:
            self._report("sealing")
        if not self.run.dry_run and not load_app(self.scope, self.run.app_id, deleted_too=True).live:
            return sealing.cancelled(self.scope, self.run)
        if result is None:
            return parked(self.scope.workspace_id, self.run, self.logic, episode)
        decider = DecidedBy(type="rules", label=f"{self.run.app_slug} v{self.run.pinned.version}")
        return keyless.completed(self.scope, self.run, self.logic, result, decider)

    def _report(self, stage: Stage) -> None:
        """A worker saves each stage, the episode with it. A request saves all at its end, in one call."""
        if not self.in_request:
            self.run.progress = Progress(stage=stage, rows=self.run.rows)
            self.scope.commit(self.run, *self._unsaved)
            self._unsaved = []
