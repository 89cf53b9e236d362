from dataclasses import replace
from decimal import Decimal

import msgspec
import pytest

from decisis.core import codec
from decisis.core.compiler.logic import compile_content
from decisis.core.engine.decide import decide
from decisis.core.engine.episode import Adjudication, Source
from decisis.core.ledger.stored_episode import (
    episode_parts,
    pack_episode,
    pack_table,
    table_rows,
    unpack_episode,
    unpack_table,
)
from decisis.core.ledger.stored_explanations import explain
from decisis.core.ledger.stored_verdicts import Matrix, Selection, pack_matrix
from decisis.core.refusals import Invalid
from decisis.core.tabular.table import Table
from tests.core.apps import batch, episode, reference, run, single, text_file

SIZE = 11_000
NUMBERS = {"fields": {"id": "text", "n": "number"}}


class Store:
    def __init__(self, *packs):
        self.parts = {name: data for packed in packs for name, data in packed.parts.items()}
        self.fetched = []

    def __call__(self, name):
        self.fetched.append(name)
        return self.parts[name]


def stored(content, frozen):
    logic = compile_content(content)
    result = decide(logic, frozen)
    rows, verdicts = pack_episode(frozen), pack_matrix(result)
    store = Store(rows, verdicts)
    matrix = Matrix(verdicts.root, store)
    return result, matrix, store, lambda positions: explain(logic, matrix, rows.root, positions, store)


def as_json(size):
    return episode([{"id": f"k{number}", "n": number} for number in range(size)])


def as_csv(size):
    """Only the last cell shows that the comma is the decimal mark."""
    cells = [f"{number % 900 + 1},000" for number in range(size - 1)]
    return text_file(id=[f"k{number}" for number in range(size)], n=[*cells, "0,5"])


@pytest.mark.parametrize("make", [as_json, as_csv])
@pytest.mark.parametrize("size", [0, 3, SIZE])
def test_an_episode_comes_back_as_it_was_and_decides_the_same(make, size):
    frozen = replace(
        make(size) if size else episode([]), adjudications=(Adjudication("a", "b", True, Decimal("0.8")),)
    )
    packed = pack_episode(frozen)
    back = unpack_episode(packed.root, Store(packed))
    assert (back.input, back.now, back.adjudications) == (frozen.input, frozen.now, frozen.adjudications)
    assert pack_episode(back) == packed
    assert set(episode_parts(packed.root, Store(packed))) == set(packed.parts)
    content = batch("row.n < 500", lines=NUMBERS)
    verdicts = pack_matrix(run(content, frozen))
    assert pack_matrix(run(content, back)) == verdicts
    assert set(Matrix(verdicts.root, Store(verdicts)).parts()) == set(verdicts.parts)
    assert (len(packed.parts) == len(verdicts.parts) == 1) is (size < SIZE)
    for name, data in (packed.parts | verdicts.parts).items():
        assert (codec.sha256(data), codec.decode_stored(data)["format"]) == (name, 1)


def test_a_stored_table_is_referenced_not_copied():
    table = pack_table(Table.of_rows([{"price": "unmistakable"}]))
    source = Source(unpack_table(table.root, Store(table)), "ref:rates", table.root)
    packed = pack_episode(replace(episode({}), reads={"rates": source}))
    assert b"unmistakable" not in packed.parts[packed.root]
    assert episode_parts(packed.root, Store(table, packed)) == [packed.root, table.root]
    assert unpack_episode(packed.root, Store(table, packed)).reads["rates"].table.row(0) == {
        "price": "unmistakable"
    }


def test_a_page_of_rows_crosses_chunks_and_ends_with_the_table():
    packed = pack_table(Table.of_columns({"n": list(range(SIZE))}, SIZE, "sheet"))
    assert table_rows(packed.root, Store(packed), 2499, 2) == [{"n": 2499}, {"n": 2500}]
    assert table_rows(packed.root, Store(packed), SIZE - 1, 5) == [{"n": SIZE - 1}]
    assert table_rows(packed.root, Store(packed), SIZE, 5) == []


def test_a_part_of_a_later_format_is_refused():
    packed = pack_table(Table.of_rows([]))
    with pytest.raises(Invalid, match="format is 2"):
        unpack_table(packed.root, lambda name: packed.parts[name].replace(b'"format":1', b'"format":2'))


@pytest.mark.parametrize("make", [as_json, as_csv])
def test_a_page_fetches_only_its_chunks_and_reads_them_as_the_whole_column(make):
    result, _, store, page = stored(batch("row.n < 500", lines=NUMBERS), make(SIZE))
    assert page(range(5400, 5600)) == result.verdicts[5400:5600]
    assert len(store.fetched) == 4


