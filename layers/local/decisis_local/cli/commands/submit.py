from pathlib import Path
from typing import Annotated, Any

import typer

from decisis import clock
from decisis.core.compiler.logic import Logic, compile_content
from decisis.core.engine.decide import check_input
from decisis.core.engine.episode import Episode
from decisis.core.refusals import Refusal, about
from decisis.core.verdicts import Summary
from decisis_local.cli import output, terminal
from decisis_local.cli.episodes import file_input
from decisis_local.cli.loading import file_bytes
from decisis_local.cli.options import AsJson, DataFile, Encoding
from decisis_local.cli.remote import Remote
from decisis_local.cli.row_inputs import RowInputs

Json = dict[str, Any]


def command(
    app: Annotated[str, typer.Argument(metavar="SLUG", help="The app's slug or id.")],
    file: DataFile,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Use the draft, with no effects.")] = False,
    idempotency_key: Annotated[
        str | None, typer.Option(help="With it, sending again makes no second run.")
    ] = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Run an app at DECISIS_URL on a file of any size, and follow each run to its end."""
    remote = Remote.from_environment()
    warnings: list[str] = []
    with terminal.console(stderr=True).status("Uploading") as status:

        def send(order: Json, key: str | None) -> Json:
            status.update("Reading")
            body = order | {"dry_run": dry_run, "idempotency_key": key}
            run = remote.follow(
                remote.call("POST", "apps", app, "runs", body=body),
                lambda progress: status.update(terminal.plain("{stage}: {rows:,} rows".format(**progress))),
            )
            if error := run["error"]:
                raise Refusal(error["reason"], f"Run {run['id']} {run['status']}: {error['message']}")
            warnings.extend(run["warnings"])
            return run

        logic = _single_decision_logic(remote, app, dry_run)
        inputs = _inputs(logic, file, encoding, warnings) if logic else None
        if isinstance(inputs, list):
            runs = []
            for number, each in enumerate(inputs):
                with about(f"row:{number}" + (f" (the {number:,} before it were run)" if number else "")):
                    runs.append(send({"input": each}, idempotency_key and f"{idempotency_key}:row:{number}"))
        elif inputs is None:
            upload = {"upload_id": remote.upload(file_bytes(file)), "file_name": file.name}
            runs = [send(upload | ({"encoding": encoding} if encoding else {}), idempotency_key)]
        else:
            runs = [send({"input": inputs}, idempotency_key)]
    if as_json:
        output.print_json({"runs": runs} if isinstance(inputs, list) else runs[0])
    elif isinstance(inputs, list):
        _print_rows(runs)
    else:
        _print_run(runs[0])
    output.print_warnings(warnings)


def _single_decision_logic(remote: Remote, app: str, dry_run: bool) -> Logic | None:
    """None for a batch app, and where the key may not read the app: the server then takes the file."""
    try:
        both = remote.call("GET", "apps", app, "logic")
        if (version := (dry_run and both["draft"]) or both["active"]) is None or version["subjects"]:
            return None
        return compile_content(remote.call("GET", "apps", app, "versions", version["version"])["content"])
    except Refusal as refusal:
        if refusal.reason == "unreachable":
            raise
        return None


def _inputs(logic: Logic, file: Path, encoding: str | None, warnings: list[str]) -> Json | list[Json] | None:
    """One run's input, or one for each row. None where the file is the table of a read."""
    read = next((read for read in logic.reads.values() if read.kind == "input"), None)
    found = file_input(file, read, RowInputs([logic]), encoding, warnings)
    # Every row is checked before the first is sent, so that a bad one does not leave half a file run.
    for number, each in enumerate(found if isinstance(found, list) else ()):
        with about(f"row:{number}"):
            check_input(logic, Episode(each, clock.now()))
    return found if isinstance(found, dict | list) else None


def _print_run(run: Json) -> None:
    if run["summary"]:
        output.print_summary(Summary.model_validate(run["summary"]))
    decision = f" Its decision is {run['decision']}." if run["decision"] else ""
    terminal.say(f"Run {run['id']} is {run['status']}.{decision}")


def _print_rows(runs: list[Json]) -> None:
    rows = (
        [f"row:{number}", run["id"], run["outcome"] or run["status"], run["decision"] or "-"]
        for number, run in enumerate(runs)
    )
    terminal.print_table(["Row", "Run", "Outcome", "Decision"], rows)
    terminal.say(f"{len(runs):,} rows were run, each by itself.")
