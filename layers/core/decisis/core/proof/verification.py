"""Proving a bundle: its signatures, every hash, the journal's chain, and then the decision, made again."""

from collections.abc import Mapping
from typing import Any

from joserfc import jws
from joserfc.errors import JoseError
from joserfc.jwk import KeySet
from joserfc.util import urlsafe_b64decode, urlsafe_b64encode

from decisis.core import codec
from decisis.core.compiler.logic import Logic, compile_content
from decisis.core.engine.decide import Result, decide
from decisis.core.engine.episode import Episode
from decisis.core.external.submission import accept_outside, undecided
from decisis.core.language.guard import guarded_by
from decisis.core.ledger import side_objects
from decisis.core.ledger.stored_episode import episode_parts, unpack_episode
from decisis.core.ledger.stored_verdicts import Matrix, pack_matrix
from decisis.core.proof import bundle
from decisis.core.proof.bundle import broken
from decisis.core.proof.journal import JournalEntry, entry_hash
from decisis.core.proof.public_keys import key_set
from decisis.core.proof.record import DecisionRecord
from decisis.core.refusals import Refusal
from decisis.core.shapes import Shape


class Proof(Shape):
    format: int
    """Of the bundle."""
    record: DecisionRecord
    journal: list[JournalEntry]
    exported_at: str
    """The journal is whole as of this time."""
    decided_again: bool
    """False for a run that failed or was cancelled, which decided nothing."""
    erased_cells: int
    erased_subjects: int
    """Those that read an erased cell. Their verdicts are proved by the seal alone."""


def verify(data: bytes, jwks: Any) -> Proof:
    """Raises `Invalid` with the name of the first part that does not hold."""
    keys, files = key_set(jwks), _Files(bundle.unzipped(data))
    sealed = _claims(files, bundle.SEAL, keys, {"run_id", "record_hash"})
    record = DecisionRecord.model_validate(
        codec.decode_stored(files.hashing(bundle.RECORD, sealed["record_hash"]))
    )
    exported = _claims(
        files, bundle.JOURNAL_SEAL, keys, {"run_id", "journal_seq", "journal_head", "exported_at"}
    )
    if exported["run_id"] != record.run_id:
        raise broken(bundle.JOURNAL_SEAL, "belongs to another run")
    if (written_in := exported.get("format", 1)) > bundle.FORMAT:
        raise broken("bundle", f"has format {written_in}, and this release reads up to {bundle.FORMAT}")
    files.side_objects = exported.get("side_objects", {})
    journal = _journal(files.named(bundle.JOURNAL), record, exported)
    content = codec.decode_stored(files.hashing(bundle.CONTENT, record.content_hash))
    episode = _episode(files, record.episode_hash) if record.episode_hash else None
    matrix = _matrix(files, record.matrix_hash) if record.matrix_hash else None
    files.require_all_covered()
    erased: frozenset[int] = frozenset()
    if episode and matrix:
        # What was decided once must verify, on a slow machine too.
        with guarded_by(None):
            result = _decided_again(content, record, episode, journal)
            erased = result.erased
        _require_same(matrix, result)
    return Proof(
        format=written_in,
        record=record,
        journal=journal,
        exported_at=exported["exported_at"],
        decided_again=bool(matrix),
        erased_cells=episode.erased_cells() if episode else 0,
        erased_subjects=len(erased),
    )


class _Files:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files, self._uncovered = files, set(files)
        self.side_objects: Mapping[str, str] = {}
        """Their hashes as the export signed them, so that nobody else can pass a cell off as erased."""

    def named(self, name: str) -> bytes:
        if name not in self._files:
            raise broken(name, "is missing")
        self._uncovered.discard(name)
        return self._files[name]

    def hashing(self, name: str, expected: str) -> bytes:
        if codec.sha256(data := self.named(name)) != expected:
            raise broken(name, "does not have the hash that was sealed")
        return data

    def episode_part(self, name: str) -> bytes:
        if name.startswith(side_objects.PREFIX):
            return self.hashing(name, self.side_objects.get(name, ""))
        return self.hashing(bundle.EPISODE + name, name)

    def verdicts_part(self, content_hash: str) -> bytes:
        return self.hashing(bundle.VERDICTS + content_hash, content_hash)

    def require_all_covered(self) -> None:
        if self._uncovered:
            raise broken(min(self._uncovered), "is not covered by the seal")


