"""Adding facts up to a backtest's result."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from decisis.core import codec
from decisis.core.backtest.facts import has_tables, measure_columns
from decisis.core.backtest.notes import Notes
from decisis.core.backtest.plan import Plan
from decisis.core.backtest.result import (
    ABSENT,
    Agreement,
    BacktestResult,
    CardCounts,
    Move,
    MovedCard,
    MovedCount,
    MovedSum,
    MovedTable,
    Segment,
)
from decisis.core.backtest.table_facts import HIT_COLUMNS, counted_hits
from decisis.core.compare.acceptance import share
from decisis.core.compiler.logic import Logic
from decisis.core.verdicts import RULE_OUTCOMES
from decisis.facts import counted
from decisis.facts.database import Database, database, literal
from decisis.facts.flips import MAX_FLIPS, flips_file
from decisis.facts.numbers import Numbers
from decisis.facts.sweep_totals import sweep_totals

MAX_SEGMENTS = 2000
_SEGMENT_BYTES = 2_000_000
"""For all segments together, so that a result fits an answer."""


class Totals(NamedTuple):
    result: BacktestResult
    flips: bytes
    """A Parquet file."""


def totals(
    plan: Plan,
    files: Iterable[bytes],
    notes: Notes,
    labels: Iterable[counted.Label] = (),
    reviewed: Iterable[counted.Reviewed] = (),
) -> Totals:
    """`notes` is read after `files`, so going through those may fill it."""
    with database() as db:
        counted.load(db, plan, files, labels, reviewed)
        return Totals(_Adder(db, plan).result(notes), flips_file(db, plan.question))


class _Adder:
    def __init__(self, db: Database, plan: Plan) -> None:
        self._db, self._plan = db, plan
        columns = measure_columns(plan)
        self._numbers = [
            Numbers.in_columns(db, "facts", [column for column in columns if column.endswith(f"_sum{n}")])
            for n in range(len(plan.sums))
        ]
        self._warnings: list[str] = []

    def result(self, notes: Notes) -> BacktestResult:
        plan = self._plan
        [(_, subjects, flipped, moves)] = self._grouped("'null'") or [("null", 0, 0, [])]
        before, after = self._cards("from", plan.baseline.logic), self._cards("to", plan.candidate.logic)
        cards = {each.id: each.card for side in (plan.baseline, plan.candidate) for each in side.logic.cards}
        acts, reviews = self._acts_and_reviews()
        segments = {name: self._segments(name, f"segment{n}") for n, name in enumerate(plan.question.by)}
        self._check(moves, subjects, flipped)
        [(erased,)] = self._db.rows("SELECT count(*) FROM erased")
        if erased:
            self._warnings.append(f"{erased:,} of the subjects read an erased cell, and are left out.")
        return BacktestResult(
            runs=notes.runs,
            subjects=subjects,
            flipped=flipped,
            erased=erased,
            moves=moves,
            segments=segments,
            rules=[
                MovedCard(
                    rule_id=rule, name=card.sentence or rule, before=before.get(rule), to=after.get(rule)
                )
                for rule, card in cards.items()
            ],
            tables=self._tables() if has_tables(plan) else [],
            acts=acts,
            reviews=reviews,
            agreement=self._agreement(),
            sweep=sweep_totals(self._db, plan, self._numbers) if plan.points else None,
            undecided_runs=notes.by_one_side + notes.by_neither,
            undecided=notes.undecided,
            warnings=[*notes.warnings, *plan.warnings, *self._warnings],
        )

    def _grouped(self, value: str, among: str = "") -> list[tuple[str, int, int, list[Move]]]:
        """For each value its subjects, flips and moves. Those with the most flips come first."""
        sums = ""
        for n, numbers in enumerate(self._numbers):
            lacks = (
                f"({end}_sum{n} IS NULL AND {end}_outcome <> {literal(ABSENT)})" for end in ("from", "to")
            )
            sums += f", {numbers.sum(f'from_sum{n}')}, {numbers.sum(f'to_sum{n}')}"
            sums += f", count(*) FILTER ({' OR '.join(lacks)})"
        rows = self._db.rows(f"""
            SELECT {value} AS value, count(changed), from_decision, to_decision, count(*), count(bad),
                count(*) FILTER (bad) {sums}
            FROM counted {among} GROUP BY value, from_decision, to_decision
            ORDER BY value, from_decision = to_decision, from_decision, to_decision
        """)
        groups = [(each, list(own)) for each, own in groupby(rows, lambda row: row[0])]
        found = [
            (
                each,
                sum(row[4] for row in own),
                sum(row[1] for row in own),
                [self._move(row[2:]) for row in own],
            )
            for each, own in groups
        ]
        return sorted(found, key=lambda group: (-group[2], -group[1]))

    def _move(self, row: Sequence[Any]) -> Move:
        before, to, subjects, labelled, bad, *totals = row
        sums = {
            name: MovedSum(
                before=numbers.read(totals[3 * n]),
                to=numbers.read(totals[3 * n + 1]),
                unknown=totals[3 * n + 2],
            )
            for n, (name, numbers) in enumerate(zip(self._plan.question.sum, self._numbers, strict=True))
        }
        return Move(before=before, to=to, subjects=subjects, labelled=labelled, bad=bad, sums=sums)

    def _segments(self, name: str, column: str) -> list[Segment]:
        [(count,)] = self._db.rows(f"SELECT count(DISTINCT {column}) FROM counted")
        largest = f"""WHERE {column} IN (
            SELECT {column} FROM counted GROUP BY 1
            ORDER BY count(changed) DESC, count(*) DESC, 1 LIMIT {MAX_SEGMENTS}
        )"""
        segments, room = [], _SEGMENT_BYTES // len(self._plan.segments)
        for value, subjects, flipped, moves in self._grouped(column, largest if count > MAX_SEGMENTS else ""):
            segment = Segment(
                value=codec.decode_stored(value), subjects=subjects, flipped=flipped, moves=moves
            )
            if (room := room - len(codec.encode(segment.model_dump()))) < 0:
                break
            segments.append(segment)
        if len(segments) < count:
            listed = f"The {len(segments):,} with the most flips are listed."
            self._warnings.append(f"by.{name} has {count:,} segments. {listed}")
        elif count == 1 and segments[0].value is None:
            self._warnings.append(f"by.{name} is unknown for every subject.")
        return segments

    def _cards(self, end: str, logic: Logic) -> dict[str, CardCounts]:
        rows = self._db.rows(f"""
            SELECT position, rules[position]::INT, sum(subjects)::BIGINT FROM (
                SELECT {end}_rules AS rules, count(*) AS subjects,
                    unnest(range(1, strlen(rules) + 1)) AS position
                FROM counted GROUP BY rules
            ) GROUP BY ALL
        """)
        counts = {card.id: CardCounts() for card in logic.cards}
        for position, code, subjects in rows:
            setattr(counts[logic.cards[position - 1].id], RULE_OUTCOMES[code], subjects)
        return counts

    def _tables(self) -> list[MovedTable]:
        query = """
            SELECT hit, count(*) FROM (SELECT unnest(string_split({}, ' ')) AS hit FROM counted)
            WHERE hit <> '' GROUP BY hit
        """
        before, after = (
            counted_hits(side.logic, self._db.rows(query.format(column)))
            for side, column in zip((self._plan.baseline, self._plan.candidate), HIT_COLUMNS, strict=True)
        )
        return [
            MovedTable(table=name, before=before.get(name), to=after.get(name)) for name in before | after
        ]

    def _acts_and_reviews(self) -> tuple[dict[str, MovedCount], MovedCount]:
        before, after, reviews = Counter[str](), Counter[str](), MovedCount()
        query = "SELECT from_acts, to_acts, from_held, to_held, count(*) FROM counted GROUP BY ALL"
        for old, new, was_held, is_held, subjects in self._db.rows(query):
            before.update(dict.fromkeys(codec.decode_stored(old), subjects))
            after.update(dict.fromkeys(codec.decode_stored(new), subjects))
            reviews.before += subjects * was_held
            reviews.to += subjects * is_held
        sides = (self._plan.baseline, self._plan.candidate)
        names = (act.name for side in sides for act in side.logic.content.contract.acts)
        return {name: MovedCount(before=before[name], to=after[name]) for name in names}, reviews

    def _agreement(self) -> Agreement:
        """A person judged one occurrence, so it counts even where a later run has replaced it."""
        [(reviewed, held, agreed)] = self._db.rows(f"""
            SELECT count(*), count(*) FILTER (to_held), count(*) FILTER (NOT to_held AND to_outcome = outcome)
            FROM (
                SELECT to_held, to_outcome, outcome FROM facts JOIN reviewed USING (run_id, key)
                WHERE NOT single
                UNION ALL
                SELECT to_held, to_outcome, outcome FROM facts JOIN reviewed USING (run_id) WHERE single
            ) WHERE to_outcome <> {literal(ABSENT)}
        """)
        settled = reviewed - held
        rate = share(agreed, settled) if settled else None
        return Agreement(
            reviewed=reviewed, agreed=agreed, disagreed=settled - agreed, still_held=held, rate=rate
        )

    def _check(self, moves: list[Move], subjects: int, flipped: int) -> None:
        warn = self._warnings.append
        for name in self._plan.question.sum:
            if unknown := sum(move.sums[name].unknown for move in moves):
                warn(f"sum.{name} gives no number for {unknown:,} of {subjects:,} subjects.")
        if self._plan.question.labels:
            [(unknown,)] = self._db.rows("SELECT count(*) FROM labels WHERE bad IS NULL")
            if unknown:
                warn(f"labels.bad is neither true nor false for {unknown:,} keys, which count as unlabelled.")
            elif subjects and not any(move.labelled for move in moves):
                warn("No key of the labels is the key of a subject.")
        if flipped > MAX_FLIPS:
            warn(f"All flips are counted, and those of the newest runs can be listed: {MAX_FLIPS:,} of them.")
