"""Mutation testing for an acceptance set: which small mistakes in the logic would it let through?"""

from collections.abc import Callable, Sequence
from typing import Any

from decisis.core.compare.acceptance import AcceptanceSet, Case, share, unless_null
from decisis.core.compare.cases import Answers, CaseRun
from decisis.core.compare.flips import Change, Side, changes
from decisis.core.compare.mutations import MAX_BREAKS, Break, breaks_of
from decisis.core.compare.rerun import Rerun, require_resident, variant
from decisis.core.compare.row_mutations import BreakKind
from decisis.core.compiler.logic import Logic
from decisis.core.language.values import as_json
from decisis.core.refusals import Conflict, Invalid
from decisis.core.shapes import Number, Shape


class Survivor(Shape):
    """A break that passes the set. `when` and `require` are the broken card's, and null if it was dropped.

    A break in a `let` or a parameter gives that whole key of `logic`, and the first card that it reaches.
    One in a table gives its name, the row's number, and the `rows` that take the place of that row.
    """

    rule_id: str
    kind: BreakKind
    change: str
    when: str | None
    require: str | None
    let: dict[str, str] | None = unless_null()
    params: dict[str, Any] | None = unless_null()
    decision: str | None = unless_null()
    table: str | None = unless_null()
    row: int | None = unless_null()
    rows: list[list[Any]] | None = unless_null()
    subject_key: str | None
    suggested_case: Case


class Strength(Shape):
    """`unobservable` breaks change nothing that a case on these runs could state; `score` omits them."""

    run_id: str
    run_ids: list[str]
    breaks: int
    caught: int
    unobservable: int
    score: Number | None
    survivors: list[Survivor]
    warnings: list[str]


def strength(
    logic: Logic,
    expected: AcceptanceSet,
    runs: Sequence[CaseRun],
    progress: Callable[[float], None] = lambda _: None,
) -> Strength:
    """`progress` is told what share of the work is done, and may refuse to go on."""
    require_resident(logic, "The version")
    trials = _Trials(logic, expected, runs)
    breaks = breaks_of(logic)
    tried, caught, survivors = 0, 0, []
    for done, mistake in enumerate(breaks[:MAX_BREAKS]):
        # The sound logic evaluated every card, and a break evaluates one.
        progress((len(logic.cards) + done) / (len(logic.cards) + min(len(breaks), MAX_BREAKS)))
        try:
            broken = variant(logic, **mistake.edit)
        except Invalid:
            continue  # It would be refused at save, so no set needs to catch it.
        tried += 1
        is_caught, case = trials.attempt(broken)
        caught += is_caught
        survivors += [_survivor(mistake, case)] if case else []
    observable = caught + len(survivors)
    count = f"{len(breaks)} or more" if logic.tables else len(breaks)
    capped = [f"Only {MAX_BREAKS} of {count} breaks were tried."] if len(breaks) > MAX_BREAKS else []
    return Strength(
        run_id=trials.runs[0][0].id,
        run_ids=[run.id for run, _ in trials.runs],
        breaks=tried,
        caught=caught,
        unobservable=tried - observable,
        score=share(caught, observable) if observable else None,
        survivors=survivors,
        warnings=trials.warnings + capped,
    )


class _Trials:
    """The set's runs as the sound logic decides them, to try one broken logic after another."""

    def __init__(self, logic: Logic, expected: AcceptanceSet, runs: Sequence[CaseRun]) -> None:
        self._logic, self._expected = logic, expected
        self._labelled = {case.subject_key for case in expected.cases}
        answers = Answers(logic, expected)
        self.runs: list[tuple[CaseRun, Rerun]] = []
        for run in runs:
            rerun = Rerun(run.episode)
            if answered := answers.offer(run, rerun):
                self.runs.append((run._replace(cases=answered), rerun))
        card = answers.scorecard()
        if not card.passes:
            where = f"on run {runs[0].id}" if len(runs) == 1 else "on its runs"
            message = f"The acceptance set does not pass {where}, so no break could be told from the logic."
            raise Conflict("acceptance_failed", " ".join([message, *answers.failures[:1]]))
        self._evaluated, self.warnings = card.evaluated, card.warnings

    def attempt(self, broken: Logic) -> tuple[bool, Case | None]:
        """Whether the set catches it, and if not, a case that would."""
        answers, telling = Answers(broken, self._expected), None
        for run, rerun in self.runs:
            branch = rerun.branch()
            answers.offer(run, branch)
            if answers.failures or not self._expected.tolerates(answers.mismatched, self._evaluated):
                return True, None
            if telling is None:
                sound = Side.of(self._logic, rerun.decide(self._logic))
                telling = self._telling_case(run, sound, Side.of(broken, branch.decide(broken)))
        return False, telling

    def _telling_case(self, run: CaseRun, sound: Side, broken: Side) -> Case | None:
        """A case that the sound logic meets and the broken one does not, on a new subject if there is one."""
        found = [(each.before, each) for each in changes(sound, broken) if each.before is not None]
        stated = [(at, each) for at, each in found if set(each.moved) - {"held", "acts"}]
        if not stated:
            return None
        at, change = min(stated, key=lambda pair: sound.keys[pair[0]] in self._labelled)
        first = self._expected.cases[(run.cases or [0])[0]]
        data = first.model_dump(include={"name", "input", "reads", "now"}) if first.input is not None else {}
        if sound.logic.batch:
            data["subject_key"] = sound.keys[at]
        elif not data:
            data["run_id"] = run.id
        return Case.model_construct(**data, **_expectations(sound, at, change))


def _expectations(sound: Side, at: int, change: Change) -> dict[str, Any]:
    ruling, batch = sound.rulings[at], sound.logic.batch
    stated: dict[str, Any] = {} if batch else {"expected_decision": ruling.decision}
    if batch or ("decision" not in change.moved and {"outcome", "auto"} & {*change.moved}):
        stated |= {"expected_outcome": ruling.outcome, "expected_auto": ruling.auto}
    if {"outcome", "auto"} & {*change.moved}:
        return stated
    if "decision" in change.moved:
        return stated | {"expected_decision": ruling.decision}
    moved = (name for name in sound.outputs if f"outputs.{name}" in change.moved)
    return stated | {"expected_outputs": {name: as_json(sound.outputs[name][at]) for name in moved}}


def _survivor(mistake: Break, case: Case) -> Survivor:
    card = mistake.card
    return Survivor(
        rule_id=card.id
        if card
        else mistake.table or ("decision" if "decision" in mistake.edit else "outputs"),
        kind=mistake.kind,
        change=mistake.change,
        when=card.when if card and not card.paused else None,
        require=card.require if card and not card.paused else None,
        let=mistake.edit.get("let"),
        params=mistake.edit.get("params"),
        decision=mistake.edit.get("decision"),
        table=mistake.table,
        row=mistake.row.row if mistake.row else None,
        rows=mistake.row.rows if mistake.row else None,
        subject_key=case.subject_key,
        suggested_case=case,
    )
