from pathlib import Path
from typing import Annotated

import typer

from decisis.core.compare.strength import strength
from decisis.core.refusals import about
from decisis_local.cli import output, terminal
from decisis_local.cli.cases import runs_of_file, runs_with_own_data
from decisis_local.cli.episodes import Feed
from decisis_local.cli.loading import load_acceptance, load_logic
from decisis_local.cli.options import ACCEPTANCE, AppPath, AsJson, Encoding, Now, Reads


def command(
    app: AppPath,
    acceptance: Annotated[Path, ACCEPTANCE],
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="The data to try them on.")] = None,
    read: Reads = None,
    now: Now = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """List the small mistakes in the logic that an acceptance set would not catch."""
    with terminal.working("Breaking the logic"):
        logic, expected = load_logic(app), load_acceptance(acceptance)
        feed = Feed([logic], read, now, encoding)
        runs = runs_of_file(expected, acceptance, file, feed) + runs_with_own_data(logic, app, expected, feed)
        with about(file or acceptance):
            found = strength(logic, expected, runs)
    (output.print_json if as_json else output.print_strength)(found)
    output.print_warnings(feed.warnings)
