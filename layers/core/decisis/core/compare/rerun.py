"""Deciding a frozen episode again, under one logic after another."""

from dataclasses import replace
from operator import attrgetter
from typing import Any

from decisis.core.compare.flips import Side
from decisis.core.compiler.logic import Logic, compile_content
from decisis.core.engine.decide import Memo, Result, check_input, decide
from decisis.core.engine.episode import Episode
from decisis.core.refusals import Invalid, Refusal

_SOURCE = attrgetter("kind", "ref", "query", "parameters")


class Rerun:
    """One episode, with the work that its decisions have in common."""

    def __init__(self, episode: Episode) -> None:
        self._episode = episode
        self._memo = Memo()
        self._results: dict[Logic, Result] = {}
        self._accepted_by: dict[str, Any] | None = None
        self._unadjudicated: Rerun | None = None

    def decide(self, logic: Logic) -> Result:
        if logic not in self._results:
            if (contract := logic.content.input_contract) and contract != self._accepted_by:
                check_input(logic, self._episode, self._memo)
                self._accepted_by = contract
            self._results[logic] = decide(logic, self._episode, self._memo)
        return self._results[logic]

    def unadjudicated(self) -> "Rerun":
        """The episode without the adjudicator's answers, which only the version of the time could ask for."""
        if self._episode.adjudications and self._unadjudicated is None:
            self._unadjudicated = Rerun(replace(self._episode, adjudications=()))
        return self._unadjudicated or self

    def branch(self) -> "Rerun":
        """Starts from the work done so far. What it adds is freed with it, variant after variant."""
        branch = Rerun(self._episode)
        branch._memo, branch._accepted_by = self._memo.fork(), self._accepted_by
        branch._unadjudicated = self._unadjudicated and self._unadjudicated.branch()
        return branch


def require_resident(logic: Logic, who: str) -> None:
    if logic.content.mode == "external":
        message = f"{who} is in External mode: its decisions come from outside, so there is no logic to run."
        raise Invalid("external_mode", message)


def moved_reads(then: Logic, now: Logic) -> list[str]:
    """The reads that `now` would take from somewhere else, so that an episode of `then` lacks their rows."""
    return [
        name
        for name, read in now.reads.items()
        if name in then.reads and _SOURCE(read) != _SOURCE(then.reads[name])
    ]


def on_old_rows(who: str, name: str) -> str:
    return (
        f"{who} changes the source of the read '{name}', but is decided on the rows that the runs froze. "
        "Make a dry run to see it decide on the new ones."
    )


def variant(logic: Logic, **edits: Any) -> Logic:
    """The same content with some keys of its `logic` replaced."""
    return compile_content({**logic.document, "logic": {**logic.document["logic"], **edits}}, logic.semantics)


def side_of(result: Result) -> Side:
    outcomes, decisions, auto = (
        list(map(attrgetter(name), result.rulings)) for name in ("outcome", "decision", "auto")
    )
    return Side(result.keys, outcomes, decisions, auto, result.values)


def refusal_warning(who: str, run_id: str, refusal: Refusal) -> str:
    return f"{who} could not decide run {run_id}: {refusal.message}"
