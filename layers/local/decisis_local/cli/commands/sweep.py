from pathlib import Path
from typing import Annotated

import typer

from decisis.core.compare.sweep import SweepRequest, sweep
from decisis.core.shapes import validate
from decisis_local.cli import exits, output, terminal
from decisis_local.cli.cases import runs_with_own_data
from decisis_local.cli.chart import print_sweep
from decisis_local.cli.episodes import Feed
from decisis_local.cli.loading import load_acceptance, load_logic
from decisis_local.cli.options import ACCEPTANCE, AppPath, AsJson, DataFiles, Encoding, Now, Reads
from decisis_local.cli.questions import number


def command(
    app: AppPath,
    files: DataFiles,
    param: Annotated[str, typer.Option(metavar="NAME", help="A name in logic.params.")],
    values: Annotated[str | None, typer.Option(metavar="A,B,C", help="The values to try.")] = None,
    start: Annotated[str | None, typer.Option("--from", metavar="NUMBER", help="The first value.")] = None,
    to: Annotated[str | None, typer.Option(metavar="NUMBER", help="The last value.")] = None,
    steps: Annotated[int, typer.Option(help="How many values, from first to last.")] = 11,
    acceptance: Annotated[Path | None, ACCEPTANCE] = None,
    read: Reads = None,
    now: Now = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Chart the verdicts as one parameter moves."""
    if values and not (start or to):
        request = validate(SweepRequest, {"param": param, "values": list(map(number, values.split(",")))})
    elif start and to and not values:
        request = validate(
            SweepRequest, {"param": param, "from": number(start), "to": number(to), "steps": steps}
        )
    else:
        raise typer.BadParameter("give either --values, or --from and --to")
    with terminal.working(f"Sweeping {param}"):
        logic, expected = load_logic(app), load_acceptance(acceptance) if acceptance else None
        feed = Feed([logic], read, now, encoding)
        own = runs_with_own_data(logic, app, expected, feed) if expected else []
        swept = sweep(logic, request, feed.newest_first(files), expected, own_runs=own)
    (terminal.print_json if as_json else print_sweep)(swept)
    output.print_warnings(feed.warnings)
    if swept.warnings:
        raise typer.Exit(exits.REFUSED)
