from pathlib import Path
from typing import Annotated

import typer

from decisis.files.export import verdicts_csv
from decisis_local.cli import output, terminal
from decisis_local.cli.deciding import FileVerdicts
from decisis_local.cli.episodes import Feed
from decisis_local.cli.loading import load_logic, refuse_overwriting
from decisis_local.cli.options import AppPath, AsJson, DataFile, Encoding, Now, Reads


def command(
    app: AppPath,
    file: DataFile,
    read: Reads = None,
    csv: Annotated[
        Path | None, typer.Option("--csv", metavar="OUT", help="Write every verdict as CSV.")
    ] = None,
    now: Now = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Decide a file and explain the verdicts."""
    refuse_overwriting(csv, [app, file, *(Path(pair.partition("=")[2]) for pair in read or ())])
    with terminal.working(f"Deciding {file}"):
        logic = load_logic(app)
        feed = Feed([logic], read, now, encoding)
        decided = FileVerdicts(logic, feed.runs(file))
        summary = decided.summary()
        if csv:
            csv.write_bytes(verdicts_csv(decided.subjects()))
    if as_json:
        verdicts = [verdict.model_dump() for verdict in decided.verdicts()]
        output.print_json({"summary": summary.model_dump(), "verdicts": verdicts})
    else:
        output.print_verdicts(decided.notable(output.SHOWN))
        output.print_summary(summary)
        if summary.subjects > output.SHOWN:
            terminal.say(f"{output.SHOWN} are shown; --csv and --json give them all.")
    output.print_warnings([*feed.warnings, *decided.warnings()])
