from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from decisis import clock
from decisis.core.backtest.plan import compile_plan
from decisis.core.backtest.selection import FlipSelection
from decisis.core.compare.diff import verdict_diff
from decisis.core.compare.rerun import moved_reads
from decisis.facts.flips import opened
from decisis_local.cli import exits, output, questions, terminal
from decisis_local.cli.backtest_output import print_backtest
from decisis_local.cli.episodes import Feed, named_files
from decisis_local.cli.file_backtest import backtest_files
from decisis_local.cli.loading import load_logic, refuse_overwriting
from decisis_local.cli.options import AsJson, DataFiles, Encoding, Now, Reads


def command(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The baseline's manifest.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The candidate's manifest.")],
    files: DataFiles,
    sums: questions.Sums = None,
    segments: questions.Segments = None,
    labels: Annotated[Path | None, typer.Option(metavar="FILE", help="A table of later outcomes.")] = None,
    label_key: questions.LabelKey = None,
    bad: questions.Bad = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Leave out files last changed before.")
    ] = None,
    count: questions.Count = None,
    swept: questions.Swept = None,
    flips: questions.FlipsOut = None,
    read: Reads = None,
    new_read: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=FILE", help="Rows that only the candidate reads. Repeatable."),
    ] = None,
    now: Now = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Show which subjects two versions of an app decide differently, and with --sum how much moves."""
    question = questions.question_of(sums, segments, (labels, label_key, bad), count, swept)
    file_format = flips and questions.flips_format(flips)
    refuse_overwriting(
        flips,
        [*files, labels, *(Path(each.partition("=")[2]) for each in [*(read or ()), *(new_read or ())])],
    )
    if since:
        first = questions.moment(since, "--since")
        files = [
            each for each in files if clock.stamp(datetime.fromtimestamp(each.stat().st_mtime, UTC)) >= first
        ]
    baseline, candidate = load_logic(old), load_logic(new)
    # The rows of a read that the candidate adds are no concern of the baseline, so they can go to both.
    added = [each for each in new_read or () if each.partition("=")[0] not in baseline.reads]
    feed = Feed([candidate, baseline], [*(read or ()), *added], now, encoding)
    if not (sums or segments or labels or count or swept or flips or new_read):
        with terminal.working("Comparing"):
            diff = verdict_diff(baseline, candidate, feed.newest_first(files))
        (output.print_json if as_json else output.print_diff)(diff)
        return _end(feed, is_whole=diff.is_whole)
    with terminal.working("Comparing"):
        on_old_rows = set(moved_reads(baseline, candidate)) - {
            each.partition("=")[0] for each in new_read or ()
        }
        plan = compile_plan(baseline, candidate, question)
        changed = named_files([each for each in new_read or () if each not in added], candidate.reads)
        result, flipped = backtest_files(
            plan, feed, files, {r.name: feed.source(r, path) for r, path in changed}, labels
        )
        if flips:
            with opened(flipped, question) as found:
                flips.write_bytes((found.csv if file_format == "csv" else found.parquet)(FlipSelection()))
    if as_json:
        terminal.print_json({"status": "completed", "result": result.model_dump()})
    else:
        print_backtest(result)
    return _end(feed, is_whole=not (result.undecided_runs or on_old_rows))


def _end(feed: Feed, *, is_whole: bool) -> None:
    output.print_warnings(feed.warnings)
    if not is_whole:
        raise typer.Exit(exits.REFUSED)