@pytest.mark.parametrize(
    ("content", "frozen"),
    [
        (batch("size(lines[row.n]) == 1", lines={**NUMBERS, "index": ["n"]}), as_csv(SIZE)),
        (batch("row.n * 2 < size(input.lines)"), as_json(SIZE)),
        (batch("row[subject_key == '' ? '' : 'N'] < 500"), as_csv(SIZE)),
        (batch("rows.all(r, r.n < 500)", group_by="n"), as_json(3)),
        (batch("size(rows) == 13 && row.n > 1", group_by="n", lines=NUMBERS), as_csv(SIZE)),
        (
            single("rates.exists(r, r.n == input.n)", reads=[reference("rates")]),
            episode({"n": 1}, rates=[{"n": 1}]),
        ),
    ],
)
def test_stored_verdicts_equal_those_of_the_run(content, frozen):
    result, matrix, _, page = stored(content, frozen)
    positions = [matrix.size - 1, 0]
    assert page(positions) == [result.verdict(position) for position in positions]
    assert result.summary.indeterminate == 0


def test_stored_subjects_equal_those_of_the_run():
    content = batch(
        "row.n < 2", logic={"outputs": {"third": "row.n / 3"}}, acts=[{"name": "a", "outcome": "passed"}]
    )
    result, matrix, _, _ = stored(content, as_json(4))
    assert [msgspec.structs.replace(each, rows_hash="") for each in matrix.subjects()] == list(
        result.subjects
    )
    assert matrix.summary == result.summary


@pytest.mark.parametrize(
    ("where", "start", "expected"),
    [
        (Selection(), SIZE - 2, ([SIZE - 2, SIZE - 1], None)),
        (Selection(rolled="failed"), 1, ([3000, 6000], 9000)),
        (Selection(auto=True), 0, ([1, 2], 3)),
        (Selection(auto=False), 6001, ([9000], None)),
        (Selection(rule="c1"), 0, ([7], None)),
        (Selection(rule="c1", status="failed"), 0, ([], None)),
        (Selection(status="failed"), 0, ([0, 3000], 6000)),
        (Selection(subject_key="k10999"), 0, ([10_999], None)),
    ],
)
def test_subjects_are_selected_page_by_page(where, start, expected):
    _, matrix, _, _ = stored(
        batch("row.n % 3000 != 0", {"when": "row.n == 7", "require": "true"}), as_json(SIZE)
    )
    assert matrix.select(where, start, 2) == expected


def test_the_hash_of_a_subjects_rows_ignores_where_they_stand():
    def hashes(lines):
        return {each.key: each.rows_hash for each in stored(batch("true"), episode(lines))[1].subjects()}

    before = hashes([{"id": "a", "n": 1}, {"id": "a", "n": 2}, {"id": "b", "n": 1}])
    after = hashes([{"id": "b", "n": 3}, {"n": 2.0, "id": "a"}, {"id": "a", "n": 1}])
    assert (before["a"] == after["a"], before["b"] == after["b"]) == (True, False)


def test_the_bytes_that_sealed_records_name_never_change():
    content = batch("row.n < 2", lines=NUMBERS, logic={"outputs": {"n": "row.n"}})
    frozen = text_file(id=["a"], n=["1,50"])
    rows_hash = codec.sha256(b'{"id":"a","n":"1,50"}')[:32]
    assert list(pack_episode(frozen).parts.values()) == [
        b'{"format":1,"now":"2027-01-31T09:00:00.000Z","input":{},"input_rows":{},"reads":{"lines":{"locator":'
        b'"input:lines","table":{"format":1,"origin":"text","size":1,"names":["id","n"],"chunk_size":5000,'
        b'"chunks":[],"inline":{"format":1,"cells":[["a"],["1,50"]]}}}},"adjudications":[]}'
    ]
    assert [data.decode() for data in pack_matrix(run(content, frozen)).parts.values()] == [
        '{"format":1,"summary":{"subjects":1,"passed":1,"failed":0,"indeterminate":0,"auto":1,"rules":[{'
        '"rule_id":"c0","passed":1,"failed":0,"indeterminate":0,"not_applicable":0}]},"by_cards":true,'
        '"readings":{"id":{"name":"id","column":"id"},"n":{"name":"n","column":"n","type":"number",'
        '"decimal":","}},"chunk_size":5000,"chunks":[],"inline":{"format":1,"keys":["a"],"rulings":[[[0],'
        '"passed","approve",true,1,[],[],false,false,null,[]]],"ruling_of":[0],"outputs":[{"n":1.5}],'
        f'"rows":[[0]],"rows_hashes":["{rows_hash}"]}}}}'
    ]
