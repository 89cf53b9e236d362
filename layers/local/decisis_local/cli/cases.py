"""The runs that an acceptance set is decided on: those of a file, and those that its cases bring."""

from functools import cache
from pathlib import Path

from decisis.core.compare.acceptance import AcceptanceSet
from decisis.core.compare.cases import CaseRun, own_runs
from decisis.core.compiler.logic import Logic
from decisis.core.engine.episode import Source
from decisis.core.refusals import Invalid
from decisis_local.cli.app_folder import table_file
from decisis_local.cli.episodes import Feed


def runs_of_file(expected: AcceptanceSet, place: Path, file: Path | None, feed: Feed) -> list[CaseRun]:
    """`place` is the set's file."""
    runs = [CaseRun(*run) for run in feed.runs(file)] if file else []
    for number, case in enumerate(expected.cases):
        if len(runs) > 1 and not (case.run_id or case.subject_key or case.input is not None):
            message = "each row is a run here, so a case needs expected_decision and a run_id such as row:0."
            raise Invalid("invalid_request", f"{place}: cases[{number}]: {message}")
    return runs


def runs_with_own_data(logic: Logic, app: Path, expected: AcceptanceSet, feed: Feed) -> list[CaseRun]:
    """A read that a case leaves out comes from `--read`, or else from its table in the app's folder."""

    @cache
    def source(name: str) -> Source | None:
        if name in feed.sources or (path := table_file(app, logic.reads[name])) is None:
            return feed.sources.get(name)
        return feed.source(logic.reads[name], path)

    return list(own_runs(logic, expected, feed.now, lambda read: source(read.name)))
