"""Tables in the diff, the sweep and strength."""

from decisis.core.compare.acceptance import AcceptanceSet
from decisis.core.compare.cases import CaseRun
from decisis.core.compare.mutations import breaks_of
from decisis.core.compare.strength import strength
from decisis.core.compare.sweep import SweepRequest, sweep
from decisis.core.compiler.logic import compile_content
from tests.core.apps import batch, episode
from tests.core.tables.tables import subjects, table

BANDS = table([["< params.low", "'approve'"], ["[10..100)", "'refer'"], ["-", "'decline'"]], hit="first")
LOGIC = compile_content(batch(logic={"params": {"low": 10}, "tables": {"t": BANDS}, "decision": "t"}))
RUN = CaseRun("run", episode(subjects(1, 9.5, 10, 50, 100)))


def test_a_sweep_of_an_end_counts_by_decision():
    swept = sweep(LOGIC, SweepRequest(param="low", values=[5, 60]), [("run", RUN.episode)], None)
    assert [(point.decisions, point.flips) for point in swept.points] == [
        ({"approve": 1, "refer": 2, "decline": 2}, 1),
        ({"approve": 4, "decline": 1}, 2),
    ]


def test_rows_are_dropped_and_moved_and_so_are_their_ends():
    second = [each.row.rows for each in breaks_of(LOGIC) if each.row.row == 2]
    cells = [[row[0] for row in rows] for rows in second]
    assert cells == [
        [],
        ["-", "[10..100)"],
        *(
            [each]
            for each in ("[(9)..100)", "[(11)..100)", "(10..100)", "[10..(90))", "[10..(110))", "[10..100]")
        ),
    ]


def test_strength_names_the_rows_that_no_case_holds_and_a_case_that_would():
    def tried(cases):
        return strength(LOGIC, AcceptanceSet.model_validate({"cases": cases}), [RUN])

    cases = [{"subject_key": "0", "expected_outcome": "passed", "expected_decision": "approve"}]
    weak = tried(cases)
    assert [(each.table, each.row) for each in weak.survivors if each.kind == "row_dropped"] == [
        ("t", 2),
        ("t", 3),
    ]
    suggested = {
        each.subject_key: each.suggested_case.model_dump(exclude_none=True) for each in weak.survivors
    }
    assert tried([*cases, *suggested.values()]).score > weak.score


def test_a_long_table_gives_no_more_breaks_than_can_be_tried():
    long = compile_content(batch(logic={"tables": {"t": table([[row, row] for row in range(2000)])}}))
    rows = [each.row.row for each in breaks_of(long)]
    assert len(rows) == 401
    assert max(rows) > 1990
