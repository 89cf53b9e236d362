"""The core's answers, drawn for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from rich.text import Text

from decisis.core import codec
from decisis.core.compare.acceptance import Scorecard
from decisis.core.compare.diff import VerdictDiff
from decisis.core.compare.strength import Strength
from decisis.core.verdicts import Summary, TableCounts, Verdict
from decisis_local.cli.terminal import complain, plain, print_json, print_table, say

__all__ = [
    "SHOWN",
    "percent",
    "print_diff",
    "print_json",
    "print_scorecard",
    "print_strength",
    "print_summary",
    "print_verdicts",
    "print_warnings",
]

SHOWN = 20
_DEAD_ROWS = 10
_COLOURS = {"passed": "green", "failed": "red", "indeterminate": "yellow"}


def percent(share: Decimal | None) -> str:
    return "-" if share is None else f"{codec.plain(round(share * 100, 1))}%"


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in dict.fromkeys(warnings):
        complain("warning", warning)


def print_summary(summary: Summary) -> None:
    if summary.rules:
        print_table(
            ["Card", "Passed", "Failed", "Indeterminate", "Not applicable"],
            ([r.rule_id, r.passed, r.failed, r.indeterminate, r.not_applicable] for r in summary.rules),
        )
    print_table_counts(summary.tables)
    if summary.decisions:
        print_table(["Decision", "Subjects"], map(list, summary.decisions.items()))
    say(
        plain(f"{_counted(summary.subjects, 'subject')}: ", "bold"),
        plain(f"{summary.passed} passed ({summary.auto} auto), ", "green"),
        plain(f"{summary.failed} failed, ", "red"),
        plain(f"{summary.indeterminate} indeterminate", "yellow"),
    )


def print_table_counts(tables: Sequence[TableCounts]) -> None:
    if tables:
        print_table(
            ["Table", "Hits", "No match", "Undecided", "Rows never hit"],
            ([t.table, sum(t.hits.values()), t.unmatched, t.undecided, _never_hit(t)] for t in tables),
        )


def _never_hit(counts: TableCounts) -> str:
    dead = [str(row) for row in range(1, counts.rows + 1) if str(row) not in counts.hits]
    return ", ".join(dead[:_DEAD_ROWS]) + (
        f" and {len(dead) - _DEAD_ROWS:,} more" if dead[_DEAD_ROWS:] else ""
    )


def print_verdicts(verdicts: Iterable[Verdict]) -> None:
    rows = [
        [each.subject_key or "input", _outcome(each.outcome), each.decision, Text("\n").join(_why(each))]
        for each in verdicts
    ]
    if rows:
        print_table(["Subject", "Outcome", "Decision", "Why"], rows)


def print_diff(diff: VerdictDiff) -> None:
    if diff.flips:
        print_table(
            ["Run", "Subject", "From", "To", "Changed"],
            (
                [
                    f.run_id,
                    f.subject_key or "-",
                    _outcome(f.from_outcome),
                    _outcome(f.to_outcome),
                    ", ".join(f.changed),
                ]
                for f in diff.flips[:SHOWN]
            ),
        )
    if diff.rule_deltas:
        print_table(
            ["Card", "Passes", "Fails"],
            (
                [d.rule_id, f"{d.passes_before} -> {d.passes_after}", f"{d.fails_before} -> {d.fails_after}"]
                for d in diff.rule_deltas
            ),
        )
    flipped, total = diff.summary.flipped_subjects, _counted(diff.summary.total_subjects, "subject")
    shown = f" The first {SHOWN} are shown." if flipped > SHOWN else ""
    say(plain(f"{flipped} of {total} flip over {_counted(diff.runs_compared, 'run')}.", "bold"), shown)
    print_warnings(diff.warnings)


def print_scorecard(card: Scorecard) -> None:
    if card.mismatches:
        print_table(
            ["Subject", "Expected", "Actual", "Note"],
            ([m.label, *m.in_words(), m.note or ""] for m in card.mismatches),
        )
    say(
        plain("PASS", "bold green") if card.passes else plain("FAIL", "bold red"),
        f" {card.matched} of {_counted(card.evaluated, 'case')} match, {card.skipped} skipped.",
        f" Score {percent(card.score)}, tolerance {percent(card.tolerance)}.",
    )
    print_warnings(card.warnings)


def print_strength(found: Strength) -> None:
    if found.survivors:
        print_table(
            ["Card", "Break that the set misses", "Subject that would catch it"],
            ([each.rule_id, each.change, each.subject_key or found.run_id] for each in found.survivors),
        )
    observable = _counted(found.breaks - found.unobservable, "break")
    say(
        plain(f"The set catches {found.caught} of {observable} ({percent(found.score)}).", "bold"),
        f" {found.unobservable} more change no verdict on this data." if found.unobservable else "",
    )
    print_warnings(found.warnings)


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _outcome(outcome: str) -> Text:
    return plain(outcome, _COLOURS.get(outcome, ""))


def _why(verdict: Verdict) -> Iterator[Text]:
    for rule in verdict.rules:
        if rule.outcome in ("failed", "indeterminate"):
            yield plain(f"{rule.rule_id}: {rule.explanation}")
    yield from (plain(f"{each.table}: {each.explanation}") for each in verdict.tables if each.reason)
    if verdict.blocked_by:
        yield plain(f"blocked by {', '.join(verdict.blocked_by)}")
    if verdict.outputs:
        outputs = (f"{name} = {codec.canonical(value).decode()}" for name, value in verdict.outputs.items())
        yield plain(", ".join(outputs), "dim")
