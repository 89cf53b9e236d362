"""Labelled expectations, and how a run scores against them."""

from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from decisis.core.refusals import Invalid
from decisis.core.shapes import Number, Shape, StrictInput
from decisis.core.verdicts import Outcome, Subject

MAX_CASES = 2000
_SHARE_DIGITS = Context(prec=17)


def unless_null() -> Any:
    """A field that is left out of the answer when it has no value."""
    return Field(default=None, exclude_if=lambda value: value is None)


def share(part: int, whole: int) -> Decimal:
    """For display. Whether a share is within a bound is decided on fractions."""
    return _SHARE_DIGITS.divide(part, whole)


Text = Annotated[str, Field(min_length=1, max_length=2000)]


class Mismatch(Shape):
    subject_key: str | None
    expected: str
    actual: str
    note: str | None
    expected_auto: bool | None = unless_null()
    actual_auto: bool | None = unless_null()
    run_id: str | None = unless_null()

    def in_words(self) -> tuple[str, str]:
        """What was expected, and what was decided."""
        auto = {None: "", True: ", auto", False: ", not auto"}
        return self.expected + auto[self.expected_auto], self.actual + auto[self.actual_auto]


class Case(StrictInput):
    subject_key: Text | None = unless_null()
    expected_outcome: Outcome | None = unless_null()
    expected_auto: bool | None = unless_null()
    expected_decision: Text | None = unless_null()
    run_id: Text | None = unless_null()
    note: Annotated[str, Field(max_length=2000)] | None = unless_null()

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        needs = "needs either subject_key + expected_outcome, or expected_decision"
        if self.expected_decision is not None:
            if (self.subject_key, self.expected_outcome) != (None, None):
                raise ValueError(f"{needs}, not both")
            if self.expected_auto is not None:
                raise ValueError("expected_auto goes with subject_key + expected_outcome")
        elif self.subject_key is None or self.expected_outcome is None:
            raise ValueError(needs)
        elif self.run_id is not None:
            raise ValueError("run_id goes with expected_decision")
        return self

    def applies_to(self, run_id: str) -> bool:
        return self.run_id in (None, run_id)

    def is_met_by(self, subject: Subject) -> bool:
        if self.expected_decision is not None:
            return subject.decision == self.expected_decision
        return subject.outcome == self.expected_outcome and self.expected_auto in (None, subject.auto)

    def mismatch_with(self, subject: Subject) -> Mismatch:
        auto_differs = self.expected_auto not in (None, subject.auto)
        return Mismatch(
            subject_key=self.subject_key,
            expected=self.expected_decision or str(self.expected_outcome),
            actual=subject.decision if self.expected_decision else subject.outcome,
            note=self.note,
            expected_auto=self.expected_auto if auto_differs else None,
            actual_auto=subject.auto if auto_differs else None,
            run_id=self.run_id,
        )


class AcceptanceSet(StrictInput):
    tolerance: Annotated[Number, Field(ge=0, le=1)] = Decimal(0)
    cases: Annotated[list[Case], Field(min_length=1, max_length=MAX_CASES)]
    updated_at: str | None = Field(default=None, exclude=True)
    """Ignored, so that a set which was read can be sent back."""

    @model_validator(mode="after")
    def _names_each_subject_once(self) -> Self:
        first: dict[str, int] = {}
        for position, case in enumerate(self.cases):
            if case.subject_key is not None and first.setdefault(case.subject_key, position) != position:
                # Not a ValueError: pydantic would place that at the whole body, not at the case.
                earlier = f"cases[{first[case.subject_key]}]"
                message = f"cases[{position}]: repeats the subject '{case.subject_key}' of {earlier}"
                raise Invalid("invalid_request", message)
        return self

    def tolerates(self, mismatched: int, evaluated: int) -> bool:
        return evaluated > 0 and Fraction(mismatched, evaluated) <= Fraction(self.tolerance)


class Scorecard(Shape):
    run_id: str | None
    evaluated: int
    matched: int
    skipped: int
    score: Number
    tolerance: Number
    passes: bool = Field(validation_alias="pass", serialization_alias="pass")
    mismatches: list[Mismatch]
    warnings: list[str]


def score(expected: AcceptanceSet, run_id: str, subjects: Iterable[Subject]) -> Scorecard:
    """Compare what one run decided with the set. A case that the run does not hold is skipped."""
    wanted = {case.subject_key for case in expected.cases}
    by_key = {subject.key: subject for subject in subjects if subject.key in wanted}
    found = [by_key.get(case.subject_key) if case.applies_to(run_id) else None for case in expected.cases]
    return scorecard(expected, run_id, found)


def scorecard(expected: AcceptanceSet, run_id: str | None, found: Sequence[Subject | None]) -> Scorecard:
    """`found` holds, for each case in order, the subject that answers it."""
    answered = [(case, subject) for case, subject in zip(expected.cases, found, strict=True) if subject]
    mismatches = [case.mismatch_with(subject) for case, subject in answered if not case.is_met_by(subject)]
    matched = len(answered) - len(mismatches)
    return Scorecard(
        run_id=run_id,
        evaluated=len(answered),
        matched=matched,
        skipped=len(found) - len(answered),
        score=share(matched, len(answered) or 1),
        tolerance=expected.tolerance,
        passes=expected.tolerates(len(mismatches), len(answered)),
        mismatches=mismatches,
        warnings=[] if answered else ["No case was evaluated: none names a subject or run that was decided."],
    )
