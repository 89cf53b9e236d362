"""Where a subject stands: all that decides whether it may be paid."""

from typing import Any, Literal

from pydantic import Field

from decisis.core.content.models import ReviewKind
from decisis.core.shapes import Shape
from decisis.core.verdicts import DecidedBy, Outcome

Cause = Literal["held", "changed", "override"]


class Basis(Shape):
    """What a subject was when it was acted on."""

    outcome: Outcome
    outputs: dict[str, Any]
    decision: str | None = Field(default=None, exclude_if=lambda decision: decision is None)
    """Only one that `logic.decision` gave. Any other follows from the outcome and the cards."""
    other_key: str | None = Field(default=None, exclude_if=lambda key: key is None)
    """The acts were for this key, which an earlier reading may have given to this subject or to another."""


class Step(Shape):
    """One answer that a subject needs before it passes."""

    kind: ReviewKind
    card: str | None = None
    team: str | None = None
    """Its name or its id."""
    by_expression: bool = False
    """The team comes from `team_from`. Where that names none, the step is left to an owner."""
    may_set: list[str] = Field(default_factory=list)


class Signature(Shape):
    user_id: str | None
    label: str
    review_id: str
    at: str
    card: str | None = None


class Inquiry(Shape):
    """What people are being asked about a subject. Its open review is for the first of `steps`."""

    cause: Cause
    steps: list[Step]
    signed: list[Signature] = Field(default_factory=list)
    set_outputs: dict[str, Any] = Field(default_factory=dict)
    """What those who signed have set so far."""
    may_pass: bool = True
    barred: str | None = None
    """The person who asked for an override that they may not approve."""


class RefusedCells(Shape):
    """What a person refused: a keyed hash of the cells that the rules of that version read."""

    content_hash: str
    semantics: int
    cells_hash: str


class SubjectState(Shape):
    run_id: str
    version: int
    rows_hash: str
    outcome: Outcome
    decision: str
    outputs: dict[str, Any]
    decided_by: DecidedBy
    acted: list[str] = Field(default_factory=list)
    """The names of the acts that the subject has ever fired."""
    acted_on: Basis | None = None
    occasion: str | None = None
    """What a repeating act fires once for. Format 1 stored none, and nothing of the fields below."""
    fired: list[str] = Field(default_factory=list)
    """The acts of this occasion."""
    faults: list[str] = Field(default_factory=list)
    """What the run held against the subject, and so what a person who passed it saw."""
    set_outputs: dict[str, Any] = Field(default_factory=dict)
    """Those of `outputs` that a person set."""
    if_passed: str | None = None
    """What `logic.decision` gives it, and so the decision of a person's pass."""
    inquiry: Inquiry | None = None
    refused: RefusedCells | None = None

    @property
    def by_person(self) -> bool:
        return self.decided_by.type == "human"

    @property
    def basis(self) -> Basis:
        decision = self.if_passed if self.outcome == "passed" else None
        return Basis(outcome=self.outcome, outputs=self.outputs, decision=decision)

    @property
    def departs_from_acts(self) -> bool:
        """It was acted on, and its outcome, decision or one of the outputs that it had is now another."""
        if self.acted_on is None:
            return False
        before = self.acted_on
        moved = any(self.outputs.get(name, value) != value for name, value in before.outputs.items())
        moved = moved or before.decision not in (None, self.decision)
        return moved or before.outcome != self.outcome or before.other_key is not None
