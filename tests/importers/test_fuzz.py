"""Whatever is done to a model, it is imported or refused, and nothing else happens."""

import json
import random
from contextlib import suppress

import pytest

from decisis.core.compiler.logic import compile_content
from decisis.core.refusals import Refusal
from decisis.files.documents import read_document
from decisis.importers.manifest_yaml import manifest_yaml
from decisis.importers.models import import_model
from tests.core.apps import run
from tests.core.tables.tables import app, subjects, table
from tests.importers import graphs
from tests.importers.models import decision, dmn, dmn_table, input_data, literal, workbook
from tests.importers.random_graphs import expression, random_graph

PIECES = [
    *"()[]{},.:?-+*/<>=!'\"`$#@\\% \n|;",
    *(
        "..",
        "**",
        "??",
        "${",
        "not",
        " in ",
        " and ",
        " or ",
        "null",
        "true",
        "if ",
        " then ",
        " else ",
        "to",
    ),
    *(
        "0",
        "1e999",
        "9" * 50,
        "1,5",
        "2027-02-30",
        "0001-01-01",
        "é",
        "\u00a0",
        "²",
        "٣",
        "a",
        "date(",
        "d(",
        "max(",
    ),
]
FEEL = [
    'if a > 1 then "x" else [1, 2]',
    "a in ([1..2[, > 3)",
    'date("2027-01-01") + duration("P1DT2H")',
    "{b: a ** -2}.b",
    "sum(a, 1)",
]
TESTS = ["]1..5[, > 7", "not('a', \"b\")", "? > max(1, 2)", "[date('2027-01-01')..now)", "null, 5"]
TYPED = ["1,000 - 5,000", "over 5k", "not IT, R&D", "31/01/2027 to 2027-02-28", "(1; 5%]", "$5 or more"]


def mutated(chance, text):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(["", *PIECES]) + text[at + chance.choice([0, 0, 1, 3]) :]
    return text


def _damaged(chance, value):
    if isinstance(value, dict | list) and value and chance.random() < 0.85:
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = _damaged(chance, value[key])
        return value
    return chance.choice([None, 1, "", "n1", [], {}, True, [1], {"properties": 1}, "a.b[]"])


def _zen(chance):
    source = mutated(chance, expression(chance, chance.choice("VT"), 1))
    node = chance.choice([graphs.expressions({"r": source}), graphs.table(["a"], ["r"], [[source, "1"]])])
    return json.dumps(graphs.graph(node)).encode()


def _feel(chance):
    logic = chance.choice(
        [
            literal(mutated(chance, chance.choice(FEEL))),
            dmn_table(["a"], [[mutated(chance, chance.choice(TESTS)), "1"]]),
        ]
    )
    return dmn(input_data("a"), decision("D", logic, "a"))


MAKERS = {
    "zen": _zen,
    "graph": lambda chance: json.dumps(_damaged(chance, random_graph(chance))).encode(),
    "feel": _feel,
    "xml": lambda chance: mutated(chance, _feel(chance).decode()).encode(),
    "cell": lambda chance: (
        f"a\tout\n{json.dumps(mutated(chance, chance.choice(TYPED)), ensure_ascii=False)}\t1\n".encode()
    ),
    "csv": lambda chance: mutated(chance, "When,,Then\na,Min b,c\n1 - 2,3,x\nany,,y\n").encode(),
    "xlsx": lambda chance: workbook(
        S=[
            [chance.choice([None, 1, "a", "any", "When", "Then", "a \\ b", "< 1"]) for _ in range(3)]
            for _ in range(3)
        ]
    ),
}
ROUNDS = {"graph": 30, "xlsx": 30}


def import_or_refuse(data):
    try:
        manifest = import_model(data, "m").manifest
    except Refusal:
        return False
    assert read_document(manifest_yaml(manifest), "app.yaml") == manifest
    return True


@pytest.mark.parametrize("name", MAKERS)
def test_damaged_models(name):
    chance = random.Random(name)
    outcomes = [import_or_refuse(MAKERS[name](chance)) for _ in range(ROUNDS.get(name, 100))]
    assert False in outcomes


def test_damaged_cells_of_a_table():
    chance, decided = random.Random(1), 0
    for _ in range(400):
        content = app(table([[mutated(chance, chance.choice(TESTS)), 1], ["-", 2]], hit="first"))
        with suppress(Refusal):
            assert compile_content(content).warnings is not None
            decided += len(run(content, subjects(1, "a", None, [1], {})).verdicts[:]) == 5
    assert decided > 10
