import hashlib
import json
import random

import pytest

from decisis.core import codec
from decisis.core.compiler.logic import compile_content
from decisis.core.engine.decide import decide
from decisis.core.engine.stack import Stack
from decisis.core.ledger.concealing import Concealer
from decisis.core.ledger.side_objects import PREFIX, SideObject
from decisis.core.ledger.stored_episode import StoredEpisode, pack_episode, unpack_episode
from decisis.core.ledger.stored_verdicts import Matrix, pack_matrix
from decisis.core.refusals import Invalid
from tests.core.apps import batch, episode, reference, single, text_file

PERSONAL = {"type": "text", "personal": True}
LINES = {"fields": {"id": "text", "n": "number", "who": PERSONAL}}


class Stored:
    def __init__(self, content, given, seed=1):
        self.logic, concealer = compile_content(content), Concealer(random.Random(seed).randbytes)
        self.open = concealer.input(self.logic, concealer.reads(self.logic, given))
        self.packed = pack_episode(self.open)
        self.objects = self.packed.parts | {
            PREFIX + name: data for name, data in concealer.side_objects.items()
        }

    def erase(self, value):
        for name in [name for name in self.objects if name.startswith(PREFIX)]:
            side_object = SideObject.fetched(self.objects.get, name.removeprefix(PREFIX))
            side_object.erase("e", lambda cells: [at for at, cell in enumerate(cells) if cell == value])
            self.objects[name] = codec.encode(side_object)
        return self

    @property
    def episode(self):
        return unpack_episode(self.packed.root, self.objects.get)

    def subjects(self, given):
        packed = pack_matrix(decide(self.logic, given))
        return Matrix(packed.root, packed.parts.get).subjects()


def test_a_commitment_is_the_hash_of_its_own_salt_and_the_value():
    stored = Stored(
        batch("true", lines=LINES), text_file(id=["a", "b", "c"], n=["1"] * 3, who=["Zoë", "Zoë", None])
    )
    [data] = [data for name, data in stored.objects.items() if name.startswith(PREFIX)]
    salts = json.loads(data)["columns"]["who"]["salts"]

    cells = stored.open.reads["lines"].table.committed.column("who")

    assert len(set(salts[:2])) == 2
    assert cells == [*(hashlib.sha256(f'{salt}"Zoë"'.encode()).hexdigest() for salt in salts[:2]), None]
    assert "Zoë".encode() not in b"".join(stored.packed.parts.values())


@pytest.mark.parametrize("as_file", [True, False])
def test_rows_in_many_parts_come_back_and_their_hashes_cover_commitments_alone(as_file):
    columns = {"id": [f"k{n}" for n in range(5100)], "n": ["1"] * 5100, "who": [f"p{n}" for n in range(5100)]}
    rows = [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]
    given, content = text_file(**columns) if as_file else episode(rows), batch("row.who != 'p7'", lines=LINES)
    stored, again = Stored(content, given), Stored(content, given, seed=2)
    before = stored.subjects(stored.open)
    assert stored.subjects(stored.episode) == before
    assert before[0].rows_hash != again.subjects(again.open)[0].rows_hash

    after = stored.erase("p5050").subjects(stored.episode)

    assert [at for at in range(5100) if after[at] != before[at]] == [5050]
    assert after[5050].rows_hash == before[5050].rows_hash
    assert decide(stored.logic, stored.episode).erased == {5050}
    assert pack_episode(stored.episode) == stored.packed
    page = StoredEpisode(stored.packed.root, stored.objects.get).table("lines").take([3, 5050, 5051])
    assert [page.shown_row(at)["who"] for at in range(3)] == ["p3", None, "p5051"]


def test_a_value_that_was_changed_is_refused():
    stored = Stored(batch("true", lines=LINES), episode([{"id": "a", "who": "Ann"}]))
    stored.objects = {name: data.replace(b"Ann", b"Eve") for name, data in stored.objects.items()}
    with pytest.raises(Invalid, match="not what was committed"):
        assert stored.episode


def test_the_paths_of_an_input_are_one_row_and_pass_through_lists():
    content = single("input.guests.all(g, g.age > 0)")
    content["contract"]["personal"] = ["buyer", "buyer.email", "guests.name", "absent.path"]
    given = episode(
        {"buyer": {"email": "a@b.c", "pay": -0.0}, "guests": [{"name": "Ann", "age": 3}, {"age": 4}]}
    )
    stored = Stored(content, given)
    assert stored.episode.input == given.input

    erased = stored.erase("Ann").episode

    shown = StoredEpisode(stored.packed.root, stored.objects.get).shown_input()
    assert shown == {"buyer": None, "guests": [{"name": None, "age": 3}, {"age": 4}]}
    assert (erased.erased_cells(), decide(stored.logic, erased).erased) == (2, set())


