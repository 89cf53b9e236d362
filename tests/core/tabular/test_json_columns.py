import pytest

from decisis.core import codec
from decisis.core.tabular.json_columns import decode_columns
from decisis.core.tabular.table import Table

DECLARED = {"id": "text", "n": "number"}


def payload(last, others=""):
    return ('{"lines": [' + '{"id": "a", "n": 1.10},' * 150 + last + "]" + others + "}").encode()


@pytest.mark.parametrize(
    "last",
    [
        *[f'{{"id": "b", "n": {n}}}' for n in ("999999999999999", "9007199254740993", "0.30000000000000004")],
        *[f'{{"id": "b", "n": {n}}}' for n in ("1E2", "-1.5e-7", "null", "true", '"1,5"', "[0.1, {}]")],
        '{"n": 2, "late": 0.1, "id": 7}',
        '{"id": "DE89370400440532013000 4e5", "n": 0.1}',
        '{"\\u0069d": "b", "n": 1, "n": 2}',
        "{}",
    ],
)
def test_columns_hold_what_the_rows_do(last):
    data = payload(last, ', "batch": {"rate": 0.19}')
    document, table = decode_columns(data, "lines", DECLARED)
    expected = codec.decode(data)
    rows = Table.of_rows(expected.pop("lines"))
    assert (document, table.names, table.size) == (expected, rows.names, rows.size)
    # A float would not equal the decimal 1.10.
    assert list(map(table.column, table.names)) == list(map(rows.column, rows.names))


@pytest.mark.parametrize(
    "data",
    [
        *[
            payload(f'{{"id": "b", "unread": {n}}}')
            for n in ("1e-400", "1e101", "9" * 39, "[" * 62 + "]" * 62)
        ],
        payload("{}", ', "other": ' + "[" * 64 + "]" * 64),
        payload("1"),
        payload("{}") + b"}",
        payload('{"unread": "?"}').replace(b"?", b"\xff"),
        payload('{"a`\\"b": 1}'),
        b'{"lines": null}',
        b'{"rows": []}',
        b"[]",
    ],
)
def test_what_may_be_refused_is_left_to_the_codec(data):
    assert decode_columns(data, "lines", DECLARED) is None
