"""Imported graphs against GoRules' own engine."""

import json
import random
from contextlib import suppress

import pytest

from decisis.core.refusals import Invalid
from tests.importers.graphs import OUTPUT, Both, expressions, graph, imported, switch, table
from tests.importers.random_graphs import expression, given, random_graph

THROUGH = {"passThrough": True}


def varied(chance, value, others):
    """A test's input, with some values moved, some taken from the graph's own cells, and some dropped."""
    if isinstance(value, dict):
        return {key: varied(chance, each, others) for key, each in value.items() if chance.random() > 0.04}
    if isinstance(value, list):
        return [varied(chance, each, others) for each in value if chance.random() > 0.2]
    if chance.random() < 0.5 or value is None:
        return value
    if isinstance(value, bool | str):
        return not value if isinstance(value, bool) else chance.choice(others) if "-" not in value else value
    return round(value * chance.choice([0.1, 0.5, 0.9, 1.1, 2, 10]), 2)


def test_the_graphs_of_gorules_give_its_answers(shared):
    refused, compared = {}, 0
    for path in sorted((shared / "data/jdm").glob("*.json")):
        document, chance = json.loads(path.read_bytes()), random.Random(path.name)
        try:
            both = Both(document)
        except Invalid as refusal:
            refused[path.stem] = refusal.details["node"]
            continue
        texts = [
            each
            for each in json.dumps(document["nodes"]).replace('\\"', "'").split("'")[1::2]
            if each.isidentifier()
        ]
        for test in document["tests"]:
            assert both.compare(test["input"], exact_nulls=True) == ({}, []), path.name
            for _ in range(8):
                data = varied(chance, test["input"], texts or ["x"])
                if found := both.compare(data):
                    assert found[0] == {}, (path.name, data)
                    compared += 1
    assert refused == {"aml": "Aggregator", "company-analysis": "Overall Mapper"}
    assert compared > 300


def _random_cell(chance):
    kind, field = chance.randrange(3), chance.choice(["a", "s", "l", "missing", "a + b"])
    source = expression(chance, "BTV"[kind], chance.randint(1, 2))
    return graph(
        table([field if kind == 1 else ""], ["r"], [[source, "1"] if kind < 2 else ["", source], ["", "0"]])
    )


@pytest.mark.parametrize(
    ("make", "count"),
    [
        (lambda chance: graph(expressions({"r": expression(chance, "V")})), 100),
        (_random_cell, 100),
        (random_graph, 30),
    ],
    ids=["expressions", "cells", "graphs"],
)
def test_random_models_never_give_another_answer(make, count):
    known = 0
    for seed in range(count):
        chance = random.Random(seed)
        with suppress(Invalid):
            both = Both(make(chance))
            for data in (given(chance, faults) for faults in (0, 0, 0.15, 0.15, 0.3)):
                differing, unknown = both.compare(data) or ({}, True)
                assert differing == {}, (seed, data)
                known += not unknown
    assert known > 2.5 * count


LINES = {
    "lines": [{"qty": 1, "note": None}, {"qty": 9}],
    "tier": "gold",
    "fees": {"old": 1},
    "born": "2001-05-06",
}
LOOP = {"executionMode": "loop", "inputField": "lines", "outputPath": "lines"}


@pytest.mark.parametrize(
    "document",
    [
        graph(table(["qty"], ["size.name"], [["> 5", "'big'"]], **LOOP, **THROUGH)),
        graph(table(["qty"], ["a", "b"], [["> 5", "1", "2"]], **LOOP)),
        graph(table(["qty"], ["tag"], [["> 0", "1"], ["> 5", "2"]], "collect", **LOOP, **THROUGH)),
        graph(expressions({"twice": "qty * 2", "more": "$.twice + 1"}, **LOOP, **THROUGH)),
        graph(table(["tier"], ["tags[]", "first"], [["'gold'", "'a'", "1"], ["", "'b'", "2"]], **THROUGH)),
        graph(
            table(["tier"], ["x"], [["'none'", "1"]], outputPath="fees", **THROUGH),
            expressions({"f": "fees"}),
        ),
        graph(table(["tier"], ["fees.old", "fees.new"], [["'gold'", "null", "$"]], **THROUGH)),
        graph(table(["tier"], ["x"], [["", "missing * 2"], ["", "2"]])),
        graph(table([""], ["x"], [["'a', 'b'", "1"], ["", "2"]])),
        graph(
            table(
                [""], ["x"], [[f"contains(tier, 'o{n}')", str(n)] for n in range(40)] + [["tier != 1", "-1"]]
            )
        ),
        graph(expressions({"x": "1"}), expressions({"y": "$nodes.N1.x + len($nodes.N0.lines)"})),
        graph(expressions({"rate": "1.50", "text": "`${$.rate} ${$.rate * 2} ${fees.old} ${nothing}`"})),
        graph(expressions({"decision.approved": "tier == 'gold'"})),
        graph(expressions({"r": "{gold: 2}", "x": "$.r[tier] ?? 0", "y": "$.r[nothing] ?? 0"})),
        graph(
            expressions({"adult": "born < '2008-01-01'", "same": "born"}),
            schema={"properties": {"born": {"type": "string", "format": "date"}}},
        ),
        graph(
            switch(["nothing > 1", "tier", ""]),
            *(expressions({"x": str(n)}) for n in range(3)),
            edges=[(0, 1), (1, 2, 0), (1, 3, 1), (1, 4, 2)],
        ),
        graph(expressions({"x": "1"}), expressions({"y": "2"}), OUTPUT, edges=[(0, 2), (0, 1), (2, 3)]),
        graph(
            expressions({"x": "1", "o.a": "1"}),
            expressions({"x": "2", "o.b": "2"}),
            OUTPUT,
            edges=[(0, 1), (0, 2), (1, 3), (2, 3)],
        ),
    ],
)
def test_the_ways_in_which_data_flows(document):
    assert Both(document).compare(LINES, exact_nulls=True) == ({}, [])


