"""Steps against work. Work is counted, not timed: the calls that Python makes and the memory it needs."""

import random
import sys
import tracemalloc

import pytest

from decisis.core import regex
from decisis.core.compiler.logic import compile_content
from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.language.evaluator import Evaluator
from decisis.core.language.functions import OPERATIONS
from decisis.core.language.parser import MACROS, parse
from decisis.core.language.syntax import Node
from decisis.core.language.vectors import Column
from tests.core.apps import episode, reference, single

CALLS_A_STEP = 40
BYTES_A_STEP = 200
CHARACTERS_A_STEP = 32
LANES = 12

# `n` is a small number that differs between lanes. The other names are in `environment`.
TEXTS = {
    "+": ["text + text", "items + items", "wide + wide", "big + n"],
    "contains": ["text.contains(twin)"],
    "startsWith": ["text.startsWith(twin)"],
    "endsWith": ["text.endsWith(twin)"],
    "matches": ["text.matches('(a|b)*c' + string(n))", "'a'.matches(text)"],
    "lowerAscii": ["text.lowerAscii()"],
    "upperAscii": ["text.upperAscii()"],
    **{name: [f"{name}(text)"] for name in ("lowerCase", "upperCase", "sizeUtf8")},
    "trim": ["text.trim()"],
    "split": ["text.split('')", "text.split('é')", "short.split('')"],
    "substring": ["text.substring(n)"],
    "replace": ["text.replace('é', short)", "short.replace('', short)"],
    "similar": ["similar(text, twin, 0.9)", "similar(short, short, 0.9)"],
    "string": ["string(text)", "string(big)"],
    **{name: [f"{name}(text)", f"{name}(big)"] for name in ("int", "number", "double")},
    **{
        name: [f"text {name} twin", f"big {name} n", f"day {name} '5.1.2027'"]
        for name in ("<", "<=", ">", ">=")
    },
}
NUMBERS = {
    **{name: [f"big {name} n", f"big {name} big"] for name in "-*/%"},
    "!": ["!(n > 1)"],
    "abs": ["abs(big)"],
    **{name: [f"{name}(big, n)"] for name in ("round", "fixed")},
    **{name: [f"{name}(big / n)"] for name in ("floor", "ceil", "places")},
    "pow": ["pow(big, 1 / n)", "pow(1 + 1 / big, big)", "pow(n, n)"],
}
TIMES = {
    "timestamp": ["timestamp(text)", "timestamp(n)"],
    **{f"{unit}Between": [f"{unit}Between(moment, timestamp(n))"] for unit in ("days", "months", "years")},
    **{name: [f"{name}(moment, n)"] for name in ("addDays", "addMonths")},
    "startOf": ["startOf(moment, text)", "startOf(moment, 'week')"],
    "date": ["date(text)", "date(moment)"],
    "duration": ["duration(text)", "duration(string(n) + 'h1m1s1ms1us1ns')"],
    **{
        name: [f"moment.{name}()", f"moment.{name}('No/Zone' + string(n))", f"moment.{name}(text)"]
        for name in OPERATIONS
        if name.startswith("get")
    },
}
PAIRS = ["text # twin", "items # items", "row # row", "[row] # [row]", "map # map", "row # {'c0': 1}"]
CONTAINERS = {
    **{name: [pair.replace("#", name) for pair in PAIRS] for name in ("==", "!=")},
    "== null": ["row == null"],
    "!= null": ["items != null"],
    "in": ["n in items", "row in wide", "row in maps", "text in map", "text in [twin]", "text in keyed"],
    "in or null": ["row in [row, null]", "items in [items, null]"],
    "[]": ["[items, row, text]"],
    "{}": ["{text: items}"],
    "size": ["size(row)", "size(items)", "size(keyed)", "size(text)", "size(n > 1 ? null : row)"],
    "sum": ["sum(items)"],
    "min": ["min(items)", "min(text, twin)", "min([day, '5.1.2027'])"],
    "max": ["max(items)", "max(text, twin)"],
    "distinct": ["distinct(items)", "distinct(wide)", "distinct([map])"],
    **{name: [f"{name}(items)"] for name in ("avg", "median")},
    "flatten": ["flatten([items, items, wide])"],
    "slice": ["slice(items, n)"],
    "coalesce": ["coalesce(row.nothing, wide)"],
    "is": ["text.is(twin, short)", "row.is(wide)"],
    "holds": ["items.holds(n)", "row.holds(text)", "map.holds(text)", "text.holds(twin)"],
    "type": ["type(row)"],
    "merge": ["merge(row, map, row, map)", "merge({'a': row}, {'a': row})"],
    "compact": ["compact(row)", "compact(map)"],
    "dyn": ["dyn(wide)"],
    "subject key": ["items", "text"],
    "tidy text": ["items", "text", "map"],
    "select": ["row[text]", "map[text]", "keyed[text]", "items[n]", "keyed[n]"],
    "has": ["has(row[text])", "has(keyed[n])"],
    **{name: [f"{each}.{name}(x, n > 0)" for each in ("items", "row", "map", "keyed")] for name in MACROS},
}
CASES = TEXTS | NUMBERS | TIMES | CONTAINERS


