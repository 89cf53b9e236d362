from pathlib import Path
from typing import Annotated

import typer

from decisis.core.compare.diff import verdict_diff
from decisis_local.cli import exits, output, terminal
from decisis_local.cli.episodes import Feed
from decisis_local.cli.loading import load_logic
from decisis_local.cli.options import AsJson, DataFiles, Encoding, Now, Reads


def command(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The baseline's manifest.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The candidate's manifest.")],
    files: DataFiles,
    read: Reads = None,
    now: Now = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Show which subjects two versions of an app decide differently."""
    with terminal.working("Comparing"):
        baseline, candidate = load_logic(old), load_logic(new)
        feed = Feed([candidate, baseline], read, now, encoding)
        diff = verdict_diff(baseline, candidate, feed.newest_first(files))
    (output.print_json if as_json else output.print_diff)(diff)
    output.print_warnings(feed.warnings)
    if not diff.is_whole:
        raise typer.Exit(exits.REFUSED)
