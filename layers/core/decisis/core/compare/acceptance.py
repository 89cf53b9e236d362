"""Labelled expectations, and how a run scores against them."""

from collections.abc import Sequence
from decimal import Context, Decimal
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from decisis.core import codec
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
    """`expected` and `actual` are the outcomes if those differ, and otherwise what else the case states."""

    subject_key: str | None
    expected: str
    actual: str
    note: str | None
    name: str | None = unless_null()
    expected_auto: bool | None = unless_null()
    actual_auto: bool | None = unless_null()
    expected_outputs: dict[str, Any] | None = unless_null()
    actual_outputs: dict[str, Any] | None = unless_null()
    run_id: str | None = unless_null()

    @property
    def label(self) -> str:
        return self.name or self.subject_key or self.run_id or "input"

    def in_words(self) -> tuple[str, str]:
        """What was expected, and what was decided."""
        return (
            _in_words(self.expected, self.expected_auto, self.expected_outputs),
            _in_words(self.actual, self.actual_auto, self.actual_outputs),
        )


def _in_words(verdict: str, auto: bool | None, outputs: dict[str, Any] | None) -> str:
    said = [f"{name} = {codec.canonical(value).decode()}" for name, value in (outputs or {}).items()]
    return ", ".join([verdict, *([] if auto is None else ["auto" if auto else "not auto"]), *said])


def _time(text: str) -> str:
    from decisis.core.language.times import (
        timestamp,  # Routes that only show a set need none of the language.
    )

    try:
        timestamp(text)
    except (ValueError, OverflowError):
        raise ValueError("should be an ISO 8601 time, such as 2027-01-31T09:00:00Z") from None
    return text


class Case(StrictInput):
    """What a subject should get. It rests on a run, unless it brings its own `input`."""

    name: Text | None = unless_null()
    input: dict[str, Any] | None = unless_null()
    reads: dict[str, list[dict[str, Any]]] | None = unless_null()
    now: Annotated[str, AfterValidator(_time)] | None = unless_null()
    subject_key: Text | None = unless_null()
    expected_outcome: Outcome | None = unless_null()
    expected_auto: bool | None = unless_null()
    expected_decision: Text | None = unless_null()
    expected_outputs: Annotated[dict[str, Any], Field(min_length=1)] | None = unless_null()
    run_id: Text | None = unless_null()
    note: Annotated[str, Field(max_length=2000)] | None = unless_null()

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        expects = self.expected_outcome or self.expected_decision or self.expected_outputs
        if self.input is not None:
            if self.name is None or not expects:
                raise ValueError("with input needs a name, and expected_outcome, _decision or _outputs")
        elif self.reads is not None or self.now is not None:
            raise ValueError("reads and now go with input")
        elif not (expects if self.subject_key else self.expected_decision or self.expected_outputs):
            raise ValueError("needs either subject_key + expected_outcome, or expected_decision")
        if self.run_id is not None and (self.subject_key or self.input is not None):
            raise ValueError("run_id goes with expected_decision, and no subject_key or input")
        return self

    def label(self, position: int) -> str:
        return self.name or self.subject_key or self.run_id or f"cases[{position}]"

    @property
    def about(self) -> tuple[str, str | None]:
        """Equal for two cases that speak of the same thing."""
        if self.input is not None:
            return "name", self.name
        return ("subject", self.subject_key) if self.subject_key else ("run", self.run_id)

    def applies_to(self, run_id: str) -> bool:
        return self.input is None and self.run_id in (None, run_id)

    def is_met_by(self, subject: Subject) -> bool:
        return (
            self.expected_outcome in (None, subject.outcome)
            and self.expected_decision in (None, subject.decision)
            and self.expected_auto in (None, subject.auto)
            and not self._missed_outputs(subject)
        )

    def mismatch_with(self, subject: Subject) -> Mismatch:
        verdicts = [(self.expected_outcome, subject.outcome), (self.expected_decision, subject.decision)]
        stated = [pair for pair in verdicts if pair[0]] or [(subject.outcome, subject.outcome)]
        expected, actual = next((pair for pair in stated if pair[0] != pair[1]), stated[0])
        auto_differs = self.expected_auto not in (None, subject.auto)
        missed = self._missed_outputs(subject)
        given = {name: subject.outputs[name] for name in missed if name in subject.outputs}
        return Mismatch(
            subject_key=self.subject_key,
            expected=expected,
            actual=actual,
            note=self.note,
            name=self.name,
            expected_auto=self.expected_auto if auto_differs else None,
            actual_auto=subject.auto if auto_differs else None,
            expected_outputs=missed or None,
            actual_outputs=given if missed else None,
            run_id=self.run_id,
        )

    def _missed_outputs(self, subject: Subject) -> dict[str, Any]:
        """Compared as JSON, so 1.0 is 1 but not true."""
        return {
            name: value
            for name, value in (self.expected_outputs or {}).items()
            if name not in subject.outputs or codec.canonical(value) != codec.canonical(subject.outputs[name])
        }


class AcceptanceSet(StrictInput):
    tolerance: Annotated[Number, Field(ge=0, le=1)] = Decimal(0)
    cases: Annotated[list[Case], Field(max_length=MAX_CASES)]
    updated_at: str | None = Field(default=None, exclude=True)
    pins: list[str | None] | None = Field(default=None, exclude=True)
    """Both are ignored, so that a set which was read can be sent back."""

    @model_validator(mode="after")
    def _names_each_subject_once(self) -> Self:
        first: dict[str, int] = {}
        for position, case in enumerate(self.cases):
            noun, name = ("subject", case.subject_key) if case.input is None else ("name", case.name)
            if name is not None and (earlier := first.setdefault(f"{noun} '{name}'", position)) != position:
                # Not a ValueError: pydantic would place that at the whole body, not at the case.
                message = f"cases[{position}]: repeats the {noun} '{name}' of cases[{earlier}]"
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
    skipped_cases: list[int] = Field(default_factory=list, exclude_if=lambda positions: not positions)
    """Their positions in the set."""


def score(expected: AcceptanceSet, run_id: str, subjects: Sequence[Subject], *, batch: bool) -> Scorecard:
    """Compare a run with the set. A case with its own data, or not in the run, is skipped."""
    wanted = {case.subject_key for case in expected.cases}
    by_key = {subject.key: subject for subject in subjects if subject.key in wanted}
    if not batch:
        by_key[None] = subjects[0]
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
        skipped_cases=[position for position, subject in enumerate(found) if not subject],
        score=share(matched, len(answered) or 1),
        tolerance=expected.tolerance,
        passes=expected.tolerates(len(mismatches), len(answered)),
        mismatches=mismatches,
        warnings=[] if answered else ["No case was evaluated: none names a subject or run that was decided."],
    )
