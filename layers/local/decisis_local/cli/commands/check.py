from pathlib import Path
from typing import Annotated

import typer

from decisis.core.compare.gate import Answers
from decisis.core.compare.rerun import Rerun, require_resident
from decisis.core.compiler.logic import Logic
from decisis.core.refusals import Invalid, Refusal
from decisis_local.cli import exits, output, terminal
from decisis_local.cli.episodes import Feed
from decisis_local.cli.junit import junit_report
from decisis_local.cli.loading import about, load_acceptance, load_logic, refuse_overwriting
from decisis_local.cli.options import ACCEPTANCE, AppPath, AsJson, Now, Reads


def command(
    app: AppPath,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="The data to score on.")] = None,
    acceptance: Annotated[Path | None, ACCEPTANCE] = None,
    junit: Annotated[Path | None, typer.Option(metavar="OUT", help="Write a JUnit report.")] = None,
    read: Reads = None,
    now: Now = None,
    as_json: AsJson = False,
) -> None:
    """Compile an app, then score it against an acceptance set."""
    if (file is None) != (acceptance is None):
        raise typer.BadParameter("FILE and --acceptance go together")
    refuse_overwriting(junit, [app, file, acceptance])
    try:
        with terminal.working(f"Checking {app}"):
            logic = load_logic(app)
            answers = _answers(logic, file, acceptance, read, now) if file and acceptance else None
    except Refusal as refusal:
        if junit:
            junit.write_bytes(junit_report(str(app), [], refusal.message))
        raise
    card = answers and answers.scorecard()
    failure = "The acceptance set does not pass." if card and not card.passes else None
    if junit:
        junit.write_bytes(junit_report(str(app), answers.by_case() if answers else [], failure))
    if as_json:
        output.print_json(
            card or {"valid": True, "warnings": logic.warnings, "content_hash": logic.content_hash}
        )
    elif card:
        output.print_scorecard(card)
    else:
        terminal.say(f"{app} compiles. Its content hash is {logic.content_hash}.")
    output.print_warnings(logic.warnings)
    if failure:
        raise typer.Exit(exits.EXPECTATION_FAILED)


def _answers(logic: Logic, file: Path, acceptance: Path, read: list[str] | None, now: str | None) -> Answers:
    require_resident(logic, "The app")
    expected, runs = load_acceptance(acceptance), Feed([logic], read, now).runs(file)
    for number, case in enumerate(expected.cases):
        if len(runs) > 1 and case.run_id is None:
            message = "each row is a run here, so a case needs expected_decision and a run_id such as row:0."
            raise Invalid("invalid_request", f"{acceptance}: cases[{number}]: {message}")
    answers = Answers(logic, expected)
    for run_id, episode in runs:
        rerun = Rerun(episode)
        with about(run_id):
            rerun.decide(logic)  # A file that cannot be decided is a refusal, not a low score.
        answers.offer(run_id, rerun)
    return answers
