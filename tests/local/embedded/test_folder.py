import os
import sqlite3
import time
from contextlib import closing

import pytest

from decisis.core.refusals import Conflict, Unreadable
from decisis.ports.table import Address, Write
from decisis_local.embedded.folder import DataFolder
from decisis_local.embedded.jobs import JobRows
from decisis_local.embedded.table import SqliteTable


def open_and_close(path):
    with DataFolder.open(path):
        pass


def test_expired_items_and_files_are_dropped(tmp_path, travel):
    kept, gone = Address("a", "kept"), Address("a", "gone")
    with DataFolder.open(tmp_path) as folder:
        table = SqliteTable(folder.database, JobRows(folder.hasty_database, {}))
        table.commit([Write("Put", kept, {"rev": "1"}), Write("Put", gone, {"ttl": int(time.time()) + 60})])
        folder.transfers.write("old", [b"1"])
        folder.results.write("old", [b"2"])
        travel(86_401)
        folder.transfers.write("new", [b"3"])
        os.utime(folder.transfers.path("new"), (time.time(), time.time()))

        for store in (table, folder.transfers, folder.results):
            store.drop_expired()

        assert list(table.get_many([kept, gone])) == [kept]
        assert sorted(path.read_bytes() for path in tmp_path.glob("*s/*")) == [b"2", b"3"]


def test_only_its_owner_can_read_what_it_holds(tmp_path):
    with DataFolder.open(tmp_path / "data") as folder:
        folder.secret("a")
        folder.ledger.write("workspace", {"0" * 64: b""})
        folder.transfers.write("key", [b""])
        assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}


def test_another_programs_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "decisis.sqlite")) as other:
        other.execute("CREATE TABLE precious (value)")
    with pytest.raises(Unreadable, match="another program's database"):
        open_and_close(tmp_path)


def test_a_folder_of_a_newer_release_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "decisis.sqlite")) as newer:
        newer.execute("PRAGMA user_version = 3")
    with pytest.raises(Conflict, match="newer release"):
        open_and_close(tmp_path)


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Unreadable, match="cannot be the data folder"):
        open_and_close(tmp_path / "file")


def test_a_damaged_database_is_named_and_left_alone(tmp_path):
    (tmp_path / "decisis.sqlite").write_text("something else" * 100)
    with pytest.raises(Unreadable, match="not a database"):
        open_and_close(tmp_path)
    assert (tmp_path / "decisis.sqlite").read_text() == "something else" * 100
