import secrets
import time
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from decisis.core.refusals import NotFound
from tests.harness.apps import together


@pytest.fixture
def workspace_id():
    return secrets.token_hex(8)


def test_objects_are_listed_in_pages_and_are_empty_once_deleted(stack, workspace_id):
    store, names = stack.local.backend.side_objects, sorted(secrets.token_hex(16) for _ in range(5))
    store.write(workspace_id, dict.fromkeys(names, b"x"))
    store.write("another", {"f" * 32: b"y"})

    store.delete(workspace_id, [names[3], "0" * 32])
    store.rewrite(workspace_id, names[3], lambda _: b"back")

    pages = [store.names(workspace_id, after, 2) for after in ("", names[1], names[4])]
    assert pages == [names[:2], [names[2], names[4]], []]
    assert [store.read(workspace_id, name) for name in names[2:4]] == [b"x", b""]


def test_no_rewrite_undoes_another(stack, workspace_id):
    store, name = stack.local.backend.side_objects, secrets.token_hex(16)
    store.write(workspace_id, {name: b"abcdef!"})

    def without(letter):
        def change(data):
            time.sleep(0.01)
            return data.replace(letter, b"")

        store.rewrite(workspace_id, name, change)

    together(4, lambda n: without(b"abcd"[n : n + 1]))

    assert store.read(workspace_id, name) == b"ef!"


def test_a_purge_takes_downloads_and_earlier_uploads_of_its_workspace_alone(stack, workspace_id):
    transfers, now = stack.local.backend.transfers, datetime.now(UTC)
    for owner in (workspace_id, "another"):
        httpx.put(transfers.upload_url(owner, "u"), content=b"rows", trust_env=False)
    url = transfers.offer_download(workspace_id, "run.zip", b"bundle", "application/zip")

    transfers.purge(workspace_id, now - timedelta(minutes=1))
    assert httpx.get(url, trust_env=False).status_code == 404
    assert transfers.read_upload(workspace_id, "u") == b"rows"

    transfers.purge(workspace_id, now + timedelta(minutes=1))
    assert transfers.read_upload("another", "u") == b"rows"
    transfers.discard_upload("another", "u")
    for owner in (workspace_id, "another"):
        with pytest.raises(NotFound):
            transfers.read_upload(owner, "u")
