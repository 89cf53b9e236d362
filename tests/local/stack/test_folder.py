import sqlite3
import time
from contextlib import closing

import pytest

from decisis.core.refusals import Conflict, Unreadable
from decisis_local.stack.folder import DataFolder, StoredObject


def test_expired_items_and_objects_are_dropped(tmp_path, travel):
    items = [{"pk": {"S": "kept"}}, {"pk": {"S": "gone"}, "ttl": {"N": str(int(time.time()) + 60)}}]
    with closing(DataFolder(tmp_path)) as folder:
        folder.save_items([({"pk": item["pk"]}, item) for item in items], "ttl")
        folder.save_object("transfers", StoredObject("old", {}, b"1"))
        folder.save_object("ledger", StoredObject("old", {}, b"2"))
        travel(86_401)
        folder.save_object("transfers", StoredObject("new", {}, b"3"))

        folder.expire_items()
        folder.expire_objects("transfers", days=1)

        assert list(folder.items()) == items[:1]
        assert [each.data for bucket in ("ledger", "transfers") for each in folder.objects(bucket)] == [
            b"2",
            b"3",
        ]


def test_a_folder_of_a_newer_release_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "decisis.sqlite")) as newer:
        newer.execute("PRAGMA user_version = 2")
    with pytest.raises(Conflict, match="newer release"):
        DataFolder(tmp_path)


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Unreadable, match="cannot be the data folder"):
        DataFolder(tmp_path / "file")


def test_a_damaged_database_is_named_and_left_alone(tmp_path):
    (tmp_path / "decisis.sqlite").write_text("something else" * 100)
    with pytest.raises(Unreadable, match="not a database"):
        DataFolder(tmp_path)
    assert (tmp_path / "decisis.sqlite").read_text() == "something else" * 100
