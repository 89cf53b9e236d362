"""Deciding the cases of an acceptance set again, each on its run or on its own data."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from decisis.core.compare.acceptance import AcceptanceSet, Case, Scorecard, scorecard
from decisis.core.compare.rerun import Rerun, refusal_warning, require_resident
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Read
from decisis.core.engine.episode import Episode, Source
from decisis.core.refusals import Refusal
from decisis.core.tabular.table import Table
from decisis.core.verdicts import Subject

_NAMED = 100


class CaseRun(NamedTuple):
    """An episode that cases are decided on."""

    id: str
    """The run's, or the name of the case that brings the data."""
    episode: Episode
    cases: Sequence[int] | None = None
    """Their positions in the set. None offers it to every case that has no data and no answer yet."""


def own_runs(
    logic: Logic, expected: AcceptanceSet, now: str, table: Callable[[Read], Source | None]
) -> Iterator[CaseRun]:
    """A run for each case that brings its data. `table` gives the rows of a read that a case leaves out."""
    for position, case in enumerate(expected.cases):
        if case.input is None:
            continue
        given = {
            name: Source(Table.of_rows(rows), f"input:{name}") for name, rows in (case.reads or {}).items()
        }
        left_out = (
            read for name, read in logic.reads.items() if name not in given and name not in case.input
        )
        found = {read.name: source for read in left_out if (source := table(read))}
        yield CaseRun(case.name or "", Episode(case.input, case.now or now, found | given), [position])


class Answers:
    """For each case, the subject that a logic makes of it."""

    def __init__(self, logic: Logic, expected: AcceptanceSet) -> None:
        self._logic, self._expected = logic, expected
        self.open = dict(enumerate(expected.cases))
        self.failures: list[str] = []
        self.mismatched = 0
        self._found: dict[int, Subject] = {}
        self._runs: list[str] = []

    def offer(self, run: CaseRun, rerun: Rerun) -> list[int]:
        """Decide the run, and answer the cases whose subject it holds. Returns their positions."""
        if not (cases := self._waiting_for(run)):
            return []
        own_data = any(case.input is not None for case in cases.values())
        try:
            result = rerun.decide(self._logic)
        except Refusal as refusal:
            of_case = f"The logic could not decide the case '{run.id}': {refusal.message}"
            self.failures.append(of_case if own_data else refusal_warning("The logic", run.id, refusal))
            return []
        positions = {key: position for position, key in enumerate(result.keys)}
        answered = []
        for number, case in cases.items():
            if (position := self._position(case, positions)) in result.erased:
                problem = f"The case {case.label(number)} rests on a cell that was erased from run {run.id}"
                self.failures.append(f"{problem}. Remove the case, or give it another run.")
            elif position is not None:
                self._found[number] = subject = result.subjects[position]
                self.mismatched += not case.is_met_by(subject)
                answered.append(number)
                del self.open[number]
        self._runs += [run.id] if answered and not own_data else []
        return answered

    def by_case(self) -> list[tuple[Case, Subject | None]]:
        return [(case, self._found.get(number)) for number, case in enumerate(self._expected.cases)]

    def unanswered(self) -> str:
        """The names of the cases that no run answered."""
        names = [case.label(number) for number, case in self.open.items()]
        more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
        return ", ".join(names[:_NAMED]) + more

    def scorecard(self) -> Scorecard:
        """It names a run only if that one answered every case that rests on a run."""
        found = [subject for _, subject in self.by_case()]
        card = scorecard(self._expected, self._runs[0] if len(self._runs) == 1 else None, found)
        card.passes = card.passes and not self.failures
        card.warnings += self.failures[:_NAMED]
        if self.open:
            card.warnings.append(f"Skipped, as no data holds them: {self.unanswered()}.")
        card.warnings += [
            f"The case '{case.name}' has rows for '{name}', and the app has no such read."
            for case in self._expected.cases
            for name in case.reads or ()
            if name not in self._logic.reads
        ][:_NAMED]
        return card

    def _waiting_for(self, run: CaseRun) -> dict[int, Case]:
        if run.cases is None:
            return {number: case for number, case in self.open.items() if case.applies_to(run.id)}
        return {number: self.open[number] for number in run.cases if number in self.open}

    def _position(self, case: Case, positions: dict[str | None, int]) -> int | None:
        if case.subject_key is None and (
            not self._logic.batch or (case.input is not None and len(positions) == 1)
        ):
            return 0
        if case.input is not None and case.subject_key not in positions:
            problem = f"no subject '{case.subject_key}'" if case.subject_key else f"{len(positions)} subjects"
            self.failures.append(
                f"The data of the case '{case.name}' holds {problem}. Name one in subject_key."
            )
        return positions.get(case.subject_key)


def answer_cases(logic: Logic, expected: AcceptanceSet, runs: Iterable[CaseRun]) -> Answers:
    require_resident(logic, "The draft")
    answers = Answers(logic, expected)
    for run in runs:
        answers.offer(run, Rerun(run.episode))
        if not answers.open:
            break
    return answers
