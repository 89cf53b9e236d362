from pathlib import Path
from typing import Annotated

from decisis.core.compare.strength import strength
from decisis.core.refusals import Invalid
from decisis_local.cli import output, terminal
from decisis_local.cli.episodes import Feed
from decisis_local.cli.loading import about, load_acceptance, load_logic
from decisis_local.cli.options import ACCEPTANCE, AppPath, AsJson, DataFile, Now, Reads


def command(
    app: AppPath,
    file: DataFile,
    acceptance: Annotated[Path, ACCEPTANCE],
    read: Reads = None,
    now: Now = None,
    as_json: AsJson = False,
) -> None:
    """List the small mistakes in the cards that an acceptance set would not catch."""
    with terminal.working("Breaking the cards"):
        logic, expected = load_logic(app), load_acceptance(acceptance)
        runs = Feed([logic], read, now).runs(file)
        with about(file):
            if len(runs) != 1:
                raise Invalid(
                    "invalid_input", f"strength is measured on one run, and the rows make {len(runs)}."
                )
            found = strength(logic, expected, *runs[0])
    (output.print_json if as_json else output.print_strength)(found)
