from pathlib import Path
from typing import Annotated, Any

import typer

from decisis.core.backtest.result import BacktestResult
from decisis.core.refusals import Refusal
from decisis_local.cli import exits, questions, terminal, waiting
from decisis_local.cli.backtest_output import print_backtest
from decisis_local.cli.loading import load_logic
from decisis_local.cli.options import AsJson
from decisis_local.cli.remote import Remote


def command(
    slug: Annotated[str, typer.Argument(metavar="SLUG", help="The app's slug or id.")],
    app: Annotated[
        Path | None, typer.Argument(metavar="[APP]", help="A manifest or its folder, in place of the draft.")
    ] = None,
    sums: questions.Sums = None,
    segments: questions.Segments = None,
    labels: Annotated[
        str | None, typer.Option(metavar="TABLE", help="A reference table of later outcomes.")
    ] = None,
    label_key: questions.LabelKey = None,
    bad: questions.Bad = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="The first day, or days like 90d.")
    ] = None,
    count: questions.Count = None,
    swept: questions.Swept = None,
    flips: questions.FlipsOut = None,
    as_json: AsJson = False,
) -> None:
    """Compare a draft with the active version over all history at DECISIS_URL, and show what moves."""
    question = questions.question_of(sums, segments, (labels, label_key, bad), count, swept)
    body: dict[str, Any] = question.model_dump(exclude_none=True)
    file_format = flips and questions.flips_format(flips)
    if since:
        body["window"] = {"from": questions.moment(since, "--since")}
    if app:
        body["content"] = load_logic(app).document
    remote = Remote.from_environment()
    started = remote.call("POST", "apps", slug, "backtests", body=body)
    try:
        backtest = waiting.ended(remote, slug, started["id"])
    except KeyboardInterrupt:
        remote.call("POST", "apps", slug, "backtests", started["id"], "cancel")
        raise
    if backtest["status"] != "completed":
        error = backtest["error"] or {"reason": "backtest_not_completed", "message": "Someone cancelled it."}
        raise Refusal(error["reason"], f"Backtest {backtest['id']} did not complete: {error['message']}")
    if flips:
        flips.write_bytes(
            remote.download("apps", slug, "backtests", backtest["id"], "flips", format=file_format)
        )
    if as_json:
        terminal.print_json(backtest)
    else:
        print_backtest(BacktestResult.model_validate(backtest["result"]))
    if backtest["result"]["undecided_runs"]:
        raise typer.Exit(exits.REFUSED)
