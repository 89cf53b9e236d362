"""Deciding a frozen episode again, under one logic after another."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import Any

from decisis.core.compiler.logic import Logic, compile_content
from decisis.core.content.models import Read
from decisis.core.engine.decide import Memo, Result, check_input, decide
from decisis.core.engine.episode import Episode, Source
from decisis.core.refusals import Invalid, Refusal

TABLE_KINDS = ("reference_table", "data_product")

_SOURCE = attrgetter("kind", "ref", "version", "query", "parameters")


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


def with_tables(frozen: Episode, then: Logic, now: Logic, table: Callable[[Read], Source | None]) -> Episode:
    """An episode of `then`, with the rows of the tables that `now` adds or takes from somewhere else.

    The episode itself where there are none. A table that `table` does not find is left without rows.
    """
    renewed = renewed_tables(then, now)
    if not renewed:
        return frozen
    kept = {name: source for name, source in frozen.reads.items() if name not in renewed}
    found = {name: source for name in renewed if (source := table(now.reads[name]))}
    return replace(frozen, reads=kept | found)


@lru_cache(maxsize=64)
def renewed_tables(then: Logic, now: Logic) -> list[str]:
    """The table reads that `now` adds, or takes from another table or version."""
    names = [*moved_reads(then, now), *(name for name in now.reads if name not in then.reads)]
    return [name for name in names if now.reads[name].kind in TABLE_KINDS]


def left_out(pruned_runs: int) -> list[str]:
    """A warning, if there are any."""
    counted = "1 run was pruned, and is" if pruned_runs == 1 else f"{pruned_runs:,} runs were pruned, and are"
    return [f"{counted} left out."] if pruned_runs else []


def on_old_rows(who: str, name: str) -> str:
    return (
        f"{who} changes the source of the read '{name}', but is decided on the rows that the runs froze. "
        "A backtest decides on the new rows of a table, and a dry run on those of any source."
    )


def variant(logic: Logic, **edits: Any) -> Logic:
    """The same content with some keys of its `logic` replaced."""
    return compile_content({**logic.document, "logic": {**logic.document["logic"], **edits}}, logic.semantics)


def refusal_warning(who: str, run_id: str, refusal: Refusal) -> str:
    return f"{who} could not decide run {run_id}: {refusal.message}"
