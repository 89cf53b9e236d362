"""The demo's steps, drawn for a terminal."""

from collections.abc import Callable, Iterable
from typing import Any

from decisis.core.backtest.result import BacktestResult
from decisis.core.compare.acceptance import Scorecard
from decisis.core.compare.diff import VerdictDiff
from decisis.core.proof.verification import Proof
from decisis.core.verdicts import Verdict
from decisis_local.cli import output
from decisis_local.cli.backtest_output import print_backtest
from decisis_local.cli.proof import print_proof
from decisis_local.cli.terminal import plain, print_table, say
from decisis_local.demo.story import Step

_COUNTS = ("subjects", "passed", "failed", "indeterminate")

_DRAW: dict[str, Callable[[Any], None]] = {
    "draft": lambda logic: print_table(
        ["Card", "Requires"], ([c["id"], c["require"]] for c in logic["cards"])
    ),
    "dry_run": lambda page: output.print_verdicts(map(Verdict.model_validate, page["verdicts"])),
    "acceptance": lambda card: output.print_scorecard(Scorecard.model_validate(card)),
    "runs": lambda runs: print_table(
        ["Run", *map(str.capitalize, _COUNTS)],
        ([run["id"], *(run["summary"][n] for n in _COUNTS)] for run in runs),
    ),
    "replay": lambda replay: say("{same} of {replayed} runs decide the same.".format(**replay["summary"])),
    "diff": lambda diff: output.print_diff(VerdictDiff.model_validate(diff)),
    "backtest": lambda backtest: print_backtest(BacktestResult.model_validate(backtest["result"])),
    "proof": lambda proof: print_proof(Proof.model_validate(proof)),
}


def narrate(story: Iterable[Step]) -> None:
    for number, step in enumerate(story, 1):
        say()
        say(plain(f"{number}. {step.says}", "bold cyan"))
        _DRAW[step.name](step.shown)
    say()
    say("Next: `decisis serve --demo` shows this in the console; `decisis init DIR` starts your own app.")
