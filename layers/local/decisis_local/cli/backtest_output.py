"""A backtest's result, drawn for a terminal."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from rich.text import Text

from decisis.core import codec
from decisis.core.backtest.result import BacktestResult, BacktestSweep, Move, MovedSum, Segment
from decisis_local.cli.output import SHOWN, percent, print_warnings
from decisis_local.cli.terminal import plain, print_table, say


def print_backtest(result: BacktestResult) -> None:
    columns = _Columns(result)
    if result.moves:
        print_table(["From", "To", *columns.headers], map(columns.cells, result.moves))
    for name, segments in result.segments.items():
        _print_segments(name, segments, columns)
    if result.sweep:
        _print_sweep(result.sweep, columns)
    for line in _consequences(result):
        say(line)
    runs = f"{result.runs:,} run{'' if result.runs == 1 else 's'}"
    say(plain(f"{result.flipped:,} of {result.subjects:,} subjects flip over {runs}.", "bold"))
    print_warnings(result.warnings)


class _Columns:
    """Each sum is shown with the same number of decimal places throughout, and is never rounded."""

    def __init__(self, result: BacktestResult) -> None:
        moves = [*result.moves, *(m for each in result.segments.values() for s in each for m in s.moves)]
        self.labelled = any(move.labelled for move in moves)
        self.places: dict[str, int] = {}
        for move in moves:
            for name, total in move.sums.items():
                self.places[name] = max(self.places.get(name, 0), _places(total.before), _places(total.to))
        self.headers = ["Subjects", *self.places, *(["Labelled", "Bad"] if self.labelled else [])]

    def cells(self, move: Move) -> list[object]:
        sums = [self._moved(name, move.sums[name]) for name in self.places]
        labels = [move.labelled, move.bad] if self.labelled else []
        return [move.before, move.to, move.subjects, *sums, *labels]

    def amount(self, name: str, number: Decimal) -> Text:
        return _right(f"{number:,.{max(self.places.get(name, 0), _places(number))}f}")

    def _moved(self, name: str, total: MovedSum) -> Text:
        before, after = self.amount(name, total.before), self.amount(name, total.to)
        return after if total.before == total.to else _right(f"{before} -> {after}")


def _print_segments(name: str, segments: Sequence[Segment], columns: _Columns) -> None:
    rows = [
        [_segment(each.value), *columns.cells(move)]
        for each in segments
        for move in each.moves
        if move.before != move.to or any(total.before != total.to for total in move.sums.values())
    ]
    if rows:
        print_table([name, "From", "To", *columns.headers], rows[:SHOWN])
    if len(rows) > SHOWN:
        say(f"{len(rows) - SHOWN:,} more moves by {name} are in --json.")


def _print_sweep(sweep: BacktestSweep, columns: _Columns) -> None:
    rows = []
    for point in sweep.points:
        for decision, subjects in sorted(point.decisions.items()):
            sums = [columns.amount(name, point.sums[name][decision].sum) for name in columns.places]
            labels = [point.labels[decision].labelled, point.labels[decision].bad] if columns.labelled else []
            rows.append([_right(codec.plain(point.value)), point.flipped, decision, subjects, *sums, *labels])
    print_table([sweep.param, "Flips", "Decision", *columns.headers], rows)


def _consequences(result: BacktestResult) -> Iterator[str]:
    for name, count in result.acts.items():
        if count.before != count.to:
            yield f"The act '{name}' fires for {count.to:,} subjects instead of {count.before:,}."
    if (reviews := result.reviews).before != reviews.to:
        yield f"{reviews.to:,} subjects wait for a person instead of {reviews.before:,}."
    if (agreement := result.agreement).rate is not None:
        settled = (
            f"settles {agreement.reviewed - agreement.still_held:,} of the {agreement.reviewed:,} subjects"
        )
        yield f"The candidate {settled} that people decided, {percent(agreement.rate)} of them as they did."


def _segment(value: object) -> str:
    return (
        "(unknown)" if value is None else value if isinstance(value, str) else codec.canonical(value).decode()
    )


def _places(number: Decimal) -> int:
    """Sums are mostly money, so 12.5 is shown as 12.50."""
    places = len(codec.plain(number).partition(".")[2])
    return 2 if places == 1 else places


def _right(text: str) -> Text:
    return Text(text, justify="right")