def test_a_null_of_the_input_undoes_another_branch_as_it_does_there():
    nodes = expressions({"o.n": "1"}, **THROUGH), expressions({"seen": "o.n"})
    both = Both(graph(*nodes, edges=[(0, 2), (0, 1), (1, 2)]))
    assert [both.compare({"o": each}) for each in ({}, {"n": None}, {"n": 5})] == [({}, [])] * 3


def test_it_reads_as_a_person_would_write_it():
    rows = [
        ["country == 'US' and total > 100 and total <= 500", "5"],
        ["country in ['DE', 'FR']", "7.5"],
        ["", "0"],
    ]
    document = graph(
        table([""], ["fee"], rows, **THROUGH), expressions({"due": "round(total + fee, 2)"}, **THROUGH)
    )
    assert imported(document).manifest["logic"] == {
        "let": {"due": "round(input.total + N1, 2)"},
        "tables": {
            "N1": {
                "hit": "first",
                "lenient": True,
                "inputs": [
                    {"name": "country", "value": "input.country"},
                    {"name": "total", "value": "input.total"},
                ],
                "outputs": ["fee"],
                "rows": [["'US'", "(100..500]", 5], ["'DE', 'FR'", "-", 7.5], ["-", "-", 0]],
            }
        },
        "outputs": {"fee": "N1", "due": "due"},
    }


@pytest.mark.parametrize(
    ("node", "reason", "message"),
    [
        (("functionNode", {"source": "x"}), "no_faithful_translation", "it is JavaScript"),
        (("decisionNode", {"key": "x"}), "no_faithful_translation", "it calls another graph"),
        (expressions({"x": "rand(5)"}), "no_faithful_translation", "key 'x': `rand(5)` cannot be imported"),
        (expressions({"x": "`${a / 3}`"}), "no_faithful_translation", "trailing zeros"),
        (expressions({"x": "keys(o)"}), "no_faithful_translation", "the order of an object's keys"),
        (expressions({"x": "o", "x.k": "1"}), "no_faithful_translation", "changes what that was copied from"),
        (expressions({"x": "(" * 3000 + "1" + ")" * 3000}), "no_faithful_translation", "nested too deeply"),
        (expressions({"x": "1 +"}), "invalid_model", "`1 +` cannot be imported: it ends too early"),
        (table(["a"], ["x"], [["1", "1"], [">> 2", "2"]]), "invalid_model", "row 2, column 'a': `>> 2`"),
        (table(["a"], ["x"], [["1", "1"]] * 10_001), "no_faithful_translation", "10,001 rows"),
        (("decisionTableNode", {"inputs": 5}), "invalid_model", "inputs: should be a valid list"),
    ],
    ids=range(11),
)
def test_a_refusal_names_the_node_and_the_expression(node, reason, message):
    with pytest.raises(Invalid) as refusal:
        imported(graph(node))
    assert (refusal.value.reason, refusal.value.details["node"]) == (reason, "N1")
    assert refusal.value.message.startswith("The node 'N1'")
    assert message in refusal.value.message


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"edges": []}, "nodes: Field required"),
        (graph(OUTPUT, edges=[(0, 7)]), r"edges\[0\]: no node has the id 'n7'"),
        (graph(expressions({}), expressions({}), edges=[(0, 1), (1, 2), (2, 1)]), "has a cycle"),
        (graph(*[OUTPUT] * 300), "at most 300"),
    ],
)
def test_a_broken_graph_is_refused_at_its_place(document, message):
    with pytest.raises(Invalid, match=message):
        imported(document)