def _claims(files: _Files, name: str, keys: KeySet, expected: set[str]) -> dict[str, Any]:
    token = files.named(name)
    try:
        claims: dict[str, Any] = codec.decode_stored(jws.deserialize_compact(token, keys, ["ES256"]).payload)
        # Base64 leaves spare bits in a last character, so a token has more than one spelling.
        if any(urlsafe_b64encode(urlsafe_b64decode(part)) != part for part in token.split(b".")):
            raise ValueError
    except (JoseError, ValueError, TypeError, KeyError):
        raise broken(name, "is not signed by any of the keys given") from None
    if not claims.keys() >= expected:
        raise broken(name, "is a signature over something else")
    return claims


def _journal(data: bytes, record: DecisionRecord, exported: Mapping[str, Any]) -> list[JournalEntry]:
    entries: list[JournalEntry] = []
    for seq, line in enumerate(data.splitlines(), 1):
        try:
            entry = JournalEntry.model_validate(codec.decode(line))
        except (Refusal, ValueError):
            raise broken(bundle.JOURNAL, f"line {seq} is not an entry") from None
        if (entry.seq, entry.previous_hash) != (seq, entries[-1].hash if entries else None):
            raise broken(bundle.JOURNAL, f"the chain breaks at line {seq}")
        if entry.hash != entry_hash(entry.model_dump()):
            raise broken(bundle.JOURNAL, f"entry {seq} was changed")
        entries.append(entry)
    if not entries or (entries[-1].seq, entries[-1].hash) != (
        exported["journal_seq"],
        exported["journal_head"],
    ):
        raise broken(
            bundle.JOURNAL, f"does not end at entry {exported['journal_seq']}, the head that was signed"
        )
    if len(entries) < record.journal_seq or entries[record.journal_seq - 1].hash != record.journal_head:
        raise broken(bundle.JOURNAL, "does not hold the head that the record sealed")
    if bundle.journal_lines(entries) != data:
        raise broken(bundle.JOURNAL, "is not in canonical form")
    return entries


def _episode(files: _Files, root: str) -> Episode:
    for part in episode_parts(root, files.episode_part):
        files.episode_part(part)
    return unpack_episode(root, files.episode_part)


def _matrix(files: _Files, root: str) -> Matrix:
    matrix = Matrix(root, files.verdicts_part)
    for part in matrix.parts():
        files.verdicts_part(part)
    return matrix


def _decided_again(
    content: dict[str, Any], record: DecisionRecord, episode: Episode, journal: list[JournalEntry]
) -> Result:
    logic = compile_content(content, record.semantics)
    if logic.content.mode == "external":
        return _from_outside(logic, episode, journal)
    return decide(logic, episode)


def _from_outside(logic: Logic, episode: Episode, journal: list[JournalEntry]) -> Result:
    """An outside decision cannot be computed, but its verdicts must follow from what was submitted."""
    for entry in journal:
        if entry.type == "task.submitted":
            return accept_outside(
                logic, episode, entry.data["outcome"], entry.data["evidence"], entry.data["confidence"]
            )
    return (decide if logic.content.fallback == "rules" else undecided)(logic, episode)


def _require_same(sealed: Matrix, result: Result) -> None:
    """By subjects rather than by hash, so that a later way of packing still proves an older bundle."""
    packed = pack_matrix(result)
    if packed.root == sealed.root:
        return
    again = Matrix(packed.root, packed.parts.__getitem__)
    if _provable(again, result.erased) != _provable(sealed, result.erased):
        raise broken(bundle.VERDICTS + sealed.root, "is not what the content decides on this episode")


def _provable(matrix: Matrix, erased: frozenset[int]) -> tuple[object, ...]:
    """Of a subject that read an erased cell, only who it is and which rows it had."""
    subjects = [
        (each.key, each.rows_hash) if at in erased else each for at, each in enumerate(matrix.subjects())
    ]
    return None if erased else matrix.summary, subjects
