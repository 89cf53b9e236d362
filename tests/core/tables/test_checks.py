import random
from decimal import Decimal
from itertools import combinations, product

import pytest

from benchmarks.decision_tables import cut_up
from decisis.core.compiler.logic import compile_content
from tests.core.tables.tables import DOMAINS, app, findings, matching, random_table, table


def brief(spec, **logic):
    return [(each.kind, each.rows, each.example) for each in findings(spec, **logic)]


@pytest.mark.parametrize("hit", ["unique", "first", "any", "priority", "collect"])
def test_the_checks_against_brute_force(hit):
    chance, seen = random.Random(hit), set()
    for _ in range(120):
        kinds, rows, tests, outputs = random_table(chance)
        names = "abc"[: len(kinds)]
        found = findings(table(rows, names, [{"name": "o", "values": [0, 1, 2]}], hit=hit))
        seen |= {each.kind for each in found}

        def winners(point, tests=tests, outputs=outputs):
            rows = matching(tests, point)
            ranked = sorted(rows, key=outputs.__getitem__) if hit == "priority" else rows
            return ranked[:1] if hit in ("first", "priority") else rows

        everywhere = [winners(point) for point in product(*(DOMAINS[kind] for kind in kinds))]
        pairs = {pair for each in everywhere for pair in combinations(each, 2)}
        forbidden = {
            (a + 1, b + 1) for a, b in pairs if hit == "unique" or (hit == "any" and outputs[a] != outputs[b])
        }
        dead = {row + 1 for row in range(len(rows)) if not any(row in each for each in everywhere)}
        assert any(each.kind == "gap" for each in found) == ([] in everywhere), rows
        assert {tuple(each.rows) for each in found if each.kind == "overlap"} == forbidden, rows
        assert {each.rows[0] for each in found if each.kind == "unreachable"} == dead, rows
        for each in found:
            won = {row + 1 for row in winners([each.example[name] for name in names])}
            shown = {
                "gap": not won,
                "overlap": won >= set(each.rows),
                "unreachable": won.isdisjoint(each.rows),
            }
            assert shown[each.kind], (rows, each)
    assert {"gap", "unreachable"} <= seen


def test_each_gap_in_a_scale_is_found_with_a_plain_example():
    spec = table([["< 10", 1], ["[20..29]", 2], ["[30..params.top]", 3]])
    examples = [example["a"] for _, _, example in brief(spec, params={"top": 40})]
    assert examples == [10, Decimal("29.5"), 41]


def test_a_finding_is_a_warning_in_words():
    logic = compile_content(app(table([["<= 10", "'x'", 1], [">= 10", "-", 2]], ["a", "b"])))
    assert logic.warnings == [
        "Table 't' has a gap: no row matches a = 9, b = \"other\".",
        "Table 't' has an overlap: rows 1 and 2 both match a = 10, b = \"x\".",
    ]


def test_a_row_that_several_others_cover_together_can_never_win():
    [finding] = findings(table([["< 5", 1], [">= 5", 2], ["[3..7]", 3]], hit="first"))
    assert (finding.kind, finding.rows, finding.example) == ("unreachable", [3], {"a": 3})
    assert "Row 1 beats it" in finding.message


@pytest.mark.parametrize(
    "spec",
    [
        table([["< 5", 1]], default=0),
        table([["'x'", 1], ["'y'", 2]], [{"name": "a", "value": "row.a", "values": ["x", "y"]}]),
        table([["[0..5]", 1], ["> 5", 2]], [{"name": "a", "value": "row.a", "values": ">= 0"}]),
        table([["<= 2", 1], [">= 3", 2]], [{"name": "a", "value": "size(rows)"}]),
        table([["< 5", "-", 1], ["-", ">= 5", 2]], [{"name": each, "value": "row.a"} for each in "xy"]),
        table([["null", 0], ["< 5", 1], [">= 5", 2]]),
    ],
)
def test_values_that_cannot_occur_are_no_gap(spec):
    assert brief(spec) == []


def test_a_date_field_has_no_gap_between_two_days():
    spec = table([["<= date('2027-01-31')", 1], [">= date('2027-02-01')", 2]])
    assert compile_content(app(spec, lines={"fields": {"id": "text", "a": "date"}})).table_findings == []
    assert brief(spec) == [("gap", [], {"a": "2027-01-31T12:00:00Z"})]


def test_cells_that_are_too_general_are_named_and_never_blamed():
    logic = compile_content(
        app(table([["> row.b", "'x'", 1], ["-", "'y'", 2], ["> 0", "'y'", 3]], ["a", "c"]))
    )
    assert [(each.kind, each.rows, each.example["c"]) for each in logic.table_findings] == [
        ("gap", [], "other"),
        ("overlap", [2, 3], "y"),
    ]
    assert "too general to analyse in 1 of its rows, first in row 1" in logic.warnings[-1]


def test_the_one_gap_among_a_thousand_rows_is_found():
    bands = [["< 1", "[1..2)", "[2..3)", ">= 3"]] * 5
    rows = [
        [*cells, 1] for cells in product(*bands) if cells != ("[1..2)", ">= 3", "< 1", "[2..3)", "[1..2)")
    ]
    assert brief(table(rows, "abcde")) == [("gap", [], {"a": 1, "b": 3, "c": 0, "d": 2, "e": 1})]


def test_a_gap_among_tiles_that_do_not_line_up_is_found():
    tiles = list(cut_up(random.Random(1), [(0, 10**6)] * 5, 1001))
    gap = tiles.pop(500)
    inputs = [{"name": each, "value": f"row.{each}", "values": "[0..1000000)"} for each in "abcde"]
    [finding] = findings(table([[*(f"[{low}..{high})" for low, high in tile), 1] for tile in tiles], inputs))
    assert all(low <= value < high for (low, high), value in zip(gap, finding.example.values(), strict=True))


def test_a_flood_of_findings_is_cut_and_says_so():
    logic = compile_content(app(table([["-", row] for row in range(300)])))
    assert len(logic.table_findings) == 100
    assert logic.warnings[-1] == "Table 't' has at least 95 more findings of the kind overlap."
