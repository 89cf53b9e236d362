from pathlib import Path
from typing import Annotated

import typer

from decisis.core.compare.cases import Answers
from decisis.core.compare.rerun import Rerun, require_resident
from decisis.core.compiler.logic import Logic
from decisis.core.refusals import Refusal, about
from decisis_local.cli import exits, output, terminal
from decisis_local.cli.app_folder import acceptance_file
from decisis_local.cli.cases import runs_of_file, runs_with_own_data
from decisis_local.cli.episodes import Feed
from decisis_local.cli.junit import junit_report
from decisis_local.cli.loading import load_acceptance, load_document, load_logic, refuse_overwriting
from decisis_local.cli.options import ACCEPTANCE, AppPath, AsJson, Encoding, Now, Reads


def command(
    app: AppPath,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="The data to score on.")] = None,
    acceptance: Annotated[Path | None, ACCEPTANCE] = None,
    junit: Annotated[Path | None, typer.Option(metavar="OUT", help="Write a JUnit report.")] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail on a skipped case or a table's finding.")
    ] = False,
    read: Reads = None,
    now: Now = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Compile an app, then score it against an acceptance set."""
    acceptance = acceptance or (acceptance_file(app) if file else _self_contained_set(app))
    if file and not acceptance:
        raise typer.BadParameter("FILE and --acceptance go together")
    refuse_overwriting(junit, [app, file, acceptance])
    try:
        with terminal.working(f"Checking {app}"):
            logic = load_logic(app)
            feed = Feed([logic], read, now, encoding) if acceptance else None
            answers = _answers(logic, app, file, acceptance, feed) if acceptance and feed else None
    except Refusal as refusal:
        if junit:
            junit.write_bytes(junit_report(str(app), [], refusal.message))
        raise
    card = answers and answers.scorecard()
    failure = "The acceptance set does not pass." if card and not card.passes else None
    if strict and answers and answers.open:
        failure = failure or f"These cases were skipped: {answers.unanswered()}."
    if strict and logic.table_findings:
        failure = failure or logic.table_findings[0].message
    if junit:
        junit.write_bytes(junit_report(str(app), answers.by_case() if answers else [], failure))
    if as_json:
        compiled = {"valid": True, "warnings": logic.warnings, "content_hash": logic.content_hash}
        findings = {"table_findings": [each.model_dump() for each in logic.table_findings]}
        output.print_json((card.model_dump() if card else compiled) | (findings if logic.tables else {}))
    elif card:
        output.print_scorecard(card)
    else:
        terminal.say(f"{app} compiles. Its content hash is {logic.content_hash}.")
    output.print_warnings([*logic.warnings, *(feed.warnings if feed else ())])
    if failure:
        if not card or card.passes:
            terminal.complain("error", failure)
        raise typer.Exit(exits.EXPECTATION_FAILED)


def _self_contained_set(app: Path) -> Path | None:
    """The folder's set, if some of its cases bring their data."""
    path = acceptance_file(app)
    document = load_document(path) if path else None
    cases = document.get("cases") if isinstance(document, dict) else None
    brings_data = isinstance(cases, list) and any(
        isinstance(case, dict) and "input" in case for case in cases
    )
    return path if brings_data else None


def _answers(logic: Logic, app: Path, file: Path | None, acceptance: Path, feed: Feed) -> Answers:
    require_resident(logic, "The app")
    expected = load_acceptance(acceptance)
    if file is None and all(case.input is None for case in expected.cases):
        raise typer.BadParameter("give a FILE, since no case of the set brings its own input")
    answers = Answers(logic, expected)
    for run in runs_of_file(expected, acceptance, file, feed):
        rerun = Rerun(run.episode)
        with about(run.id):
            rerun.decide(logic)  # A file that cannot be decided is a refusal, not a low score.
        answers.offer(run, rerun)
    for run in runs_with_own_data(logic, app, expected, feed):
        answers.offer(run, Rerun(run.episode))
    return answers
