import random
from contextlib import suppress

import pytest

from decisis import CompileError, Indeterminate, evaluate
from decisis.core.language.parser import parse


@pytest.mark.parametrize(
    ("source", "line", "column", "advice"),
    [
        ("a > 1 and a < 5", 1, 7, "&&"),
        ("a > 1 OR a < 5", 1, 7, "||"),
        ("not a", 1, 5, "!x"),
        ("a not in [1]", 1, 3, "!(x in list)"),
        ("a > 1 &&\n  a = 2", 2, 5, "=="),
        ("a <> 1", 1, 4, "!="),
        ("a > 1,000", 1, 6, "no separators"),
        ("a < 2%", 1, 7, "fraction"),
        ("a == “x”", 1, 6, "straight quotes"),
        ("a == 'x", 1, 6, "closing quote"),
        ("1 < a < 5", 1, 7, "a < b && b < c"),
        ("a +", 1, 4, "ends too early"),
        ("", 1, 1, "ends too early"),
        ("a == True", 1, 6, "'true'"),
        ("a == None", 1, 6, "Write null"),
        ("len(a)", 1, 1, "size(x)"),
        ("a.startswith('x')", 1, 1, "'startsWith'"),
        ("round(a, 1, 2)", 1, 1, "takes 1 or 2"),
        ("a.all(a > 1)", 1, 3, "a name and an expression"),
        ("has(a)", 1, 1, "one field"),
        (r"a.matches('\d')", 1, 11, "r'...'"),
        (r"'\ud800'", 1, 1, "no escape"),
        ("a.matches('(?=x)')", 1, 11, "RE2"),
        ("date('31.01.2027')", 1, 6, "2027-01-31"),
        ("duration('30d')", 1, 10, "720h"),
        ("now.getHours('localtime')", 1, 14, "Europe/Berlin"),
        ("similar(a, a, 90)", 1, 15, "from 0 to 1"),
        ("1e99999999", 1, 1, "38 digits"),
        ("1e" + "9" * 30, 1, 1, "38 digits"),
        ("(" * 200 + "1" + ")" * 200, 1, 136, "limit of 64"),
        ("!" * 3000 + "a", 1, 2936, "limit of 64"),
        ("a" * 4001, 1, 4001, "limit of 4,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_located_and_says_what_to_write(source, line, column, advice):
    with pytest.raises(CompileError) as refused:
        evaluate(source, {"a": 1})
    (error,) = refused.value.details["errors"]
    assert (error["line"], error["column"]) == (line, column)
    assert advice in error["message"]


def test_a_long_chain_of_conditions_is_not_deep():
    assert evaluate(" || ".join(f"a == {number}" for number in range(300)), {"a": 299}) is True


def test_each_node_knows_its_source():
    tree = parse("(a + 1) * b.c <= f(2)")
    assert [node.text for node in tree.children] == ["(a + 1) * b.c", "f(2)"]


def test_names_may_start_like_keywords():
    assert (
        evaluate("index + input + r + nullable", dict.fromkeys(["index", "input", "r", "nullable"], 1)) == 4
    )


def test_any_text_gives_a_value_an_unknown_or_a_located_mistake():
    seeds = [
        "xs . all ( x , x > 0.5 ) ? m . a : 'b' + t",
        "has ( m . a ) && ! ( t in [ 'a' , null ] ) || - 1 % 2 == xs [ 0 ]",
        "{ 'k' : xs } [ t ] . map ( x , x != 1 , round ( x / 3 , 2 ) )",
        "similar ( t , t . replace ( 'k' , t ) . substring ( 1 ) , 0.5 , 0 )",
        "max ( now - duration ( '1h' ) , date ( now ) ) . getHours ( t ) < size ( distinct ( xs ) )",
        "sum ( xs ) * int ( string ( m ) . split ( t , 2 ) [ 1e100 ] )",
    ]
    pieces = sorted({piece for seed in seeds for piece in seed.split()} | set("\\'\"\n\0é") | {"true", "'''"})
    chance, values = random.Random(1), 0
    for _ in range(2500):
        words = chance.choice(seeds).split()
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(words))
            words[at : at + chance.choice([0, 1, 1, 1])] = chance.sample(pieces, chance.choice([0, 1, 1, 1]))
        try:
            with suppress(Indeterminate):
                evaluate(" ".join(words), {"xs": [1, 2], "m": {"a": None}, "t": "k"})
                values += 1
        except CompileError as refusal:
            assert refusal.details["errors"][0]["column"] >= 1
    assert values > 20