def environment(chance, semantics=2):
    """The names of the cases, each with a column."""
    width, length = chance.randrange(300, 500), chance.randrange(4000, 8000)
    reads = [reference("wide"), reference("keyed", key="k")]
    logic = compile_content(single("true", reads=reads), semantics)
    wide = [{f"c{column}": chance.randrange(9) for column in range(width)}] * 2
    bound = BoundEpisode(logic, episode({}, wide=wide, keyed=[{"k": key} for key in range(width)]))
    shared = bound.environment(tracing=False)
    rows, keyed = shared.value_of("wide"), shared.value_of("keyed")
    # Reading a table is done once a run, and is bounded by the limits on its size.
    mapping, _ = rows[0].opened(), keyed.size()
    values = {"text": "aé" * length, "twin": "aé" * length, "short": "é" * 100, "big": 10**37 + 1}
    values |= {"items": list(range(width)), "wide": rows, "row": rows[0], "map": mapping, "keyed": keyed}
    values |= {"maps": [{"c0": 1}] * 20, "moment": shared.value_of("now")}
    columns = {name: Column([value] * LANES) for name, value in values.items()}
    columns["day"] = Column([f"{lane + 1}/3/{chance.randrange(1900, 2900)} 10:00" for lane in range(LANES)])
    return shared, columns | {"n": Column(chance.sample(range(1, 30), LANES))}


def measure(tree, shared, columns):
    """Steps, calls and bytes."""
    evaluator = Evaluator(shared, LANES, {name: lambda each=each: each for name, each in columns.items()})
    before, calls = shared.meter.spent, 0

    def count(_frame, event, _argument):
        nonlocal calls
        calls += event in ("call", "c_call")

    tracemalloc.start()
    sys.setprofile(count)
    try:
        evaluator.run(tree)
    finally:
        sys.setprofile(None)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return shared.meter.spent - before, calls, peak


def overdrawn(tree, shared, columns):
    """Which kinds of work the steps do not cover."""
    steps, calls, peak = measure(tree, shared, columns)
    # A C function may go through a text in one call and without memory, so that is counted apart.
    scanned = "text" in tree.names and tree.value != "size"
    characters = LANES * len(columns["text"].at(0)) if scanned else 0
    allowed = {"calls": CALLS_A_STEP, "bytes": BYTES_A_STEP, "characters": CHARACTERS_A_STEP}
    done = {"calls": calls, "bytes": peak - 10_000, "characters": characters}
    return [kind for kind, amount in done.items() if amount > allowed[kind] * steps]


@pytest.mark.parametrize("name", [*OPERATIONS, *MACROS, "select", "has"])
def test_steps_cover_the_work(name):
    assert name in CASES, f"Add cases that give '{name}' the largest values that it takes."
    shared, columns = environment(random.Random(name))
    regex.compiled("a"), OPERATIONS["similar"]("a", "b", 1)  # Importing a library is no work of a rule's.
    for source in CASES[name]:
        tree = Node("call", name, (parse(source),)) if name in ("subject key", "tidy text") else parse(source)
        assert name in (tree.value, tree.kind)
        assert overdrawn(tree, shared, columns) == [], source


@pytest.mark.parametrize("source", ["row != row", "size(row)", "distinct(wide)", "map[text]"])
def test_the_measure_sees_what_edition_1_leaves_uncounted(source):
    assert overdrawn(parse(source), *environment(random.Random(1), semantics=1))


@pytest.mark.parametrize(
    "pattern",
    [
        r"^ACME\s+(Ltd|GmbH)$",
        r"\d{4}-\d{2}",
        r"(a{30}b){30}",
        r"\pL{20}",
        r"[\p{Greek}x]{2,9}",
        r"[(]x{900}[)]",
    ],
)
def test_a_patterns_size_is_not_far_below_that_of_its_program(pattern):
    assert 4 * regex.size(pattern).states >= regex.compiled(pattern).programsize
