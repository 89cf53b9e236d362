from decimal import Decimal

import pytest

from decisis.core.refusals import Invalid, TooLarge
from decisis.files.documents import read_document

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


def test_yaml_is_read_as_1_2_with_exact_numbers():
    text = "country: NO\nday: 2027-01-31\nrate: 0.1000000000000000000001\n"
    text += "n: 5\nzip: 01067\nq: '5'\n7: ~\non: true"
    document = read_document(text.encode(), "app.yaml")
    assert document == {
        "country": "NO",
        "day": "2027-01-31",
        "rate": Decimal("0.1000000000000000000001"),
        "n": 5,
        "zip": "01067",
        "q": "5",
        "7": None,
        "on": True,
    }
    assert type(document["n"]) is int


def test_aliases_and_merges_are_copies():
    document = read_document(b"a: &a {x: [1], y: 2}\nb: {<<: *a, y: 3}", "app.yaml")
    assert document["b"] == {"x": [1], "y": 3}
    assert document["b"]["x"] is not document["a"]["x"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_exactly_as_editors_save_it(encoding):
    data = '{\r\n\t"städte": [0.10, "\\ud83d\\ude00"]\r\n}'.encode(encoding)
    assert read_document(data, "input") == {"städte": [Decimal("0.1"), "😀"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3", "app, line 3: the key 'a' is given twice"),
        ('{"a": 1, "a": 2}', "the key 'a' is given twice"),
        ('{"a": 1,\n"b": }', "app, line 2"),
        ('{"a": NaN}', "NaN is not an exact number"),
        ('{"a": "\\ud83d"}', "half of a character"),
        ("a:\n\tb: 1", "line 2: a tab cannot indent"),
        ("a: .inf", "line 1: .inf is not an exact number"),
        ("a: 1e99999999", "a: a number has at most 38 digits"),
        ("require: !has(row.x)", "quote a text that starts with '!'"),
        ("a: &a [*a]", "no finished anchor"),
        ("a: 1\n---\nb: 2", "line 3: a second document"),
        ("[" * 200, "limit of 64"),
        (BOMB, "aliases expand past the limit of 8 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_document_is_refused_with_its_cause(text, message):
    with pytest.raises(Invalid, match=message):
        read_document(text.encode(), "app")


def test_large_yaml_is_refused_before_it_is_parsed():
    with pytest.raises(TooLarge, match="limit of 6 MB"):
        read_document(b"- some words\n" * 500_000, "app.yaml")
