"""A counted list against a plain one in memory, with rows of format 1 among its own."""

import random

import pytest

from decisis import clock
from decisis.core import codec
from decisis.ports.table import Contended, Write
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.records import Listing, Record, Remove, Unchanged, most_writes
from decisis.store.scope import Scope, until_uncontended
from tests.harness.apps import together

NOTES = keys.CountedList(keys.Span("notes", "note#"), partitions=3, counted_by=("colour",))
STORED = keys.Span("stored-notes", "note#")


class Note(Record):
    name: str
    colour: str = "red"
    size: str = "small"
    until: str | None = None

    def key(self):
        return STORED.at(self.name)

    def listings(self):
        return [Listing(NOTES.at(self.name), {"colour": self.colour, "size": self.size}, self.until)]


@pytest.fixture
def scope(stack):
    return Scope(clock.new_id())


def write_in_format_1(scope, note):
    at = scope.address(note.key())
    item = {"format": 1, "rev": "first", "doc": codec.encode(note.model_dump()).decode()}
    row = {
        "format": 1,
        "target_pk": at.pk,
        "target_sk": at.sk,
        "tag_colour": note.colour,
        "tag_size": note.size,
    }
    listed_at = at._replace(pk=f"{scope.workspace_id}#notes")
    backend().table.commit([Write("Put", at, item), Write("Put", listed_at, row)])


def names(scope, where=None, **options):
    return [note.name for note in scope.listed(Note, NOTES, where, **options)]


def test_order_and_totals_hold_through_any_changes_to_old_and_new_records(scope):
    chance, expected = random.Random(15), {}
    for number in range(0, 40, 2):
        write_in_format_1(scope, note := Note(name=f"{number:02}"))
        expected[note.name] = note
    for _ in range(12):
        changes = []
        for name in (f"{number:02}" for number in chance.sample(range(40), 6)):
            note = scope.get(Note, STORED.at(name)) or Note(name=name)
            if note.revision and chance.random() < 0.4:
                changes.append(kept := chance.choice([Remove, Unchanged])(note))
                if isinstance(kept, Remove):
                    del expected[name]
            else:
                note.colour, note.size = chance.choice(["red", "blue"]), chance.choice(["small", "large"])
                changes.append(note)
                expected[name] = note
        scope.commit(*changes)
        for where in ({}, {"colour": "red"}, {"size": "large", "colour": None}):
            matching = [
                n
                for n, note in expected.items()
                if all(v in (None, getattr(note, k)) for k, v in where.items())
            ]
            assert (names(scope, where), scope.count(NOTES, where)) == (sorted(matching)[::-1], len(matching))
    assert 0 < scope.count(NOTES.first) < 20
    assert names(scope, after="20", descending=False) == sorted(name for name in expected if name > "20")
    assert scope.count(NOTES, low="10", high="29") == sum("10" <= name <= "29" for name in expected)


def test_a_total_reads_no_row(scope, monkeypatch):
    scope.commit(*(Note(name=str(number)) for number in range(40)))
    table, read = backend().table, []
    count, query = table.count, table.query
    monkeypatch.setattr(table, "count", lambda span: read.extend([span] * count(span)) or count(span))
    monkeypatch.setattr(
        table, "query", lambda *a, **k: (read.append(each) or each for each in query(*a, **k))
    )
    assert (scope.count(NOTES), len(read)) == (40, 1)


def test_writers_who_race_count_each_record_once(scope):
    def write(number):
        def flip():
            note = scope.get(Note, STORED.at("shared")) or Note(name="shared")
            note.colour = "blue" if note.colour == "red" else "red"
            scope.commit(note, Note(name=str(number)))

        until_uncontended(flip)

    together(7, write)
    assert [scope.count(NOTES, {"colour": colour}) for colour in (None, "red", "blue")] == [8, 7, 1]


def test_a_writer_who_loses_counts_nothing(scope):
    scope.commit(Note(name="a"))
    with pytest.raises(Contended):
        scope.commit(Note(name="a"), Note(name="b"))
    assert scope.count(NOTES) == 1


def test_rows_leave_the_list_and_its_total_together_when_they_expire(scope, travel):
    scope.commit(
        Note(name="kept"), *(Note(name=str(days), until=clock.later(days * 86_400)) for days in (1, 3))
    )
    travel(2 * 86_400)
    assert (names(scope), scope.count(NOTES)) == (["kept", "3"], 2)


def test_a_change_takes_no_more_writes_than_it_is_said_to(scope, monkeypatch):
    scope.commit(note := Note(name="a"))
    note.colour, sizes = "blue", []
    most = most_writes(note)
    monkeypatch.setattr(backend().table, "commit", lambda writes: sizes.append(len(writes)))
    scope.commit(note)
    assert sizes[0] <= most
