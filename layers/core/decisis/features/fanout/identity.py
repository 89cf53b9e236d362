"""Which stored subject each subject of a run is. Two of one run are never the same one."""

from dataclasses import dataclass, field
from functools import cached_property

from decisis.core.compiler.logic import Logic
from decisis.core.controls.keys import has_joined_keys, stored_numbers, tidied
from decisis.core.controls.state import Basis, SubjectState
from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.engine.typed_reads import ReadSheet
from decisis.core.ledger.stored_episode import StoredEpisode
from decisis.core.ledger.stored_verdicts import Matrix
from decisis.features.runs.models import Run
from decisis.features.standing.key_index import Pair
from decisis.features.standing.misread_keys import Earlier, MisreadKeys
from decisis.features.standing.spellings import Spellings
from decisis.features.standing.subjects import Standing
from decisis.store.reader import Reader


@dataclass
class Identity:
    standing: Standing | None = None
    twins: list[Standing] = field(default_factory=list)
    """Further standing decisions of the same subject. What was done for them was done for it."""
    doubtful: list[Standing] = field(default_factory=list)
    """Those that may have been of this subject, or of another."""
    closing: list[Standing] = field(default_factory=list)
    """The twins whose open reviews this subject's decision replaces."""
    to_remember: Pair | None = None

    def state(self, own: SubjectState | None) -> SubjectState | None:
        """`own` with the acts of its twins. Where it may have been acted on, a person has to say."""
        acted = [each for each in self.twins if each.acted]
        if acted:
            own = own or acted[0].model_copy(update={"inquiry": None, "refused": None})
            names = dict.fromkeys(name for each in (own, *acted) for name in each.acted)
            return own.model_copy(
                update={"acted": list(names), "acted_on": own.acted_on or acted[0].acted_on}
            )
        other = next((each for each in self.doubtful if each.acted), None)
        if other is None or (own and own.acted):
            return own
        basis = Basis(outcome=other.outcome, outputs=other.outputs, other_key=other.subject_key)
        if own:
            return own.model_copy(update={"acted_on": basis})
        seen = other.model_dump(include={"version", "outcome", "decision", "outputs", "decided_by"})
        return SubjectState(**seen, run_id="", rows_hash="", acted_on=basis)


class Identities:
    def __init__(self, reader: Reader, run: Run, logic: Logic, matrix: Matrix) -> None:
        self._reader, self._run, self._logic, self._matrix = reader, run, logic, matrix
        self._is_joined = has_joined_keys(logic)
        self._spellings, self._misread = Spellings(reader, run.app_id), MisreadKeys(reader, run.app_id)

    def of(self, positions: dict[str, int]) -> dict[str, Identity]:
        """For some of the run's keys, each with its position."""
        own = self._spellings.standings(list(positions), self._is_joined)
        settled = {key for key, standing in own.items() if standing.occasion}
        numbers = self._numbers({key: at for key, at in positions.items() if key not in settled})
        earlier = self._misread.earlier(positions, self._is_joined, numbers, settled)
        taken = {standing.subject_key for standing in own.values()}
        return {key: self._identity(key, own.get(key), earlier.get(key), taken) for key in positions}

    def _identity(self, key: str, own: Standing | None, earlier: Earlier | None, taken: set[str]) -> Identity:
        identity, earlier = Identity(own), earlier or Earlier()
        for other in earlier.untidy:
            if other.subject_key in self._keys:  # In edition 1, the run has it as another subject.
                identity.doubtful.append(other)
                continue
            is_free = self._take(other, taken)
            if is_free and identity.standing is None:
                identity.standing = other
            else:
                identity.twins.append(other)
                identity.closing += [other] if is_free and other.review_id else []
        for other in earlier.misread:
            if identity.standing is None and other.subject_key not in self._keys and self._take(other, taken):
                identity.standing = other
            else:
                identity.doubtful.append(other)
        identity.doubtful += earlier.rounded
        stored = identity.standing.subject_key if identity.standing else key
        if own is None and stored != (tidy := tidied(key, self._is_joined)):
            identity.to_remember = tidy, stored
        return identity

    def _take(self, standing: Standing, taken: set[str]) -> bool:
        """False if another of the run's subjects has it, in this chunk or an earlier one."""
        is_free = standing.subject_key not in taken and standing.run_id != self._run.id
        taken.add(standing.subject_key)
        return is_free

    @cached_property
    def _keys(self) -> frozenset[str | None]:
        return frozenset(self._matrix.keys)

    def _numbers(self, positions: dict[str, int]) -> dict[str, str]:
        if not (positions and (subjects := self._logic.content.logic.subjects) and self._sheet):
            return {}
        rows = {key: self._matrix.rows_of(at)[0] for key, at in positions.items()}
        return stored_numbers(self._sheet, subjects.columns, rows, self._is_joined)

    @cached_property
    def _sheet(self) -> ReadSheet | None:
        """The rows of the subjects, if they came from a workbook."""
        subjects = self._logic.content.logic.subjects
        assert subjects and self._run.episode_root, "only a frozen batch has rows"
        stored = StoredEpisode(self._run.episode_root, self._reader.fetch)
        if subjects.read not in stored or stored.table(subjects.read).head.origin != "sheet":
            return None
        return BoundEpisode(self._logic, stored.episode((), stored)).sheet(subjects.read)
