"""What publish enforces: a draft scored on frozen episodes, and diffed against the active version."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from pydantic import Field

from decisis.core.codec import plain
from decisis.core.compare.acceptance import AcceptanceSet, Case, Mismatch, Scorecard, scorecard
from decisis.core.compare.diff import Flip, verdict_diff
from decisis.core.compare.rerun import Rerun, refusal_warning, require_resident
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Gate
from decisis.core.engine.episode import Episode
from decisis.core.refusals import Invalid, Refusal
from decisis.core.shapes import Shape
from decisis.core.verdicts import Subject

_LISTED = 100

GateName = Literal["acceptance", "max_flipped_share"]


class Finding(Shape):
    gate: GateName
    message: str
    mismatches: list[Mismatch] = Field(default_factory=list)
    flips: list[Flip] = Field(default_factory=list)


class Answers:
    """For each case, the verdict of the first episode offered that holds its subject."""

    def __init__(self, logic: Logic, expected: AcceptanceSet) -> None:
        self._logic, self._expected = logic, expected
        self.open = dict(enumerate(expected.cases))
        self.failures: list[str] = []
        self._found: dict[int, Subject] = {}
        self._runs: list[str] = []

    def offer(self, run_id: str, rerun: Rerun) -> None:
        cases = {number: case for number, case in self.open.items() if case.applies_to(run_id)}
        if not cases:
            return
        try:
            result = rerun.decide(self._logic)
        except Refusal as refusal:
            self.failures.append(refusal_warning("The logic", run_id, refusal))
            return
        positions = {key: position for position, key in enumerate(result.keys)}
        answered = {
            number: positions[case.subject_key]
            for number, case in cases.items()
            if case.subject_key in positions
        }
        for number, position in answered.items():
            self._found[number] = result.subjects[position]
            del self.open[number]
        self._runs += [run_id] if answered else []

    def by_case(self) -> list[tuple[Case, Subject | None]]:
        return [(case, self._found.get(number)) for number, case in enumerate(self._expected.cases)]

    def scorecard(self) -> Scorecard:
        found = [subject for _, subject in self.by_case()]
        card = scorecard(self._expected, self._runs[0] if len(self._runs) == 1 else None, found)
        card.warnings += self.failures
        return card


def score_on_history(
    logic: Logic, expected: AcceptanceSet, episodes: Iterable[tuple[str, Episode]]
) -> Scorecard:
    """Episodes come newest first. The scorecard names a run only if that one answered every case found."""
    return _answers(logic, expected, episodes).scorecard()


def gate_findings(
    gates: Sequence[Gate],
    draft: Logic,
    active: Logic | None,
    expected: AcceptanceSet | None,
    episodes: Iterable[tuple[str, Episode]],
) -> list[Finding]:
    """Why the draft may not be published under the strictest of the gates. Episodes come newest first."""
    findings: list[Finding] = []
    bounds = [gate.max_flipped_share for gate in gates if gate.max_flipped_share is not None]
    if any(gate.acceptance for gate in gates):
        episodes = list(episodes) if bounds else episodes
        findings += _acceptance_findings(draft, expected, episodes)
    if bounds and active is not None:
        findings += _flip_findings(min(bounds), draft, active, episodes)
    return findings


def _answers(logic: Logic, expected: AcceptanceSet, episodes: Iterable[tuple[str, Episode]]) -> Answers:
    require_resident(logic, "The draft")
    answers = Answers(logic, expected)
    for run_id, episode in episodes:
        answers.offer(run_id, Rerun(episode))
        if not answers.open:
            break
    return answers


def _acceptance_findings(
    draft: Logic, expected: AcceptanceSet | None, episodes: Iterable[tuple[str, Episode]]
) -> Iterator[Finding]:
    if expected is None:
        yield Finding(gate="acceptance", message="This app has no acceptance set to score the draft against.")
        return
    try:
        answers = _answers(draft, expected, episodes)
    except Invalid as refusal:
        yield Finding(gate="acceptance", message=refusal.message)
        return
    yield from (Finding(gate="acceptance", message=failure) for failure in answers.failures[:_LISTED])
    if answers.open:
        names = [case.subject_key or case.run_id or f"cases[{n}]" for n, case in answers.open.items()]
        message = f"{len(names)} of the cases cannot be scored, as no recent run holds them: "
        yield Finding(gate="acceptance", message=message + ", ".join(names[:_LISTED]) + ".")
    card = answers.scorecard()
    if card.evaluated and not card.passes:
        message = f"{len(card.mismatches)} of {card.evaluated} cases do not match, "
        message += f"more than the tolerance of {plain(card.tolerance)}."
        yield Finding(gate="acceptance", message=message, mismatches=card.mismatches[:_LISTED])


def _flip_findings(
    bound: Decimal, draft: Logic, active: Logic, episodes: Iterable[tuple[str, Episode]]
) -> Iterator[Finding]:
    try:
        diff = verdict_diff(active, draft, episodes)
    except Invalid as refusal:
        yield Finding(gate="max_flipped_share", message=refusal.message)
        return
    yield from (Finding(gate="max_flipped_share", message=warning) for warning in diff.warnings[:_LISTED])
    flipped, total = diff.summary.flipped_subjects, diff.summary.total_subjects
    if flipped > Fraction(bound) * total:
        message = f"{flipped} of {total} subjects flip, more than the share of {plain(bound)}."
        yield Finding(gate="max_flipped_share", message=message, flips=diff.flips[:_LISTED])