STAFF = [{"mail": "ann", "team": "x"}, {"mail": "bob", "team": "y"}]
ROWS = [
    {"id": "a", "n": 1, "who": "ann", "boss": "bob"},
    {"id": "b", "n": 2, "who": "bob", "boss": "ann"},
    {"id": "c", "n": 3, "who": "cy", "boss": "bob"},
]


@pytest.mark.parametrize(
    ("card", "finding", "erased"),
    [
        ("row.n > 0", {}, set()),
        ("row.who != ''", {}, {0}),
        ("has(row.who)", {}, {0}),
        ("row.n == 1 || row.who != ''", {}, set()),
        ("row.who != '' || true", {}, {0}),
        ("rows.exists(r, r.who == 'ann')", {}, {0}),
        ("size(distinct(rows)) == 1", {}, {0}),
        ("size(rows) == 1 && size(staff) == 2", {}, set()),
        ("row.n == 3 || staff.exists(s, s.mail == 'bob')", {}, {0, 1}),
        ("staff[row.boss].team == 'x'", {"key": "mail"}, {1}),
        ("row.boss in staff", {"key": "mail"}, {1}),
        ("size(staff) == 2", {"key": "mail"}, {0, 1, 2}),
        ("size(staff[row.boss]) == 1", {"index": ["mail"]}, {0, 1, 2}),
        ("staff['x'].mail != '' || row.n > 0", {"key": "team"}, {0, 1, 2}),
    ],
)
def test_only_subjects_that_read_an_erased_cell_are_set_apart(card, finding, erased):
    staff = reference("staff", fields={"mail": PERSONAL, "team": "text"}, **finding)
    lines = {"fields": LINES["fields"] | {"boss": "text"}}
    stored = Stored(
        batch("ok", lines=lines, reads=[staff], logic={"let": {"ok": card}}), episode(ROWS, staff=STAFF)
    )
    before, untouched = stored.subjects(stored.open), stored.episode

    after = stored.erase("ann").subjects(stored.episode)

    assert decide(stored.logic, stored.episode).erased == erased
    assert Stack([untouched, stored.episode]).decide(stored.logic).erased == {3 + at for at in erased}
    assert {at for at in range(3) if after[at] != before[at]} <= erased


BORN = {"fields": {"id": "text", "born": {"type": "date", "personal": True}}}


def test_dates_whose_order_only_an_erased_cell_showed_are_not_guessed():
    content = batch("row.born < date('2000-01-15')", lines=BORN)
    stored = Stored(content, text_file(id=["a", "b"], born=["25/12/1980", "01/02/2000"])).erase("25/12/1980")

    result = decide(stored.logic, stored.episode)

    assert (result.erased, result.summary.indeterminate) == ({0, 1}, 2)


@pytest.mark.parametrize(
    ("cells", "card"), [(["n/a", "12"], "row.code == '12'"), (["7", "12"], "row.code == 12")]
)
def test_an_undeclared_column_keeps_its_type_without_the_erased_cell(cells, card):
    content = batch(card)
    content["contract"]["personal"] = ["lines.code"]
    stored = Stored(content, text_file(id=["a", "b"], code=cells)).erase(cells[0])

    assert [each.outcome for each in stored.subjects(stored.episode)] == ["indeterminate", "passed"]


def test_a_path_into_a_read_may_name_a_field():
    content = batch("true", lines={"fields": {"id": "text", "who": {"type": "text", "column": "Full Name"}}})
    content["contract"]["personal"] = ["lines.who"]
    stored = Stored(content, text_file(**{"id": ["a"], "FULL NAME": ["Annabel"]}))

    assert b"Annabel" not in b"".join(stored.packed.parts.values())


def test_a_refusal_quotes_no_personal_cell():
    twice = batch("true", reads=[reference("staff", key="mail", fields={"mail": PERSONAL})])
    for content, given, value in (
        (batch("true", lines=BORN), text_file(id=["a"], born=["01/02/2000"]), "01/02/2000"),
        (twice, episode(ROWS, staff=[{"mail": "Zed"}] * 2), "Zed"),
    ):
        stored = Stored(content, given)
        with pytest.raises(Invalid, match="personal") as refusal:
            decide(stored.logic, stored.open)
        assert value not in refusal.value.message
