import pytest

from decisis.core.codec import sha256
from decisis.core.refusals import Conflict, NotFound, Unreadable
from decisis_local.embedded.backup import back_up
from decisis_local.embedded.folder import DataFolder


@pytest.fixture
def folder(tmp_path):
    with DataFolder.open(tmp_path / "data") as opened:
        opened.ledger.write("workspace", {sha256(b"object"): b"object"})
        yield opened


def test_a_copy_has_the_secrets_objects_uploads_and_results_for_its_owner_alone(folder, tmp_path):
    secret = folder.secret("a")
    folder.transfers.write("key", [b"upload"])
    folder.results.write("key", [b"result"])
    back_up(folder.path, tmp_path / "new/copy")
    assert {path.stat().st_mode & 0o077 for path in (tmp_path / "new").rglob("*")} == {0}
    with DataFolder.open(tmp_path / "new/copy") as copy:
        assert (copy.secret("a"), copy.ledger.read("workspace", sha256(b"object"))) == (secret, b"object")
        assert [each.path("key").read_bytes() for each in (copy.transfers, copy.results)] == [
            b"upload",
            b"result",
        ]


def test_nothing_is_overwritten(folder):
    with pytest.raises(Conflict, match="already there"):
        back_up(folder.path, folder.path)


def test_what_is_no_data_folder_is_named_and_not_made_one(tmp_path):
    with pytest.raises(NotFound, match="is not a data folder"):
        back_up(tmp_path / "typo", tmp_path / "copy")
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_object_is_named_and_no_copy_is_left(folder, tmp_path):
    [file] = folder.path.glob("ledger/*/*/*")
    file.write_bytes(b"rot")
    with pytest.raises(Unreadable, match=file.name):
        back_up(folder.path, tmp_path / "copy")
    assert list(tmp_path.iterdir()) == [folder.path]
