"""What publish enforces: the acceptance cases, and a bound on the share of history that flips."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from pydantic import Field

from decisis.core.codec import plain
from decisis.core.compare.acceptance import Mismatch
from decisis.core.compare.cases import Answers
from decisis.core.compare.diff import Flip
from decisis.core.shapes import Shape

LISTED = 100

GateName = Literal["acceptance", "max_flipped_share", "sources", "second_person"]


class Finding(Shape):
    gate: GateName
    message: str
    mismatches: list[Mismatch] = Field(default_factory=list)
    flips: list[Flip] = Field(default_factory=list)
    backtest_id: str | None = Field(default=None, exclude_if=lambda backtest_id: backtest_id is None)


def acceptance_findings(answers: Answers) -> Iterator[Finding]:
    yield from (Finding(gate="acceptance", message=failure) for failure in answers.failures[:LISTED])
    if answers.open and not answers.failures:
        message = f"{len(answers.open)} of the cases cannot be scored, as no run holds them: "
        yield Finding(gate="acceptance", message=f"{message}{answers.unanswered()}.")
    card = answers.scorecard()
    if card.mismatches and Fraction(len(card.mismatches), card.evaluated) > Fraction(card.tolerance):
        message = f"{len(card.mismatches)} of {card.evaluated} cases do not match, "
        message += f"more than the tolerance of {plain(card.tolerance)}."
        yield Finding(gate="acceptance", message=message, mismatches=card.mismatches[:LISTED])


def flip_findings(bound: Decimal, flipped: int, subjects: int, flips: Sequence[Flip]) -> Iterator[Finding]:
    if flipped > Fraction(bound) * subjects:
        message = f"{flipped} of {subjects} subjects flip, more than the share of {plain(bound)}."
        yield Finding(gate="max_flipped_share", message=message, flips=list(flips[:LISTED]))
