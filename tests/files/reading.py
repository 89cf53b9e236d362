"""A file decided by a small app, after its table has been stored and fetched as a run's is."""

from decisis.core.compiler.logic import compile_content
from decisis.core.engine.decide import decide
from decisis.core.engine.episode import Episode, Source
from decisis.core.ledger.stored_episode import pack_episode, unpack_episode
from decisis.files.tables import read_for
from tests.core.apps import NOW, batch
from tests.files.test_tables import repacked, workbook


def decided(data, *cards, fields=None, outputs=None, **content):
    lines = {"fields": fields} if fields else {}
    logic = compile_content(batch(*cards, lines=lines, logic={"outputs": outputs or {}}, **content))
    source = Source(read_for(logic.reads["lines"], data, ""), "input:lines")
    packed = pack_episode(Episode({}, NOW, {"lines": source}))
    return decide(logic, unpack_episode(packed.root, packed.parts.__getitem__))


def by_key(result):
    return {subject.key: subject.outcome for subject in result.subjects}


def sheet(rows, *, merged=(), formats=None, hidden=()):
    """`formats` are number formats by cell."""

    def change(book):
        for cells in merged:
            book.active.merge_cells(cells)
        for cell, written in (formats or {}).items():
            book.active[cell].number_format = written
        for row in hidden:
            book.active.row_dimensions[row].hidden = True

    return workbook(rows, change=change)


def edited(data, old, new):
    """The workbook with a piece of its XML as another program writes it."""

    def change(parts):
        assert any(old.encode() in part for part in parts.values())
        return {name: part.replace(old.encode(), new.encode()) for name, part in parts.items()}

    return repacked(data, change)
