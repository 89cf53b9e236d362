from decimal import Decimal

import pytest

from decisis.core import codec
from decisis.core.refusals import Invalid, Unreadable


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("9" * 38, 10**38 - 1),
        ("0." + "1" * 38, Decimal("0." + "1" * 38)),
        ("[1e100, 1e-100]", [Decimal("1e100"), Decimal("1e-100")]),
        ('"' + "1" * 50 + '"', "1" * 50),
        ('"' + "[" * 100 + '"', "[" * 100),
    ],
)
def test_what_is_within_the_limits_is_read_exactly(text, value):
    assert codec.decode(text.encode()) == value


@pytest.mark.parametrize(
    "number", ["1" * 39, "1." + "0" * 38, "1e101", "1e-101", "1e99999999", "0e999", "0e-999"]
)
def test_a_number_past_the_limits_is_refused_at_its_place(number):
    with pytest.raises(Invalid, match=r"^a\[1\]: a number has at most 38 digits"):
        codec.decode(f'{{"a": [1, {number}]}}'.encode())


@pytest.mark.parametrize("opening", ["[", '["]",', r'["\"]", "\\",', '[[],"",'])
def test_depth_is_counted_whatever_the_texts_hold(opening):
    assert codec.decode((opening * 63 + "[]" + "]" * 63).encode())
    with pytest.raises(Invalid, match="limit of 64"):
        codec.decode((opening * 64 + "[]" + "]" * 64).encode())


def test_very_deep_json_is_refused():
    with pytest.raises(Invalid, match="limit of 64"):
        codec.decode(b"[" * 100_000)


@pytest.mark.parametrize("data", [b"", b"{", b"NaN", b'"\xff"', b"[1e999,"])
def test_malformed_json_is_unreadable(data):
    with pytest.raises(Unreadable):
        codec.decode(data)


def test_canonical_json_has_one_spelling():
    value = codec.decode('{"b": [1.50, 1e2, -0.0], "a": "ö"}'.encode())
    assert codec.canonical(value) == '{"a":"ö","b":[1.5,100,0]}'.encode()
