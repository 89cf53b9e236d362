"""What the gate needs of a comparison, whether that was made in a request or by a backtest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from pydantic import Field

from decisis.core import codec
from decisis.core.backtest.facts import Facts, Pattern
from decisis.core.backtest.notes import Notes, in_words
from decisis.core.backtest.result import ABSENT, BacktestResult, FlipRow
from decisis.core.compare.diff import Flip
from decisis.core.compare.gate import LISTED, Finding, flip_findings
from decisis.core.shapes import Shape


class FlippedShare(Shape):
    """Every occurrence of a subject counts, so the shares of different runs add up."""

    subjects: int = 0
    flipped: int = 0
    flips: list[Flip] = Field(default_factory=list)
    """The first few."""
    notes: Notes = Field(default_factory=Notes)

    @classmethod
    def of_result(cls, result: BacktestResult, notes: Notes, first: Sequence[FlipRow]) -> "FlippedShare":
        flips = [
            _flip(
                each.run_id,
                each.subject_key,
                (each.from_outcome, each.before),
                (each.to_outcome, each.to),
                each.changed,
            )
            for each in first
        ]
        return cls(subjects=result.subjects, flipped=result.flipped, flips=flips, notes=notes)

    def add_facts(self, facts: Facts) -> None:
        counts = [(facts.patterns[number], count) for number, count in Counter(facts.pattern).items()]
        self.subjects += sum(count for pattern, count in counts if not pattern.erased)
        self.flipped += sum(count for pattern, count in counts if pattern.changed)
        for run, key, number in zip(facts.run, facts.key, facts.pattern, strict=True):
            if len(self.flips) >= min(self.flipped, LISTED):
                break
            if changed := (pattern := facts.patterns[number]).changed:
                self.flips.append(
                    _flip(facts.run_ids[run], key, *_ends(pattern), codec.decode_stored(changed))
                )

    def add(self, older: "FlippedShare") -> None:
        self.subjects, self.flipped = self.subjects + older.subjects, self.flipped + older.flipped
        self.flips = (self.flips + older.flips)[:LISTED]
        self.notes.add(older.notes)

    def findings(self, bound: Decimal) -> Iterator[Finding]:
        """History that cannot be compared fails the gate.

        A run that neither side decides is no change, so it is let pass while some other run was compared.
        """
        notes = self.notes
        nothing_compared = notes.by_neither == notes.runs
        faults = [in_words(run) for run in notes.undecided if len(run.sides) == 1 or nothing_compared]
        yield from (Finding(gate="max_flipped_share", message=fault) for fault in faults + notes.on_old_rows)
        yield from flip_findings(bound, self.flipped, self.subjects, self.flips)


def _ends(pattern: Pattern) -> tuple[tuple[str, str], tuple[str, str]]:
    return (pattern.from_outcome, pattern.from_decision), (pattern.to_outcome, pattern.to_decision)


def _flip(
    run_id: str, key: str | None, before: tuple[str, str], after: tuple[str, str], changed: list[str]
) -> Flip:
    """Each side is an outcome and a decision."""
    fields: dict[str, object] = {"run_id": run_id, "subject_key": key, "changed": changed}
    for end, (outcome, decision) in (("from", before), ("to", after)):
        fields |= {end: outcome, f"{end}_decision": None if outcome == ABSENT else decision}
    return Flip.model_validate(fields)
