"""Lists, arrays and closures are three paths to one result."""

import os
import random
import re
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest

import decisis
from decisis import library_inputs
from decisis.core import codec
from decisis.core.compiler.logic import compile_content
from decisis.core.engine import subjects
from decisis.core.engine.bound_episode import BoundEpisode, Memo
from decisis.core.engine.decide import decide
from decisis.core.engine.evaluation import Evaluation
from decisis.core.engine.one_subject import evaluate_one, program_of
from decisis.core.language import evaluator, lanes, macros
from decisis.core.language.arrays import evaluator as array_evaluator
from decisis.core.language.arrays.columns import Categorical, Vector
from decisis.core.language.closures.scope import STEPS
from decisis.core.language.values import as_json
from decisis.core.ledger.stored_verdicts import pack_matrix
from decisis.core.unknown import Unknown
from tests.core.apps import NOW, batch, episode
from tests.core.engine.random_apps import EDGES, FIELDS, RATES, random_app, random_rows

SEEDS = range(int(os.environ.get("PATH_SEEDS", "40")))


def told(value):
    return ("unknown", value.reason) if type(value) is Unknown else codec.encode(as_json(value))


def findings(logic, frozen):
    bound = BoundEpisode(logic, frozen)
    evaluation, result = Evaluation(bound, bound.groups()), decide(logic, frozen, Memo())
    named = evaluation.lets | evaluation.outputs
    return {
        **{name: list(map(told, each.column.values)) for name, each in named.items()},
        **result.rules,
        "steps": evaluation.steps,
        "run": (result.summary, result.warnings, pack_matrix(result).root),
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_arrays_give_the_values_steps_and_hashes_of_lists(seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(macros, "MOST_LANES", chance.choice([7, 50_000]))
    if seed % 4 == 0:
        for module in (lanes, evaluator, array_evaluator):
            monkeypatch.setattr(module, "SUBJECT_STEPS", 40)
    logic = compile_content(random_app(chance))
    keys = range(30) if seed % 3 == 0 else chance.choices(range(14), k=40)
    frozen = episode(random_rows(chance, keys), rates=RATES)
    on_lists = findings(logic, frozen)
    monkeypatch.setattr(subjects, "ARRAY_ROWS", 1)
    assert findings(logic, frozen) == on_lists


ARITHMETIC = [
    *[
        "a + b",
        "a - b",
        "a * b",
        "a / b",
        "a % b",
        "-a",
        "abs(a)",
        "int(a)",
        "round(a)",
        "round(a, 2)",
        "a < b",
    ],
    *[
        "a / b < 0.5",
        "a / b >= a",
        "round(a / b, 1)",
        "max(a, b)",
        "a in [0.1, 2]",
        "a > 0 ? a : b",
        "round(a, b)",
        "(a > 0 ? timestamp('9999-12-31T00:00:00Z') : now) + (b > 0 ? duration('36h') : duration('1h'))",
    ],
]


@pytest.mark.parametrize("edge", [*EDGES, "-" + EDGES[0], str(1 - 2**63), "-2.5"])
def test_arithmetic_at_the_edges_is_exact(edge, monkeypatch):
    outputs = {each: re.sub(r"\b([ab])\b", r"row.\1", each) for each in ARITHMETIC}
    outputs |= {"sum": "sum(rows.map(r, r.a))", "quotient": "sum(rows.map(r, r.a / r.b))"}
    logic = compile_content(batch("true", logic={"outputs": outputs}))
    for other in (edge, "-1", "3", "0.1", "3037000500"):
        pairs = [(edge, other), (edge, other), (other, edge), ("0", other), (edge, "0")]
        rows = [{"id": max(at, 1), "a": Decimal(a), "b": Decimal(b)} for at, (a, b) in enumerate(pairs)]
        monkeypatch.setattr(subjects, "ARRAY_ROWS", 1000)
        on_lists = findings(logic, episode(rows))
        monkeypatch.setattr(subjects, "ARRAY_ROWS", 1)
        assert findings(logic, episode(rows)) == on_lists


@pytest.mark.parametrize("seed", SEEDS)
def test_json_decoded_into_columns_decides_as_its_objects_do(seed, monkeypatch):
    chance = random.Random(seed)
    app = decisis.load(random_app(chance, cards=4)).with_reads(rates=RATES)
    payload = codec.encode({"note": [1.5], "lines": random_rows(chance, chance.choices(range(30), k=30))})

    def decided():
        result = app.decide(payload, now=NOW)
        return codec.encode([result.columns(), result.warnings, result.verdicts[0].model_dump()])

    as_objects = decided()
    monkeypatch.setattr(subjects, "ARRAY_ROWS", 1)
    monkeypatch.setattr(library_inputs, "LARGE_JSON_BYTES", 0)
    assert decided() == as_objects


@pytest.mark.parametrize("seed", SEEDS)
def test_closures_give_what_the_evaluator_does_and_count_no_fewer_steps(seed):
    chance = random.Random(seed)
    logic = compile_content(random_app(chance))
    frozen = episode(random_rows(chance, [1] * chance.randrange(1, 4)), rates=RATES)
    bound = BoundEpisode(logic, frozen)
    values, expected = evaluate_one(bound, bound.groups()), findings(logic, frozen)
    result = decide(logic, frozen)
    assert (result.summary, result.warnings, pack_matrix(result).root) == expected["run"]
    if values:
        assert {name: [told(value)] for name, value in values.outputs.items()}.items() <= expected.items()
        assert program_of(logic).fixed_steps + values.scope[STEPS] >= expected["steps"]


@pytest.mark.parametrize(
    "output",
    [
        "row.a * row.b - 0.5 < row.a / row.b",
        "round(row.a / row.b, 2)",
        "row.t in ['x'] || row.f",
        "row.t == 'x' ? row.a : 0",
        "now - row.d > duration('24h')",
        "sum(rows.map(r, r.a > 0, r.a * r.b))",
        "rows.exists(r, r.t.startsWith('x'))",
    ],
)
def test_ordinary_rules_stay_on_arrays_and_closures(output, monkeypatch):
    monkeypatch.setattr(subjects, "ARRAY_ROWS", 2)
    logic = compile_content(batch("true", logic={"outputs": {"o": output}}, lines={"fields": FIELDS}))
    row = {"a": 2.5, "b": 3, "t": "x", "f": True, "d": "2027-01-01"}
    rows = [{**row, "id": str(number)} for number in range(5)] + [{**row, "id": "5", "a": None, "b": 7}]
    many, one = BoundEpisode(logic, episode(rows)), BoundEpisode(logic, episode(rows[:1]))
    assert isinstance(Evaluation(many, many.groups()).outputs["o"].column, Vector | Categorical)
    assert evaluate_one(one, one.groups()) is not None


def test_only_a_large_run_imports_numpy():
    program = f"""
import sys, decisis
app = decisis.load({batch("row.id >= 0")!r})
for size in (999, 1000):
    app.decide({{"lines": [{{"id": n, "pad": "x" * 99}} for n in range(size)]}}).columns()
    print("numpy" in sys.modules)
"""
    environment = {**os.environ, "PYTHONPATH": str(Path(decisis.__file__).parents[1])}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.split() == ["False", "True"]
